"""The sparse sentence-term matrix that the algorithms share."""

from copy import copy
from functools import cached_property
from typing import Any

import numpy as np

from .arrays import (
    Array,
    Bools,
    Floats,
    Hashes,
    Ints,
    find_run_starts,
    max_by_id,
    safe_divide,
    sum_by_id,
)
from .segments import Segments


class SentenceTermMatrix:
    """The count of each term in each sentence, for a batch of documents.

    Each document has separate rows (`doc_rows`) and columns (`doc_columns`), so the matrix is
    block-diagonal. The non-zero cells are stored in column order as `rows`, `columns` and `counts`.
    A `values` argument is another array with a value for each cell.
    """

    def __init__(
        self,
        doc_rows: Segments,
        rows: Ints,
        term_ids: Ints,
        term_hashes: Hashes,
        token_indices: Ints,
    ):
        """Count term occurrences.

        Args:
            doc_rows: The sentences of each document.
            rows: The sentence of each occurrence.
            term_ids: Each occurrence's index into `term_hashes`.
            term_hashes: The distinct term hashes, in ascending order.
            token_indices: The token index of each occurrence.
        """
        # One sort of packed integers is several times faster than a sort by three keys.
        index_bits = int(token_indices.max(initial=0)).bit_length()
        term_bits = len(term_hashes).bit_length()
        packed = np.sort((doc_rows.ids[rows] << term_bits | term_ids) << index_bits | token_indices)
        row_by_token = np.zeros(1 << index_bits, np.intp)
        row_by_token[token_indices] = rows
        #: The token index of each occurrence, in column order.
        self.token_indices: Ints = packed & (1 << index_bits) - 1
        doc_term_ids, rows = packed >> index_bits, row_by_token[self.token_indices]
        is_column_start = find_run_starts(doc_term_ids)
        bounds = np.append(is_column_start | find_run_starts(rows), True).nonzero()[0]
        cell_starts = bounds[:-1]

        #: The token index of each term's first occurrence.
        self.first_token_indices: Ints = self.token_indices[is_column_start]
        self.doc_rows = doc_rows
        self.rows: Ints = rows[cell_starts]
        self.counts: Floats = (bounds[1:] - cell_starts).astype(float)
        #: The cells of each column.
        self.column_segments = Segments.from_starts(is_column_start[cell_starts])
        self.columns: Ints = self.column_segments.ids
        doc_term_ids = doc_term_ids[is_column_start]
        self.doc_columns = Segments(
            (doc_term_ids >> term_bits).searchsorted(np.arange(len(doc_rows) + 1))
        )
        #: The hash of each column's term, ascending within a document.
        self.term_hashes: Hashes = term_hashes[doc_term_ids & (1 << term_bits) - 1]
        self.shape = len(doc_rows.ids), len(self.term_hashes)

    def sum_rows(self, values: Array) -> Floats:
        """Return the sum of `values` in each row."""
        return sum_by_id(self.rows, values, self.shape[0])

    def max_rows(self, values: Floats, initial: float = 0) -> Floats:
        """Return the maximum of `initial` and `values` in each row."""
        return max_by_id(self.rows, values, self.shape[0], initial)

    def sum_columns(self, values: Array) -> Floats:
        """Return the sum of `values` in each column."""
        return sum_by_id(self.columns, values, self.shape[1])

    def to_sparse(self, values: Floats, cell_mask: Bools | None = None) -> Any:
        """Return a SciPy COO array of `values`, optionally of only the cells in `cell_mask`."""
        # SciPy takes a third of a second to import, and most methods do without it.
        from scipy.sparse import coo_array

        # Most columns are so short that the compressed formats multiply slower than this.
        cell_indices = slice(None) if cell_mask is None else cell_mask.nonzero()[0]
        return coo_array(
            (values[cell_indices], (self.rows[cell_indices], self.columns[cell_indices])),
            shape=self.shape,
        )

    @cached_property
    def occurrence_columns(self) -> Ints:
        """The column of each occurrence."""
        return self.columns.repeat(self.counts.astype(int))

    @cached_property
    def sentence_lengths(self) -> Floats:
        """The number of terms in each sentence."""
        return self.sum_rows(self.counts)

    @cached_property
    def term_frequencies(self) -> Floats:
        """The count of each term in its document."""
        return self.sum_columns(self.counts)

    @cached_property
    def idf(self) -> Floats:
        """The inverse sentence frequency of each column, unless `with_idf` replaced it."""
        return compute_smooth_idf(
            self.column_segments.sizes, self.doc_rows.sizes[self.doc_columns.ids]
        )

    def with_idf(self, idf: Floats) -> SentenceTermMatrix:
        """Return a shallow copy that uses `idf`, which has a value for each column."""
        other = copy(self)
        other.idf = idf
        for name in ("normalized_tfidf", "sparse_tfidf"):
            vars(other).pop(name, None)
        return other

    @cached_property
    def normalized_tfidf(self) -> Floats:
        """TF-IDF weights with rows of length 1: the product of two rows is their cosine."""
        weights = self.counts * self.idf[self.columns]
        return weights * safe_divide(1.0, np.sqrt(self.sum_rows(weights**2)))[self.rows]

    @cached_property
    def sparse_tfidf(self) -> Any:
        """`normalized_tfidf` as a SciPy CSR array."""
        return self.to_sparse(self.normalized_tfidf).tocsr()

    def multiply_gram_matrix(self, values: Floats, weights: Array) -> Floats:
        """Return `X @ X.T @ weights`, where X has the cell `values`."""
        return self.sum_rows(values * self.sum_columns(values * weights[self.rows])[self.columns])

    @cached_property
    def _row_index(self) -> tuple[Ints, Segments]:
        sizes = np.bincount(self.rows, minlength=self.shape[0])
        packed = np.sort(self.rows * len(self.rows) + np.arange(len(self.rows)))
        return packed - (np.arange(len(sizes)) * len(self.rows)).repeat(sizes), Segments.from_sizes(
            sizes
        )

    def get_row_cells(self, rows: Ints) -> Ints:
        """Return the indices of the cells in `rows`."""
        order, row_segments = self._row_index
        return order[row_segments.get_item_indices(rows)]

    def multiply_columns(
        self, columns: Ints, vector: Floats, values: Floats | None = None
    ) -> Floats:
        """Return `X[:, columns] @ vector`, where X has the cell `values` or ones."""
        cell_indices = self.column_segments.get_item_indices(columns)
        vector = vector.repeat(self.column_segments.sizes[columns])
        return sum_by_id(
            self.rows[cell_indices],
            vector if values is None else vector * values[cell_indices],
            self.shape[0],
        )

    def compute_distribution(self, salience: Floats) -> Floats:
        """Return each document's term distribution, with sentences weighted by `salience`."""
        return self.doc_columns.normalize_by_sum(
            self.sum_columns(self.counts * (salience + 1e-6)[self.rows])
        )


def compute_smooth_idf(document_frequencies: Array, document_count: Array | int) -> Floats:
    """Return the smoothed inverse document frequency, as scikit-learn defines it."""
    return np.log((1 + document_count) / (1 + document_frequencies)) + 1
