"""A string with typed blocks, built from what a reader yields."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, wraps
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc

from .blocks import HEADING_TYPES, Block, BlockSpan, BlockType
from .lexicon import UNSPACED_CHARS
from .structure.relabel import relabel_blocks

_UNSPACED_PAIR = re.compile(f"[{UNSPACED_CHARS}]{{2}}")


class StructuredText(str):
    """The text of a file. It is a `str`, and a summary's offsets index it."""

    #: The title. `title` is a method of `str`.
    headline: str | None = None
    #: The blocks in reading order, which do not overlap. Those of plain text are inferred later.
    blocks: Sequence[BlockSpan] = ()

    def __new__(cls, *args: Any) -> Self:
        _patch_make_doc()
        return super().__new__(cls, *args)

    @property
    def headings(self) -> list[tuple[int, int]]:
        """The start and end offset of the title and of each heading."""
        return [(block.start, block.end) for block in self.blocks if block.type in HEADING_TYPES]

    @classmethod
    def from_blocks(cls, blocks: Iterable[Block], title: str | None = None) -> Self:
        """Join `blocks` with blank lines, or with a space where one continues a paragraph.

        Their types and levels are refined by `relabel_blocks`.

        Args:
            blocks: The blocks in reading order. Empty ones are skipped.
            title: The headline. It becomes the first block, and is not repeated below.
        """
        title = " ".join((title or "").split())
        normalized = [
            block._replace(text=line) for block in blocks if (line := " ".join(block.text.split()))
        ]
        if title and normalized:
            title_block = Block(title, BlockType.TITLE, page=normalized[0].page)
            normalized = [title_block, *(block for block in normalized if block.text != title)]
        parts: list[str] = []
        spans: list[BlockSpan] = []
        offset = 0
        for block in normalized:
            span = BlockSpan(0, len(block.text), *block[1:])
            separator = _get_separator(parts[-1], block) if spans else ""
            parts += separator, block.text
            spans.append(span.shift(offset + len(separator)))
            offset = spans[-1].end
        document = cls("".join(parts))
        document.headline, document.blocks = title or None, relabel_blocks(document, spans)
        return document


def _get_separator(previous_text: str, block: Block) -> str:
    if not block.is_continuation:
        return "\n\n"
    return "" if _UNSPACED_PAIR.match(previous_text[-1] + block.text[0]) else " "


@cache
def _patch_make_doc() -> None:
    """Make `Language.make_doc` convert a StructuredText to an exact `str`.

    spaCy's compiled tokenizer rejects every subclass of `str`, and `make_doc` passes its argument
    on without calling any method that the subclass could override. The patch is applied when the
    first StructuredText is created or unpickled, and leaves all other arguments unchanged.
    """
    original = Language.make_doc

    @wraps(original)
    def make_doc(self: Language, text: str) -> Doc:
        return original(self, str(text) if isinstance(text, StructuredText) else text)

    Language.make_doc = make_doc  # type: ignore[method-assign]
