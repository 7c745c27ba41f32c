"""Erkan and Radev 2004, "LexRank: graph-based lexical centrality as salience".

The teleport by relevance is from Otterbacher, Erkan and Radev 2005.
"""

from .arrays import Floats
from .graph import compute_pagerank
from .segments import Segments
from .similarity import Similarity

# Discrete LexRank needs explicit edges, so it links only the most central sentences.
_MAX_CANDIDATES = 2000


def compute_lexrank(
    similarity: Similarity,
    doc_segments: Segments,
    teleport: Floats,
    damping: float,
    threshold: float | None,
) -> Floats:
    """Return the LexRank of each sentence.

    Args:
        similarity: The sentence similarity.
        doc_segments: The sentences of each document.
        teleport: The teleport weight of each sentence.
        damping: The probability of following an edge.
        threshold: The cosine that an unweighted edge must exceed, or None for weighted edges.
    """
    if threshold is None:
        graph = similarity.graph()
    else:
        pairs = similarity.pairs(_MAX_CANDIDATES)
        graph = pairs.graph((pairs.cosines > threshold).astype(float))
    return compute_pagerank(graph, doc_segments, damping, teleport)
