"""Inverse document frequencies from a corpus."""

from collections import Counter
from collections.abc import Iterable
from typing import Self

import numpy as np
import srsly

from ..algorithms.arrays import Floats, Hashes
from ..algorithms.term_matrix import compute_smooth_idf
from ..errors import SummarizerError, check_version

_FORMAT_VERSION = 1


class CorpusIdf:
    """The document frequency of each term. Terms are stored as hashes, never as text."""

    def __init__(
        self, term_hashes: Hashes, document_frequencies: Hashes, document_count: int
    ) -> None:
        self.term_hashes = term_hashes
        self.document_frequencies = document_frequencies
        self.document_count = document_count

    @classmethod
    def fit(cls, documents: Iterable[Hashes], min_frequency: int = 1) -> Self:
        """Count document frequencies.

        Args:
            documents: The distinct term hashes of each document.
            min_frequency: Rarer terms are dropped. It is capped at the highest frequency.
        """
        document_frequencies: Counter[int] = Counter()
        document_count = 0
        for term_hashes in documents:
            document_frequencies.update(term_hashes.tolist())
            document_count += 1
        if not document_frequencies:
            raise SummarizerError("the corpus for the IDF has no terms; give it some texts")
        table = np.array(sorted(document_frequencies.items()), np.uint64)
        table = table[table[:, 1] >= min(min_frequency, max(document_frequencies.values()))]
        return cls(table[:, 0].copy(), table[:, 1].copy(), document_count)

    def get_weights(self, term_hashes: Hashes) -> Floats:
        """Return the IDF of each of `term_hashes`. An unknown term has document frequency 0."""
        indices = self.term_hashes.searchsorted(term_hashes) % len(self.term_hashes)
        document_frequencies = np.where(
            self.term_hashes[indices] == term_hashes, self.document_frequencies[indices], 0
        )
        return compute_smooth_idf(document_frequencies, self.document_count)

    def to_bytes(self) -> bytes:
        """Serialize the table with msgpack."""
        state = {
            "version": _FORMAT_VERSION,
            "keys": self.term_hashes,
            "holding": self.document_frequencies,
            "documents": self.document_count,
        }
        return srsly.msgpack_dumps(state)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Load a table that `to_bytes` serialized."""
        state = srsly.msgpack_loads(data)
        check_version("the saved IDF", state["version"], _FORMAT_VERSION)
        return cls(state["keys"], state["holding"], state["documents"])
