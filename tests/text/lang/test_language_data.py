"""The discovery of language modules."""

import sys

import pytest
from spacy.util import get_lang_class

from spacy_summ.text import lang
from spacy_summ.text.lang import LanguageData, get_language_data, list_language_codes
from spacy_summ.text.lexicon import get_lexicon
from support import get_texts, make_pipeline

AFRIKAANS_MODULE = """
from .base import LanguageData, split_words

DATA = LanguageData(non_final_abbreviations=split_words("mnr"))
"""


def clear_caches():
    get_language_data.cache_clear()
    get_lexicon.cache_clear()
    sys.modules.pop(f"{lang.__name__}.af", None)


@pytest.fixture
def language_directory(tmp_path, monkeypatch):
    monkeypatch.setattr(lang, "__path__", [str(tmp_path), *lang.__path__])
    yield tmp_path
    clear_caches()


def test_new_language_module_takes_effect_alone(language_directory):
    text = "Ons het mnr. Botha gesien. Hy was moeg."
    assert len(list(make_pipeline("layout_sentencizer", lang="af")(text).sents)) == 3

    (language_directory / "af.py").write_text(AFRIKAANS_MODULE)
    sys.path_importer_cache.pop(str(language_directory), None)
    clear_caches()
    doc = make_pipeline("layout_sentencizer", lang="af")(text)
    assert get_texts(doc.sents) == ["Ons het mnr. Botha gesien.", "Hy was moeg."]


@pytest.mark.parametrize("code", list_language_codes())
def test_module_is_named_after_spacy_language_and_has_normalized_words(code):
    data = get_language_data(code)
    assert get_lang_class(code).lang == code
    assert data != LanguageData()
    word_sets = [value for value in vars(data).values() if isinstance(value, frozenset)]
    assert all(word == word.lower().rstrip(".") for words in word_sets for word in words)


@pytest.mark.parametrize("code", ["", "xx", "shared", "base", "../en"])
def test_unknown_code_gets_defaults(code):
    assert get_language_data(code) == LanguageData()


@pytest.mark.parametrize("code", ["nb", "nn"])
def test_norwegian_variants_use_norwegian_stemmer(code):
    assert get_lexicon(code).stem_words(["bilene"]) == ["bil"]
