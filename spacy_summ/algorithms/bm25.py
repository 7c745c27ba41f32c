"""Robertson and Zaragoza 2009, "The probabilistic relevance framework: BM25 and beyond"."""

import numpy as np

from .arrays import Array, Floats, safe_divide
from .term_matrix import SentenceTermMatrix


def compute_bm25(
    matches: SentenceTermMatrix, lengths: Floats, k1: float = 1.2, b: float = 0.75
) -> Floats:
    """Return the BM25 score of each sentence.

    Args:
        matches: The occurrences of the query terms.
        lengths: The term count of each sentence.
        k1: The term frequency saturation.
        b: The strength of the length normalization, from 0 to 1.
    """
    doc_rows = matches.doc_rows
    idf = compute_bm25_idf(matches.column_segments.sizes, doc_rows.sizes[matches.doc_columns.ids])
    length_norms = k1 * (1 - b + b * safe_divide(lengths, doc_rows.mean(lengths)[doc_rows.ids]))
    counts = matches.counts
    return matches.sum_rows(
        idf[matches.columns] * counts * (k1 + 1) / (counts + length_norms[matches.rows])
    )


def compute_bm25_idf(document_frequencies: Array, document_count: Array | int) -> Floats:
    return np.log1p((document_count - document_frequencies + 0.5) / (document_frequencies + 0.5))
