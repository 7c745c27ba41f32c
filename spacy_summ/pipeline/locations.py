"""Where selected sentences are in their source: section, page, time and speaker."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from spacy.tokens import Doc

from ..text.blocks import BlockType
from ..text.sections import SectionRange, find_sections
from ..text.segmentation.sentences import read_sentences
from ..text.sources import get_blocks


def find_enclosing_sections(doc: Doc, offsets: Sequence[int]) -> list[SectionRange]:
    """Return the section of the sentence at each of the character `offsets`."""
    sentences = read_sentences([doc])
    sections = find_sections(doc, sentences)
    starts = [sentences.start_chars[section.rows.start] for section in sections]
    return [sections[max(bisect_right(starts, offset) - 1, 0)] for offset in offsets]


def get_locations(
    doc: Doc, offsets: Sequence[int], *, is_per_section: bool
) -> list[dict[str, Any]]:
    """Return the JSON fields that the source gives for the sentence at each of `offsets`.

    Args:
        doc: The Doc that `offsets` index.
        offsets: The start offset of each sentence.
        is_per_section: Whether to find sections even if no block is a heading.
    """
    blocks = get_blocks(doc)
    locations: list[dict[str, Any]] = [{} for _ in offsets]
    if is_per_section or any(block.type == BlockType.HEADING for block in blocks):
        for location, section in zip(locations, find_enclosing_sections(doc, offsets), strict=True):
            location["section"] = section.heading
    for location, offset in zip(locations, offsets, strict=True):
        index = bisect_right(blocks, offset, key=attrgetter("end"))
        if index < len(blocks) and (block := blocks[index]).start <= offset:
            time = None if block.time is None else float(block.time)
            location |= {"page": block.page, "time": time, "speaker": block.speaker}
    return [{key: value for key, value in x.items() if value is not None} for x in locations]
