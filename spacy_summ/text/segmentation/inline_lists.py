"""Sentence boundaries between the items of a list on one line."""

from ...algorithms.arrays import Bools
from .. import lexicon as lx
from ..tokens import NO_SPACE, SPACED, Tokens, has_flag
from .lines import is_list_marker

_BULLETS = frozenset("•◦▪‣⁃●■")
_LABEL_FLAGS = lx.CROSS_REFERENCE_LABEL | lx.DIVISION_LABEL | lx.NUMBER_ABBREVIATION


def add_list_item_starts(tokens: Tokens, starts: Bools, is_layout_start: Bools) -> None:
    """Add `starts`, in place, at each marker that continues a list: "1. Mix 2. Bake".

    The list's first marker must start a sentence or follow a colon.
    """
    markers = tokens.has_flag(lx.ENUMERATOR | lx.BULLET).nonzero()[0]
    flags = tokens.flags[markers]
    markers = markers[
        (flags & (lx.BULLET | lx.DASH) == lx.BULLET) | is_list_marker(tokens, markers)
    ]
    line_ids = is_layout_start.nonzero()[0].searchsorted(markers, "right")
    expected: tuple[int, str | None] | None = None
    for index, line_id in zip(markers.tolist(), line_ids.tolist(), strict=True):
        label = tokens.get_text(index).rstrip(".")
        is_bracketed = tokens.gap_before[index] == NO_SPACE and tokens.flags[index - 1] & lx.OPEN
        first = index - bool(is_bracketed)
        previous_flags = tokens.previous_flags[first]
        if (
            (line_id, label) == expected
            and tokens.gap_before[first] == SPACED
            and (label in _BULLETS or _is_item_start(tokens, first, index))
        ):
            starts[first] = True
        if starts[first] or previous_flags & lx.COLON:
            expected = line_id, _get_next_label(label)


def _is_item_start(tokens: Tokens, first: int, enumerator: int) -> bool:
    """Return whether the marker at `first` precedes a capital and is not part of a phrase."""
    previous_flags = tokens.flags[first - 1]
    if previous_flags & _LABEL_FLAGS or (previous_flags & lx.LOWER and tokens.is_stop[first - 1]):
        return False
    following = slice(enumerator + 1, enumerator + 4)  # past "." and ")"
    flags = tokens.flags[following]
    words = has_flag(flags, lx.WORD).nonzero()[0]
    return bool(
        len(words)
        and flags[words[0]] & lx.CAPITAL
        and tokens.gap_before[following][: words[0] + 1].max() == SPACED
    )


def _get_next_label(label: str) -> str | None:
    if label in _BULLETS:
        return label
    if label.isdecimal():
        return str(int(label) + 1)
    return chr(ord(label) + 1) if len(label) == 1 and label.islower() else None
