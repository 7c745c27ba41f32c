"""Approximate nearest neighbours among sentences, in time that is linear in their number."""

import numpy as np

from .arrays import Floats, Ints
from .segments import Segments
from .term_matrix import SentenceTermMatrix

# A term counts only in so many candidates. One that more have is too common to identify a copy.
_MAX_CANDIDATES_PER_TERM = 4


def find_nearest(
    matrix: SentenceTermMatrix, rows: Ints, candidates: Ints, *, only_earlier: bool = False
) -> tuple[Ints, Floats]:
    """Return the index in `candidates` of the most similar one to each of `rows`, and the cosine.

    Args:
        matrix: The sentence-term matrix.
        rows: The sentences to find a neighbour for. The cosine is 0 for one that has none.
        candidates: The possible neighbours, in order of precedence.
        only_earlier: Whether a neighbour's index must be less than the row's index in `rows`.
    """
    table = matrix.sparse_tfidf
    postings = table[candidates].T.tocsr()
    postings.data[Segments(postings.indptr).get_positions() >= _MAX_CANDIDATES_PER_TERM] = 0
    postings.eliminate_zeros()
    products = table[rows] @ postings
    pairs = Segments(products.indptr)
    values = products.data * (products.indices < pairs.ids) if only_earlier else products.data
    best = pairs.argmax(values, values > 0)
    indices, cosines = np.zeros(len(rows), int), np.zeros(len(rows))
    indices[pairs.ids[best]], cosines[pairs.ids[best]] = products.indices[best], values[best]
    return indices, cosines
