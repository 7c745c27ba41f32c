"""A callable as `length`."""

import gc
import pickle
import threading
import weakref
import zlib

import numpy as np
import pytest
import srsly
from spacy.tokens import Doc, DocBin

from spacy_summ import SummarizerError, load, summarize
from spacy_summ.pipeline.options import SummaryOptions
from spacy_summ.pipeline.runner import prepare_doc, summarize_docs
from support.texts import HARBOUR, VINEYARD, join_word_lists, make_word_lists


class WordCounter:
    """A length function that cannot be pickled or copied."""

    def __init__(self):
        self.lock = threading.Lock()

    def __call__(self, text):
        return np.int32(len(text.split()))


def count_irregular_tokens(text):
    """A length that is neither additive nor monotonic, with two special tokens."""
    return 2 + len(text.split()) + zlib.crc32(text.encode()) % 9


@pytest.mark.parametrize("per_section", [False, True])
def test_callable_equals_builtin_unit(per_section):
    text = f"## Harbour\n\n{HARBOUR}\n\n## Vineyard\n\n{VINEYARD}"
    expected = summarize(text, words=30, per_section=per_section)
    summary = summarize(text, limit=30, length=WordCounter(), per_section=per_section)
    assert summary == expected == expected.doc._.summarize(limit=30, length=WordCounter())
    assert summary.doc._.summarize(query="wall") == expected.doc._.summarize(query="wall")


@pytest.mark.parametrize(
    "restore_doc",
    [
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: next(DocBin(docs=[doc], store_user_data=True).get_docs(doc.vocab)),
        lambda doc: pickle.loads(pickle.dumps(doc)),
    ],
)
def test_doc_is_serialized_without_the_callable(restore_doc):
    summary = summarize(HARBOUR, limit=30, length=WordCounter())
    assert srsly.json_dumps(summary.doc.to_json(underscore=["summary"]))
    doc = restore_doc(summary.doc)
    assert doc._.summary == summary
    assert doc._.summarize(words=50) == summarize(HARBOUR, words=50)
    with pytest.raises(SummarizerError, match="callable length is not serialized"):
        doc._.summarize(query="choir")


def test_callable_is_released_with_the_summary():
    counter = WordCounter()
    reference = weakref.ref(counter)
    summarize(HARBOUR, limit=30, length=counter).doc._.summarize(query="choir")
    del counter
    gc.collect()
    assert reference() is None


def test_callables_with_one_name_are_distinct_in_a_batch():
    nlp, functions = load("lead"), [lambda text: len(text), lambda text: len(text) // 3]
    options = [SummaryOptions.create(limit=90, length=function) for function in functions]
    summaries = summarize_docs([prepare_doc([HARBOUR], nlp) for _ in options], options, nlp)
    assert summaries == [summarize(HARBOUR, limit=90, length=f, config=nlp) for f in functions]


@pytest.mark.parametrize("value", [None, [1, 2], "3", 2.5, -1, True, np.ones((2, 2))])
def test_result_that_is_no_count_raises(value):
    with pytest.raises(SummarizerError, match=r"^length returned .* non-negative integer"):
        summarize(HARBOUR, limit=30, length=lambda text: value)


@pytest.mark.parametrize("order", ["source", "relative"])
def test_non_additive_length_is_never_exceeded(order):
    doc, count = summarize([HARBOUR, VINEYARD], config="lexrank").doc, count_irregular_tokens
    for limit in range(11, 130):
        summary = doc._.summarize(limit=limit, length=count, order=order)
        assert summary
        assert count(summary.text) <= limit
        assert sum(count(group.text) - 2 for group in summary.group_by_source()) <= limit - 2


def test_call_count_is_one_for_each_sentence_and_logarithmic_beyond():
    texts = []

    def count_quadratically(text):
        texts.append(text)
        return text.count(".") ** 2

    text = join_word_lists(make_word_lists(0, 200))
    summary = summarize(text, limit=150, length=count_quadratically, config="lead")
    assert len(summary) == 12
    assert len(texts) <= 200 + 12
