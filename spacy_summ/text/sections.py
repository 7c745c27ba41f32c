"""The division of a Doc's sentences into sections."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..algorithms.arrays import Bools
from .blocks import BODY_TYPES, BlockType
from .lexicon import WORD
from .segmentation.sentences import Sentences
from .sources import get_source_offsets
from .structure.labels import Division, parse_label
from .whitespace import unwrap_lines

_MAX_LEVEL_COUNT = 12


class SectionRange(NamedTuple):
    """A section as a range of sentence rows, which includes its heading."""

    rows: range
    #: None for the text before the first heading of a source.
    heading: str | None
    #: The level of the heading, or 0.
    level: int
    source: int


class _Heading(NamedTuple):
    row: int
    text: str
    level: int


def find_body_sentences(sentences: Sentences) -> Bools:
    """Return a mask of the sentences that are body text, whether or not they are whole."""
    tokens, segments = sentences.tokens, sentences.token_segments
    # By the last token, because a parser may join a heading to the sentence below it.
    is_body = np.isin(tokens.block_types[segments.ends - 1], list(BODY_TYPES))
    return is_body & ~sentences.is_heading & (segments.count(tokens.has_flag(WORD)) > 0)


def find_sections(doc: Doc, sentences: Sentences) -> list[SectionRange]:
    """Partition `sentences`, which are those of `doc`, in reading order.

    Each source is divided at the highest heading level that gives two sections with body text.
    """
    body_counts = np.append(0, find_body_sentences(sentences).cumsum()).tolist()
    marked = list(_iter_marked_headings(doc, sentences))
    marked_rows = [heading.row for heading in marked]
    source_rows = sentences.start_chars.searchsorted(get_source_offsets(doc)).tolist()
    sections = []
    for source, (start, end) in enumerate(pairwise([*source_rows, len(sentences)])):
        headings = marked[bisect_left(marked_rows, start) : bisect_left(marked_rows, end)]
        headings = _drop_title(headings, body_counts, start) or _drop_title(
            list(_iter_unmarked_headings(doc, sentences, start, end)), body_counts, start
        )
        headings = _select_level(_flatten_parts(headings), body_counts, end)
        bounds = pairwise([start, *(heading.row for heading in headings), end])
        labels = [(None, 0), *(heading[1:] for heading in headings)]
        sections += [
            SectionRange(range(*rows), *label, source)
            for rows, label in zip(bounds, labels, strict=True)
            if rows[0] < rows[1]
        ]
    return sections


def _iter_marked_headings(doc: Doc, sentences: Sentences) -> Iterator[_Heading]:
    [blocks] = sentences.tokens.doc_blocks
    for block in blocks:
        if block.type == BlockType.HEADING:
            row = int(sentences.start_chars.searchsorted(block.start))
            if text := _get_heading_text(doc, block.start, block.end):
                yield _Heading(row, text, block.level)


def _iter_unmarked_headings(
    doc: Doc, sentences: Sentences, start: int, end: int
) -> Iterator[_Heading]:
    rows = start + sentences.is_heading[start:end].nonzero()[0]
    block_types = sentences.tokens.block_types[sentences.token_segments.starts[rows]]
    for row in rows[np.isin(block_types, list(BODY_TYPES))].tolist():
        text = _get_heading_text(doc, sentences.start_chars[row], sentences.end_chars[row])
        yield _Heading(row, text, 1)


def _get_heading_text(doc: Doc, start: int, end: int) -> str:
    span = doc.char_span(int(start), int(end), alignment_mode="expand")
    words = unwrap_lines(span.text if span else "").split(" ")
    # Markdown's marks may stand on both sides.
    return " ".join(word for word in words if word.strip("#="))


def _drop_title(headings: list[_Heading], body_counts: list[int], start: int) -> list[_Heading]:
    """Drop the first heading if no body text precedes it, and it outranks all others."""
    if not headings or body_counts[headings[0].row] > body_counts[start]:
        return headings
    first, *others = headings
    return others if all(other.level > first.level for other in others) else headings


def _flatten_parts(headings: list[_Heading]) -> list[_Heading]:
    """Lower parts to the level of the chapters or items that they group."""
    divisions = [(label := parse_label(heading.text)) and label.division for heading in headings]
    pairs = list(zip(headings, divisions, strict=True))
    chapter_levels = [heading.level for heading, division in pairs if division == Division.CHAPTER]
    if len(chapter_levels) < 2 or Division.PART not in divisions:
        return headings
    chapter_level = min(chapter_levels)
    return [heading._replace(level=max(heading.level, chapter_level)) for heading in headings]


def _select_level(headings: list[_Heading], body_counts: list[int], end: int) -> list[_Heading]:
    """Return the headings down to the first level that divides the body text, or else all."""
    for level in sorted({heading.level for heading in headings})[:_MAX_LEVEL_COUNT]:
        selected = [heading for heading in headings if heading.level <= level]
        bounds = pairwise([*(heading.row for heading in selected), end])
        if sum(body_counts[first] < body_counts[last] for first, last in bounds) > 1:
            return selected
    return headings
