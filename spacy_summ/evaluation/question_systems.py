"""The baselines on questions, and the choice of the configs that run on them."""

import time
from bisect import bisect_right
from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ..algorithms.selection_state import GainFunction
from ..metrics.words import count_words, split_rouge_words
from ..pipeline.doc_state import DocState
from ..pipeline.options import Budget
from ..pipeline.registry import get_length_function
from ..pipeline.sentence_batch import SentenceBatch
from ..text.auxiliary_texts import get_default_pipeline
from ..text.sources import get_source_offsets
from .bm25_index import BM25Index
from .systems import LEAD_BASELINE, System, SystemOutput, make_baseline

_DEFAULT_CONFIGS = ("default", "query")


def _truncate_docs(docs: Sequence[Doc], budget: Budget) -> list[SystemOutput] | None:
    if budget.unit in ("sentences", "ratio"):
        return LEAD_BASELINE.run(docs, budget)
    return [_truncate_text(doc.text, budget) for doc in docs]


def _truncate_text(text: str, budget: Budget) -> SystemOutput:
    """Return the longest prefix of `text` that is within `budget`."""
    start_time = time.process_time()
    measure = {"chars": len, "words": count_words}.get(budget.unit)
    measure = measure or get_length_function(budget.unit)
    end = bisect_right(range(1, len(text) + 1), budget.amount, key=lambda end: measure(text[:end]))
    return SystemOutput([text[:end]], 1000 * (time.process_time() - start_time))


def _make_bm25_gain_function(batch: SentenceBatch) -> GainFunction:
    stop_words = get_default_pipeline(batch.lang).Defaults.stop_words
    doc_gains = []
    for rows, query in zip(batch.sentences.doc_segments, batch.get_option("query"), strict=True):
        index = BM25Index([span.text for span in batch.spans[rows]], batch.lang)
        words = split_rouge_words(query, batch.lang, stem=False)
        ranking = index.rank_texts(" ".join(word for word in words if word not in stop_words))
        doc_gains.append(-np.argsort(ranking).astype(float))
    gains = np.concatenate(doc_gains)
    return lambda selection: gains


_BASELINES = [
    System("truncation", "baseline", _truncate_docs),
    make_baseline("bm25", _make_bm25_gain_function),
]


def get_question_systems(systems: Sequence[System], configs: str) -> list[System]:
    """Return the baselines and `systems`. If `configs` is "all", only `_DEFAULT_CONFIGS` run."""
    return _BASELINES + [
        system
        for system in systems
        if configs != "all" or system.kind != "config" or system.name in _DEFAULT_CONFIGS
    ]


def add_source_scores(system: System) -> System:
    """Return `system` with `source_scores` that rank each Doc's sources in input order."""

    def run(docs: Sequence[Doc], budget: Budget) -> list[SystemOutput] | None:
        copies = [doc.copy() for doc in docs]
        for doc in copies:
            DocState(doc).set_option("source_scores", range(len(get_source_offsets(doc)), 0, -1))
        return system.run(copies, budget)

    return System(f"{system.name} + source_scores", system.kind, run)
