"""Word frequencies with cue weights, after Luhn 1958 and Edmundson 1969."""

from .arrays import Floats, safe_divide
from .term_matrix import SentenceTermMatrix


def compute_frequency_scores(matrix: SentenceTermMatrix, cue_weights: Floats) -> Floats:
    """Return the mean term frequency of each sentence, times its value in `cue_weights`."""
    frequency_sums = matrix.sum_rows(matrix.counts * matrix.term_frequencies[matrix.columns])
    return cue_weights * safe_divide(frequency_sums, matrix.sentence_lengths)
