"""The scorer factories, with their settings and defaults."""

from typing import TYPE_CHECKING, Annotated

import numpy as np
from pydantic import Field

from ...algorithms.arrays import Floats
from ...algorithms.centroid import compute_centroid_scores
from ...algorithms.cluster import compute_density_peak_scores
from ...algorithms.edmundson import compute_edmundson_scores, compute_location_scores
from ...algorithms.frequency import compute_frequency_scores
from ...algorithms.graph import compute_pagerank
from ...algorithms.lexchain import compute_lexical_chain_scores
from ...algorithms.lexrank import compute_lexrank
from ...algorithms.lsa import compute_lsa_scores
from ...algorithms.luhn import compute_luhn_scores
from ...algorithms.tfidf import compute_tfidf_scores
from ...text.lang import shared
from ...validation import Count, Fraction, Weight
from .. import scorer_features as features
from ..registry import SimilaritySetting
from .decorators import scorer

if TYPE_CHECKING:
    from ..sentence_batch import SentenceBatch

Damping = Annotated[float, Field(ge=0, le=0.99)]
CueWeight = Annotated[float, Field(ge=1, le=10)]


@scorer("tfidf_scorer")
def score_by_tfidf(batch: SentenceBatch, *, length_power: Fraction = 0.6) -> Floats:
    return compute_tfidf_scores(batch.bags, length_power)


# A method's `similarity` setting reaches it as `batch.similarity`.
@scorer("lexrank_scorer")
def score_by_lexrank(
    batch: SentenceBatch,
    *,
    damping: Damping = 0.85,
    threshold: Fraction | None = None,
    similarity: SimilaritySetting = "cosine",
) -> Floats:
    docs, teleport = batch.sentences.doc_segments, features.compute_teleport_weights(batch)
    return compute_lexrank(batch.similarity, docs, teleport, damping, threshold)


@scorer("textrank_scorer")
def score_by_textrank(
    batch: SentenceBatch, *, damping: Damping = 0.85, similarity: SimilaritySetting = "overlap"
) -> Floats:
    docs, teleport = batch.sentences.doc_segments, features.compute_teleport_weights(batch)
    return compute_pagerank(batch.similarity.graph(), docs, damping, teleport)


@scorer("lsa_scorer")
def score_by_lsa(batch: SentenceBatch, *, topics: Count = 1, one_per_topic: bool = False) -> Floats:
    return compute_lsa_scores(batch.bags, topics, one_per_topic)


@scorer("frequency_scorer")
def score_by_frequency(batch: SentenceBatch, *, cues: dict[str, CueWeight] | None = None) -> Floats:
    table = shared.CUE_WEIGHTS if cues is None else cues
    return compute_frequency_scores(batch.bags, features.get_cue_weights(batch, table))


@scorer("luhn_scorer")
def score_by_luhn(
    batch: SentenceBatch, *, min_count: Count = 2, share: Fraction = 0.05, max_gap: Count = 4
) -> Floats:
    return compute_luhn_scores(
        batch.bags, batch.tokens.count_words_through(), min_count, share, max_gap
    )


@scorer("edmundson_scorer")
def score_by_edmundson(
    batch: SentenceBatch,
    *,
    cue_weight: Weight = 0.5,
    key_weight: Weight = 1.0,
    title_weight: Weight = 0.5,
    location_weight: Weight = 1.0,
    bonus_words: list[str] | None = None,
    stigma_words: list[str] | None = None,
) -> Floats:
    sentences = batch.sentences
    bonus = features.count_cues(batch, shared.BONUS_WORDS if bonus_words is None else bonus_words)
    stigma = features.count_cues(
        batch, shared.STIGMA_WORDS if stigma_words is None else stigma_words
    )
    location = compute_location_scores(sentences.source_segments, sentences.paragraph_segments)
    weights = cue_weight, key_weight, title_weight, location_weight
    return compute_edmundson_scores(
        batch.bags, bonus - stigma, features.count_title_words(batch), location, weights
    )


@scorer("centroid_scorer")
def score_by_centroid(
    batch: SentenceBatch,
    *,
    position_weight: Weight = 0.25,
    first_weight: Weight = 0.25,
    similarity: SimilaritySetting = "cosine",
) -> Floats:
    docs, sources = batch.sentences.doc_segments, batch.sentences.source_segments
    is_first = features.find_first_prose(batch)
    return compute_centroid_scores(
        batch.similarity, docs, sources, is_first, position_weight, first_weight
    )


@scorer("cluster_scorer")
def score_by_cluster(batch: SentenceBatch, *, candidates: Count = 1000) -> Floats:
    return compute_density_peak_scores(batch.bags, candidates)


@scorer("lexchain_scorer")
def score_by_lexchain(
    batch: SentenceBatch, *, synonyms: list[list[str]] | None = None, min_similarity: Fraction = 0.8
) -> Floats:
    nouns = features.get_noun_matrix(batch)
    pairs = features.find_synonym_pairs(batch, nouns, synonyms or (), min_similarity)
    return compute_lexical_chain_scores(nouns, pairs, batch.sentences.is_prose)


@scorer("query_scorer", handles_query=True)
def score_by_query(
    batch: SentenceBatch, *, match_only: bool = False, similarity: SimilaritySetting = "cosine"
) -> Floats:
    doc_ids = batch.sentences.doc_segments.ids
    has_query = np.array(list(map(bool, batch.get_option("query"))))[doc_ids]
    scores = np.where(has_query, batch.get_relevance("query"), batch.get_relevance("title"))
    if match_only:
        scores[has_query & (batch.query_bm25 == 0)] = -np.inf
    return scores


@scorer("lead_scorer")
def score_by_lead(batch: SentenceBatch) -> Floats:
    return 1 / (1 + batch.sentences.source_segments.get_positions())
