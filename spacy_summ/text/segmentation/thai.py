"""Sentence boundaries in Thai, which ends a sentence with a space."""

import re

import numpy as np

from ...algorithms.arrays import Bools
from .. import lexicon as lx
from ..lang import shared
from ..tokens import NO_SPACE, Tokens

# In characters. Spaces also surround names, numbers and list items, which are shorter.
_MIN_SENTENCE_LENGTH = 30
_MIN_CHUNK_LENGTH = 12
_match_thai = re.compile("[\u0e01-\u0e4e]").match


def add_thai_starts(tokens: Tokens, starts: Bools) -> None:
    """Add `starts`, in place, at the spaces between two long runs of Thai text."""
    is_chunk_start = tokens.gap_before != NO_SPACE
    # A zero-width space alone only separates words.
    indices = tokens.zero_width_successors[tokens.zero_width_successors < len(tokens)]
    is_chunk_start[indices] = tokens.starts[indices] - tokens.ends[indices - 1] > 1
    is_chunk_start |= starts
    chunk_starts = is_chunk_start.nonzero()[0]
    last_tokens = np.append(chunk_starts[1:], len(tokens)) - 1
    lengths = (tokens.ends[last_tokens] - tokens.starts[chunk_starts]).tolist()
    sentence_length = 0
    for row, index in enumerate(chunk_starts.tolist()):
        if (
            not starts[index]
            and sentence_length >= _MIN_SENTENCE_LENGTH
            and min(lengths[row - 1], lengths[row]) >= _MIN_CHUNK_LENGTH
        ):
            starts[index] = _can_split(tokens.get_text(index - 1), tokens.get_text(index))
        sentence_length = lengths[row] + (0 if starts[index] else sentence_length)


def is_thai(tokens: Tokens, index: int) -> bool:
    """Return whether the token at `index` starts with a Thai letter."""
    return bool(tokens.flags[index] & lx.UNSPACED and _match_thai(tokens.get_text(index)))


def _can_split(previous_text: str, next_text: str) -> bool:
    return bool(
        _match_thai(previous_text[-1])
        and _match_thai(next_text)
        and not previous_text.endswith(shared.THAI_NON_FINAL_WORDS)
        and not next_text.startswith(shared.THAI_NON_INITIAL_WORDS)
    )
