"""The systems under evaluation: baselines, configs, and stored output of other libraries."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc

from ..algorithms.oracle import make_oracle_gain_function
from ..algorithms.selection_state import GainFunction
from ..config import load, needs_download, split_configs
from ..pipeline.components.base import split_batches
from ..pipeline.constraints import ConstrainedSelection
from ..pipeline.doc_state import DocState
from ..pipeline.options import DEFAULT_BUDGET, Budget
from ..pipeline.runner import get_summary_components, summarize_docs
from ..pipeline.sentence_batch import SentenceBatch
from ..pipeline.summary import Summary, get_output_sentences
from ..text.ngrams import Ngrams, ReferenceNgrams
from ..text.segmentation.sentences import clear_sentence_cache, read_sentences
from .doc_conversion import get_record_metadata, reprocess_doc


class SystemOutput(NamedTuple):
    """One system's summary of one record."""

    sentences: list[str]
    #: CPU time from raw text.
    ms: float


class System(NamedTuple):
    """A named summarizer that an evaluation runs."""

    name: str
    #: "baseline", "config" or "peer".
    kind: str
    #: Returns one output per Doc, or None if the system does not support the Docs.
    run: Callable[[Sequence[Doc], Budget], list[SystemOutput] | None]


def _run_timed(
    docs: Sequence[Doc], summarize: Callable[[list[Doc]], list[list[str]]]
) -> list[SystemOutput]:
    """Summarize in batches, and divide each batch's time among its Docs by token count."""
    outputs = []
    for batch in split_batches(docs, len(docs)):
        start_time = time.process_time()
        summaries = summarize(batch)
        ms_per_token = 1000 * (time.process_time() - start_time) / sum(map(len, batch))
        for doc, sentences in zip(batch, summaries, strict=True):
            outputs.append(
                SystemOutput(sentences, get_record_metadata(doc)["ms"] + ms_per_token * len(doc))
            )
    return outputs


def _make_lead_gain_function(batch: SentenceBatch) -> GainFunction:
    return lambda selection: -np.arange(len(batch), dtype=float)


def _make_random_gain_function(batch: SentenceBatch) -> GainFunction:
    seeds = [int(get_record_metadata(doc)["digest"], 16) for doc in batch.docs]
    sizes = zip(seeds, batch.sentences.doc_segments.sizes, strict=True)
    gains = np.concatenate([np.random.default_rng(seed).random(size) for seed, size in sizes])
    return lambda selection: gains


def _make_oracle_gain_function(batch: SentenceBatch) -> GainFunction:
    ngrams, texts = Ngrams(batch.sentences), batch.tokenize_references()
    assert texts is not None, "a record has references"
    reference_ngrams = ReferenceNgrams(ngrams, texts)
    return make_oracle_gain_function(
        ngrams.matrix,
        ngrams.is_bigram,
        reference_ngrams.counts,
        reference_ngrams.reference_counts,
        reference_ngrams.mean_word_counts,
    )


def make_baseline(name: str, make_gain_function: Callable[[SentenceBatch], GainFunction]) -> System:
    """Return a system that fills the budget with the sentences of the highest gain."""

    def summarize(docs: list[Doc], budget: Budget) -> list[list[str]]:
        for doc in docs:
            DocState(doc).clear_results()
        batch = SentenceBatch(docs, read_sentences(docs))
        selection = ConstrainedSelection(batch, budget)
        # A baseline runs without the constraints on sentence types, dependencies and redundancy.
        none = np.zeros(len(batch), bool)
        selection.constraints = replace(
            selection.constraints,
            sentence_types=none.astype(int),
            compare=None,
            non_body=none,
            needs_previous=none,
            needs_other_part=none,
        )
        doc_ranges = selection.select_ranges(make_gain_function(batch))
        summaries = map(Summary.from_char_ranges, docs, doc_ranges, strict=True)
        return [summary.sentence_texts for summary in summaries]

    return System(
        name,
        "baseline",
        lambda docs, budget: _run_timed(docs, lambda batch: summarize(batch, budget)),
    )


LEAD_BASELINE = make_baseline("lead", _make_lead_gain_function)
BASELINES = [
    make_baseline("oracle", _make_oracle_gain_function),
    LEAD_BASELINE,
    make_baseline("random", _make_random_gain_function),
]


def make_config_systems(names: str) -> list[System]:
    """Return a system for each of the comma-separated config `names`, or for "all"."""
    return [
        make_pipeline_system(name, load(name), needs_download(name))
        for name in split_configs(names)
    ]


def make_pipeline_system(config: str, nlp: Language, is_language_specific: bool = False) -> System:
    """Wrap a pipeline as a system.

    Args:
        config: The name to report.
        nlp: The pipeline.
        is_language_specific: Whether to skip corpora whose language is not `nlp.lang`.
    """
    components = get_summary_components(nlp)
    needs_reprocessing = is_language_specific or len(components) < len(nlp.pipeline)

    def summarize(docs: list[Doc], budget: Budget) -> list[list[str]]:
        docs = [reprocess_doc(doc, nlp) for doc in docs] if needs_reprocessing else docs
        for doc in docs:
            DocState(doc).clear_results()
        clear_sentence_cache()  # so that each config's time includes it
        summaries = summarize_docs(docs, [budget.to_options()] * len(docs), nlp)
        return list(map(get_output_sentences, summaries))

    @cache
    def run_warmup() -> None:
        summarize([nlp.make_doc("Imports are not timed.")], DEFAULT_BUDGET)

    def run(docs: Sequence[Doc], budget: Budget) -> list[SystemOutput] | None:
        if is_language_specific and any(doc.lang_ != nlp.lang for doc in docs):
            return None
        run_warmup()
        return _run_timed(docs, lambda batch: summarize(batch, budget))

    is_baseline = config in (system.name for system in BASELINES)
    return System(f"{config} (config)" if is_baseline else config, "config", run)


def read_peer_systems(directory: Path) -> Iterator[System]:
    """Yield a system for each JSON Lines file of summaries in `directory`.

    A system supports a corpus only if its file has every record at the requested budget.
    """
    for path in sorted(directory.glob("*.jsonl")):
        outputs = {
            (row["digest"], row["budget"]): SystemOutput(row["sentences"], row["ms"])
            for row in srsly.read_jsonl(path)
        }

        def run(
            docs: Sequence[Doc], budget: Budget, outputs: dict = outputs
        ) -> list[SystemOutput] | None:
            keys = [(get_record_metadata(doc)["digest"], str(budget)) for doc in docs]
            return [outputs[key] for key in keys] if outputs.keys() >= set(keys) else None

        yield System(path.stem, "peer", run)
