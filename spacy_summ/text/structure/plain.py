"""Inference of the blocks of a plain string."""

import re
from collections.abc import Iterator

from ..blocks import BlockSpan, BlockType
from ..lexicon import ends_with_closing_mark
from .labels import (
    MAX_HEADING_CHARS,
    has_dot_leader,
    is_caption,
    is_title_like,
    normalize_heading,
    parse_heading_label,
)
from .levels import assign_missing_levels
from .markup import find_ebook_range, find_marked_blocks
from .named_sections import get_section_type
from .outline import UNKNOWN_LEVEL, Outline
from .pasted_mail import find_mail_blocks
from .relabel import relabel_outline

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_BLANK_LINE = re.compile(r"\S[^\S\n]*+\n[^\S\n]*+\n\s*+\S")
_MAX_UNMARKED_HEADING_WORDS = 12


def infer_blocks(text: str) -> list[BlockSpan]:
    """Return the blocks of `text` that a rule recognizes, in reading order."""
    if "\n" not in text.strip():
        return []
    if mail_blocks := find_mail_blocks(text):
        return mail_blocks
    start, end = find_ebook_range(text)
    marked = list(find_marked_blocks(text, start, end))
    has_blank_lines = _BLANK_LINE.search(text) is not None
    has_marked_headings = sum(block.type == BlockType.HEADING for block in marked) > 1
    candidates: list[BlockSpan] = []
    offset = start
    for block in [*marked, BlockSpan(end, end)]:
        paragraphs = _split_paragraphs(text, offset, block.start, has_blank_lines)
        for paragraph in _join_split_headings(text, paragraphs):
            if not has_marked_headings and _looks_like_heading(text[slice(*paragraph)]):
                candidates.append(BlockSpan(*paragraph, BlockType.HEADING, UNKNOWN_LEVEL))
            else:
                candidates.append(BlockSpan(*paragraph, BlockType.UNKNOWN))
        candidates.append(block)
        offset = block.end
    candidates.pop()

    outline = relabel_outline(Outline(text, candidates))
    # Lines that only look like headings are left to the sentence rules, unless others are certain.
    if any(block.level for block in outline.blocks):
        assign_missing_levels(outline)
    blocks = [b for b in outline.blocks if b.type and (b.level or b.type != BlockType.HEADING)]
    header = [BlockSpan(0, start, BlockType.BOILERPLATE)] * (start > 0)
    licence = [BlockSpan(end, len(text), BlockType.BOILERPLATE)] * (end < len(text))
    return header + blocks + licence


def _split_paragraphs(
    text: str, start: int, end: int, has_blank_lines: bool
) -> Iterator[tuple[int, int]]:
    """Yield the ranges of the paragraphs, and of the headings and entries that adjoin them."""
    paragraph_start, previous_end, previous, is_previous_standalone = None, start, "", False
    is_entry = False
    for match in _LINE.finditer(text, start, end):
        line = match[0]
        is_previous_entry, is_entry = is_entry, has_dot_leader(line)
        is_start = not previous or text.count("\n", previous_end, match.start()) > 1
        is_start |= is_entry or is_previous_entry
        is_start |= max(len(line), len(previous)) > MAX_HEADING_CHARS
        # A heading in uppercase may be wrapped, and any other line is one only between sentences.
        continues_heading = not is_start and line.isupper() and previous.split()[-1].isupper()
        is_start |= is_previous_standalone and not continues_heading and not line[0].islower()
        may_start = is_start or ends_with_closing_mark(previous) or is_previous_standalone
        is_standalone = may_start and _is_heading_line(line)
        is_start |= is_standalone or (may_start and (not has_blank_lines or is_caption(line)))
        if is_start:
            if paragraph_start is not None:
                yield paragraph_start, previous_end
            paragraph_start = match.start()
        previous_end, previous = match.end(), line
        is_previous_standalone = is_standalone or (is_previous_standalone and not is_start)
        is_previous_standalone &= is_standalone or continues_heading
    if paragraph_start is not None:
        yield paragraph_start, previous_end


def _is_heading_line(line: str) -> bool:
    return parse_heading_label(line) is not None or (
        get_section_type(normalize_heading(line)) is not None and is_title_like(line.rstrip(":"))
    )


def _join_split_headings(text: str, ranges: Iterator[tuple[int, int]]) -> list[tuple[int, int]]:
    """Join a label that stands alone, such as "CHAPTER IV.", with the title below it."""
    joined: list[tuple[int, int]] = []
    label = None
    for start, end in ranges:
        paragraph = text[start:end]
        previous_label, label = label, parse_heading_label(paragraph)
        if previous_label and not previous_label.title and not label:
            is_page_number = text[slice(*joined[-1])].isdigit()
            if not is_page_number and _looks_like_heading(paragraph):
                start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _looks_like_heading(text: str) -> bool:
    if len(text) > MAX_HEADING_CHARS or not text[0].isalnum() or not is_title_like(text):
        return False
    if text.isupper():
        return not text.endswith((":", "!"))
    is_short_line = "\n" not in text and len(text.split()) <= _MAX_UNMARKED_HEADING_WORDS
    return is_short_line and not ends_with_closing_mark(text) and not text.endswith(":")
