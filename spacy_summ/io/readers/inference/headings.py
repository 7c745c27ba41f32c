"""Headings that are marked only by their font."""

from collections import Counter

from ....text.blocks import BlockType
from .styled_block import Font, StyledBlock, has_sentence_end

_MAX_HEADING_LENGTH = 150
_MAX_LEVEL = 6
_MIN_SIZE_RATIO = 1.15


def promote_headings(blocks: list[StyledBlock], is_emphasis_enough: bool) -> None:
    """Type short emphasized paragraphs as headings, below the preceding explicit heading.

    Args:
        blocks: The blocks of a document.
        is_emphasis_enough: Whether italic or underlined text counts, besides bold or large text.
    """
    lengths: Counter[Font] = Counter()
    for block in blocks:
        if block.type == BlockType.PARAGRAPH:
            lengths[block.font] += len(block.text)
    body_font = max(lengths, key=lengths.__getitem__, default=Font())
    base_level = 0
    open_ranks: list[tuple[float, ...]] = []
    for block in blocks[:-1]:
        if block.type == BlockType.HEADING:
            base_level, open_ranks = block.level, []
        elif _is_heading_text(block) and _is_emphasized(block.font, body_font, is_emphasis_enough):
            font = block.font
            rank = (font.size, font.is_bold, block.text.isupper(), not font.is_italic)
            open_ranks = [*(other for other in open_ranks if other > rank), rank]
            block.type = BlockType.HEADING
            block.level = min(base_level + len(open_ranks), _MAX_LEVEL)


def _is_heading_text(block: StyledBlock) -> bool:
    text = block.text
    return (
        block.type == BlockType.PARAGRAPH
        and not block.is_continuation
        and len(text) <= _MAX_HEADING_LENGTH
        and any(map(str.isalpha, text))
        and not (text[0].islower() or text[0] in '(/"“' or text.endswith((",", ";")))
        and (not has_sentence_end(text) or (text.isupper() and len(text.split()) <= 8))
    )


def _is_emphasized(font: Font, body_font: Font, is_emphasis_enough: bool) -> bool:
    has_emphasis = (
        font.is_italic > body_font.is_italic or font.is_underlined > body_font.is_underlined
    )
    return (
        font.is_bold > body_font.is_bold
        or font.size >= _MIN_SIZE_RATIO * body_font.size > 0
        or (is_emphasis_enough and has_emphasis)
    )
