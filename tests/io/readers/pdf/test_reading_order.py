"""Columns, rotation and paragraphs that continue in PDF files."""

import random
import textwrap

import pytest

from support.pdf import draw_text, list_blocks, read_drawing
from support.texts import HARBOUR, VINEYARD

pytestmark = pytest.mark.usefixtures("files_extra")


def layout_columns(text, column_count, top):
    """The x, y and text of each line, column by column."""
    lines = textwrap.wrap(text, 96 // column_count)
    row_count = -(-len(lines) // column_count)
    return [
        (50 + index // row_count * 500 / column_count, top - 12 * (index % row_count), line)
        for index, line in enumerate(lines)
    ]


@pytest.mark.parametrize("column_count", [2, 3])
@pytest.mark.parametrize("order", ["columns", "rows", "reversed", "random"])
def test_columns_are_read_in_order(tmp_path, column_count, order):
    caption = "Figure 1: The harbour wall as the engineers have drawn it, seen from the north pier."
    upper, lower = layout_columns(HARBOUR, column_count, 700), layout_columns(VINEYARD, 2, 400)
    lines = [*upper, (90, 480, caption), *lower]
    if order == "rows":
        lines.sort(key=lambda line: -line[1])
    elif order == "reversed":
        lines.reverse()
    elif order == "random":
        random.Random(0).shuffle(lines)

    def draw(canvas):
        draw_text(canvas, 130, 750, "News from the coast and the valley", size=20)
        for line in lines:
            draw_text(canvas, *line)

    assert read_drawing(tmp_path, draw).split() == (
        f"News from the coast and the valley {HARBOUR} {caption} {VINEYARD}".split()
    )


def test_column_below_a_figure_precedes_the_next_column(tmp_path):
    def draw(canvas):
        draw_text(canvas, 50, 450, HARBOUR, width=48)
        draw_text(canvas, 310, 750, VINEYARD, width=48)
        draw_text(canvas, 310, 450, HARBOUR.upper(), width=36)

    assert read_drawing(tmp_path, draw).split("\n\n")[:2] == [HARBOUR, VINEYARD]


@pytest.mark.parametrize("text_angle", [0, 90, 180, 270])
@pytest.mark.parametrize("page_angle", [0, 90])
def test_rotated_page_is_read_upright(tmp_path, text_angle, page_angle):
    def draw(canvas):
        canvas.setPageRotation(page_angle)
        canvas.translate(300, 300)
        canvas.rotate(text_angle)
        for x, y, line in layout_columns(HARBOUR, 2, 200):
            draw_text(canvas, x - 300, y, line)

    assert read_drawing(tmp_path, draw, pagesize=(600, 600)).split() == HARBOUR.split()


@pytest.mark.parametrize("angle", [45, 90])
def test_rotated_stamp_is_boilerplate(tmp_path, angle):
    def draw(canvas):
        for index, line in enumerate(textwrap.wrap(HARBOUR, 70)):
            draw_text(canvas, 70, 700 - 12 * index, line)
            if index == 2:
                canvas.saveState()
                canvas.translate(50, 600)
                canvas.rotate(angle)
                draw_text(canvas, 0, 0, "Draft for review", size=30)
                canvas.restoreState()

    assert list_blocks(read_drawing(tmp_path, draw)) == [
        ("PARAGRAPH", HARBOUR),
        ("BOILERPLATE", "Draft for review"),
    ]


def test_paragraph_continues_after_a_table_on_the_next_page(tmp_path):
    start, end = HARBOUR.split(" the ", 1)[0] + " the", HARBOUR.split(" the ", 1)[1]
    rows = [("Pier", "Length"), ("North", "120"), ("South", "85")]

    def draw(canvas):
        draw_text(canvas, 70, 200, f"{VINEYARD} {start}")
        canvas.showPage()
        for index, row in enumerate(rows):
            for x, cell in zip((70, 200), row, strict=True):
                draw_text(canvas, x, 750 - 12 * index, cell)
        draw_text(canvas, 70, 700, "Table 1: The piers.")
        draw_text(canvas, 70, 660, end)

    document = read_drawing(tmp_path, draw)
    assert list_blocks(document) == [
        ("PARAGRAPH", f"{VINEYARD} {start}"),
        ("PARAGRAPH", end),
        *[("TABLE_CELL", cell) for row in rows for cell in row],
        ("CAPTION", "Table 1: The piers."),
    ]
    assert [(b.page, b.is_continuation) for b in document.blocks[:2]] == [(1, False), (2, True)]
