"""The tuned tokenizer, and the spaCy internals that it relies on."""

import re

import pytest
import spacy
from spacy.tokenizer import Tokenizer

import spacy_summ
from spacy_summ.text.lang import get_language_data
from spacy_summ.text.tokenizer import PrimedTokenizer
from support.texts import HARBOUR


@pytest.mark.parametrize("lang", ["en", "de", "fr", "id", "ms", "el"])
def test_tuned_tokenizer_matches_spacy(lang):
    text = (
        HARBOUR
        + " \"I'm Rpx,\" said Mr. O'Neil (U.S., e.g.,) - don't,\n\ncannot; 5km cats' a.m.! :)"
    )
    tuned_nlp, blank_nlp = spacy_summ.load("lexrank", lang=lang), spacy.blank(lang)
    for _ in range(2):
        tokens = [(token.text, token.norm_) for token in tuned_nlp(text)]
        assert tokens == [(token.text, token.norm_) for token in blank_nlp(text)]


def count_uncached_chunks(tokenizer_class):
    """Return how often a repeated chunk after a special case is split in a second call."""
    chunks = []
    rules = {"don't": [{"ORTH": "do"}, {"ORTH": "n't"}]}
    tokenizer = tokenizer_class(spacy.blank("xx").vocab, rules, chunks.append)
    tokenizer("don't harbour harbour")
    chunks.clear()
    tokenizer("don't harbour harbour")
    return chunks.count("harbour")


def test_spacy_stops_caching_after_special_case():
    """If this fails, PrimedTokenizer is no longer needed."""
    assert count_uncached_chunks(Tokenizer) > 0


def test_primed_tokenizer_caches_chunks_after_special_case():
    assert count_uncached_chunks(PrimedTokenizer) == 0


@pytest.mark.parametrize("lang", ["en", "de", "fr", "xx"])
def test_spacy_rules_are_methods_of_compiled_patterns(lang):
    tokenizer = spacy.blank(lang).tokenizer
    for method in (tokenizer.suffix_search, tokenizer.infix_finditer, tokenizer.token_match):
        assert method is None or isinstance(method.__self__, re.Pattern)


@pytest.mark.parametrize("lang", ["en", "de", "es", "id", "ms"])
def test_spacy_splits_plain_words_only_at_declared_prefixes(lang):
    tokenizer, prefixes = spacy.blank(lang).tokenizer, get_language_data(lang).letter_prefixes
    for word in ["Rpx", "harbours", "kms", "Mhz", "Usd"]:
        assert (len(tokenizer(word)) > 1) == word.startswith(prefixes)
