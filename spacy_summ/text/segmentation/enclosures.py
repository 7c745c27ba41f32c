"""Removal of sentence boundaries inside quotations and brackets."""

from ...algorithms.arrays import Bools
from .. import lexicon as lx
from ..lang import shared
from ..tokens import Tokens

# In tokens. A longer quotation keeps its boundaries, so that its sentences fit a budget.
_MAX_ENCLOSURE_LENGTH = 40


def merge_enclosed_sentences(
    tokens: Tokens, starts: Bools, is_layout_start: Bools, is_trailing: Bools
) -> None:
    """Clear `starts`, in place, inside each short enclosure that its sentence continues after."""
    marks = tokens.has_flag(lx.OPEN | lx.CLOSE | lx.QUOTE).nonzero()[0]
    start_bytes, layout_bytes = starts.tobytes(), is_layout_start.tobytes() + b"\1"
    open_indices: dict[int, int] = {}
    for index, flags, is_closing in zip(
        marks.tolist(), tokens.flags[marks].tolist(), is_trailing[marks].tolist(), strict=True
    ):
        if not flags & lx.PUNCT:
            continue  # an emoji
        mark_type = flags & lx.DOUBLE_QUOTE or flags & lx.QUOTE
        if not is_closing:
            open_indices[mark_type] = index
            continue
        first, end = open_indices.pop(mark_type, index) + 1, index + 1
        if (
            end - first <= _MAX_ENCLOSURE_LENGTH
            and 1 in start_bytes[first : end + 1]
            and 1 not in layout_bytes[first : end + 1]
            and (not start_bytes[end] or tokens.get_text(end) in shared.QUOTATIVE_PARTICLES)
        ):
            starts[first : end + 1] = False
