"""Nenkova and Vanderwende 2005, "The impact of frequency on summarization"."""

import numpy as np

from .arrays import Floats, safe_divide
from .selection_state import GainFunction, SelectionState
from .term_matrix import SentenceTermMatrix


def make_sumbasic_gain_function(matrix: SentenceTermMatrix, salience: Floats) -> GainFunction:
    """Return a gain function that ranks by the most probable term, then by mean probability."""
    log_probabilities = np.log(matrix.compute_distribution(salience))

    def compute_gains(state: SelectionState) -> Floats:
        use_counts = matrix.sum_columns((state.ranks > 0)[matrix.rows]) + (state.seen_counts > 0)
        discounted_logs = np.maximum(log_probabilities * 2 ** np.minimum(use_counts, 16), -50)[
            matrix.columns
        ]
        row_maxima = matrix.max_rows(discounted_logs, -51)
        relative_sums = matrix.sum_rows(
            matrix.counts * np.exp(discounted_logs - row_maxima[matrix.rows])
        )
        # The maximum gives the integer part, and the mean breaks ties in the fractional part.
        return np.round(row_maxima * 1000) + 0.99 * safe_divide(
            relative_sums, matrix.sentence_lengths
        ).round(9)

    return compute_gains
