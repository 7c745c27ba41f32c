"""Spellings that do not change a word."""

import random
import re
import unicodedata

import pytest

import spacy_summ
from support.texts import HARBOUR

TEXT = f"{HARBOUR} The café's owner didn't sell the café near the harbour."


def make_variant(seed):
    rng = random.Random(seed)
    separator = ["\u00ad", "\u200b", "\u2060", "-\n", "\u00ad\n"][seed % 5]
    text = re.sub(
        r"(?<=[a-z]{4})(?=[a-z]{4})", lambda _: separator if rng.random() < 0.2 else "", TEXT
    )
    return unicodedata.normalize("NFD", text).replace("'", "’")


@pytest.mark.parametrize("config", ["default", "lexrank"])
def test_variants_have_the_same_selection(config):
    def get_selection(text):
        summary = spacy_summ.summarize(text, lang="en", config=config, words=40)
        spelling = re.sub("-\n|[\u00ad\u200b\u2060]\n?", "", "|".join(s.text for s in summary))
        return unicodedata.normalize("NFC", spelling).replace("’", "'")

    for seed in range(15):
        assert get_selection(make_variant(seed)) == get_selection(TEXT)


@pytest.mark.parametrize(
    ("lang", "word", "query"),
    [
        ("fr", "e\u0301cole", "école"),
        ("en", "inter-\nnational", "international"),
        ("en", "O’Brien", "O'Brien"),
        ("tr", "IŞIK", "ışık"),
        ("tr", "İstanbul", "istanbul"),
        ("tr", "İstanbul", "ISTANBUL"),
        ("ko", unicodedata.normalize("NFD", "정부는"), "정부가"),
    ],
)
def test_query_matches_variant(lang, word, query):
    sentence = f"Delta {word} sigma omega kappa."
    text = f"Alpha beta gamma theta lambda. {sentence}"
    summary = spacy_summ.summarize(text, lang=lang, config="keywords", query=query, sentences=1)
    assert [span.text for span in summary] == [sentence]


def test_compound_and_suspended_hyphens_are_not_joined():
    doc = spacy_summ.load("lead").make_doc(
        "A well-known, well-\nknown pre-\nand post-war sea-\nwall"
    )
    assert [token.text for token in doc if "\n" in token.text.strip()] == ["sea-\nwall"]
