"""Running summarization systems on a corpus, and scoring their output."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..errors import SummarizerError
from ..metrics.extracts import compute_redundancy, find_majority_sentences, score_sentence_overlap
from ..metrics.readability import ReadabilityScorer
from ..metrics.rouge import TokenizedText, compute_mean_rouge, split_sentences
from ..metrics.statistics import compute_confidence_intervals, compute_paired_p_value
from ..metrics.words import count_words
from ..pipeline.doc_state import DocState
from ..pipeline.options import Budget
from ..text.whitespace import join_sentences
from .doc_conversion import get_record_metadata
from .systems import System, SystemOutput

_SIZE_BIN_COUNT = 4


def score_corpus(
    corpus: str,
    docs: Sequence[Doc],
    budget: Budget,
    systems: Sequence[System],
    baseline: str,
    on_system_done: Callable[[], object],
) -> dict[str, Any]:
    """Run and score each system at one budget.

    Args:
        corpus: The corpus name to report.
        docs: Docs from `convert_records`, all with references.
        budget: The summary length limit.
        systems: The systems to run. The oracle must be first, because its output is the
            reference extract of records that have none.
        baseline: The name of the system that significance tests compare with.
        on_system_done: A progress callback, called once per system.

    Returns:
        One entry of "results" in scores.json.
    """
    if baseline not in (names := [system.name for system in systems]):
        raise SummarizerError(f"no system {baseline!r} to test against; use {', '.join(names)}")
    scorers = [_RecordScorer(doc) for doc in docs]
    token_counts = np.array([len(doc) for doc in docs])
    size_bins = np.array_split(token_counts.argsort(kind="stable"), min(_SIZE_BIN_COUNT, len(docs)))
    rows: list[dict[str, Any]] = []
    rouge2_by_system = {}
    for system in systems:
        outputs = _run_by_size_bin(system, docs, budget, size_bins)
        if outputs is not None:
            if system.name == "oracle":
                for scorer, output in zip(scorers, outputs, strict=True):
                    scorer.set_default_extract(output.sentences)
            record_scores = [
                scorer.score_output(output) for scorer, output in zip(scorers, outputs, strict=True)
            ]
            values = np.array([list(row.values()) for row in record_scores])
            metric_names = list(record_scores[0])
            rouge2_by_system[system.name] = values[:, metric_names.index("rouge2_f")]
            milliseconds = values[:, -1]
            rows.append(
                {
                    "system": system.name,
                    "kind": system.kind,
                    "means": dict(zip(metric_names, values.mean(axis=0).tolist(), strict=True)),
                    "intervals": dict(
                        zip(
                            metric_names, compute_confidence_intervals(values).tolist(), strict=True
                        )
                    ),
                    "ms_by_tokens": [
                        [token_counts[indices].mean(), milliseconds[indices].mean()]
                        for indices in size_bins
                    ],
                    "example": join_sentences(outputs[0].sentences),
                }
            )
        on_system_done()
    for row in rows:
        is_tested = baseline in rouge2_by_system and row["system"] != baseline
        row["p"] = (
            compute_paired_p_value(rouge2_by_system[row["system"]], rouge2_by_system[baseline])
            if is_tested
            else None
        )
    example = {
        "id": get_record_metadata(docs[0])["id"],
        "reference": DocState(docs[0]).reference_summaries[0],
    }
    return {
        "corpus": corpus,
        "budget": str(budget),
        "records": len(docs),
        "example": example | {"query": DocState(docs[0]).get_option("query")},
        "rows": rows,
    }


def _run_by_size_bin(
    system: System, docs: Sequence[Doc], budget: Budget, size_bins: Sequence[Any]
) -> list[SystemOutput] | None:
    """Run Docs of similar size together, to measure time as a function of input size."""
    outputs: dict[int, SystemOutput] = {}
    for indices in size_bins:
        bin_outputs = system.run([docs[i] for i in indices], budget)
        if bin_outputs is None:
            return None
        outputs.update(zip(indices, bin_outputs, strict=True))
    return [outputs[i] for i in range(len(docs))]


class _RecordScorer:
    """Scores summaries of one record, with a cache because systems often produce the same one."""

    def __init__(self, doc: Doc) -> None:
        self.lang = doc.lang_
        references = split_sentences(DocState(doc).reference_summaries, self.lang)
        self.references = [TokenizedText(sentences, self.lang) for sentences in references]
        self.extracts = [
            TokenizedText(extract, self.lang) for extract in get_record_metadata(doc)["extracts"]
        ]
        self._score_readability = ReadabilityScorer(doc)
        self._cache: dict[tuple[str, ...], dict[str, float]] = {}

    def set_default_extract(self, sentences: list[str]) -> None:
        """Use `sentences` as the reference extract if the record has none."""
        self.extracts = self.extracts or [TokenizedText(sentences, self.lang)]

    def score_output(self, output: SystemOutput) -> dict[str, float]:
        """Return every metric of `output`, with "ms" last."""
        key = tuple(output.sentences)
        if key not in self._cache:
            summary, text = TokenizedText(key, self.lang), join_sentences(key)
            self._cache[key] = {
                **compute_mean_rouge(summary, self.references),
                **score_sentence_overlap(summary, find_majority_sentences(self.extracts)),
                **self._score_readability(key),
                "redundancy": compute_redundancy(summary),
                "words": count_words(text),
                "chars": len(text),
            }
        return {**self._cache[key], "ms": output.ms}
