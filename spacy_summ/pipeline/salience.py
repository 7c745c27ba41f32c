"""Salience: the weighted mean of the scorers' normalized scores."""

from typing import NamedTuple

import numpy as np

from ..algorithms.arrays import Floats
from ..errors import SummarizerError
from .doc_state import Focus, ScorerConfig, SentenceScores
from .query_bias import apply_query_bias, apply_source_bias
from .sentence_batch import SentenceBatch


class ScorerOutput(NamedTuple):
    """The arguments of `DocState.set_scores` for one Doc."""

    scores: SentenceScores
    salience: list[float]


def blend_scores(
    batch: SentenceBatch,
    name: str,
    weight: float,
    raw_scores: Floats,
    *,
    handles_query: bool,
    config: ScorerConfig | None = None,
) -> tuple[Floats, list[ScorerOutput]]:
    """Normalize a scorer's output and blend it with earlier scorers', without changing the Docs.

    Args:
        batch: The scored sentences.
        name: The name of the component.
        weight: Its weight in the blend.
        raw_scores: A score for each sentence, or -inf to rule it out.
        handles_query: Whether `raw_scores` already reflect the query and the title.
        config: What the Docs store to run the scorer again, if that is possible.

    Returns:
        The salience of each sentence, and what to store on each Doc.
    """
    docs, start_chars = batch.sentences.doc_segments, batch.sentences.start_chars
    is_filtered = raw_scores == -np.inf
    salience = docs.rescale(np.where(is_filtered, 0, raw_scores))
    salience = apply_source_bias(
        batch, salience if handles_query else apply_query_bias(batch, salience)
    )
    all_starts, scores, has_filter = start_chars.tolist(), salience.tolist(), is_filtered.any()
    outputs = []
    for state, rows in zip(batch.states, docs, strict=True):
        starts, focus, earlier = all_starts[rows], state.focus, state.scores
        by_scorer, filtered_starts, configs = {}, [], {}
        # Scores for other sentences, or for another query, do not blend with these.
        if earlier and list(earlier.sentence_starts) == starts and earlier.focus == focus:
            by_scorer = dict(earlier.by_scorer)
            configs = {key: value for key, value in earlier.configs.items() if key != name}
            filtered_starts = [] if name in by_scorer else list(earlier.filtered_starts)
        if has_filter:
            filtered_starts += start_chars[rows][is_filtered[rows]].tolist()
        by_scorer[name] = weight, scores[rows]
        if config:
            configs[name] = config
        if len(by_scorer) > 1:
            weights, table = zip(*by_scorer.values(), strict=True)
            salience[rows] = np.average(table, 0, weights if any(weights) else None).round(9)
        stored = SentenceScores(
            starts, by_scorer, filtered_starts, focus, batch.similarity_setting, configs
        )
        outputs.append(ScorerOutput(stored, salience[rows].tolist()))
    return salience, outputs


def read_salience(batch: SentenceBatch) -> Floats:
    """Return the stored salience of each sentence, or NaN throughout a Doc that has none.

    A query or a title that was set after scoring is applied to it.
    """
    docs, starts = batch.sentences.doc_segments, batch.sentences.start_chars.tolist()
    values: list[float | None] = []
    needs_bias, similarity = [], None
    for state, rows in zip(batch.states, docs, strict=True):
        scores, doc_values = state.scores, state.get_salience(starts[rows])
        if state.has_fallback_salience:
            doc_values = [None] * len(doc_values)
        elif scores is None and state.has_salience:
            # A Doc from `Span.as_doc` may begin in the middle of a scored sentence.
            doc_values = [value or 0.0 for value in doc_values]
        values += doc_values
        scored_focus = scores.focus if scores else Focus()
        needs_bias.append(scored_focus != state.focus)
        if needs_bias[-1] and any(scored_focus):
            raise SummarizerError(
                "this Doc was scored for another query or title; pass it through the pipeline again"
            )
        similarity = similarity or (scores.similarity if scores else None)
    salience = np.array(values, float)
    if not any(needs_bias):
        return salience
    batch = batch.with_settings(batch.term_config, similarity)
    biased = apply_source_bias(batch, apply_query_bias(batch, np.nan_to_num(salience)))
    return np.where(np.array(needs_bias)[docs.ids] & ~np.isnan(salience), biased, salience)
