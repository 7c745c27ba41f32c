"""Splitting of frames into paragraphs, and joining of paragraphs across columns and pages."""

from collections.abc import Iterator

from ....text.blocks import BODY_TYPES, BlockType
from ....text.structure.labels import has_dot_leader, is_caption
from .columns import Frame
from .layout import (
    BULLET,
    FOOTNOTE_LABEL,
    NOTICE,
    SENTENCE_END,
    Line,
    Paragraph,
    find_words,
    has_list_marker,
    has_same_size,
    overlaps_horizontally,
)

_FLOAT_TYPES = {BlockType.CAPTION, BlockType.TABLE_CELL, BlockType.BOILERPLATE}


def split_column(frames: list[Frame]) -> Iterator[Paragraph]:
    """Yield the paragraphs of a column.

    Args:
        frames: The frames of the column, from the top.
    """
    for index, frame in enumerate(frames):
        has_neighbor = any(
            not overlaps_horizontally(other.bounds, frame.bounds)
            and other.bounds.bottom < frame.bounds.top
            and frame.bounds.bottom < other.bounds.top
            and 3 * len(other.lines) >= len(frame.lines)
            for other in frames[max(index - 3, 0) : index + 4]
        )
        start = 0
        for end in range(1, len(frame.lines) + 1):
            if end == len(frame.lines) or _starts_paragraph(frame.lines, start, end):
                yield Paragraph(frame.lines[start:end], has_neighbor=has_neighbor)
                start = end


def _starts_paragraph(lines: list[Line], start: int, index: int) -> bool:
    """Whether the line at `index` ends the paragraph that begins at `start`."""
    first, above, line = lines[start], lines[index - 1], lines[index]
    size, indent, is_second = line.size, line.left - above.left, index == start + 1
    neighbors = lines[max(index - 6, 0) : index + 5]
    margin = max(neighbor.right for neighbor in neighbors)
    # A line of an unspaced script is a single word.
    next_word_length = min(len(line.text.split()[0]), 15 if line.text[0].isascii() else 6)
    is_short = above.right + 0.6 * size * (next_word_length + 4) < margin
    is_after_sentence = bool(SENTENCE_END.search(above.text))
    if has_dot_leader(above.text) or (BULLET.match(line.text) and line.text[0] not in "‒–—−*-"):
        return True
    is_flush = above.right > margin - 0.1 * size and abs(indent) < 0.1 * size and len(lines) > 8
    if has_list_marker(line.text) and (
        (is_after_sentence and not is_flush)
        or is_short
        or above.text.endswith((";", "; and", "; or"))
        or (has_list_marker(first.text) and abs(line.left - first.left) < 0.6 * size)
    ):
        return True
    if above.is_formula != line.is_formula and abs(indent) > 2.5 * size:
        return True
    if line.text[0] in "⁰¹²³⁴⁵⁶⁷⁸⁹*∗†‡" and (is_after_sentence or FOOTNOTE_LABEL.match(first.text)):
        return True
    if is_after_sentence and NOTICE.match(line.text):
        return True
    if line.text[0].islower() or (BULLET.match(first.text) and line.left > first.left + 0.4 * size):
        return False
    if is_second and is_caption(above.text) and len(above.text.split()) <= 2:
        return False
    is_centered = abs(indent + line.right - above.right) < 0.5 * size < abs(indent)
    is_hanging = is_second and indent > 0.6 * size and (has_list_marker(above.text) or not is_short)
    if is_after_sentence:
        is_indented = abs(indent) > 0.6 * size and not is_hanging and (indent > 0 or not is_second)
        has_run_in_heading = line.bold_prefix_length > 0 and not above.font.is_bold
        is_weight_change = above.font.is_bold != line.font.is_bold
        return is_short or is_indented or has_run_in_heading or is_weight_change
    if above.font.is_bold != line.font.is_bold:
        return is_short or (first.font.is_bold and not line.bold_prefix_length)
    is_mid_clause = above.text.endswith(",") and above.right - above.left > margin - above.right
    if is_centered or is_mid_clause or (is_hanging and not is_short):
        return False
    is_outdented = indent < -0.6 * size and not is_second and not above.text.endswith("-")
    return is_short and (is_second or is_outdented or above.right + 12 * size < margin)


def join_paragraphs(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Join the parts of each paragraph that a column, page or figure interrupts.

    Args:
        paragraphs: Classified paragraphs in reading order.

    Returns:
        The joined paragraphs, with the footnotes last.
    """
    joined: list[Paragraph] = []
    footnotes: list[Paragraph] = []
    open_paragraph = None
    for paragraph in paragraphs:
        if paragraph.type is BlockType.FOOTNOTE:
            has_label = FOOTNOTE_LABEL.match(paragraph.text)
            if footnotes and not has_label and _is_continuation(footnotes[-1], paragraph):
                footnotes[-1].lines += paragraph.lines
            else:
                footnotes.append(paragraph)
        elif open_paragraph and paragraph.type in BODY_TYPES:
            if _is_continuation(open_paragraph, paragraph):
                open_paragraph.lines += paragraph.lines
            else:
                joined.append(open_paragraph := paragraph)
        else:
            joined.append(paragraph)
            if paragraph.type not in _FLOAT_TYPES:
                open_paragraph = paragraph if paragraph.type in BODY_TYPES else None
    return joined + footnotes


def _is_continuation(earlier: Paragraph, paragraph: Paragraph) -> bool:
    last, first = earlier.lines[-1], paragraph.lines[0]
    if not has_same_size(last.font, first.font) or paragraph.type is BlockType.LIST_ITEM:
        return False
    if SENTENCE_END.search(last.text):
        # As after "et al." or "e.g.".
        return first.text[0].islower() and last.text.endswith(".") and not first.is_formula
    if first.text[0].islower():
        return True
    is_new_column = (first.page, first.baseline) > (last.page, last.baseline + last.size)
    width = max(line.right - line.left for line in earlier.lines[-3:] + paragraph.lines[:2])
    is_full = last.right - last.left > 0.75 * width and len(find_words(last.text)) > 2
    is_interrupted = last.baseline - first.baseline > 5 * last.size and len(earlier.lines) > 1
    return is_full and (is_new_column or is_interrupted) and last.font.is_bold == first.font.is_bold
