"""The built-in values of the `similarity` setting."""

from typing import TYPE_CHECKING

from ...algorithms.similarity import Similarity, TermCosine, TermOverlap, VectorCosine
from ..registry import similarities

if TYPE_CHECKING:
    from ..sentence_batch import SentenceBatch


@similarities.register("cosine")
def make_cosine_similarity(batch: SentenceBatch) -> Similarity:
    return TermCosine(batch.bags)


@similarities.register("overlap")
def make_overlap_similarity(batch: SentenceBatch) -> Similarity:
    return TermOverlap(batch.bags)


@similarities.register("vectors")
def make_vector_similarity(batch: SentenceBatch) -> Similarity:
    from ...text.vectors import compute_sentence_vectors

    vectors = compute_sentence_vectors(batch.vocab, batch.tokens, batch.bags)
    return VectorCosine(vectors, batch.sentences.doc_segments)
