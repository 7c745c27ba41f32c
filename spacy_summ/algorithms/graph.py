"""Sentence similarity graphs that avoid the dense n-by-n matrix, and PageRank."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from .arrays import Floats, Ints, find_run_starts, safe_divide, sum_by_id
from .segments import Segments
from .term_matrix import SentenceTermMatrix

#: Multiplies a vector by a symmetric, non-negative matrix with an empty diagonal.
type Graph = Callable[[Floats], Floats]

_TOLERANCE = 1e-7
_CHUNK_CELLS = 4_000_000


def make_product_graph(matrix: SentenceTermMatrix, values: Floats) -> Graph:
    """Return the graph of the dot products of rows, where `matrix` has the cell `values`."""
    # A term that occurs in one sentence contributes only to a self-loop.
    shared_cells = (matrix.column_segments.sizes[matrix.columns] > 1).nonzero()[0]
    rows, values, row_count = matrix.rows[shared_cells], values[shared_cells], matrix.shape[0]
    column_segments = Segments.from_starts(find_run_starts(matrix.columns[shared_cells]))
    self_loops = sum_by_id(rows, values * values, row_count)

    # On one article, SciPy's checks would cost five times the products.
    def multiply_vector(weights: Floats) -> Floats:
        sums = np.bincount(column_segments.ids, values * weights.take(rows))
        return (
            np.bincount(rows, values * sums.take(column_segments.ids), row_count)
            - self_loops * weights
        )

    return multiply_vector


def make_vector_graph(
    unit_vectors: Floats, multiply_gram_matrix: Callable[[Floats], Floats], doc_segments: Segments
) -> Graph:
    """Return the graph of the cosines of dense vectors, plus 1 where many are negative.

    Args:
        unit_vectors: A row of length 1 or 0 for each sentence.
        multiply_gram_matrix: Multiplies a vector by the cosine matrix of each document.
        doc_segments: The sentences of each document.
    """
    has_vector = unit_vectors.any(axis=1).astype(float)

    def sum_cosines(weights: Floats) -> Floats:
        return multiply_gram_matrix(weights) - has_vector * weights

    def sum_other_weights(weights: Floats) -> Floats:
        return has_vector * (doc_segments.sum(has_vector * weights)[doc_segments.ids] - weights)

    has_low_degree = sum_cosines(has_vector) < 0.1 * sum_other_weights(has_vector)
    has_negative_components = doc_segments.count(unit_vectors.min(axis=1) < 0) > 0
    needs_offset = (has_negative_components & (doc_segments.count(has_low_degree) > 0))[
        doc_segments.ids
    ]
    return lambda weights: sum_cosines(weights) + needs_offset * sum_other_weights(weights)


class Pairs(NamedTuple):
    """The pairs of similar sentences, each in both orders, and their cosines."""

    left: Ints
    right: Ints
    cosines: Floats

    def graph(self, edges: Floats) -> Graph:
        """Return the graph whose weight for each pair is in `edges`."""
        return lambda weights: sum_by_id(self.left, edges * weights[self.right], len(weights))


def find_similar_pairs(matrix: SentenceTermMatrix, priority: Floats, max_candidates: int) -> Pairs:
    """Return the pairs among each document's `max_candidates` sentences of highest `priority`."""
    unit_vectors = matrix.to_sparse(
        matrix.normalized_tfidf,
        (matrix.doc_rows.rank_descending(priority) < max_candidates)[matrix.rows],
    ).tocsr()
    products = (unit_vectors @ unit_vectors.T).tocoo()
    is_off_diagonal = products.row != products.col
    return Pairs(
        products.row[is_off_diagonal], products.col[is_off_diagonal], products.data[is_off_diagonal]
    )


def compute_degrees(matrix: SentenceTermMatrix) -> Floats:
    """Return the sum of each sentence's cosines to the other sentences of its document."""
    return (
        matrix.multiply_gram_matrix(matrix.normalized_tfidf, np.ones(matrix.shape[0]))
        - (matrix.sentence_lengths > 0)
    ).round(12)


def multiply_in_chunks(left: Any, right: Any) -> Iterator[Any]:
    """Yield the sparse product `left @ right.T` in chunks of rows, to bound the memory."""
    left, transposed = left.tocsr(), right.T.tocsr()
    chunk_size = 1 + _CHUNK_CELLS // max(right.shape[0], 1)
    for start in range(0, left.shape[0], chunk_size):
        yield left[start : start + chunk_size] @ transposed


def compute_pagerank(
    graph: Graph, doc_segments: Segments, damping: float, teleport: Floats
) -> Floats:
    """Return the stationary distribution of each document.

    The graph is symmetric, so Chebyshev's iteration applies. It needs a quarter of the
    steps that the power method may, and their number is known beforehand, so a document's
    result does not depend on how fast the rest of its batch converges.

    Args:
        graph: The edge weights. A node without edges teleports.
        doc_segments: The nodes of each document.
        damping: The probability of following an edge.
        teleport: The teleport weight of each node.
    """
    degrees = graph(np.ones(len(teleport)))
    transition_weights = safe_divide(damping, np.where(degrees > 1e-9, degrees, 0))
    teleport_term = (1 - damping) * teleport
    convergence_rate = damping / (1 + math.sqrt(1 - damping**2))
    step_count = math.ceil(math.log(_TOLERANCE) / math.log(max(convergence_rate, _TOLERANCE)))
    previous = np.where(transition_weights > 0, teleport, teleport_term)
    current = graph(transition_weights * previous) + teleport_term
    momentum = 2.0
    for _ in range(step_count):
        momentum = 1 / (1 - damping**2 * momentum / 4)
        step = graph(transition_weights * current) + teleport_term - previous
        previous, current = current, previous + momentum * step
    return doc_segments.normalize_by_sum(current)
