"""The characters and words of PDF files."""

import pytest
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFStream
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.platypus import Paragraph

from spacy_summ import read
from support.documents import (
    EXPECTED,
    make_article_pdf,
    make_pdf,
    write_file,
)
from support.pdf import draw_markup, draw_text, list_blocks, read_drawing

pytestmark = pytest.mark.usefixtures("files_extra")


def test_line_end_hyphen_is_kept_in_compounds(tmp_path):
    lines = [
        "A deep-sea trawler is a well-",
        "known sight, and the deep-",
        "sea crews are an impor-",
    ]
    data = make_pdf([[(line, 11) for line in [*lines, "tant part of the Anglo-", "Irish fleet."]]])
    assert read(write_file(tmp_path, "a.pdf", data)).endswith(
        "a well-known sight, and the deep-sea crews are an important part of the Anglo-Irish fleet."
    )


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("10<super>6</super>", "10⁶"),
        ("10<super>-3</super> m<super>2</super>,", "10⁻³ m²,"),
        ("H<sub>2</sub>O or CO<sub>2</sub>", "H₂O or CO₂"),
        ("the 21<super>st</super>", "the 21st"),
        ("2019,<super>12</super>", "2019,"),
        ("<strike>9</strike>11 million", "11 million"),
        ("<strike>not more than</strike> 11", "11"),
        ("<u>11 million</u>", "11 million"),
    ],
)
def test_inline_formatting_preserves_values(tmp_path, markup, expected):
    def draw(canvas):
        paragraph = Paragraph(f"The report gives {markup} in all.")
        paragraph.wrapOn(canvas, 400, 100)
        paragraph.drawOn(canvas, 70, 700)

    assert read_drawing(tmp_path, draw) == f"The report gives {expected} in all."


def test_grid_line_does_not_strike_text(tmp_path):
    def draw(canvas):
        canvas.drawString(100, 700, "The peak was in May.")
        canvas.line(50, 704, 500, 704)

    assert read_drawing(tmp_path, draw) == "The peak was in May."


@pytest.mark.parametrize(("mode", "expected"), [(0, "It is safe."), (3, "It is safe. Or not.")])
def test_invisible_text_is_read_only_as_ocr_layer(tmp_path, mode, expected):
    def draw(canvas):
        canvas.drawString(70, 700, "It is safe.", mode=mode)
        canvas.drawString(70, 686, "Or not.", mode=3)

    assert read_drawing(tmp_path, draw) == expected


@pytest.mark.parametrize("gap", [14, 40])
@pytest.mark.parametrize(
    "template", ["Revenue in 202{0} was {1} million.", "Revenue rose in 202{0}.", "Revenue: {1}"]
)
def test_body_lines_that_differ_in_numbers_are_not_headers(tmp_path, template, gap):
    lines = [template.format(year, 7 * year + 5) for year in (1, 2, 3)]
    bodies = ["The pit filled.", "The pumps came.", "The homes were warm."]

    def draw(canvas):
        for number, (line, body) in enumerate(zip(lines, bodies, strict=True), 1):
            canvas.drawString(70, 740, line)
            canvas.drawString(70, 740 - gap, body)
            canvas.drawString(70, 40, f"Annual report 2024, sheet {number}")
            canvas.showPage()

    expected = " ".join(f"{line} {body}" for line, body in zip(lines, bodies, strict=True))
    assert read_drawing(tmp_path, draw).split() == expected.split()


def test_footnotes_follow_the_body(tmp_path):
    footnote = "1As the minutes of the meeting show."
    data = make_article_pdf([(footnote, 8)])
    assert read(write_file(tmp_path, "a.pdf", data)) == f"{EXPECTED}\n\n{footnote}"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("off-", "the-shelf", "off-the-shelf"),
        ("off-the-", "shelf", "off-the-shelf"),
        ("state-of-", "the-art", "state-of-the-art"),
        ("peer-", "to-peer", "peer-to-peer"),
        ("high-perfor-", "mance", "high-performance"),
        ("2020–", "2024", "2020–2024"),
    ],
)
@pytest.mark.parametrize("has_page_break", [False, True])
def test_wrapped_word_is_rejoined(tmp_path, first, second, expected, has_page_break):
    def draw(canvas):
        draw_text(canvas, 70, 400, f"The council has ordered the {first}")
        if has_page_break:
            canvas.showPage()
        draw_text(canvas, 70, 388, f"{second} pumps for the quarry.")

    assert read_drawing(tmp_path, draw) == (
        f"The council has ordered the {expected} pumps for the quarry."
    )


@pytest.mark.parametrize("trailing_space", ["", " "])
def test_wrapped_korean_word_has_no_space(tmp_path, trailing_space):
    registerFont(UnicodeCIDFont("HYSMyeongJo-Medium"))
    lines = [
        "시의회는 오늘 새로운 방파",
        f"제를 짓기로 하고 예산을{trailing_space}",
        "모두 승인했다.",
    ]

    def draw(canvas):
        canvas.setFont("HYSMyeongJo-Medium", 10)
        for index, line in enumerate(lines):
            canvas.drawString(70, 700 - 12 * index, line)

    assert (
        read_drawing(tmp_path, draw)
        == "시의회는 오늘 새로운 방파제를 짓기로 하고 예산을 모두 승인했다."
    )


def test_arabic_ligature_is_in_logical_order(tmp_path):
    # Each code is a glyph: "b" is the lam-alef ligature, and the glyphs are drawn from the left.
    glyphs = {"a": "س", "b": "لا", "c": "م", "d": "ا", "e": "ل"}
    mappings = " ".join(f"<{ord(c):x}> <{t.encode('utf-16-be').hex()}>" for c, t in glyphs.items())
    cmap = PDFStream(content=f"begincmap 5 beginbfchar {mappings} endbfchar endcmap")

    def draw(canvas):
        canvas.drawString(70, 700, "cbaed")
        fonts = canvas._doc.idToObject["BasicFonts"].dict
        font = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"}
        fonts["F1"] = PDFDictionary({**font, "ToUnicode": canvas._doc.Reference(cmap)})

    assert read_drawing(tmp_path, draw) == "السلام"


def test_footnote_marks_are_removed_and_exponents_kept(tmp_path):
    text = "The quarry{} covers 900 m{} and holds 10{} litres of water in each of its pits."

    def draw(canvas):
        draw_markup(canvas, 70, 700, text.format(*["<super>2</super>"] * 3))
        draw_markup(canvas, 70, 90, "<font size=8><super size=5 rise=3>2</super>It is shut.</font>")

    assert list_blocks(read_drawing(tmp_path, draw)) == [
        ("PARAGRAPH", text.format("", "²", "²")),
        ("FOOTNOTE", "²It is shut."),
    ]
