"""Selection by expected n-gram coverage, after Gillick and Favre 2009."""

import numpy as np

from .arrays import Floats
from .selection_state import EXACT_STEP_COUNT, GainFunction, SelectionState
from .term_matrix import SentenceTermMatrix

# The fraction of its weight that an n-gram retains once the summary contains it.
_COVERED_WEIGHT = 0.15


def make_coverage_gain_function(
    ngrams: SentenceTermMatrix, concept_weights: Floats, sentence_scales: Floats
) -> GainFunction:
    """Return a gain function for the weight of the n-grams that a sentence adds.

    Args:
        ngrams: The sentence-n-gram matrix.
        concept_weights: The weight of each column.
        sentence_scales: A factor for the gain of each sentence.
    """
    remaining_weights = ngrams.sum_rows(concept_weights[ngrams.columns])
    is_covered = np.zeros(len(concept_weights), bool)

    def compute_gains(state: SelectionState) -> Floats:
        if len(state.latest):
            columns = ngrams.columns[ngrams.get_row_cells(state.latest)]
            new_columns = columns[~is_covered[columns]]
            if state.step_count > EXACT_STEP_COUNT:
                new_columns = np.unique(new_columns)
            is_covered[new_columns] = True
            remaining_weights[:] -= ngrams.multiply_columns(
                new_columns, (1 - _COVERED_WEIGHT) * concept_weights[new_columns]
            )
        return sentence_scales * remaining_weights

    return compute_gains
