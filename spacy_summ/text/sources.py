"""The structure of a Doc's input: the offsets of its sources and its blocks."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import batched
from typing import Any

from spacy.tokens import Doc

from .blocks import BlockSpan, BlockType

_SOURCES_KEY: Any = ("._.", "spacy_summ.sources", None, None)
_BLOCKS_KEY: Any = ("._.", "spacy_summ.blocks", None, None)
# The first release stored only the start and end offsets of headings, alternating.
_HEADINGS_KEY: Any = ("._.", "spacy_summ.headings", None, None)


def get_source_offsets(doc: Doc) -> Sequence[int]:
    return doc.user_data.get(_SOURCES_KEY, (0,))


def get_source_index(doc: Doc, offset: int) -> int:
    return bisect_right(get_source_offsets(doc), offset) - 1


def get_relative_position(doc: Doc, offset: int) -> float:
    """Return the fraction of its source that precedes the character `offset`."""
    offsets, source = get_source_offsets(doc), get_source_index(doc, offset)
    end = offsets[source + 1] if source + 1 < len(offsets) else doc[-1].idx + len(doc[-1])
    return (offset - offsets[source]) / (end - offsets[source])


def to_source_range(doc: Doc, start: int, end: int) -> dict[str, int]:
    """Convert a character range of `doc` to one of the source that contains it."""
    source = get_source_index(doc, start)
    offset = get_source_offsets(doc)[source]
    return {"source": source, "start": start - offset, "end": end - offset}


def set_source_offsets(doc: Doc, offsets: Sequence[int]) -> None:
    doc.user_data[_SOURCES_KEY] = list(offsets)


def get_blocks(doc: Doc) -> list[BlockSpan]:
    """Return the blocks of `doc` in reading order. Text outside them has the type UNKNOWN."""
    return get_stored_blocks(doc) or []


def get_stored_blocks(doc: Doc) -> list[BlockSpan] | None:
    """As `get_blocks`, but None if neither a reader nor inference has provided any."""
    if _BLOCKS_KEY in doc.user_data:
        char_count, blocks = doc.user_data[_BLOCKS_KEY]
        # `Span.as_doc` copies the value to a Doc that its offsets do not index.
        return list(map(BlockSpan._make, blocks)) if char_count == count_chars(doc) else None
    heading_ranges = batched(doc.user_data.get(_HEADINGS_KEY, ()), 2, strict=True)
    return [BlockSpan(start, end, BlockType.HEADING, 1) for start, end in heading_ranges] or None


def set_blocks(doc: Doc, blocks: Iterable[BlockSpan]) -> None:
    rows = [(*block[:2], int(block.type), *block[3:]) for block in blocks]
    doc.user_data[_BLOCKS_KEY] = count_chars(doc), rows


def count_chars(doc: Doc) -> int:
    """Return `len(doc.text)` without building the text."""
    return doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0
