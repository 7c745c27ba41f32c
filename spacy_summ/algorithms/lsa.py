"""Latent semantic analysis.

Steinberger and Ježek 2004, "Using latent semantic analysis in text summarization and
summary evaluation"; Gong and Liu 2001, "Generic text summarization using relevance
measure and latent semantic analysis".
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .arrays import Floats
from .segments import Segments
from .term_matrix import SentenceTermMatrix

# Up to this many sentences, LAPACK on the Gram matrix is faster than subspace iteration.
_MAX_DENSE_SIZE = 200
_OVERSAMPLING = 12
_MAX_STEPS = 40


def compute_lsa_scores(matrix: SentenceTermMatrix, topic_count: int, one_per_topic: bool) -> Floats:
    """Return the norm of each sentence in the latent space.

    Args:
        matrix: The sentence-term matrix.
        topic_count: The number of singular vectors.
        one_per_topic: Rank the best sentence of each topic first, as Gong and Liu do.
    """
    scores = np.zeros(matrix.shape[0])
    for rows, loadings in _iter_loadings(matrix, topic_count):
        scores[rows] = np.sqrt((loadings * loadings).sum(axis=1))
        if one_per_topic:
            scores[rows] = _score_by_topic(loadings, scores[rows])
    return scores


def _score_by_topic(loadings: Floats, norms: Floats) -> Floats:
    """Score each topic's best sentence in topic order, and the others below them by norm."""
    scores = norms / (norms.max() or 1)
    weights = np.abs(loadings).round(9)
    for topic in range(weights.shape[1]):
        best_row = weights[:, topic].argmax()
        scores[best_row] = 1 + weights.shape[1] - topic
        weights[best_row] = -1
    return scores


def _iter_loadings(matrix: SentenceTermMatrix, topic_count: int) -> Iterator[tuple[slice, Floats]]:
    """Yield each document's rows, and its left singular vectors times the singular values."""
    doc_rows = matrix.doc_rows
    # Among equally strong topics, the SVD should keep those of the earlier sentences.
    tie_breakers = 1 - 1e-10 * doc_rows.get_positions() / doc_rows.sizes[doc_rows.ids]
    weights = matrix.normalized_tfidf * tie_breakers[matrix.rows]
    is_small = doc_rows.sizes <= _MAX_DENSE_SIZE
    gram_matrices = _iter_gram_matrices(
        matrix.to_sparse(weights, is_small[doc_rows.ids][matrix.rows]), doc_rows
    )
    sparse_matrix = None if is_small.all() else matrix.to_sparse(weights).tocsr()
    for rows, columns, gram in zip(doc_rows, matrix.doc_columns, gram_matrices, strict=True):
        if len(gram):
            yield rows, _compute_top_loadings(gram, topic_count)
        elif sparse_matrix is not None and columns.stop > columns.start:
            yield rows, _iterate_subspace(sparse_matrix[rows, columns], topic_count)


def _iter_gram_matrices(weights: Any, doc_rows: Segments) -> Iterator[Floats]:
    """Yield each document's Gram matrix, or an empty one above `_MAX_DENSE_SIZE` sentences."""
    products = (weights.tocsr() @ weights.T.tocsr()).tocoo()
    sizes = np.where(doc_rows.sizes <= _MAX_DENSE_SIZE, doc_rows.sizes, 0)
    offsets = np.cumsum(sizes**2) - sizes**2
    row_offsets = (offsets - doc_rows.starts)[doc_rows.ids]
    row_offsets += doc_rows.get_positions() * sizes[doc_rows.ids]
    flat = np.zeros((sizes**2).sum())
    flat[row_offsets[products.row] + products.col] = products.data
    for offset, size in zip(offsets.tolist(), sizes.tolist(), strict=True):
        yield flat[offset : offset + size * size].reshape(size, size)


def _compute_top_loadings(gram: Floats, topic_count: int) -> Floats:
    from scipy.linalg.lapack import dsyevx

    size = len(gram)
    count = min(topic_count, size)
    eigenvalues, eigenvectors, *_ = dsyevx(
        gram, range="I", il=size - count + 1, iu=size, lower=True
    )
    return (eigenvectors[:, :count] * np.sqrt(np.maximum(eigenvalues[:count], 0)))[:, ::-1]


def _iterate_subspace(matrix: Any, topic_count: int) -> Floats:
    """Return the loadings by randomized subspace iteration (Halko et al. 2011), seeded."""
    width = min(topic_count + _OVERSAMPLING, matrix.shape[0])
    image = np.random.default_rng(0).standard_normal((matrix.shape[0], width))
    transposed, loadings = matrix.T, np.zeros(1)
    for _ in range(_MAX_STEPS):
        basis = np.linalg.qr(matrix @ (transposed @ image))[0]
        image = matrix @ (transposed @ basis)
        previous, loadings = loadings, basis @ _compute_top_loadings(basis.T @ image, topic_count)
        if np.allclose(np.abs(previous), np.abs(loadings), atol=1e-7):
            break
    return loadings
