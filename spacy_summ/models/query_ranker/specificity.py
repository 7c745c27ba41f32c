"""Whether a query asks for a fact, which one sentence states, or for an overview."""

import numpy as np

from ...algorithms.arrays import Bools, Floats
from ...pipeline.sentence_batch import SentenceBatch
from ...text.questions import find_answer_types

# If the ranker gives one sentence this probability, the wording of the query does not matter.
_MIN_CONFIDENCE = 0.35
_FACT_TYPES = frozenset({"time", "quantity", "location"})


def find_specific_queries(batch: SentenceBatch, logits: Floats) -> Bools:
    """Return a mask of the Docs whose query asks for a fact, given the ranker's `logits`."""
    is_specific = np.zeros(len(batch.docs), bool)
    for index, words in batch.query_words.items():
        doc_logits = logits[words.rows]
        confidence = 1 / np.exp(doc_logits - doc_logits.max()).sum()
        types = find_answer_types(batch.states[index].get_option("query"), batch.lang)
        is_specific[index] = confidence >= _MIN_CONFIDENCE or (
            "overview" not in types and (bool(types & _FACT_TYPES) or not batch.is_dialogue[index])
        )
    return is_specific
