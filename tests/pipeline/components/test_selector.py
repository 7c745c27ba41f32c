"""Selectors: chains, reselection and budgets."""

import pytest

from support import get_selected_indices, make_pipeline
from support.texts import HARBOUR, VINEYARD


def test_reselection_uses_same_selector_and_does_not_modify_doc():
    doc = make_pipeline(("klsum_selector", {"sentences": 1}))(HARBOUR)
    before = dict(doc.user_data)
    assert (
        doc._.summarize(words=30)
        == make_pipeline(("klsum_selector", {"words": 30}))(HARBOUR)._.summary
    )
    assert doc.user_data == before


def test_second_selector_filters_first_selection():
    first = ("klsum_selector", {"sentences": 4})
    candidates = get_selected_indices(make_pipeline(first)(HARBOUR))
    doc = make_pipeline(first, ("mmr_dedup", {"sentences": 2}))(HARBOUR)
    assert len(get_selected_indices(doc)) == 2
    assert set(get_selected_indices(doc)) < set(candidates)
    assert len(doc._.summarize(sentences=6)) == 6
    assert sorted(get_selected_indices(make_pipeline(first, "mmr_dedup")(HARBOUR))) == sorted(
        candidates
    )


def test_mmr_excludes_restatement():
    text = "Gales shut the port on Friday. On Friday the port was shut by gales. Bus fares fell."
    doc = make_pipeline("tfidf_scorer", "mmr_dedup")(text)
    assert get_selected_indices(doc) == [0, 2]


@pytest.mark.parametrize(
    ("budget", "expected"),
    [
        ({"words": 4}, "Unfortunately, the well-known bridge"),
        ({"chars": 24}, "Unfortunately, the"),
        ({"chars": 13}, "Unfortunately"),
        ({"chars": 5}, "Unfor"),
    ],
)
def test_best_sentence_is_truncated_when_none_fits(budget, expected):
    doc = make_pipeline("tfidf_scorer")("Unfortunately, the well-known bridge closed for good.")
    summary = doc._.summarize(**budget)
    assert summary.text == expected
    assert summary[0]._.salience == 1


def test_budget_can_be_met_exactly():
    nlp = make_pipeline("tfidf_scorer")
    assert nlp(VINEYARD)._.summarize(chars=len(VINEYARD)).text == VINEYARD
    assert nlp(VINEYARD)._.summarize(words=len(VINEYARD.split())).text == VINEYARD
    assert len(nlp(VINEYARD)._.summarize(chars=len(VINEYARD) - 1)) == 3
