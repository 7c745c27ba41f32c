"""The options and results that refer to sources: `source_scores` and `group_by_source`."""

import numpy as np
import pytest
from spacy.tokens import Doc

from spacy_summ import SummarizerError, summarize
from support.texts import HARBOUR, VINEYARD

PASSAGES = [HARBOUR, "", VINEYARD]


@pytest.mark.parametrize("convert", [list, tuple, iter, np.float32, np.int64])
def test_source_scores_are_stored_as_floats(convert):
    doc = summarize(PASSAGES, query="wall", source_scores=convert([3, -1, 0])).doc
    assert doc._.summary_source_scores == [3.0, -1.0, 0.0]
    restored = Doc(doc.vocab).from_bytes(doc.to_bytes())
    assert restored._.summarize(words=30) == doc._.summarize(words=30)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"source_scores": [1, 2]}, "has length 2, but the number of sources is 3"),
        ({"source_scores": []}, "has length 0, but the number of sources is 3"),
        ({"source_scores": [1, np.nan, 2]}, r"source_scores\[1\] is nan"),
        ({"source_scores": [1, None, 2]}, r"source_scores\[1\] is None"),
        ({"source_scores": {0: 1, 1: 2, 2: 3}}, "should be a valid list"),
        ({"source_scores": np.ones((3, 1))}, r"source_scores\[0\]"),
        ({"min_relevance": 0.2}, "min_relevance needs a query"),
        ({"min_relevance": 1.5, "query": "wall"}, "min_relevance is 1.5"),
    ],
)
def test_invalid_option_raises(options, message):
    with pytest.raises(SummarizerError, match=message):
        summarize(PASSAGES, **options)


def test_empty_retrieval_gives_empty_summary():
    assert not summarize([], query="wall", source_scores=[])


@pytest.mark.parametrize("order", ["source", "relative"])
def test_group_by_source_has_an_entry_for_each_source(order):
    summary = summarize(PASSAGES, sentences=4, config="lead", order=order)
    groups = summary.group_by_source()
    assert [(group.source, bool(group)) for group in groups] == [(0, True), (1, False), (2, True)]
    for group, passage in zip(groups, PASSAGES, strict=True):
        assert group.text == summarize(passage, sentences=2, config="lead").text
        texts = [passage[start:end] for start, end in group.offsets]
        assert texts == [sentence.text for sentence in group.sentences]
