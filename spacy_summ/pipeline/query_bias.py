"""The effect of a query, a title and a retriever's scores on the scores of any method."""

import numpy as np

from ..algorithms.arrays import Floats, safe_divide
from ..text.sources import get_source_offsets
from .sentence_batch import SentenceBatch

_TITLE_WEIGHT = 0.3
# An answer is often near the words of the query, within a window that grows with the source.
_WINDOW_FRACTION = 0.01
# The window gets up to this weight, and half of it in a source of so many sentences.
_MAX_WINDOW_WEIGHT = 0.6
_HALF_WEIGHT_SENTENCE_COUNT = 40
_SCORE_WEIGHT = 0.5
_RELEVANCE_POWER = 2
_TIE_BREAK_WEIGHT = 1e-4
# The logarithm of the factor for a source falls by these, per range of the retriever's scores and
# per logarithm of the rank. The rank guards against scores of any distribution.
_SOURCE_GAP_WEIGHT = 0.3
_SOURCE_RANK_WEIGHT = 0.3


def apply_query_bias(batch: SentenceBatch, scores: Floats) -> Floats:
    """Bias `scores`, which are in [0, 1], toward each Doc's title and query."""
    scores = apply_title_bias(batch, scores)
    if batch.query_matches is None:
        return scores
    docs, sources = batch.sentences.doc_segments, batch.sentences.source_segments
    direct = docs.normalize_by_max(batch.get_relevance("query"))
    smoothed = docs.normalize_by_max(sources.smooth(direct, 1 + _WINDOW_FRACTION * sources.sizes))
    saturation = safe_divide(sources.sizes, sources.sizes + _HALF_WEIGHT_SENTENCE_COUNT)
    window_weight = _MAX_WINDOW_WEIGHT * saturation[sources.ids]
    relevance = (1 - window_weight) * direct + window_weight * smoothed
    biased = relevance**_RELEVANCE_POWER * (1 - _SCORE_WEIGHT + _SCORE_WEIGHT * scores)
    return _replace_scores_if_matched(batch, direct, biased + _TIE_BREAK_WEIGHT * scores, scores)


def apply_title_bias(batch: SentenceBatch, scores: Floats) -> Floats:
    """Bias `scores`, which are in [0, 1], toward each Doc's title."""
    if batch.title_matches is None:
        return scores
    relevance = batch.sentences.doc_segments.normalize_by_max(batch.get_relevance("title"))
    return _replace_scores_if_matched(batch, relevance, scores + _TITLE_WEIGHT * relevance, scores)


def apply_source_bias(batch: SentenceBatch, scores: Floats) -> Floats:
    """Lower the `scores`, which are in [0, 1], of the sources that the retriever ranked lower."""
    if not any(doc_scores := batch.get_option("source_scores")):
        return scores
    docs, scores = batch.sentences.doc_segments, scores.copy()
    for doc, rows, source_scores in zip(batch.docs, docs, doc_scores, strict=True):
        if source_scores and rows.start < rows.stop:
            start_chars = batch.sentences.start_chars[rows]
            sources = np.searchsorted(get_source_offsets(doc), start_chars, "right") - 1
            biased = scores[rows] * _compute_source_factors(np.array(source_scores))[sources]
            scores[rows] = (biased / (biased.max() or 1)).round(9)
    return scores


def _compute_source_factors(source_scores: Floats) -> Floats:
    # Halved, so that the difference of any two is finite.
    gaps = source_scores.max() / 2 - source_scores / 2
    ranks = np.sort(gaps).searchsorted(gaps)
    relative_gaps = gaps / (gaps.max() or 1)
    return np.exp(-_SOURCE_GAP_WEIGHT * relative_gaps - _SOURCE_RANK_WEIGHT * np.log1p(ranks))


def _replace_scores_if_matched(
    batch: SentenceBatch, relevance: Floats, biased_scores: Floats, scores: Floats
) -> Floats:
    docs = batch.sentences.doc_segments
    has_match = (docs.max(relevance) > 0)[docs.ids]
    return np.where(has_match, docs.normalize_by_max(biased_scores).round(9), scores)
