"""Greedy MAP inference in a determinantal point process.

Kulesza and Taskar 2012, "Determinantal point processes for machine learning"; Chen, Zhang
and Zhou 2018, "Fast greedy MAP inference for determinantal point process".
"""

import numpy as np

from .arrays import Floats, safe_divide
from .selection_state import EXACT_STEP_COUNT, GainFunction, SelectionState
from .term_matrix import SentenceTermMatrix


def make_dpp_gain_function(matrix: SentenceTermMatrix, quality: Floats) -> GainFunction:
    """Return a gain function for the factor by which a sentence multiplies the determinant.

    Args:
        matrix: The sentence-term matrix, whose cosines are the similarity kernel.
        quality: A positive value for each sentence.
    """
    factors: list[Floats] = []
    # The squared distance of each sentence from the span of the selected sentences.
    residual = np.ones(matrix.shape[0])

    def compute_gains(state: SelectionState) -> Floats:
        # Each step stores a value for every sentence. Later steps use only the maximum cosine.
        if 0 < state.step_count <= EXACT_STEP_COUNT:
            latest = state.nearest
            residual_cosines = state.cosines - sum(factor * factor[latest] for factor in factors)
            pivot = np.where(residual > 1e-9, residual, 0)[latest]
            factors.append(safe_divide(residual_cosines, np.sqrt(pivot)))
            residual[:] = np.maximum(residual - factors[-1] ** 2, 0)
        return quality**2 * np.minimum(residual, 1 - state.max_similarities**2)

    return compute_gains
