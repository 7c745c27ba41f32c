"""The keyword graph of Mihalcea and Tarau 2004, "TextRank: bringing order into texts"."""

import numpy as np

from .arrays import Bools, Floats, Ints
from .graph import Pairs, compute_pagerank
from .term_matrix import SentenceTermMatrix


def compute_word_ranks(
    matrix: SentenceTermMatrix, columns: Ints, has_boundary_before: Bools, top_fraction: float
) -> Floats:
    """Return the PageRank of each top term, and 0 for the others. Adjacent words share an edge.

    Args:
        matrix: The sentence-word matrix.
        columns: The column of each word of the text, or -1.
        has_boundary_before: A mask of the words that have no edge to the previous word.
        top_fraction: The fraction of each document's terms to keep.
    """
    term_count, doc_columns = matrix.shape[1], matrix.doc_columns
    left, right = columns[:-1], columns[1:]
    is_edge = (left >= 0) & (right >= 0) & (left != right) & ~has_boundary_before[1:]
    left, right = left[is_edge], right[is_edge]
    left, right = np.divmod(
        np.unique([left * term_count + right, right * term_count + left]), max(term_count, 1)
    )
    edges = np.ones(len(left))
    ranks = compute_pagerank(
        Pairs(left, right, edges).graph(edges), doc_columns, 0.85, np.ones(term_count)
    )
    # Ties go to the earlier word.
    order = matrix.first_token_indices.argsort()
    is_top = np.empty(term_count, bool)
    is_top[order] = (
        doc_columns.rank_descending(ranks[order].round(9))
        < top_fraction * doc_columns.sizes[doc_columns.ids]
    )
    return ranks * is_top
