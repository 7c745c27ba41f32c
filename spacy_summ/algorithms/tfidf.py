"""Salton and Buckley 1988, "Term-weighting approaches in automatic text retrieval"."""

import numpy as np

from .arrays import Floats, safe_divide
from .term_matrix import SentenceTermMatrix


def compute_tfidf_scores(matrix: SentenceTermMatrix, length_power: float) -> Floats:
    """Return the TF-IDF sum of each sentence's distinct terms, over length ** `length_power`."""
    weights = matrix.term_frequencies * matrix.idf
    scores = safe_divide(
        matrix.sum_rows(weights[matrix.columns]), matrix.sentence_lengths**length_power
    )
    # If all terms have the same weight, do not rank by length alone.
    is_uniform = matrix.doc_columns.max(weights) == matrix.doc_columns.min(weights)
    return np.where(is_uniform[matrix.doc_rows.ids], matrix.sentence_lengths > 0, scores)
