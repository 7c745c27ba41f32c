"""Classification of the paragraphs of a page: captions, footnotes, formulas, cells and others."""

import re
from collections import defaultdict

from ....text.blocks import BODY_TYPES, BlockType
from ....text.structure.labels import has_dot_leader, is_caption
from .layout import (
    FOOTNOTE_LABEL,
    NOTICE,
    SECTION_NUMBER,
    SENTENCE_END,
    Box,
    Font,
    Page,
    Paragraph,
    compute_bounds,
    find_words,
    has_list_marker,
    has_same_size,
    overlaps_horizontally,
)

# The initial of an author distinguishes an entry from a numbered paragraph.
_REFERENCE = re.compile(r"\[\w{1,8}\] ([A-Z][\w-]+,? )?[A-Z]\..*\b(19|20)\d\d\b")
_TABLE_LABEL = re.compile("(?i)tab|таб|[表표]")
_ROMAN_TABLE_LABEL = re.compile(r"(TABLE|Table) [IVX]+($|[.:]| [A-Z])")
_EQUATION_NUMBER = re.compile(r"\(\d{1,2}(\.\d{1,2})?[a-z]?\)")
_TRAILING_NUMBER = re.compile(r"\d$")
# The number of captions, figures and footnote starts on a page that are compared with its text.
_MAX_REGIONS = 30
_MIN_CONTENTS_LINES = 3
_MAX_CELL_WORDS = 25
# The resolution of a grid, in points.
_ROW_HEIGHT, _MIN_CELL_WIDTH = 4, 15


def classify_page(paragraphs: list[Paragraph], page: Page, body: Font) -> None:
    """Set the type of each paragraph that is not a heading or running text.

    Args:
        paragraphs: The paragraphs of the page, in reading order.
        page: The page.
        body: The font of the document's running text.
    """
    bounds = {paragraph: compute_bounds(paragraph.lines) for paragraph in paragraphs}
    for paragraph in paragraphs:
        paragraph.type = _classify_paragraph(paragraph, body)
    _mark_contents(paragraphs)
    _mark_numbered_formulas(bounds)
    _mark_ruled_cells(bounds, page.rules)
    captions = [paragraph for paragraph in paragraphs if paragraph.type is BlockType.CAPTION]
    for caption in captions[:_MAX_REGIONS]:
        _mark_float(caption, bounds, body)
    _mark_footnotes(bounds, page, body)
    figures = [box for box in page.figures if 2 * _get_area(box) < _get_area(page.bounds)]
    for paragraph, box in bounds.items():
        is_inside = any(_contains(figure, box) for figure in figures[:_MAX_REGIONS])
        is_small = paragraph.font.size < 0.85 * body.size
        if is_inside and paragraph.type in BODY_TYPES and (is_small or _is_label(paragraph, body)):
            paragraph.type = BlockType.BOILERPLATE


def _is_label(paragraph: Paragraph, body: Font) -> bool:
    """Whether `paragraph` is neither a sentence nor a heading in large type."""
    is_sentence = paragraph.is_prose or SENTENCE_END.search(paragraph.text)
    return not is_sentence and paragraph.font.size < 1.15 * body.size


def _classify_paragraph(paragraph: Paragraph, body: Font) -> BlockType:
    text, lines = paragraph.text, paragraph.lines
    word_count = len(find_words(text))
    if has_dot_leader(text):
        return BlockType.CONTENTS
    if is_caption(text) or _ROMAN_TABLE_LABEL.match(text):
        return BlockType.CAPTION
    if NOTICE.match(text):
        return BlockType.BOILERPLATE
    if _REFERENCE.match(text):
        return BlockType.REFERENCE
    is_listing = all(line.font.is_monospaced for line in lines) and not body.is_monospaced
    if all(line.is_formula for line in lines) or (is_listing and not paragraph.is_prose):
        return BlockType.CODE
    if has_list_marker(text) and word_count:
        return BlockType.LIST_ITEM
    is_narrow = max(line.right - line.left for line in lines) < 10 * paragraph.font.size
    is_tabular = paragraph.has_neighbor or all(line.gap_count > 1 for line in lines)
    if "....." in text or (
        is_tabular and (_is_label(paragraph, body) or (is_narrow and len(lines) > 1))
    ):
        return BlockType.TABLE_CELL
    return BlockType.PARAGRAPH if word_count or SENTENCE_END.search(text) else BlockType.BOILERPLATE


def _mark_contents(paragraphs: list[Paragraph]) -> None:
    """Mark the entries without dot leaders that stand among entries with them."""
    indices = [i for i, paragraph in enumerate(paragraphs) if paragraph.type is BlockType.CONTENTS]
    if len(indices) >= _MIN_CONTENTS_LINES:
        for index, paragraph in enumerate(paragraphs):
            is_entry = paragraph.has_neighbor or _TRAILING_NUMBER.search(paragraph.text)
            if (is_entry or indices[0] < index < indices[-1]) and not paragraph.is_prose:
                paragraph.type = BlockType.CONTENTS


def _mark_numbered_formulas(bounds: dict[Paragraph, Box]) -> None:
    """Mark the fragments beside an equation number, whose symbols may have no Unicode mapping."""
    numbers = [p for p in bounds if p.has_neighbor and _EQUATION_NUMBER.fullmatch(p.text)]
    for number in numbers[:_MAX_REGIONS]:
        row, size = bounds[number], number.font.size
        for paragraph, box in bounds.items():
            is_beside = box.bottom < row.top + size and box.top > row.bottom - size
            if paragraph.type is BlockType.TABLE_CELL and is_beside and box.left <= row.left:
                paragraph.type = BlockType.CODE


def _mark_ruled_cells(bounds: dict[Paragraph, Box], rules: list[Box]) -> None:
    """Mark the text between the vertical rules of a grid, except whole paragraphs of prose."""
    xs_by_row = defaultdict(set)
    for rule in rules:
        for row in range(round(rule.bottom / _ROW_HEIGHT), round(rule.top / _ROW_HEIGHT) + 1):
            xs_by_row[row].add(round(rule.left / _MIN_CELL_WIDTH) * _MIN_CELL_WIDTH)
    extents = {row: (min(xs), max(xs)) for row, xs in xs_by_row.items() if len(xs) > 2}
    for paragraph, box in bounds.items() if extents else ():
        left, right = extents.get(round(paragraph.lines[0].baseline / _ROW_HEIGHT), (0, 0))
        is_inside = left < (box.left + box.right) / 2 < right and right - left > 4 * _MIN_CELL_WIDTH
        is_long = paragraph.is_prose and len(find_words(paragraph.text)) > _MAX_CELL_WORDS
        if is_inside and not is_long and paragraph.type is not BlockType.CAPTION:
            paragraph.type = BlockType.TABLE_CELL


def _mark_float(caption: Paragraph, bounds: dict[Paragraph, Box], body: Font) -> None:
    """Mark the text above and below `caption`, up to the nearest running text or heading."""
    is_table, box = _TABLE_LABEL.match(caption.text), bounds[caption]
    float_type = BlockType.TABLE_CELL if is_table else BlockType.BOILERPLATE
    column = [p for p in bounds if p is not caption and overlaps_horizontally(bounds[p], box)]
    above = [(bounds[p].bottom - box.top, p) for p in column if bounds[p].bottom > box.bottom]
    below = [(box.bottom - bounds[p].top, p) for p in column if bounds[p].top < box.bottom]
    for side in above, below:
        reach = 0.0
        for distance, paragraph in sorted(side, key=lambda pair: pair[0]):
            is_small = paragraph.font.size < 0.93 * body.size
            is_cell = paragraph.has_neighbor and not paragraph.is_prose
            is_far = distance - reach > (2.5 if side is below else 8) * body.size
            if (reach or side is above) and distance - reach < 1.5 * body.size:
                is_heading = SECTION_NUMBER.match(paragraph.text) or (
                    paragraph.font.is_bold and not reach
                )
                is_cell |= _is_label(paragraph, body) and not is_heading
            if paragraph.type is BlockType.CAPTION or not (is_small or is_cell):
                break
            # Running text in small type, such as a reference list, may follow a figure.
            if paragraph.is_prose and (is_far or (side is below and len(paragraph.lines) > 2)):
                break
            if paragraph.type is not BlockType.TABLE_CELL or float_type is BlockType.BOILERPLATE:
                paragraph.type = float_type
            reach = max(reach, distance + bounds[paragraph].top - bounds[paragraph].bottom)


def _mark_footnotes(bounds: dict[Paragraph, Box], page: Page, body: Font) -> None:
    """Mark small type at the foot of a column, if it has a label or running text is above it."""
    small = [paragraph for paragraph in bounds if paragraph.font.size < 0.93 * body.size]
    text_boxes = [
        box
        for paragraph, box in bounds.items()
        if paragraph.type in BODY_TYPES and has_same_size(paragraph.font, body)
        if len(paragraph.lines) > 1 or paragraph.is_prose
    ]
    text_boxes = sorted(text_boxes, key=lambda box: box.bottom)[:_MAX_REGIONS]
    previous = None
    for paragraph in small:
        box = bounds[paragraph]
        column = [other for other in text_boxes if overlaps_horizontally(box, other)]
        if paragraph.type is BlockType.CAPTION or any(other.top < box.bottom for other in column):
            continue
        label = FOOTNOTE_LABEL.match(paragraph.text)
        is_low = box.top < (page.bounds.top + page.bounds.bottom) / 2
        if label and find_words(paragraph.text):
            is_cell = paragraph.has_neighbor or paragraph.type is BlockType.TABLE_CELL
            is_footnote = not label[0].isascii() or (not is_cell and (bool(column) or is_low))
        elif paragraph.type in BODY_TYPES and previous:
            is_footnote = has_same_size(previous.font, paragraph.font)
        else:
            is_footnote = False
        if is_footnote:
            paragraph.type, previous = BlockType.FOOTNOTE, paragraph


def _get_area(box: Box) -> float:
    return (box.right - box.left) * (box.top - box.bottom)


def _contains(outer: Box, inner: Box) -> bool:
    x, y = (inner.left + inner.right) / 2, (inner.bottom + inner.top) / 2
    is_smaller = _get_area(inner) < _get_area(outer)
    return is_smaller and outer.left < x < outer.right and outer.bottom < y < outer.top
