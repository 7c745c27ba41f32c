"""The relevance that `min_relevance` limits. Unlike salience, it is not relative to the best."""

import numpy as np

from ..algorithms.arrays import Bools
from .sentence_batch import SentenceBatch

# Above 1, because an unrelated passage often has one of a query's few words.
_SHARE_POWER = 1.4


def find_irrelevant_sentences(batch: SentenceBatch) -> Bools:
    """Return a mask of the sentences whose context has too few of the query's content words."""
    mask = np.zeros(len(batch), bool)
    for doc_index, (state, rows) in enumerate(
        zip(batch.states, batch.sentences.doc_segments, strict=True)
    ):
        if (min_relevance := state.get_option("min_relevance")) and state.get_option("query"):
            words = batch.query_words.get(doc_index)
            shares = 0 if words is None else words.in_context[:, words.is_content].mean(axis=1)
            mask[rows] = shares**_SHARE_POWER < min_relevance
    return mask
