"""Luhn 1958, "The automatic creation of literature abstracts"."""

import numpy as np

from .arrays import Floats, Ints, find_run_starts, max_by_id
from .segments import Segments
from .term_matrix import SentenceTermMatrix


def compute_luhn_scores(
    matrix: SentenceTermMatrix,
    word_positions: Ints,
    min_count: int,
    top_fraction: float,
    max_gap: int,
) -> Floats:
    """Return the score of each sentence's best cluster: significant words squared, over length.

    Args:
        matrix: The sentence-term matrix.
        word_positions: The cumulative word count at each token.
        min_count: The minimum frequency of a significant term.
        top_fraction: The fraction of the terms, by frequency, that can be significant.
        max_gap: The maximum number of other words between two significant words of a cluster.
    """
    doc_columns, frequencies = matrix.doc_columns, matrix.term_frequencies
    is_frequent = (
        doc_columns.rank_descending(frequencies) < top_fraction * doc_columns.sizes[doc_columns.ids]
    )
    # Terms with equal frequencies are treated alike.
    min_frequencies = np.maximum(
        doc_columns.min(np.where(is_frequent, frequencies, np.inf)), min_count
    )
    is_significant = (frequencies >= min_frequencies[doc_columns.ids])[matrix.occurrence_columns]
    token_indices, first_occurrences = np.unique(
        matrix.token_indices[is_significant], return_index=True
    )
    rows = matrix.rows.repeat(matrix.counts.astype(int))[is_significant][first_occurrences]
    positions = word_positions[token_indices]
    clusters = Segments.from_starts(
        find_run_starts(rows) | (np.diff(positions, prepend=0) > max_gap + 1)
    )
    lengths = positions[clusters.ends - 1] - positions[clusters.starts] + 1
    return max_by_id(rows[clusters.starts], clusters.sizes**2 / lengths, matrix.shape[0])
