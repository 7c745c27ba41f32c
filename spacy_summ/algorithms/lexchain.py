"""Barzilay and Elhadad 1997, "Using lexical chains for text summarization"."""

import numpy as np

from .arrays import Bools, Floats, Ints, max_by_id, safe_divide, sum_by_id
from .term_matrix import SentenceTermMatrix

_STRONG_CHAIN_THRESHOLD = 2  # standard deviations above the mean


def compute_lexical_chain_scores(
    matrix: SentenceTermMatrix, links: tuple[Ints, Ints], is_prose: Bools
) -> Floats:
    """Return a score for each sentence from the lexical chains of its document.

    A chain is a connected component of terms. Each strong chain votes for the first prose sentence
    with one of its representative terms. The other sentences rank below those, by the strength of
    their terms' chains.

    Args:
        matrix: The sentence-term matrix.
        links: Two arrays of columns, which pair the related terms.
        is_prose: A mask of the sentences that can receive a vote.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    term_count, doc_rows = matrix.shape[1], matrix.doc_rows
    if not term_count:
        return np.zeros(matrix.shape[0])
    chain_count, chain_ids = connected_components(
        coo_array((np.ones(len(links[0])), links), (term_count, term_count)), False
    )
    lengths = sum_by_id(chain_ids, matrix.term_frequencies, chain_count)
    member_counts = np.bincount(chain_ids)
    strength = lengths - member_counts  # length times homogeneity
    chain_doc_ids = max_by_id(chain_ids, matrix.doc_columns.ids, chain_count).astype(int)

    def compute_doc_mean(values: Floats) -> Floats:
        return safe_divide(
            sum_by_id(chain_doc_ids, values, len(doc_rows)),
            sum_by_id(chain_doc_ids, np.ones(chain_count), len(doc_rows)),
        )[chain_doc_ids]

    deviation = strength - compute_doc_mean(strength)
    is_strong = deviation > _STRONG_CHAIN_THRESHOLD * np.sqrt(compute_doc_mean(deviation**2)) + 1e-9
    is_representative = matrix.term_frequencies >= (lengths / member_counts)[chain_ids]
    is_voting_cell = (is_strong[chain_ids] & is_representative)[matrix.columns] & is_prose[
        matrix.rows
    ]
    first_rows = -max_by_id(
        chain_ids[matrix.columns[is_voting_cell]],
        -matrix.rows[is_voting_cell],
        chain_count,
        -np.inf,
    )
    has_vote = first_rows < np.inf
    votes = sum_by_id(first_rows[has_vote].astype(int), strength[has_vote], matrix.shape[0])
    fallback_scores = doc_rows.normalize_by_max(
        matrix.sum_rows(strength[chain_ids][matrix.columns])
    )
    return np.where(votes > 0, 1 + doc_rows.normalize_by_max(votes), fallback_scores)
