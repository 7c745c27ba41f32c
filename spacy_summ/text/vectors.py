"""Term and sentence vectors from a pipeline's word vectors."""

import numpy as np
from spacy.vocab import Vocab

from ..algorithms.arrays import Floats, Ints, safe_divide
from ..algorithms.term_matrix import SentenceTermMatrix
from ..errors import SummarizerError
from .tokens import Tokens

# Only each Doc's most frequent terms are compared with each other.
_MAX_COMPARED_TERMS = 1000


def get_term_vectors(vocab: Vocab, tokens: Tokens, matrix: SentenceTermMatrix) -> Floats:
    """Return a row for each column of `matrix`: the vector of the term's first occurrence."""
    if not vocab.vectors_length:
        raise SummarizerError(
            "this pipeline has no word vectors; use one that has, such as en_core_web_md"
        )
    type_ids, inverse = np.unique(tokens.type_ids[matrix.first_token_indices], return_inverse=True)
    vectors = [vocab.get_vector(key) for key in tokens.orths[type_ids].tolist()]
    return np.array(vectors, float).reshape(-1, vocab.vectors_length)[inverse]


def compute_sentence_vectors(vocab: Vocab, tokens: Tokens, matrix: SentenceTermMatrix) -> Floats:
    """Return the sum of the term vectors of each sentence."""
    return matrix.to_sparse(matrix.counts).tocsr() @ get_term_vectors(vocab, tokens, matrix)


def find_similar_terms(
    vocab: Vocab, tokens: Tokens, matrix: SentenceTermMatrix, min_similarity: float
) -> list[Ints]:
    """Return each Doc's column pairs, as two rows, with a cosine of at least `min_similarity`."""
    vectors = get_term_vectors(vocab, tokens, matrix)
    unit_vectors = safe_divide(vectors, np.linalg.norm(vectors, axis=1, keepdims=True))
    compared_columns = (
        matrix.doc_columns.rank_descending(matrix.term_frequencies) < _MAX_COMPARED_TERMS
    ).nonzero()[0]
    columns_by_doc = (
        compared_columns[indices] for indices in matrix.doc_columns.subset(compared_columns)
    )
    return [
        indices[
            np.array((unit_vectors[indices] @ unit_vectors[indices].T >= min_similarity).nonzero())
        ]
        for indices in columns_by_doc
    ]
