"""Edmundson 1969, "New methods in automatic extracting"."""

from collections.abc import Sequence

import numpy as np

from .arrays import Array, Floats
from .segments import Segments
from .term_matrix import SentenceTermMatrix


def compute_edmundson_scores(
    matrix: SentenceTermMatrix,
    cue_scores: Array,
    title_scores: Floats,
    location_scores: Floats,
    weights: Sequence[float],
) -> Floats:
    """Return the weighted sum of four sentence features, each rescaled to the range 0 to 1.

    Args:
        matrix: The sentence-term matrix, which gives the key feature.
        cue_scores: The cue word score of each sentence.
        title_scores: The title word score of each sentence.
        location_scores: The result of `compute_location_scores`.
        weights: The weights of the cue, key, title and location features.
    """
    key_weights = matrix.term_frequencies * (matrix.term_frequencies > 1)
    key_scores = matrix.sum_rows(key_weights[matrix.columns])
    features = zip(weights, (cue_scores, key_scores, title_scores, location_scores), strict=True)
    return np.sum([weight * matrix.doc_rows.rescale(values) for weight, values in features], axis=0)


def compute_location_scores(source_segments: Segments, paragraph_segments: Segments) -> Floats:
    """Return scores that decay within a source, with a bonus at the start of a paragraph."""
    return (1 + source_segments.get_positions()) ** -0.5 + 0.1 * (
        paragraph_segments.get_positions() == 0
    )
