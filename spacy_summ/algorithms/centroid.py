"""MEAD: Radev, Jing, Styś and Tam 2004, "Centroid-based summarization of multiple documents"."""

import numpy as np

from .arrays import Bools, Floats
from .segments import Segments
from .similarity import Similarity


def compute_centroid_scores(
    similarity: Similarity,
    doc_segments: Segments,
    source_segments: Segments,
    is_first: Bools,
    position_weight: float,
    first_weight: float,
) -> Floats:
    """Return the weighted sum of MEAD's three features for each sentence.

    Args:
        similarity: The sentence similarity.
        doc_segments: The sentences of each document.
        source_segments: The sentences of each source.
        is_first: A mask of the first prose sentence of each source.
        position_weight: The weight of the position in the source. The centroid has weight 1.
        first_weight: The weight of the similarity to the first sentences.
    """
    centroid_scores = doc_segments.normalize_by_max(
        similarity.products(np.ones(len(is_first))).clip(0)
    )
    position_scores = (
        1 - source_segments.get_positions() / source_segments.sizes[source_segments.ids]
    )
    first_sentence_scores = doc_segments.normalize_by_max(similarity.products(is_first).clip(0))
    return (
        centroid_scores + position_weight * position_scores + first_weight * first_sentence_scores
    )
