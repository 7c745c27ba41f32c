"""Sections that their heading shows not to be body text: references, indexes and notices."""

import re

from ..blocks import BlockType
from ..lang import headings
from .labels import is_prose, is_title_like
from .outline import Outline

_TYPES_BY_NAME = {
    **dict.fromkeys(headings.CONTENTS_HEADINGS | headings.INDEX_HEADINGS, BlockType.CONTENTS),
    **dict.fromkeys(headings.REFERENCE_HEADINGS, BlockType.REFERENCE),
    **dict.fromkeys(headings.NOTICE_HEADINGS, BlockType.BOILERPLATE),
}
_CITATION = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|https?://|^\W?\d+\W|\b(?:doi|ISBN|pp)\b")
_PAGE_NUMBER = re.compile(r"\d\.?$")
# A longer section under a notice's heading has run into text whose heading is not marked.
_MAX_NOTICE_CHARS = 10_000


def get_section_type(name: str) -> BlockType | None:
    """Return the type of the blocks under the heading `name`, from `normalize_heading`."""
    if any(phrase in name for phrase in headings.NOTICE_PHRASES):
        return BlockType.BOILERPLATE
    return _TYPES_BY_NAME.get(name)


def mark_named_sections(outline: Outline) -> None:
    """Type the blocks under each heading such as "References", and make it a heading."""
    section_types = {
        index: section_type
        for index, name in enumerate(outline.names)
        if (section_type := get_section_type(name))
        and (
            outline.is_heading(index)
            or (outline.is_promotable(index) and is_title_like(outline.texts[index].rstrip(":")))
        )
    }
    for heading, section_type in section_types.items():
        end = heading + 1
        while end < len(outline) and end not in section_types:
            if _ends_section(outline, heading, end, section_type):
                break
            end += 1
        if entries := _find_entries(outline, range(heading + 1, end), section_type):
            outline.set_body_type(entries, section_type)
            if not outline.is_heading(heading):
                outline.set_type(heading, BlockType.HEADING)


def _ends_section(outline: Outline, heading: int, index: int, section_type: BlockType) -> bool:
    block, heading_level = outline.blocks[index], outline.blocks[heading].level
    if block.starts_message:
        return True
    if not outline.is_heading(index):
        return False
    if section_type == BlockType.BOILERPLATE or (not heading_level and block.level):
        return True
    if block.level:
        return block.level <= heading_level
    # An entry of a list can look like a heading too, but no prose follows it.
    return any(
        is_prose(x) and not _CITATION.search(x) for x in outline.texts[index + 1 : index + 2]
    )


def _find_entries(outline: Outline, indices: range, section_type: BlockType) -> range:
    """Return those of `indices` that are what the heading announces.

    A section on the subject of references or of an index is prose, and has none.
    """
    texts = outline.texts[indices.start : indices.stop]
    char_count = sum(map(len, texts))
    if section_type == BlockType.BOILERPLATE:
        return indices if char_count <= _MAX_NOTICE_CHARS else indices[:1]
    if section_type == BlockType.REFERENCE:
        is_entry = [bool(_CITATION.search(x)) or (not is_prose(x) and x[-1:] != ".") for x in texts]
    else:
        is_entry = [bool(_PAGE_NUMBER.search(text[-2:])) for text in texts]
    entry_char_count = sum(len(text) for text, flag in zip(texts, is_entry, strict=True) if flag)
    if 2 * entry_char_count <= char_count:
        return indices[:0]
    while not is_entry[-1] and is_prose(texts[len(is_entry) - 1]):
        is_entry.pop()
    return indices[: len(is_entry)]
