"""Helpers that draw a PDF and read its blocks."""

import io
import textwrap

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from spacy_summ import read
from support.documents import write_file


def read_drawing(tmp_path, draw, **options):
    canvas = Canvas(file := io.BytesIO(), **options)
    draw(canvas)
    canvas.save()
    return read(write_file(tmp_path, "a.pdf", file.getvalue()))


def list_blocks(document):
    return [(block.type.name, document[block.start : block.end]) for block in document.blocks]


def draw_text(canvas, x, y, text, size=10, width=90, font="Helvetica"):
    """Draw `text` wrapped at `width` characters, with its first baseline at `y`."""
    canvas.setFont(font, size)
    for index, line in enumerate(textwrap.wrap(text, width)):
        canvas.drawString(x, y - 1.2 * size * index, line)


def draw_markup(canvas, x, y, markup):
    """Draw reportlab's paragraph markup at 10 points, with its top at `y`."""
    paragraph = Paragraph(markup)
    _, height = paragraph.wrapOn(canvas, 400, 800)
    paragraph.drawOn(canvas, x, y - height)
