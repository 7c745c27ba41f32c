"""The default method: the query ranker for a specific query, and else the summarizer."""

from typing import Any

import numpy as np

from ...algorithms.arrays import Bools, Floats
from ...algorithms.selection_state import GainFunction
from ...pipeline.query_bias import apply_title_bias
from ...pipeline.sentence_batch import SentenceBatch
from ..query_ranker.inference import (
    convert_to_scores,
    make_answer_gain_function,
    predict_logits,
)
from ..query_ranker.specificity import find_specific_queries
from .inference import get_cached_prediction, make_summary_gain_function
from .shipped import get_ranker_model


def compute_learned_scores(
    batch: SentenceBatch,
    *,
    weights: str,
    ranker: str | None = None,
    cross_encoder: str | None = None,
    candidates: int = 0,
    **other_settings: Any,
) -> Floats:
    """Return the score of each sentence for its Doc's focus.

    Args:
        batch: The sentences.
        weights: The fingerprint of the summarizer.
        ranker: That of the query ranker.
        cross_encoder: The name of a model that rescores the ranker's best sentences.
        candidates: The number of those sentences.
        other_settings: The component's settings for selection.
    """
    scores: Floats = np.zeros(len(batch))
    if (is_ranked := find_ranked_rows(batch, ranker, cross_encoder)).any():
        logits = predict_logits(batch, get_ranker_model(ranker))
        if cross_encoder:
            from ..neural.reranking import rerank_candidates

            logits = rerank_candidates(batch, logits, cross_encoder, candidates)
        scores = convert_to_scores(batch, logits)
    if not is_ranked.all():
        scores = np.where(is_ranked, scores, get_cached_prediction(batch, weights).scores)
    return apply_title_bias(batch, scores)


def make_learned_gain_function(
    batch: SentenceBatch,
    salience: Floats,
    *,
    weights: str,
    dangling: float,
    ranker: str | None = None,
    cross_encoder: str | None = None,
    **other_settings: Any,
) -> GainFunction:
    """Return the gain function for the `salience` that results from `compute_learned_scores`."""
    is_ranked = find_ranked_rows(batch, ranker, cross_encoder)
    if is_ranked.all():
        return make_answer_gain_function(batch, salience)
    get_summary_gains = make_summary_gain_function(batch, salience, weights, dangling)
    if not is_ranked.any():
        return get_summary_gains
    get_answer_gains = make_answer_gain_function(batch, salience)
    return lambda state: np.where(is_ranked, get_answer_gains(state), get_summary_gains(state))


def find_ranked_rows(batch: SentenceBatch, ranker: str | None, cross_encoder: str | None) -> Bools:
    """Return a mask of the rows that the ranker alone scores. It needs a word in common."""
    if not batch.query_words:
        return np.zeros(len(batch), bool)
    is_specific = find_specific_queries(batch, predict_logits(batch, get_ranker_model(ranker)))
    is_ranked = is_specific & (batch.has_query_match | bool(cross_encoder))
    return is_ranked[batch.sentences.doc_segments.ids]
