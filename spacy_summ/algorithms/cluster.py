"""Zhang, Xia, Liu and Wang 2015, "Clustering sentences with density peaks"."""

from .arrays import Floats, max_by_id
from .graph import compute_degrees, find_similar_pairs
from .term_matrix import SentenceTermMatrix


def compute_density_peak_scores(matrix: SentenceTermMatrix, max_candidates: int) -> Floats:
    """Return each sentence's density times its cosine distance to the nearest denser sentence.

    Density is the sum of cosines. Only the `max_candidates` densest sentences of a document are
    compared; the others rank below them, by density.
    """
    density = compute_degrees(matrix)
    ranks = matrix.doc_rows.rank_descending(density)
    pairs = find_similar_pairs(matrix, density, max_candidates)
    is_denser = ranks[pairs.right] < ranks[pairs.left]
    distance = 1 - max_by_id(pairs.left, pairs.cosines * is_denser, len(ranks))
    distance[ranks >= max_candidates] = 1e-3
    return density * distance
