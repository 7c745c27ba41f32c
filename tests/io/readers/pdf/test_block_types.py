"""The title, the headings and the other block types of PDF files."""

import random

import pytest

from spacy_summ import SummarizerError
from support.pdf import draw_markup, draw_text, list_blocks, read_drawing
from support.texts import HARBOUR, VINEYARD

pytestmark = pytest.mark.usefixtures("files_extra")

BOLD = "Helvetica-Bold"


def list_headings(document):
    return [(b.level, document[b.start : b.end]) for b in document.blocks if b.level]


def test_front_matter_is_boilerplate(tmp_path):
    def draw(canvas):
        draw_text(canvas, 70, 780, "Journal of Coastal Works", size=22)
        draw_text(canvas, 70, 740, "A wall for the harbour", size=16)
        draw_text(canvas, 70, 710, "Ann Reed and Tom Hale", size=12, font=BOLD)
        draw_text(canvas, 70, 685, "University of Tarnwick")
        draw_markup(canvas, 70, 660, f"<b>Abstract</b> {HARBOUR}")
        draw_text(canvas, 70, 100, "© 2024 The authors")

    assert list_blocks(read_drawing(tmp_path, draw)) == [
        ("TITLE", "A wall for the harbour"),
        ("BOILERPLATE", "Journal of Coastal Works"),
        ("BOILERPLATE", "Ann Reed and Tom Hale"),
        ("BOILERPLATE", "University of Tarnwick"),
        ("HEADING", "Abstract"),
        ("PARAGRAPH", HARBOUR),
        ("BOILERPLATE", "© 2024 The authors"),
    ]


@pytest.mark.parametrize(
    ("metadata_title", "is_plausible"),
    [("The harbour wall", True), ("the harbour wall.docx", False), ("Annual sales plan", False)],
)
def test_metadata_title_is_used_only_if_plausible(tmp_path, metadata_title, is_plausible):
    def draw(canvas):
        canvas.setTitle(metadata_title)
        draw_text(canvas, 70, 700, HARBOUR)

    assert read_drawing(tmp_path, draw).headline == (metadata_title if is_plausible else None)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [("SUMMARY:", ["SUMMARY"]), ("<b>Costs.</b>", ["Costs"]), ("<b>Tarnwick</b> reports:", [])],
)
def test_run_in_heading_is_a_block(tmp_path, markup, expected):
    document = read_drawing(tmp_path, lambda c: draw_markup(c, 70, 700, f"{markup} {HARBOUR}"))
    assert [text for _, text in list_headings(document)] == expected


@pytest.mark.parametrize("has_outline", [False, True])
def test_heading_levels_follow_the_outline_or_the_fonts(tmp_path, has_outline):
    headings = [(1, "Coast"), (2, "The wall"), (1, "Valley")]

    def draw(canvas):
        draw_text(canvas, 70, 790, "Regional news", size=24)
        for index, (level, heading) in enumerate(headings):
            y = 740 - 220 * index
            style = {} if has_outline else {"size": 14 if level == 1 else 10, "font": BOLD}
            draw_text(canvas, 70, y, heading, **style)
            draw_text(canvas, 70, y - 24, HARBOUR)
            if has_outline:
                canvas.bookmarkPage(heading)
                canvas.addOutlineEntry(heading, heading, level - 1)

    assert list_headings(read_drawing(tmp_path, draw)) == headings


def test_slides_have_a_heading_and_whole_items(tmp_path):
    items = ["Heat pumps will draw warmth from the water in the Tarnwick Quarry", "Bills will fall"]

    def draw(canvas):
        draw_text(canvas, 60, 300, "Heat from the quarry", size=40)
        for _ in range(3):
            canvas.showPage()
            for index, item in enumerate(items):
                draw_text(canvas, 60, 380 - 70 * index, "•", size=24)
                draw_text(canvas, 90, 380 - 70 * index, item, size=24, width=50)
            draw_text(canvas, 60, 470, "The plan", size=32)
            draw_text(canvas, 680, 20, str(canvas.getPageNumber()), size=12)

    assert list_blocks(read_drawing(tmp_path, draw, pagesize=(720, 540))) == [
        ("TITLE", "Heat from the quarry"),
        *[("HEADING", "The plan"), *[("LIST_ITEM", item) for item in items]] * 3,
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("y = 2 x + b (1)", "CODE"),
        ("The harbour wall . . . . . . . . . . 12", "CONTENTS"),
        ("[1] A. Reed. Walls of the north. Tarnwick, 2019.", "REFERENCE"),
        ("[12] The court heard the case in 2019.", "LIST_ITEM"),
        ("Fig. 2. The wall from the sea.", "CAPTION"),
        ("Figure 2 shows the wall from the sea.", "PARAGRAPH"),
    ],
)
def test_displayed_line_is_typed(tmp_path, text, expected):
    def draw(canvas):
        draw_text(canvas, 70, 750, HARBOUR)
        draw_text(canvas, 70, 550, text)
        draw_text(canvas, 70, 500, VINEYARD)

    assert list_blocks(read_drawing(tmp_path, draw))[1] == (expected, text)


def test_text_in_a_grid_is_a_table_cell(tmp_path):
    def draw(canvas):
        draw_text(canvas, 70, 750, HARBOUR)
        canvas.grid([70, 280, 490], [560, 540, 520])
        draw_text(canvas, 75, 546, "Action", font=BOLD)
        draw_text(canvas, 285, 526, "The council will pay for it.")

    types = [name for name, _ in list_blocks(read_drawing(tmp_path, draw))]
    assert types == ["PARAGRAPH", "TABLE_CELL", "TABLE_CELL"]


def test_text_in_a_figure_is_boilerplate(tmp_path):
    def draw(canvas):
        draw_text(canvas, 70, 750, HARBOUR)
        draw_text(canvas, 100, 560, "The tide is highest at this point.", size=7)
        draw_text(canvas, 70, 530, "Figure 1: The tides.")
        draw_text(canvas, 70, 500, VINEYARD)

    types = [name for name, _ in list_blocks(read_drawing(tmp_path, draw))]
    assert types == ["PARAGRAPH", "BOILERPLATE", "CAPTION", "PARAGRAPH"]


@pytest.mark.parametrize("seed", range(40))
def test_random_layout_gives_a_result_or_a_clear_error(tmp_path, seed):
    rng = random.Random(seed)
    texts = ["•", "1", "o", "(2)", "Abstract", "Table 1:", "x = y", "well-", "* ", "A", HARBOUR]

    def draw(canvas):
        for _ in range(rng.randrange(60)):
            font, size = rng.choice(["Helvetica", BOLD, "Courier"]), rng.choice([0, 6, 10, 10, 24])
            x, y = rng.randrange(0, 500, 20), rng.randrange(600, 700, 4)
            draw_text(canvas, x, y, rng.choice(texts), size, 40, font)
            if rng.random() < 0.1:
                rng.choice([canvas.showPage, lambda: canvas.rotate(30)])()
        canvas.showPage()

    try:
        assert all(block.page for block in read_drawing(tmp_path, draw).blocks)
    except SummarizerError as error:
        assert "no text" in str(error)
