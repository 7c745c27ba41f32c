"""Terms that are added to the ranker's logits, for evidence that its training data lacks."""

import numpy as np

from ...algorithms.arrays import Floats, safe_divide
from ...pipeline.sentence_batch import SentenceBatch
from ...text.query_words import QueryWords

# Per logarithm of a source's rank. Passages usually arrive in the order of their retriever.
_ORDER_WEIGHT = 0.6
# For a source whose whole title occurs in one of the best sentences.
_LINK_WEIGHT = 2.0
_LINKING_SENTENCE_COUNT = 2


def compute_order_prior(words: QueryWords) -> Floats:
    return -_ORDER_WEIGHT * np.log1p(words.sources.ids)


def compute_link_prior(batch: SentenceBatch, words: QueryWords, logits: Floats) -> Floats:
    """Favor the sources that the best sentences name, which is a question's second step.

    Asked where a film's director was born, the best match names the director, and that passage
    has the answer.
    """
    matrix, sources = batch.bags, words.sources
    if len(sources) == 1:
        return np.zeros(len(logits))
    best_rows = np.lexsort((-logits, words.is_heading))[:_LINKING_SENTENCE_COUNT]
    columns = np.unique(matrix.columns[matrix.get_row_cells(words.rows.start + best_rows)])
    named_counts = matrix.multiply_columns(columns, np.ones(len(columns)))
    shares = safe_divide(named_counts, matrix.sentence_lengths)[words.rows] * words.is_heading
    # A title that the query names needs no second step.
    is_new = (words.in_sentence @ words.is_content < named_counts[words.rows])[sources.starts]
    source_shares = shares[sources.starts] * is_new
    source_shares[sources.ids[best_rows]] = 0
    return _LINK_WEIGHT * source_shares[sources.ids] ** 2
