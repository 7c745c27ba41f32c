"""Corpus IDF tables."""

import pytest
import spacy

import spacy_summ
from spacy_summ import SummarizerError
from support import get_saliences, make_pipeline
from support.texts import HARBOUR, VINEYARD

CORPUS = ["The valley is wide.", "A valley floods.", "This valley harvest ended.", HARBOUR]
TEXT = "The valley sleeps. The glacier sleeps."


def test_corpus_idf_favours_rare_terms_and_is_serialized(tmp_path):
    nlp = make_pipeline("tfidf_scorer")
    assert get_saliences(nlp(TEXT)) == [1, 1]
    nlp.get_pipe("tfidf_scorer").fit(CORPUS)
    assert get_saliences(nlp(TEXT)) == [0, 1]
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), make_pipeline("tfidf_scorer").from_bytes(nlp.to_bytes())):
        assert get_saliences(copy(TEXT)) == [0, 1]
        assert get_saliences(copy(VINEYARD)) == get_saliences(nlp(VINEYARD))


def test_config_initializes_idf(tmp_path):
    corpus = tmp_path / "corpus.txt"
    corpus.write_text("\n".join(CORPUS))
    config = spacy_summ.load("tfidf").config
    config["initialize"]["components"] = {"scorer": {"corpus": str(corpus)}}
    config.to_disk(tmp_path / "custom.cfg")
    assert get_saliences(spacy_summ.load(tmp_path / "custom.cfg")(TEXT)) == [0, 1]


def test_empty_corpus_raises_error():
    with pytest.raises(SummarizerError, match="no terms"):
        make_pipeline("tfidf_scorer").get_pipe("tfidf_scorer").fit([])
