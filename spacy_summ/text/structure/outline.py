"""A document's blocks with their texts, as the relabelling rules read and change them."""

from collections.abc import Iterable

from ..blocks import BODY_TYPES, BlockSpan, BlockType
from .labels import normalize_heading, parse_heading_label

#: The level of a line that only looks like a heading, until it is given one.
UNKNOWN_LEVEL = 0
#: The types that a reader gives when it knows no better.
GENERIC_TYPES = frozenset({BlockType.UNKNOWN, BlockType.PARAGRAPH})


class Outline:
    """Parallel lists with an item for each block."""

    def __init__(self, text: str, blocks: Iterable[BlockSpan]) -> None:
        self.char_count = len(text)
        self.blocks = list(blocks)
        self.texts = [text[block.start : block.end] for block in self.blocks]
        self.labels = list(map(parse_heading_label, self.texts))
        #: The result of `normalize_heading`.
        self.names = list(map(normalize_heading, self.texts))

    def __len__(self) -> int:
        return len(self.blocks)

    def is_heading(self, index: int) -> bool:
        return self.blocks[index].type == BlockType.HEADING

    def is_promotable(self, index: int) -> bool:
        """Return whether the block is a whole paragraph, or a heading with no level yet."""
        block = self.blocks[index]
        if self.is_heading(index):
            return block.level == UNKNOWN_LEVEL
        is_split = any(other.is_continuation for other in self.blocks[index : index + 2])
        return block.type in GENERIC_TYPES and not is_split

    def set_type(self, index: int, block_type: BlockType, level: int = 0) -> None:
        self.blocks[index] = self.blocks[index]._replace(type=block_type, level=level)

    def set_body_type(self, indices: Iterable[int], block_type: BlockType) -> None:
        """Give `block_type` to the body text and the unconfirmed headings among `indices`."""
        for index in indices:
            if self.blocks[index].type in BODY_TYPES or self.is_promotable(index):
                self.set_type(index, block_type)
