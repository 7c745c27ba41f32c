"""Mihalcea and Tarau 2004, "TextRank: bringing order into texts"."""

import numpy as np

from .arrays import Floats
from .graph import Graph
from .term_matrix import SentenceTermMatrix

# Spread over the logarithms of sentence lengths, from 2 terms to some hundreds.
_POLES = np.geomspace(0.75, 5.5, 6)


def make_overlap_graph(matrix: SentenceTermMatrix) -> Graph:
    """Return the graph of shared term counts, divided by the sum of the two log lengths.

    1 / (a + b) is a Cauchy kernel, whose Cholesky factors have a closed form. Six of them
    give it to five digits as a dot product, so that no pair has to be formed.
    """
    log_lengths = np.log(np.maximum(matrix.sentence_lengths, 2))[:, None]
    factors: Floats = np.sqrt(2 * _POLES) / (log_lengths + _POLES)
    factors[:, 1:] *= np.cumprod((log_lengths - _POLES) / (log_lengths + _POLES), axis=1)[:, :-1]
    # A term that occurs in one sentence contributes only to a self-loop.
    is_shared = matrix.column_segments.sizes[matrix.columns] > 1
    incidence = matrix.to_sparse(np.ones(len(matrix.counts)), is_shared).tocsr()
    transposed = incidence.T
    self_loops = matrix.sum_rows(is_shared) * (factors * factors).sum(axis=1)
    return lambda weights: (
        (factors * (incidence @ (transposed @ (factors * weights[:, None])))).sum(axis=1)
        - self_loops * weights
    )
