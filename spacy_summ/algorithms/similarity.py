"""The `Similarity` protocol and its implementations."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from .arrays import Array, Floats, safe_divide
from .graph import (
    Graph,
    Pairs,
    compute_degrees,
    find_similar_pairs,
    make_product_graph,
    make_vector_graph,
)
from .segments import Segments
from .selection_state import SelectionState
from .term_matrix import SentenceTermMatrix
from .textrank import make_overlap_graph


class Similarity(Protocol):
    """A measure of similarity between the sentences of each document in a batch."""

    def graph(self) -> Graph:
        """Return the graph whose edge weights are the similarities."""

    def pairs(self, candidates: int) -> Pairs:
        """Return the similar pairs among each document's `candidates` most central sentences."""

    def products(self, weights: Array) -> Floats:
        """Return the product of each document's cosine matrix, with diagonal, and `weights`."""

    def to_latest(self, state: SelectionState) -> Floats:
        """Return each sentence's cosine to its row in `state.nearest`."""

    def relevance(self, texts: list[str | None]) -> Floats | None:
        """Return each sentence's relevance to its document's text, or None to use BM25."""


class TermCosine:
    """The cosine of TF-IDF vectors."""

    def __init__(self, matrix: SentenceTermMatrix) -> None:
        self.matrix = matrix

    def graph(self) -> Graph:
        return make_product_graph(self.matrix, self.matrix.normalized_tfidf)

    def pairs(self, candidates: int) -> Pairs:
        return find_similar_pairs(self.matrix, compute_degrees(self.matrix), candidates)

    def products(self, weights: Array) -> Floats:
        return self.matrix.multiply_gram_matrix(self.matrix.normalized_tfidf, weights)

    def to_latest(self, state: SelectionState) -> Floats:
        return state.cosines

    def relevance(self, texts: list[str | None]) -> None:
        return None


class TermOverlap(TermCosine):
    """TextRank's term overlap for the graph. It is unbounded, so other methods use the cosine."""

    def graph(self) -> Graph:
        return make_overlap_graph(self.matrix)


class VectorCosine:
    """The cosine of dense sentence vectors.

    Args:
        vectors: A row for each sentence.
        doc_segments: The sentences of each document.
        embed: Returns a row for each query. With None, relevance is left to BM25.
    """

    def __init__(
        self,
        vectors: Floats,
        doc_segments: Segments,
        embed: Callable[[list[str]], Floats] | None = None,
    ) -> None:
        self.unit_vectors = _normalize_rows(vectors)
        self.doc_segments = doc_segments
        self._embed = embed

    def graph(self) -> Graph:
        return make_vector_graph(self.unit_vectors, self.products, self.doc_segments)

    def pairs(self, candidates: int) -> Pairs:
        central_rows = (
            self.doc_segments.rank_descending(self.products(np.ones(len(self.unit_vectors))))
            < candidates
        ).nonzero()[0]
        parts = []
        for doc_slice in self.doc_segments.subset(central_rows):
            rows = central_rows[doc_slice]
            cosines = self.unit_vectors[rows] @ self.unit_vectors[rows].T
            left, right = ((cosines > 0) & ~np.eye(len(rows), dtype=bool)).nonzero()
            parts.append((rows[left], rows[right], cosines[left, right]))
        return Pairs(*map(np.concatenate, zip(*parts, strict=True)))

    def products(self, weights: Array) -> Floats:
        unit_vectors = self.unit_vectors
        return np.concatenate(
            [
                unit_vectors[rows] @ (weights[rows] @ unit_vectors[rows])
                for rows in self.doc_segments
            ]
        )

    def to_latest(self, state: SelectionState) -> Floats:
        return np.vecdot(self.unit_vectors, self.unit_vectors[state.nearest])

    def relevance(self, texts: list[str | None]) -> Floats | None:
        if self._embed is None or not any(texts) or not len(self.unit_vectors):
            return None
        queries = _normalize_rows(self._embed([text or "" for text in texts]))
        cosines = (self.unit_vectors * queries[self.doc_segments.ids]).sum(axis=1)
        # Unrelated texts have a positive cosine, so subtract the document's mean.
        excess = (
            np.maximum(cosines - self.doc_segments.mean(cosines)[self.doc_segments.ids], 0) ** 2
        )
        return excess * np.array(list(map(bool, texts)))[self.doc_segments.ids]


def _normalize_rows(vectors: Floats) -> Floats:
    vectors = np.asarray(vectors, float)
    return safe_divide(vectors, np.linalg.norm(vectors, axis=1, keepdims=True))
