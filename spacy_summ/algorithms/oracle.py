"""The greedy oracle: an approximate upper bound for extraction, given the references."""

import numpy as np

from .arrays import Bools, Floats, Ints, safe_divide
from .selection_state import GainFunction, SelectionState
from .term_matrix import SentenceTermMatrix


def make_oracle_gain_function(
    ngrams: SentenceTermMatrix,
    is_bigram: Bools,
    reference_ngram_counts: Floats,
    reference_counts: Ints,
    reference_lengths: Floats,
) -> GainFunction:
    """Return a gain function for ROUGE-2 F, with a small ROUGE-1 term to break ties.

    Args:
        ngrams: The sentence-n-gram matrix.
        is_bigram: A mask of the columns that are bigrams.
        reference_ngram_counts: The n-gram counts, indexed by reference and column.
        reference_counts: The number of references of each document.
        reference_lengths: The mean word count of each document's references.
    """
    doc_rows = ngrams.doc_rows
    ngram_weights = safe_divide(
        np.where(is_bigram, 1.0, 0.2), reference_counts[ngrams.doc_columns.ids]
    )
    lengths = ngrams.sum_rows(ngrams.counts * ~is_bigram[ngrams.columns])

    def compute_gains(state: SelectionState) -> Floats:
        is_selected = state.ranks > 0
        selected_counts = ngrams.sum_columns(ngrams.counts * is_selected[ngrams.rows])
        overlap = ngrams.doc_columns.sum(
            np.minimum(reference_ngram_counts, selected_counts).sum(axis=0) * ngram_weights
        )[doc_rows.ids]
        missing_counts = np.maximum(reference_ngram_counts - selected_counts, 0)[:, ngrams.columns]
        added_overlap = (
            np.minimum(missing_counts, ngrams.counts).sum(axis=0) * ngram_weights[ngrams.columns]
        )
        total_lengths = (doc_rows.sum(lengths * is_selected) + reference_lengths)[doc_rows.ids]
        gain = safe_divide(
            overlap + ngrams.sum_rows(added_overlap), total_lengths + lengths
        ) - safe_divide(overlap, total_lengths)
        return np.where(gain > 0, gain, -np.inf)

    return compute_gains
