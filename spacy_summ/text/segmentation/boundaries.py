"""Sentence boundary detection from punctuation and layout."""

import numpy as np

from ...algorithms.arrays import Bools, Ints
from ...algorithms.segments import Segments
from .. import lexicon as lx
from ..tokens import LINE, NO_SPACE, SOURCE, Tokens, has_flag
from .enclosures import merge_enclosed_sentences
from .inline_lists import add_list_item_starts
from .lines import find_hard_line_breaks, is_list_marker
from .thai import add_thai_starts, is_thai

# In tokens. Longer text with almost no punctuation is treated as speech, and is split.
_MAX_UNPUNCTUATED_LENGTH = 40
_TARGET_SPLIT_LENGTH = 18


def find_sentence_starts(tokens: Tokens) -> Bools:
    """Return a mask of the tokens that start a sentence."""
    is_trailing = find_trailing_marks(tokens)
    is_layout_start = find_hard_line_breaks(tokens, is_trailing)
    terminators, next_starts = _find_final_terminators(tokens, is_trailing, is_layout_start)
    starts = is_layout_start.copy()
    starts[next_starts] = True
    add_list_item_starts(tokens, starts, is_layout_start)
    starts[next_starts[_is_label_terminator(tokens, terminators, starts)]] = False
    starts |= is_layout_start
    merge_enclosed_sentences(tokens, starts, is_layout_start, is_trailing)
    if has_flag(tokens.entries["flags"], lx.UNSPACED).any():
        add_thai_starts(tokens, starts)
    _merge_wordless_sentences(tokens, starts, is_layout_start)
    _split_run_ons(tokens, starts, is_trailing)
    return starts


def find_trailing_marks(tokens: Tokens) -> Bools:
    """Return a mask of the terminators, brackets and quotes that attach to the preceding text."""
    marks = tokens.has_flag(lx.SENTENCE_FINAL | lx.CLOSE | lx.QUOTE).nonzero()[0]
    flags, gap = tokens.flags[marks], tokens.gap_before[marks]
    no_space_before, no_space_after = gap == NO_SPACE, tokens.gap_after[marks] == NO_SPACE
    # The direction of a quotation mark varies by language, so spacing takes precedence.
    is_closing = np.where(
        no_space_before != no_space_after,
        no_space_before,
        has_flag(flags, lx.CLOSE)
        | (no_space_before | has_flag(tokens.previous_flags[marks], lx.QUOTE))
        & ~has_flag(flags, lx.OPEN),
    )
    is_trailing = np.zeros(len(tokens), bool)
    is_trailing[marks] = (
        (is_closing | ~has_flag(flags, lx.QUOTE)) & ~has_flag(flags, lx.WORD) & (gap < LINE)
    )
    return is_trailing


def _find_final_terminators(
    tokens: Tokens, is_trailing: Bools, is_layout_start: Bools
) -> tuple[Ints, Ints]:
    """Return the indices of the terminators that end a sentence, and of the next starts."""
    terminators = tokens.has_flag(lx.SENTENCE_FINAL).nonzero()[0]
    terminators = terminators[
        tokens.next_flags[terminators] & (lx.SENTENCE_FINAL | lx.WORD) != lx.SENTENCE_FINAL
    ]  # the last of "?!"
    non_trailing = np.concatenate([(~is_trailing).nonzero()[0], [len(tokens)]])
    next_starts = non_trailing[non_trailing.searchsorted(terminators, "right")]
    has_successor = tokens.gap_after[next_starts - 1] != SOURCE
    terminators, next_starts = terminators[has_successor], next_starts[has_successor]

    first_word = next_starts
    for _ in range(2):  # past opening quotes, brackets and dashes
        is_word = has_flag(tokens.flags[first_word], lx.WORD)
        first_word = np.where(is_word, first_word, tokens.get_next_indices(first_word))
    next_word_flags, terminator_flags = tokens.flags[first_word], tokens.flags[terminators]
    is_period = has_flag(terminator_flags, lx.PERIOD)
    is_dotted_word = has_flag(terminator_flags, lx.WORD)
    is_attached = is_period & (tokens.gap_before[terminators] == NO_SPACE)
    previous_flags = tokens.previous_flags[terminators]
    word_flags = np.where(
        is_attached,
        previous_flags,
        np.where(is_dotted_word, terminator_flags, 0),
    )
    is_enclosed = next_starts > terminators + 1
    is_ellipsis = has_flag(terminator_flags, lx.ELLIPSIS) | (
        is_period & has_flag(previous_flags, lx.PERIOD)
    )

    # A boundary requires an opener (a capitalized stop word), any capitalized word, or neither.
    is_opener = (
        tokens.is_stop[first_word]
        & (next_word_flags & (lx.CAPITAL | lx.ALL_CAPS) == lx.CAPITAL)
        & ~has_flag(tokens.next_flags[first_word], lx.PERIOD)
    )
    is_capitalized = ~has_flag(next_word_flags, lx.LOWER | lx.NUMBER) & ~(
        has_flag(word_flags, lx.TIME_WORD) & has_flag(next_word_flags, lx.TIME_WORD | lx.ALL_CAPS)
    )
    needs_capital = is_ellipsis | has_flag(word_flags, lx.FINAL_ABBREVIATION)
    needs_opener = (
        (has_flag(word_flags, lx.ABBREVIATION) & ~needs_capital & ~is_enclosed)
        | (has_flag(word_flags, lx.NUMBER_ABBREVIATION) & has_flag(next_word_flags, lx.NUMBER))
        | (
            is_enclosed & ~is_period & ~is_dotted_word & has_flag(next_word_flags, lx.CAPITAL)
        )  # "Why?" Tom asked.
    )
    is_plain = (
        ~needs_capital
        & ~needs_opener
        & ~is_enclosed
        & ~has_flag(word_flags, lx.NON_FINAL_ABBREVIATION)
    )
    is_lowercase = has_flag(next_word_flags, lx.LOWER)
    is_boundary = np.where(
        needs_opener, is_opener, np.where(needs_capital, is_capitalized, ~is_lowercase)
    )

    if (is_plain & is_lowercase).any():
        is_start = is_layout_start.copy()
        is_start[next_starts[is_boundary]] = True
        is_boundary[is_plain] |= _is_lowercase_boundary(
            tokens, terminators[is_plain], is_lowercase[is_plain], is_start
        )
    is_boundary &= ~has_flag(word_flags, lx.NON_FINAL_ABBREVIATION)
    for row in (is_boundary & (is_ellipsis | is_enclosed)).nonzero()[0].tolist():
        is_boundary[row] = not _is_sentence_internal(tokens, terminators[row], next_starts[row])

    # With no space after it, a terminator is more often part of a number or a name.
    is_space_missing = (next_word_flags & (lx.CAPITAL | lx.ALL_CAPS) == lx.CAPITAL) | has_flag(
        next_word_flags, lx.UNSPACED
    )
    is_boundary &= (tokens.gap_before[next_starts] != NO_SPACE) | is_space_missing
    is_boundary = (is_boundary | has_flag(terminator_flags, lx.FULL_WIDTH)) & ~has_flag(
        tokens.flags[next_starts], lx.CLAUSE_PUNCT
    )
    return terminators[is_boundary], next_starts[is_boundary]


def _is_lowercase_boundary(
    tokens: Tokens, terminators: Ints, precedes_lowercase: Bools, is_start: Bools
) -> Bools:
    """Return which `terminators` end a sentence even if a lowercase word follows.

    In text that capitalizes its sentences, such a word follows an unknown abbreviation.

    Args:
        tokens: The tokens of the batch.
        terminators: The indices of the terminators that follow no known abbreviation.
        precedes_lowercase: Whether a lowercase word follows each of `terminators`.
        is_start: A mask of the sentence starts that are already known.
    """
    source_ids = (tokens.gap_before == SOURCE).nonzero()[0].searchsorted(terminators, "right")
    is_lowercase_source = (
        (np.bincount(source_ids, precedes_lowercase - 0.4) > 0)
        & (np.bincount(source_ids, precedes_lowercase) > 1)
    )[source_ids]
    starts = is_start.nonzero()[0]
    first_tokens = starts[starts.searchsorted(terminators, "right") - 1]
    starts_lowercase = has_flag(tokens.flags[first_tokens], lx.LOWER)
    flags = tokens.flags[terminators]
    is_period = has_flag(flags, lx.PERIOD)
    is_detached = is_period & (tokens.gap_before[terminators] != NO_SPACE)
    ends_full_word = np.where(
        has_flag(flags, lx.WORD),
        tokens.lengths[terminators] > 5,
        (tokens.lengths[terminators - 1] > 4) | tokens.is_stop[terminators - 1],
    )
    return (
        is_detached
        | (tokens.gap_after[terminators] >= LINE) & (ends_full_word | ~is_period)
        | ends_full_word
        & is_period
        & (starts_lowercase | _is_ordinary_word(tokens, terminators - 1))
        | is_lowercase_source & (starts_lowercase | ends_full_word | ~is_period)
    )


def _is_ordinary_word(tokens: Tokens, indices: Ints) -> Bools:
    """Return whether each token in `indices` is unlikely to be a truncated word.

    The evidence is a stop word, a known suffix, a final vowel, or an occurrence without a period
    in the same source (Kiss and Strunk, 2006).
    """
    keys = (tokens.gap_before == SOURCE).cumsum() * len(tokens.orths) + tokens.type_ids
    return (
        tokens.is_stop[indices]
        | has_flag(
            tokens.flags[indices], lx.PLURAL | lx.GERUND | lx.PARTICIPLE | lx.ADJECTIVE | lx.VERB
        )
        | np.array([tokens.get_text(index)[-1] in "aeiouy" for index in indices.tolist()])
        | np.isin(keys[indices], keys[~has_flag(tokens.next_flags, lx.PERIOD)])
    )


def _is_sentence_internal(tokens: Tokens, terminator: int, next_start: int) -> bool:
    """Return whether `terminator` is bracketed, as in "[...]", or is an ellipsis before "I"."""
    previous_flags = tokens.previous_flags[terminator]
    if previous_flags & (lx.OPEN | lx.QUOTE) == lx.OPEN:
        return True
    if tokens.get_text(next_start) != "I" or next_start > terminator + 1:
        return False
    # A fourth dot is the sentence's period.
    marks = "".join(map(tokens.get_text, range(max(terminator - 3, 0), next_start)))
    return not marks.replace("…", "...").endswith("....")


def _is_label_terminator(tokens: Tokens, terminators: Ints, starts: Bools) -> Bools:
    """Return which `terminators` only end a label, such as "2." or "Figure 2."."""
    label_indices = terminators - (
        has_flag(tokens.flags[terminators], lx.PERIOD) & (tokens.gap_before[terminators] != SOURCE)
    )
    previous_flags = tokens.previous_flags[label_indices]
    is_list_item = is_list_marker(tokens, label_indices) & (
        starts[label_indices]
        | has_flag(previous_flags, lx.COLON | lx.HEADING_MARK)
        | (previous_flags & (lx.BULLET | lx.DASH) == lx.BULLET)
    )
    caption_indices = label_indices - 1 - has_flag(previous_flags, lx.PERIOD)
    return is_list_item | (
        has_flag(tokens.flags[label_indices], lx.NUMBER)
        & has_flag(
            np.where(
                has_flag(previous_flags, lx.PERIOD),
                tokens.previous_flags[label_indices - 1],
                previous_flags,
            ),
            lx.CAPTION_LABEL,
        )
        & starts.take(caption_indices, mode="clip")
    )


def _merge_wordless_sentences(tokens: Tokens, starts: Bools, is_layout_start: Bools) -> None:
    """Merge each wordless sentence into a neighbour, in place, unless it is a whole line."""
    sentences = Segments.from_starts(starts)
    is_wordless = sentences.count(tokens.has_flag(lx.WORD)) == 0
    first_tokens, next_starts = sentences.starts[is_wordless], sentences.ends[is_wordless]
    starts[first_tokens] = False
    starts[next_starts[is_layout_start[first_tokens] & (next_starts < len(tokens))]] = False
    starts |= is_layout_start


def _split_run_ons(tokens: Tokens, starts: Bools, is_trailing: Bools) -> None:
    """Add `starts`, in place, within long sentences that have almost no punctuation."""
    sentences = Segments.from_starts(starts)
    sizes = sentences.sizes
    is_unterminated = ~is_trailing[sentences.ends - 1]
    long_rows = (
        sizes > np.where(is_unterminated, _MAX_UNPUNCTUATED_LENGTH, 3 * _MAX_UNPUNCTUATED_LENGTH)
    ).nonzero()[0]
    for start, end in zip(sentences.starts[long_rows], sentences.ends[long_rows], strict=True):
        if end - start <= 3 * _MAX_UNPUNCTUATED_LENGTH and is_thai(tokens, end - 1):
            continue  # a Thai sentence has no terminator
        flags, is_stop = tokens.flags[start:end], tokens.is_stop[start:end]
        if has_flag(flags, lx.CLAUSE_PUNCT).sum() * _MAX_UNPUNCTUATED_LENGTH > end - start:
            continue
        gap = tokens.gap_before[start:end]
        after_content = ~np.roll(is_stop, 1)
        split_scores = (
            8 * (gap >= LINE)
            + 10 * (has_flag(flags, lx.CONNECTIVE) & ~np.roll(has_flag(flags, lx.CONNECTIVE), 1))
            + 4 * after_content * (1 + is_stop)
            - 100 * ((gap == NO_SPACE) & ~has_flag(flags, lx.UNSPACED) | ~has_flag(flags, lx.WORD))
        )
        offsets = np.arange(_TARGET_SPLIT_LENGTH // 2, _TARGET_SPLIT_LENGTH * 3 // 2)
        split_index = 0
        while end - start - split_index > 2 * _TARGET_SPLIT_LENGTH:
            split_index += int(
                offsets[
                    np.argmax(
                        split_scores[split_index + offsets] - abs(offsets - _TARGET_SPLIT_LENGTH)
                    )
                ]
            )
            starts[start + split_index] = split_scores[split_index] >= 0
