"""A block with the formatting from which its type is inferred."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ....text.blocks import Block, BlockType

_MIN_LINK_RATIO = 0.75
_SENTENCE_END = re.compile(r"[.!?。！？।؟…][\"”’»)]{0,3}$")


class Font(NamedTuple):
    #: In points, or 0 if unknown.
    size: float = 0
    is_bold: bool = False
    is_underlined: bool = False
    is_italic: bool = False

    @property
    def is_emphasized(self) -> bool:
        return self.is_bold or self.is_underlined or self.is_italic


class Cell(NamedTuple):
    """The innermost table cell around a block. Each field identifies an element."""

    table: object
    row: object
    cell: object
    is_header: bool = False


@dataclass(slots=True, eq=False)
class StyledBlock:
    #: With normalized whitespace, and not empty.
    text: str
    type: BlockType = BlockType.PARAGRAPH
    level: int = 0
    #: The formatting that all of its words share.
    font: Font = Font()  # noqa: RUF009
    cell: Cell | None = None
    #: The share of its characters that are in links.
    link_ratio: float = 0
    #: Whether it has a link to another part of the document.
    has_internal_link: bool = False
    #: The number of explicit page breaks before it.
    page_index: int = 0
    #: Identifies the element whose run of paragraphs and lists it is part of.
    container: object = None
    is_continuation: bool = False
    #: The emphasized text at its start.
    emphasized_prefix: str = ""

    @property
    def is_link(self) -> bool:
        return self.link_ratio >= _MIN_LINK_RATIO

    @property
    def is_contents_link(self) -> bool:
        return self.is_link and self.has_internal_link

    def to_block(self) -> Block:
        level = self.level if self.type == BlockType.HEADING else 0
        return Block(self.text, self.type, level, is_continuation=self.is_continuation)


def get_common_font(fonts: list[Font]) -> Font:
    """Return the smallest size in `fonts`, and each emphasis that all of them have."""
    return Font(*map(min, zip(*fonts, strict=True)))


def has_sentence_end(text: str) -> bool:
    return bool(_SENTENCE_END.search(text.rstrip()[-4:]))
