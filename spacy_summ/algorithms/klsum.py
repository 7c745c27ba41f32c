"""Haghighi and Vanderwende 2009, "Exploring content models for multi-document summarization"."""

import numpy as np

from .arrays import Floats
from .selection_state import GainFunction, SelectionState
from .term_matrix import SentenceTermMatrix


def make_klsum_gain_function(
    matrix: SentenceTermMatrix, salience: Floats, smoothing: float
) -> GainFunction:
    """Return a gain function for the decrease in KL(document || summary).

    The summary gives a term the probability (count + smoothing) / total. A sentence changes
    only the counts of its terms and the total, so the other terms drop out.
    """
    target = matrix.compute_distribution(salience)[matrix.columns]

    def compute_gains(state: SelectionState) -> Floats:
        counts = state.term_counts + smoothing
        total = np.maximum(matrix.doc_columns.sum(counts), smoothing)[matrix.doc_rows.ids]
        log_likelihood_gains = matrix.sum_rows(
            target * np.log1p(matrix.counts / counts[matrix.columns])
        )
        return log_likelihood_gains - np.log1p(matrix.sentence_lengths / total)

    return compute_gains
