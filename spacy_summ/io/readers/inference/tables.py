"""Classification of tables as data, layout, lists or contents."""

import re
from collections import defaultdict
from itertools import pairwise

from ....text.blocks import BODY_TYPES, BlockType
from .styled_block import StyledBlock, has_sentence_end

#: The blocks of each cell that has text.
type Row = list[list[StyledBlock]]

_MIN_PROSE_CELL_LENGTH = 100
_MIN_CONTENTS_ROWS = 3
_TYPES_BEFORE_NOTE = (BlockType.TABLE_CELL, BlockType.FOOTNOTE)
_BULLET = re.compile(r"[•●○◦▪■·‣➢✓o§\ue000-\uf8ff–—-]")
_NOTE_MARK = re.compile(r"\(\d\d?\)|[*†‡]{1,3}|[⁽⁾⁰¹²³⁴-⁹]{1,4}")
_ENUMERATOR = re.compile(r"\(?(\d\d?|[a-z]|[ivx]{1,4})[.)]|\d\d?(\.\d\d?)+\.?", re.IGNORECASE)
_SECTION_LABEL = re.compile(r"[^\W\d]{3,12} (\d\d?[A-Z]?|\d\.\d\d|[IVX]{1,5})[.:]?")
_PAGE_NUMBER = re.compile(r"\d{1,3}")


def get_cell_type(text: str) -> BlockType:
    """Return PARAGRAPH for running prose in a cell of a data table, and otherwise TABLE_CELL."""
    is_prose = len(text) >= _MIN_PROSE_CELL_LENGTH and has_sentence_end(text)
    return BlockType.PARAGRAPH if is_prose else BlockType.TABLE_CELL


def classify_tables(blocks: list[StyledBlock]) -> list[StyledBlock]:
    """Type the blocks in tables, and join each marker cell to the text beside it."""
    tables: dict[object, dict[object, dict[object, list[StyledBlock]]]] = defaultdict(dict)
    for block in blocks:
        if block.cell:
            table_key, row_key, cell_key, _ = block.cell
            tables[table_key].setdefault(row_key, {}).setdefault(cell_key, []).append(block)
    previous_blocks = {block: previous for previous, block in pairwise(blocks)}
    markers: set[StyledBlock] = set()
    for table in tables.values():
        rows = [list(row.values()) for row in table.values()]
        cells = [cell for row in rows for cell in row]
        has_header = any(cell[0].cell and cell[0].cell.is_header for cell in cells)
        if _is_contents(rows):
            for cell in cells:
                _set_type(cell, BlockType.CONTENTS)
        elif not has_header and all(len(row) == 1 or _has_marker(row) for row in rows):
            previous = previous_blocks.get(cells[0][0])
            is_note = previous is not None and previous.type in _TYPES_BEFORE_NOTE
            markers.update(_join_marker(row, is_note) for row in rows if len(row) > 1)
        else:
            for cell in cells:
                if not _is_layout_cell(cell):
                    _set_type(cell, BlockType.TABLE_CELL)
    return [block for block in blocks if block not in markers]


def _set_type(blocks: list[StyledBlock], block_type: BlockType) -> None:
    for block in blocks:
        if block.type in BODY_TYPES or block.type == BlockType.TABLE_CELL:
            block.type = block_type


def _is_layout_cell(cell: list[StyledBlock]) -> bool:
    length = 0
    for block in cell:
        length += len(block.text)
        is_prose = length >= _MIN_PROSE_CELL_LENGTH and has_sentence_end(block.text)
        if is_prose or block.type == BlockType.HEADING:
            return True
    return False


def _is_contents(rows: list[Row]) -> bool:
    """Whether most rows link into the document, or end in ascending page numbers."""
    min_count = max(_MIN_CONTENTS_ROWS, len(rows) / 2)
    linked_count = sum(any(cell[0].is_contents_link for cell in row) for row in rows)
    pages = [
        int(row[-1][0].text)
        for row in rows
        if _PAGE_NUMBER.fullmatch(row[-1][0].text) and _SECTION_LABEL.match(row[0][0].text)
    ]
    has_header = bool(rows[0][0][0].cell and rows[0][0][0].cell.is_header)
    return linked_count >= min_count or (
        not has_header and len(pages) >= min_count and pages == sorted(pages)
    )


def _has_marker(row: Row) -> bool:
    """Whether `row` is a bullet, a number or a label such as "Item 7.", and then its text."""
    if len(row) != 2 or len(row[0]) != 1 or not any(map(str.isalpha, row[1][0].text)):
        return False
    marker = row[0][0]
    if _SECTION_LABEL.fullmatch(marker.text):
        return marker.font.is_bold or marker.text.endswith(".")
    return any(pattern.fullmatch(marker.text) for pattern in (_BULLET, _NOTE_MARK, _ENUMERATOR))


def _join_marker(row: Row, is_below_table: bool) -> StyledBlock:
    """Move the marker of `row` into the next cell, and return its block."""
    marker, block = row[0][0], row[1][0]
    if _NOTE_MARK.fullmatch(marker.text) and (is_below_table or marker.text[0] != "("):
        _set_type(row[1], BlockType.FOOTNOTE)
    elif _BULLET.fullmatch(marker.text):
        _set_type([block], BlockType.LIST_ITEM)
        return marker
    elif not block.font.is_bold and not _SECTION_LABEL.fullmatch(marker.text):
        _set_type([block], BlockType.LIST_ITEM)
    block.text = f"{marker.text} {block.text}"
    return marker
