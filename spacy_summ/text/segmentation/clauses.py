"""Clause segmentation at semicolons, colons and dashes."""

import numpy as np

from ...algorithms.arrays import Bools
from ...algorithms.segments import Segments
from .. import lexicon as lx
from ..tokens import NO_SPACE, Tokens, has_flag

_MIN_CLAUSE_LENGTH = 3  # words


def find_clause_starts(tokens: Tokens, sentence_starts: Bools) -> Bools:
    """Return a mask of clause starts. Separators within brackets, numbers or words are ignored."""
    sentences = Segments.from_starts(sentence_starts)
    can_be_bracket = ~tokens.has_flag(lx.QUOTE | lx.WORD)
    depth_changes = (tokens.has_flag(lx.OPEN) & can_be_bracket).astype(int) - (
        tokens.has_flag(lx.CLOSE) & can_be_bracket
    )
    depth = depth_changes.cumsum()
    depth -= (depth - depth_changes)[sentences.starts][sentences.ids]
    has_space_after = (tokens.gap_after != NO_SPACE) | tokens.has_flag(lx.UNSPACED)
    is_separator = tokens.has_flag(lx.SEMICOLON | lx.COLON) & has_space_after
    is_separator |= tokens.has_flag(lx.LONG_DASH) | tokens.has_flag(lx.DASH) & has_space_after & (
        tokens.gap_before != NO_SPACE
    )
    is_separator &= (depth <= 0) & ~(
        has_flag(tokens.previous_flags, lx.NUMBER) & has_flag(tokens.next_flags, lx.NUMBER)
    )

    starts = sentence_starts.copy()
    word_offsets = np.concatenate([[0], tokens.has_flag(lx.WORD).cumsum()])
    clause_start = 0
    for separator in is_separator.nonzero()[0].tolist():
        sentence = sentences.ids[separator]
        clause_start = max(clause_start, sentences.starts[sentence])
        min_word_count = min(
            word_offsets[separator] - word_offsets[clause_start],
            word_offsets[sentences.ends[sentence]] - word_offsets[separator],
        )
        if min_word_count >= _MIN_CLAUSE_LENGTH:
            clause_start = separator + 1
            starts[clause_start] = True
    return starts
