"""One article in every supported format, and helpers that build and read files."""

import io
import textwrap
import zipfile

from reportlab.pdfgen.canvas import Canvas

from spacy_summ import read
from support.texts import HARBOUR, VINEYARD

TITLE, HEADING = "Harbour wall approved", "Will the new wall shelter the fishing fleet?"
LAST_PARAGRAPH = VINEYARD + " The café’s rosé — a local favourite — will be scarce."
EXPECTED = "\n\n".join([TITLE, HARBOUR, HEADING, LAST_PARAGRAPH])
MARKDOWN = f"""# {TITLE}

![A storm](storm.png)

{textwrap.fill(HARBOUR).replace("council", "[council](http://example.org)", 1)}

## {HEADING}

{LAST_PARAGRAPH.replace("frost", "**frost**")}
"""
HTML = f"""<!DOCTYPE html><html><head><title>{TITLE}</title><script>var menu = 1</script></head>
<body><nav><a href="/">Home</a> <a href="/sport">Sport and weather</a></nav>
<article><h1>{TITLE}</h1><p>{HARBOUR}</p><h2>{HEADING}</h2>
<p>{LAST_PARAGRAPH.replace("frost", "<em>frost</em>")}</p></article>
<div id="comments"><p>What a waste of money this harbour wall is going to be.</p></div>
<footer>All rights reserved.</footer></body></html>"""


def make_pdf(pages, **options):
    """Each page is a list of lines with their font sizes, under a running header."""
    canvas = Canvas(file := io.BytesIO(), pageCompression=0, **options)
    for number, lines in enumerate(pages, 1):
        canvas.setFont("Helvetica", 11)
        if lines:
            canvas.drawString(70, 800, "Coastal Gazette, spring issue")
            canvas.drawString(290, 40, f"Page {number} of {len(pages)}")
        baseline = 770
        for text, size in lines:
            canvas.setFont("Helvetica", size)
            canvas.drawString(70, baseline := baseline - 1.3 * size, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def make_article_pdf(footnotes=()):
    lines = [(line, 11) for line in textwrap.wrap(HARBOUR, 60)]
    last = textwrap.wrap(
        LAST_PARAGRAPH.replace("between the vines", "be-\tween the vines"),
        60,
        expand_tabs=False,
        replace_whitespace=False,
    )
    last = [(part, 11) for line in last for part in line.replace("-\tw", "-\ttw").split("\t")]
    return make_pdf([[(TITLE, 20), *lines[:3], *footnotes], [*lines[3:], (HEADING, 14), *last]])


def make_article_docx():
    import docx
    from docx.oxml import OxmlElement

    document = docx.Document()
    document.add_heading(TITLE, 0)
    paragraph = document.add_paragraph(HARBOUR[:50])
    for change, text in (("w:del", "Deleted words."), ("w:ins", HARBOUR[50:])):
        paragraph._p.append(tracked := OxmlElement(change))
        tracked.append(paragraph.add_run(text)._r)
    document.add_heading(HEADING, 1)
    document.add_table(1, 1).cell(0, 0).text = LAST_PARAGRAPH
    document.save(file := io.BytesIO())
    return file.getvalue()


def make_archive(members):
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        for path, content in members.items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED, 1)
    return file.getvalue()


def make_zip(content):
    return make_archive({"word/document.xml": content})


def write_file(directory, name, data):
    (directory / name).write_bytes(data)
    return directory / name


def read_typed_blocks(directory, name, content):
    """Return a string such as "HEADING2 Costs" or "PARAGRAPH It rose." for each block."""
    text = read(
        write_file(directory, name, content.encode() if isinstance(content, str) else content)
    )
    return [f"{b.type.name}{b.level or ''} {text[b.start : b.end]}" for b in text.blocks]


def read_blocks(directory, name, content):
    data = content.encode() if isinstance(content, str) else content
    return read(write_file(directory, name, data)).split("\n\n")
