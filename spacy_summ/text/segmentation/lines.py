"""Classification of line breaks as hard breaks or as text wrapping."""

import numpy as np

from ...algorithms.arrays import Bools, Ints
from ...algorithms.segments import Segments
from .. import lexicon as lx
from ..tokens import LINE, NO_SPACE, PARAGRAPH, SOURCE, Tokens, has_flag

# In characters: the widths that text is commonly wrapped to.
_MIN_WRAP_WIDTH, _MAX_WRAP_WIDTH = 40, 200


def find_hard_line_breaks(tokens: Tokens, is_trailing: Bools) -> Bools:
    """Return a mask of the tokens that start a sentence because of the layout.

    Args:
        tokens: The tokens of the batch.
        is_trailing: The result of `find_trailing_marks`.
    """
    starts = tokens.gap_before >= LINE
    first_tokens = starts.nonzero()[0]
    gap = tokens.gap_before[first_tokens]
    if (gap == SOURCE).all():
        return starts
    lines = Segments.from_starts(starts)
    last_tokens = lines.ends - 1
    first_flags, last_flags = tokens.flags[first_tokens], tokens.flags[last_tokens]
    width = tokens.ends[last_tokens] - tokens.starts[first_tokens]
    # A word that is hyphenated at a line end is one token, which joins two lines.
    width //= 1 + lines.sum(tokens.get_field("has_line_break")).astype(int)
    # The first line of a source has no previous line, and always starts a sentence.
    previous_lines = np.arange(len(first_tokens)) - 1

    starts_lowercase = has_flag(first_flags, lx.LOWER)
    follows_terminator = (has_flag(last_flags, lx.SENTENCE_FINAL) | is_trailing[last_tokens])[
        previous_lines
    ]
    follows_incomplete_line = (
        has_flag(last_flags, lx.COMMA | lx.DASH | lx.NON_FINAL_ABBREVIATION) & (lines.sizes > 1)
        | tokens.is_stop[last_tokens] & has_flag(last_flags, lx.LOWER)
    )[previous_lines]

    blocks = Segments.from_starts(gap >= PARAGRAPH)
    block_width = blocks.max(width)[blocks.ids]
    is_wrapped_block = (
        blocks.count(starts_lowercase & ~follows_terminator & (gap == LINE))[blocks.ids] > 0
    )
    min_width = np.where(has_flag(first_flags, lx.UNSPACED), _MIN_WRAP_WIDTH // 2, _MIN_WRAP_WIDTH)
    first_word_width = np.where(
        has_flag(first_flags, lx.UNSPACED), 1, tokens.lengths[first_tokens] + 3
    )
    follows_full_line = (width[previous_lines] + first_word_width >= 0.8 * block_width) & (
        block_width <= _MAX_WRAP_WIDTH
    )

    lowercase_counts = lines.count(tokens.has_flag(lx.LOWER) & ~tokens.is_stop)
    follows_title_case = (lowercase_counts == 0)[previous_lines] & (
        blocks.sum(lowercase_counts)[blocks.ids] > 0
    )
    is_opener = tokens.is_stop[first_tokens] & (
        first_flags & (lx.CAPITAL | lx.ALL_CAPS) == lx.CAPITAL
    )
    is_opener &= tokens.lengths[first_tokens] > 1
    is_speaker_label = has_flag(first_flags, lx.CAPITAL) & has_flag(
        tokens.next_flags[first_tokens], lx.COLON
    )
    # A paragraph's first line that ends in a content word, although the next word would fit.
    # Proportional type varies the width, so more room is required after the source's first line.
    required_room = first_word_width + np.where(gap[previous_lines] == SOURCE, -2, 5)
    is_inner = np.roll(gap, -1) == LINE
    follows_title = (
        (gap[previous_lines] >= PARAGRAPH)
        & has_flag(first_flags, lx.CAPITAL)
        & (has_flag(last_flags, lx.WORD) & ~tokens.is_stop[last_tokens])[previous_lines]
        & (width[previous_lines] + required_room < np.maximum(width, np.roll(width, -1) * is_inner))
    )
    is_wrapped = (
        starts_lowercase
        | follows_incomplete_line & (follows_full_line | ~is_opener)
        | has_flag(first_flags, lx.CLAUSE_PUNCT | lx.SENTENCE_FINAL | lx.CLOSE)
        & ~has_flag(first_flags, lx.WORD | lx.QUOTE)
        | follows_full_line
        & (is_wrapped_block | (block_width >= min_width))
        & ~follows_title_case
        & ~follows_title
        & ~is_opener
    )
    # A page break, or double spacing, leaves a blank line in the middle of a sentence.
    continues_sentence = (
        starts_lowercase
        & ~follows_terminator
        & (width[previous_lines] >= _MIN_WRAP_WIDTH)
        & (width[previous_lines] <= _MAX_WRAP_WIDTH // 2)
    )
    continues_sentence &= has_flag(last_flags, lx.WORD | lx.COMMA)[previous_lines]

    is_heading = has_flag(first_flags, lx.HEADING_MARK) & ~(
        has_flag(tokens.next_flags[first_tokens], lx.WORD)
        & (tokens.gap_after[first_tokens] == NO_SPACE)
    )
    is_horizontal_rule = lines.count(tokens.has_flag(lx.WORD)) == 0
    is_horizontal_rule &= ~has_flag(first_flags, lx.SENTENCE_FINAL | lx.CLOSE | lx.QUOTE) | (
        gap > LINE
    )
    is_standalone = is_heading | is_horizontal_rule
    # A lone "12." at the start of a line may be the end of a wrapped sentence.
    is_list_item = is_list_item_start(tokens, first_tokens)
    is_list_item &= (
        (blocks.count(is_list_item)[blocks.ids] > 1)
        | ~follows_full_line
        | follows_terminator
        | has_flag(last_flags, lx.COLON)[previous_lines]
    )
    starts[first_tokens] = (
        (gap == SOURCE)
        | np.where(gap == PARAGRAPH, ~continues_sentence, ~is_wrapped)
        | is_standalone
        | is_standalone[previous_lines]
        | is_speaker_label & ~follows_incomplete_line
        | is_list_item
        | tokens.is_block_boundary[first_tokens]
    )
    return starts


def is_list_item_start(tokens: Tokens, indices: Ints) -> Bools:
    """Return whether each token in `indices` is a bullet or starts a marker such as "(b)"."""
    flags = tokens.flags[indices]
    is_bullet = has_flag(flags, lx.BULLET) & (
        (tokens.gap_after[indices] != NO_SPACE)
        | ~has_flag(flags, lx.DASH) & ~has_flag(tokens.next_flags[indices], lx.BULLET)
    )
    is_bracketed = has_flag(flags, lx.OPEN) & ~has_flag(flags, lx.QUOTE)
    return is_bullet | is_list_marker(
        tokens, np.where(is_bracketed, tokens.get_next_indices(indices), indices)
    )


def is_list_marker(tokens: Tokens, indices: Ints) -> Bools:
    """Return whether each token in `indices` is the enumerator of "2.", "b)" or "IV."."""
    flags, next_flags = tokens.flags[indices], tokens.next_flags[indices]
    is_closed = has_flag(next_flags, lx.PERIOD | lx.CLOSE) & ~has_flag(next_flags, lx.QUOTE)
    return has_flag(flags, lx.ENUMERATOR) & (
        has_flag(flags, lx.SENTENCE_FINAL) | is_closed & (tokens.gap_after[indices] == NO_SPACE)
    )
