"""The rules that type blocks by their text, for every reader and for plain text."""

from collections.abc import Iterable

from ..blocks import BlockSpan, BlockType
from .contents import mark_contents
from .labels import is_caption
from .levels import assign_missing_levels, promote_labelled_headings
from .named_sections import mark_named_sections
from .outline import Outline

# A longer paragraph after a caption's label includes body text.
_MAX_CAPTION_CHARS = 1500


def relabel_blocks(text: str, blocks: Iterable[BlockSpan]) -> list[BlockSpan]:
    """Return `blocks`, which index `text`, with the types and levels that their texts reveal."""
    outline = relabel_outline(Outline(text, blocks))
    assign_missing_levels(outline)
    return outline.blocks


def relabel_outline(outline: Outline) -> Outline:
    """Apply the rules to `outline`, in place. Headings without a label keep UNKNOWN_LEVEL."""
    mark_contents(outline)
    promote_labelled_headings(outline)
    for index, block_text in enumerate(outline.texts):
        is_short = len(block_text) <= _MAX_CAPTION_CHARS
        if is_short and is_caption(block_text) and outline.is_promotable(index):
            outline.set_type(index, BlockType.CAPTION)
    mark_named_sections(outline)
    return outline
