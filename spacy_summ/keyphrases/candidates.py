"""Keyphrase candidates: word ranges that could be a phrase, grouped by their stems."""

from functools import cached_property

import numpy as np

from ..algorithms.arrays import Array, Bools, Floats, Ints, max_by_id, shift_left, shift_right
from ..algorithms.segments import Segments
from ..text import lexicon as lx
from .options import DEFAULT_MAX_WORDS
from .words import Words


class Candidates:
    """The candidate phrases of a batch.

    A *mention* is a range of words. A *phrase* is the mentions in one Doc that have the same hash.
    Mentions are ordered by phrase, then by position.

    Args:
        words: The words of the batch.
        is_phrase_word: A mask of the words that may be part of a phrase.
    """

    def __init__(self, words: Words, is_phrase_word: Bools) -> None:
        self.words, self.tokens = words, words.tokens
        first_words, last_words, is_maximal, has_connector = _find_candidate_spans(
            words, is_phrase_word
        )
        starts = words.token_segments.starts[first_words]
        ends = words.token_segments.ends[last_words]
        matrix = words.count_hashes(
            starts, words.rolling_hash.hash_ranges(starts, ends), np.arange(len(starts))
        )
        order = matrix.token_indices
        #: The first and last word of each mention, and its token range.
        self.first_words, self.last_words = first_words[order], last_words[order]
        self.token_starts, self.token_ends = starts[order], ends[order]
        #: Whether each mention is a maximal run of phrase words.
        self.is_maximal: Bools = is_maximal[order]
        #: The mentions of each phrase, and the phrases of each Doc.
        self.mention_segments = Segments.from_sizes(matrix.term_frequencies.astype(int))
        self.doc_segments = matrix.doc_columns
        self.phrase_hashes = matrix.term_hashes
        self.mention_counts: Floats = matrix.term_frequencies
        self.has_connector: Bools = self.take_first_mention(has_connector[order])

    def __len__(self) -> int:
        return len(self.mention_segments)

    def take_first_mention(self, values: Array) -> Array:
        """Return each phrase's first value from `values`, which is indexed by mention."""
        return values[self.mention_segments.starts]

    def sum_over_words(self, values: Array) -> Floats:
        """Return each mention's sum of `values`, which is indexed by word."""
        sums = self.words.doc_segments.exclusive_cumsum(values)
        return sums[self.last_words] - sums[self.first_words] + values[self.last_words]

    @cached_property
    def part_counts(self) -> Ints:
        """Each phrase's part count: 2 for "real-time", its long form's for an acronym."""
        offsets = self.words.rolling_hash.offsets
        return (
            offsets[self.take_first_mention(self.token_ends)]
            - offsets[self.take_first_mention(self.token_starts)]
        )

    @cached_property
    def nested_pairs(self) -> tuple[Ints, Ints]:
        """Pairs of phrase indices: a phrase, and the next longer one at a mention if it repeats."""
        pair_arrays = []
        # A longer phrase that shares a first or a last word is at most as common as a shorter.
        for shared_words, length in (
            (self.first_words, self.last_words),
            (self.last_words, -self.first_words),
        ):
            order = np.argsort(shared_words * (len(self.words.token_segments) + 1) + length)
            phrases = self.mention_segments.ids[order]
            is_pair = shared_words[order[1:]] == shared_words[order[:-1]]
            is_pair &= self.mention_counts[phrases[1:]] > 1
            pair_arrays.append([phrases[:-1][is_pair], phrases[1:][is_pair]])
        nested, enclosing = np.concatenate(pair_arrays, axis=1)
        return nested, enclosing

    @cached_property
    def nested_counts(self) -> Floats:
        """Each phrase's count within its most frequent enclosing phrase, if that repeats."""
        nested, enclosing = self.nested_pairs
        return np.minimum(
            max_by_id(nested, self.mention_counts[enclosing], len(self)), self.mention_counts
        )


def _find_candidate_spans(words: Words, is_phrase_word: Bools) -> tuple[Ints, Ints, Bools, Bools]:
    """Return each mention's first word, last word, `is_maximal` and `has_connector`."""
    word_count = len(is_phrase_word)
    word_hashes, min_words, max_words = (
        words.word_hashes,
        words.options.min_words,
        words.options.max_words,
    )
    is_head = words.is_head & is_phrase_word
    is_unspaced = words.tokens.has_flag(lx.UNSPACED)[words.token_segments.starts]
    is_connector = (
        words.is_connector & shift_right(is_head) & ~words.has_boundary_before & ~words.is_excluded
    )
    can_extend = shift_left((is_phrase_word | is_connector) & ~words.has_boundary_before)
    runs = Segments.from_starts(
        words.has_boundary_before
        | ~is_phrase_word
        | ~shift_right(is_phrase_word & ~words.is_phrase_final)
        | (word_hashes == shift_right(word_hashes))
    )
    last_heads = max_by_id(runs.ids, np.arange(word_count) * is_head, len(runs))[runs.ids]
    connector_counts = is_connector.cumsum()

    first_word_arrays, last_word_arrays = [], []
    first_words = is_phrase_word.nonzero()[0]
    for length in range(max_words or DEFAULT_MAX_WORDS):
        complete_starts = first_words[is_head[first_words + length]]
        first_word_arrays.append(complete_starts)
        last_word_arrays.append(complete_starts + length)
        first_words = first_words[can_extend[first_words + length]]
        is_valid = connector_counts[first_words + length + 1] - connector_counts[first_words] < 2
        prefix_hashes = word_hashes[first_words + np.arange(length + 1)[:, None]]
        is_valid &= (prefix_hashes != word_hashes[first_words + length + 1]).all(
            axis=0
        ) | is_unspaced[first_words]
        if not len(first_words := first_words[is_valid]):
            break
    first_words, last_words = np.concatenate(first_word_arrays), np.concatenate(last_word_arrays)
    starts_run = first_words == runs.starts[runs.ids[first_words]]
    ends_run = last_words == last_heads[first_words]
    is_maximal = starts_run & ends_run
    if max_words:
        # A run that exceeds `max_words` is represented by the part that has its head.
        has_head = ends_run if words.language.is_head_last else starts_run
        is_maximal |= has_head & (last_words - first_words + 1 == max_words)
    has_connector = connector_counts[last_words] > connector_counts[first_words]

    # A long form is always a candidate, and no mention inside it is maximal.
    long_first, long_last = (
        words.token_segments.ids[token_indices]
        for token_indices in words.long_form_bounds - [[0], [1]]
    )
    if len(long_first):
        excluded_counts = np.append(0, words.is_excluded.cumsum())
        is_allowed = excluded_counts[long_last + 1] == excluded_counts[long_first]
        is_allowed &= long_last - long_first < (max_words or word_count)
        long_first, long_last = long_first[is_allowed], long_last[is_allowed]
    first_words = np.concatenate([long_first, first_words])
    last_words = np.concatenate([long_last, last_words])
    is_long_form = np.ones(len(long_first), bool)
    is_inside_long_form = np.zeros(word_count + 1, int)
    is_inside_long_form[long_first + 1] += 1
    is_inside_long_form[long_last + 1] -= 1
    is_inside_long_form = is_inside_long_form.cumsum() > 0
    is_maximal = np.concatenate([is_long_form, is_maximal])
    has_connector = np.concatenate([~is_long_form, has_connector])
    is_maximal &= ~is_inside_long_form[first_words] & ~is_inside_long_form[last_words + 1]
    _, unique_indices = np.unique(first_words * word_count + last_words, return_index=True)
    if min_words > 1:
        unique_indices = unique_indices[(last_words - first_words + 1)[unique_indices] >= min_words]
    return (
        first_words[unique_indices],
        last_words[unique_indices],
        is_maximal[unique_indices],
        has_connector[unique_indices],
    )
