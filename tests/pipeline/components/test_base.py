"""Error handling in `Component.pipe`."""

import pytest
import spacy

import spacy_summ
from support import make_pipeline
from support.texts import HARBOUR, VINEYARD


def test_error_handler_receives_only_failing_doc():
    nlp = make_pipeline("mmr_dedup")
    failed = []
    nlp.set_error_handler(lambda name, pipe, docs, error: failed.extend(docs))
    valid_doc, invalid_doc = make_pipeline("tfidf_scorer")(HARBOUR), nlp.make_doc(VINEYARD)
    assert list(nlp.pipe([valid_doc, invalid_doc])) == [valid_doc]
    assert failed == [invalid_doc]


def test_batch_only_failure_is_raised():
    @spacy_summ.scorer("test_fails_on_batches")
    def score_single_docs_only(batch):
        if len(batch.docs) > 1:
            raise RuntimeError("broken batch path")
        return [1.0] * len(batch.spans)

    nlp = make_pipeline("test_fails_on_batches")
    nlp.set_error_handler(spacy.util.ignore_error)
    with pytest.raises(RuntimeError, match="broken batch path"):
        list(nlp.pipe([HARBOUR, VINEYARD]))
