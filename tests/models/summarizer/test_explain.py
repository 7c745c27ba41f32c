"""Explanations of the selection of learned_summarizer."""

import pytest

import spacy_summ
from spacy_summ import SummarizerError, summarize
from support import get_texts, invoke_cli
from support.texts import HARBOUR


def test_explain_lists_features_and_concepts(tmp_path):
    summary = summarize(HARBOUR, query="choir")
    explanations = spacy_summ.explain(summary)
    assert [row["text"] for row in explanations] == get_texts(summary)
    for row in explanations:
        assert all(0 <= probability <= 1 for probability in row["concepts"].values())
        assert 0 < len(row["concepts"]) <= 3
    [choir] = [row for row in explanations if "choir" in row["text"]]
    assert any("query" in name or "match" in name for name in choir["features"])
    assert any("choir" in concept for concept in choir["concepts"])
    assert "  concepts: " in invoke_cli("summarize", "-", "--explain", stdin=HARBOUR).stdout
    with pytest.raises(SummarizerError, match="only learned_summarizer"):
        spacy_summ.explain(summarize(HARBOUR, config="lsa"))
