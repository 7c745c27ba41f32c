"""Reductions over consecutive segments of an array.

A batch of Docs is one set of flat arrays, because NumPy's call overhead is most of the cost on a
short text. Each reduction adds in order within its segment, so a Doc gets the same result in any
batch.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Bools, Floats, Ints, find_run_starts, safe_divide, sum_by_id

_FIXED_POINT_SCALE = 2.0**24
_TRUE = np.ones(1, bool)


class Segments:
    """Consecutive ranges of items, such as the sentences of each Doc. A segment may be empty.

    `starts`, `ends` and `sizes` are indexed by segment, and `ids` gives the segment of each item. A
    reduction takes a value for each item and returns one for each segment.
    """

    def __init__(self, bounds: ArrayLike) -> None:
        self.bounds: Ints = np.asarray(bounds, np.intp)
        self.starts: Ints = self.bounds[:-1]
        self.ends: Ints = self.bounds[1:]
        self.sizes: Ints = self.ends - self.starts
        # For one segment, zeros take no memory until they are written.
        self.ids: Ints = (
            np.zeros(self.sizes[0], np.intp)
            if len(self.sizes) == 1
            else np.arange(len(self.sizes)).repeat(self.sizes)
        )

    @classmethod
    def from_sizes(cls, sizes: ArrayLike) -> Self:
        """Create segments with these item counts."""
        return cls(np.concatenate([[0], sizes]).cumsum())

    @classmethod
    def from_starts(cls, is_start: Bools) -> Self:
        """Create segments from a mask of their first items."""
        return cls(np.concatenate([is_start, _TRUE]).nonzero()[0])

    def __len__(self) -> int:
        return len(self.sizes)

    def __iter__(self) -> Iterator[slice]:
        return (slice(start, end) for start, end in pairwise(self.bounds.tolist()))

    def subset(self, items: Ints) -> Segments:
        """Return the same segments over only `items`, which are indices in ascending order."""
        return Segments(items.searchsorted(self.bounds))

    def get_item_indices(self, segment_ids: Ints) -> Ints:
        """Return the concatenated item indices of the segments `segment_ids`."""
        sizes = self.sizes[segment_ids]
        shifts = (self.ends[segment_ids] - sizes.cumsum()).repeat(sizes)
        return shifts + np.arange(len(shifts))

    def get_positions(self) -> Ints:
        """Return each item's index within its segment."""
        return np.arange(len(self.ids)) - self.starts.repeat(self.sizes)

    def sum(self, values: Array) -> Floats:
        """Return the sum of each segment."""
        return sum_by_id(self.ids, values, len(self))

    def mean(self, values: Array) -> Floats:
        """Return the mean of each segment, or 0 if it is empty."""
        return safe_divide(self.sum(values), self.sizes)

    def count(self, mask: Bools) -> Ints:
        """Return the number of true items in each segment."""
        cumulative_counts = mask.nonzero()[0].searchsorted(self.bounds)
        return cumulative_counts[1:] - cumulative_counts[:-1]

    @cached_property
    def _non_empty(self) -> tuple[Ints, Ints]:
        non_empty_ids = self.sizes.nonzero()[0]
        return non_empty_ids, self.starts[non_empty_ids]

    def max(self, values: Array) -> Floats:
        """Return the maximum of each segment, or -inf if it is empty."""
        maxima, (non_empty_ids, starts) = np.empty(len(self.sizes)), self._non_empty
        maxima.fill(-np.inf)
        maxima[non_empty_ids] = np.maximum.reduceat(values, starts)
        return maxima

    def min(self, values: Array) -> Floats:
        """Return the minimum of each segment, or inf if it is empty."""
        return -self.max(-values)

    def argmax(self, values: Floats, mask: Bools) -> Ints:
        """Return the index of the first maximum within `mask`, for each segment that has one."""
        maxima = self.max(np.where(mask, values, -np.inf))
        best = (mask & (values == maxima[self.ids])).nonzero()[0]
        return best[find_run_starts(self.ids[best])]

    def rank_descending(self, values: Array) -> Ints:
        """Return each item's rank in its segment, 0 for the maximum. Ties keep their order."""
        ranks = np.empty(len(values), int)
        ranks[np.lexsort((-values, self.ids))] = self.get_positions()
        return ranks

    def normalize_by_sum(self, values: Array) -> Floats:
        """Return `values` scaled to sum to 1 in each segment."""
        return safe_divide(values, self.sum(values)[self.ids])

    def normalize_by_max(self, values: Array) -> Floats:
        """Return the non-negative `values` divided by the maximum of their segment."""
        return safe_divide(values, self.max(values)[self.ids])

    def exclusive_cumsum(self, values: Array) -> Floats:
        """Return the sum of the preceding items of the same segment, for each item."""
        # Integer sums are exact, so earlier segments cause no rounding error.
        fixed_point_values = (values * _FIXED_POINT_SCALE).astype(np.int64)
        sums = fixed_point_values.cumsum() - fixed_point_values
        return (sums - sums[self.starts[self.ids]]) / _FIXED_POINT_SCALE

    def smooth(self, values: Floats, widths: Floats | float) -> Floats:
        """Return a triangular moving average in each segment, of radius twice its `widths`."""
        radii = np.broadcast_to(widths, len(self)).astype(int)[self.ids]
        items = np.arange(len(values))
        low = np.maximum(items - radii, self.starts[self.ids])
        high = np.minimum(items + radii, self.ends[self.ids] - 1)
        for _ in range(2):
            sums = self.exclusive_cumsum(values)
            values = np.maximum(sums[high] + values[high] - sums[low], 0) / (2 * radii + 1)
        return values

    def rescale(self, values: Array) -> Floats:
        """Min-max scale each segment. A constant segment becomes 1 if positive, else 0."""
        low, high = self.min(values)[self.ids], self.max(values)[self.ids]
        # Rounding errors must not be amplified or break ties.
        is_constant = high - low <= 1e-9 * np.abs(high)
        return np.where(is_constant, high > 0, safe_divide(values - low, high - low)).round(9)
