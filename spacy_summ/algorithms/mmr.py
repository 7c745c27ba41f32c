"""Carbonell and Goldstein 1998, "The use of MMR, diversity-based reranking"."""

import numpy as np

from .arrays import Floats
from .selection_state import GainFunction, Relation, SelectionState
from .similarity import Similarity

# Greater than any difference between two marginal relevances.
_SIMILARITY_PENALTY = 100


def make_mmr_gain_function(
    similarity: Similarity, salience: Floats, trade_off: float, max_similarity: float
) -> GainFunction:
    """Return a gain function for the marginal relevance.

    Args:
        similarity: The sentence similarity.
        salience: The relevance of each sentence.
        trade_off: The weight of relevance against novelty, from 0 to 1.
        max_similarity: A sentence above this similarity to a selected one ranks last, unless it
            conflicts with a selected or seen sentence.
    """
    max_similarities = np.zeros(len(salience))

    def compute_gains(state: SelectionState) -> Floats:
        # Before the first step, the state has the similarities to the seen texts.
        np.maximum(
            max_similarities,
            similarity.to_latest(state) if len(state.latest) else state.max_similarities,
            out=max_similarities,
        )
        marginal_relevances = trade_off * salience - (1 - trade_off) * max_similarities
        is_too_similar = (max_similarities > max_similarity + 1e-9) & (
            state.relations != Relation.CONFLICT
        )
        return marginal_relevances - _SIMILARITY_PENALTY * is_too_similar

    return compute_gains
