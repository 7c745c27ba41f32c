"""Array types, and helpers on flat arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]
type Bools = NDArray[np.bool_]
type Floats = NDArray[np.floating]
type Ints = NDArray[np.integer]
type Hashes = NDArray[np.uint64]

_DOC_SALT = np.uint64(0x9E3779B97F4A7C15)


def sum_by_id(ids: Ints, values: Array, size: int) -> Floats:
    """Return the sum of `values` for each id in `range(size)`."""
    # bincount gives integers for empty input, whatever the weights are.
    return np.bincount(ids, values, size).astype(float, copy=False)


def max_by_id(ids: Ints, values: Array, size: int, initial: float = 0) -> Floats:
    """Return the maximum of `initial` and `values` for each id in `range(size)`."""
    maxima = np.full(size, float(initial))
    np.maximum.at(maxima, ids, values)
    return maxima


def safe_divide(numerator: Array | float, denominator: Array) -> Floats:
    """Divide elementwise, with 0 where `denominator` is 0."""
    return numerator / np.where(denominator != 0, denominator, np.inf)


def find_run_starts(values: Array) -> Bools:
    """Return a mask of the first item of each run of equal values."""
    is_run_start = np.empty(len(values), bool)
    is_run_start[:1] = True
    np.not_equal(values[1:], values[:-1], is_run_start[1:])
    return is_run_start


def shift_right(values: Array) -> Array:
    """Shift `values` one index up and fill with 0. `np.roll` is five times slower."""
    shifted = np.zeros(len(values), values.dtype)
    shifted[1:] = values[:-1]
    return shifted


def shift_left(values: Array) -> Array:
    """Shift `values` one index down and fill with 0."""
    shifted = np.zeros(len(values), values.dtype)
    shifted[:-1] = values[1:]
    return shifted


def unique_with_inverse(values: Array) -> tuple[Array, Ints]:
    """Return the same as `np.unique(values, return_inverse=True)`, with less overhead."""
    order = values.argsort()
    sorted_values = values.take(order)
    is_new = find_run_starts(sorted_values)
    inverse = np.empty(len(values), np.intp)
    inverse[order] = is_new.cumsum()
    return sorted_values[is_new], inverse - 1


def find_indices_per_doc(
    keys: Hashes, doc_ids: Ints, known_keys: Hashes, known_doc_ids: Ints
) -> Ints:
    """Return the index of each key in `known_keys`, matching only within a Doc, or -1.

    Args:
        keys: The hashes to look up.
        doc_ids: The Doc index of each of `keys`.
        known_keys: The hashes to search.
        known_doc_ids: The Doc index of each of `known_keys`.
    """
    if not len(known_keys):
        return np.full(len(keys), -1)
    queries, table = add_doc_salt(keys, doc_ids), add_doc_salt(known_keys, known_doc_ids)
    order = table.argsort()
    indices = order[table[order].searchsorted(queries) % len(table)]
    return np.where(table[indices] == queries, indices, -1)


def isin_per_doc(keys: Hashes, doc_ids: Ints, known_keys: Hashes, known_doc_ids: Ints) -> Bools:
    """Return a mask of the keys that `find_indices_per_doc` finds."""
    return find_indices_per_doc(keys, doc_ids, known_keys, known_doc_ids) >= 0


def add_doc_salt(keys: Hashes, doc_ids: Ints) -> Hashes:
    """Return keys that differ between Docs."""
    return keys + doc_ids.astype(np.uint64) * _DOC_SALT
