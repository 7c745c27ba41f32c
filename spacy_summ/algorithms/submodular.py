"""Lin and Bilmes 2011, "A class of submodular functions for document summarization"."""

import numpy as np

from .arrays import Floats, max_by_id, safe_divide, sum_by_id
from .graph import compute_degrees, find_similar_pairs
from .selection_state import GainFunction, SelectionState
from .term_matrix import SentenceTermMatrix


def make_submodular_gain_function(
    matrix: SentenceTermMatrix,
    salience: Floats,
    costs: Floats,
    saturation: float,
    diversity: float,
    max_candidates: int,
) -> GainFunction:
    """Return a gain function for coverage plus diversity, divided by cost.

    Diversity is the sum over clusters of the square root of the selected reward. A cluster is the
    sentences with the same highest-weighted term.

    Args:
        matrix: The sentence-term matrix.
        salience: The weight of covering each sentence.
        costs: The cost of each sentence.
        saturation: The fraction of its summed cosines at which a sentence is fully covered.
        diversity: The weight of the diversity term.
        max_candidates: The number of sentences of each document that are compared pairwise.
    """
    row_count, doc_rows = matrix.shape[0], matrix.doc_rows
    self_loops = matrix.sentence_lengths > 0
    reward = doc_rows.normalize_by_sum((compute_degrees(matrix) + self_loops) * (salience + 1e-6))
    pairs = find_similar_pairs(matrix, reward, max_candidates)
    cosine_graph = pairs.graph(pairs.cosines)
    coverage_limits = saturation * (cosine_graph(np.ones(row_count)) + self_loops)
    coverage_weights = safe_divide(salience, doc_rows.sum(salience * coverage_limits)[doc_rows.ids])
    weights = (
        matrix.normalized_tfidf * matrix.sum_columns(matrix.normalized_tfidf)[matrix.columns]
    ).round(12)
    is_row_maximum = weights == matrix.max_rows(weights)[matrix.rows]
    cluster_ids = max_by_id(matrix.rows, (1 + matrix.columns) * is_row_maximum, row_count).astype(
        int
    )

    def compute_gains(state: SelectionState) -> Floats:
        is_selected = (state.ranks > 0).astype(float)
        remaining_coverage = np.maximum(
            coverage_limits - cosine_graph(is_selected) - is_selected, 0
        )
        pair_coverage = (
            np.minimum(pairs.cosines, remaining_coverage[pairs.right])
            * coverage_weights[pairs.right]
        )
        cluster_rewards = sum_by_id(cluster_ids, reward * is_selected, 1 + matrix.shape[1])[
            cluster_ids
        ] * (cluster_ids > 0)
        diversity_gains = np.sqrt(cluster_rewards + reward) - np.sqrt(cluster_rewards)
        coverage = (
            sum_by_id(pairs.left, pair_coverage, row_count)
            + np.minimum(self_loops, remaining_coverage) * coverage_weights
        )
        return (coverage + diversity * diversity_gains) / costs

    return compute_gains
