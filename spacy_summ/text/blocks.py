"""Typed blocks: the structure of a document, from its reader to the Doc."""

from enum import IntEnum
from typing import NamedTuple


class BlockType(IntEnum):
    """The role of a block. The values are stored on Docs: add new ones at the end."""

    #: Text of a plain string that no rule has recognized.
    UNKNOWN = 0
    PARAGRAPH = 1
    LIST_ITEM = 2
    QUOTATION = 3
    #: A speaker's turn in a transcript.
    TURN = 4
    TITLE = 5
    HEADING = 6
    CAPTION = 7
    TABLE_CELL = 8
    CODE = 9
    FOOTNOTE = 10
    #: An entry of a reference list.
    REFERENCE = 11
    #: A line of a table of contents or of an index.
    CONTENTS = 12
    #: Bylines, legal notices, signatures, navigation, quoted mail and the text inside figures.
    BOILERPLATE = 13


HEADING_TYPES = frozenset({BlockType.TITLE, BlockType.HEADING})
#: The types that are selected while any of their sentences remain.
BODY_TYPES = frozenset(
    {
        BlockType.UNKNOWN,
        BlockType.PARAGRAPH,
        BlockType.LIST_ITEM,
        BlockType.QUOTATION,
        BlockType.TURN,
    }
)


class Block(NamedTuple):
    """A piece of text as a reader yields it."""

    text: str
    type: BlockType = BlockType.PARAGRAPH
    #: The level of a heading, from 1.
    level: int = 0
    #: The page or slide number, from 1.
    page: int | None = None
    #: The start time in a recording, in seconds.
    time: float | None = None
    #: Who speaks, or who sent the message.
    speaker: str | None = None
    #: It continues the previous block's paragraph, on another page or in another cue.
    is_continuation: bool = False
    #: It starts a message of a thread, which is summarized as a separate source is.
    starts_message: bool = False


class BlockSpan(NamedTuple):
    """A `Block` as a character range of a text. A Doc stores it as a plain tuple."""

    start: int
    end: int
    type: BlockType = BlockType.PARAGRAPH
    level: int = 0
    page: int | None = None
    time: float | None = None
    speaker: str | None = None
    is_continuation: bool = False
    starts_message: bool = False

    def shift(self, offset: int) -> BlockSpan:
        return self._replace(start=self.start + offset, end=self.end + offset)
