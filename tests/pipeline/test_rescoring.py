"""A query that is given after a Doc has been processed."""

import pickle
from copy import deepcopy

import pytest
from spacy.tokens import DocBin

import spacy_summ
from spacy_summ import SummarizerError, explain, render, summarize
from support import ROOT, get_saliences, make_pipeline
from support.texts import HARBOUR, VINEYARD

QUERIES = ["When does the choir tour?", "grant", "zebra", ""]
REPORT = f"# Report\n\n## Harbour\n\n{HARBOUR}\n\n## Vineyard\n\n{VINEYARD}"


@pytest.mark.parametrize("first_query", [None, "storms"])
@pytest.mark.parametrize("config", ["default", "query", "keywords", "lexrank", "klsum"])
def test_later_query_equals_summarize(config, first_query):
    doc = summarize(HARBOUR, query=first_query, title="Harbour wall", config=config).doc
    user_data = deepcopy(doc.user_data)
    [restored] = DocBin(docs=[doc], store_user_data=True).get_docs(doc.vocab)
    for query in QUERIES:
        expected = summarize(HARBOUR, query=query, title="Harbour wall", words=30, config=config)
        summary = doc._.summarize(query=query, words=30)
        assert summary == expected
        assert render(summary) == render(expected)
        assert all(sentence.doc is doc for sentence in summary)
        restored._.summary_query = query
        assert restored._.summarize(words=30) == expected
    assert doc.user_data == user_data


@pytest.mark.parametrize("per_section", [False, True])
def test_later_query_keeps_the_request_and_is_explained(per_section):
    options = {"sentences": 1, "per_section": per_section}
    doc = summarize(REPORT, query="storms", **options).doc
    expected = summarize(REPORT, query="choir", **options)
    summary = doc._.summarize(query="choir")
    assert (summary, explain(summary)) == (expected, explain(expected))
    assert pickle.loads(pickle.dumps(summary)) == expected
    doc._.summary_query = "choir"
    assert doc._.summary == expected


def test_later_source_scores_equal_summarize():
    passages, options = [HARBOUR, VINEYARD], {"query": "year", "sentences": 1}
    doc = summarize(passages, source_scores=[9, 0], **options).doc
    doc._.summary_source_scores = [0, 9]
    assert doc._.summary == summarize(passages, source_scores=[0, 9], **options)


def test_later_min_relevance_equals_summarize_and_needs_a_query():
    doc = summarize(HARBOUR).doc
    options = {"query": "choir", "min_relevance": 0.5}
    assert doc._.summarize(**options) == summarize(HARBOUR, **options)
    with pytest.raises(SummarizerError, match="min_relevance needs a query"):
        doc._.summarize(min_relevance=0.5)


def test_blended_scorers_run_again_with_their_weights():
    nlp = make_pipeline(("query_scorer", {"weight": 3}), "lead_scorer")
    doc = summarize(HARBOUR, query="storms", config=nlp).doc
    assert doc._.summarize(query="choir") == summarize(HARBOUR, query="choir", config=nlp)


def test_edited_salience_is_biased_and_not_replaced():
    doc = make_pipeline("lead_scorer")(HARBOUR)
    sentences = list(doc.sents)
    for sentence in sentences:
        sentence._.salience = float(sentence == sentences[-1])
    assert list(doc._.summarize(query="zebra", sentences=1)) == sentences[-1:]
    [row] = doc._.summarize(query="choir", sentences=1).to_json()["sentences"]
    assert ("choir" in row["text"], row["salience"]) == (True, 1)
    assert get_saliences(doc)[-1] == sum(get_saliences(doc)) == 1


def test_released_doc_answers_another_query():
    doc_bin = DocBin(store_user_data=True).from_disk(
        ROOT / "tests/released/v1/docbins/default.spacy"
    )
    doc = next(doc_bin.get_docs(spacy_summ.load("default").vocab))
    options = {"query": "newts", "words": 40}
    assert doc._.summarize(**options) == summarize(doc, **options)


def test_later_query_on_empty_doc():
    summary = summarize("").doc._.summarize(query="choir")
    assert summary.to_json() == {"text": "", "sentences": [], "lang": "en", "query_matched": False}
