"""Word files."""

import io
import zipfile

import pytest

from spacy_summ import SummarizerError
from support.documents import (
    read_blocks,
    read_typed_blocks,
)

TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
STYLES = """
<w:style w:styleId="Hidden" w:type="character"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="Draft" w:type="paragraph"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="Power"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>
<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>
<w:style w:styleId="Chapter"><w:name w:val="Chapter"/><w:basedOn w:val="Titre1"/></w:style>
<w:style w:styleId="Cycle"><w:basedOn w:val="Cycle"/></w:style>
<w:style w:styleId="Caption"><w:name w:val="caption"/></w:style>
<w:style w:styleId="Titre2"><w:name w:val="heading 2"/></w:style>
<w:style w:styleId="Quote"><w:name w:val="Intense Quote"/></w:style>
<w:style w:styleId="Code"><w:name w:val="Source Code"/></w:style>
<w:style w:styleId="Steps"><w:pPr><w:numPr><w:numId w:val="3"/></w:numPr></w:pPr></w:style>
<w:style w:styleId="TOC1"><w:name w:val="toc 1"/></w:style>"""
SUPERSCRIPT = '<w:vertAlign w:val="superscript"/>'


def make_docx(body, footnotes="", namespace=TRANSITIONAL):
    def make_relationships(**targets):
        base = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        base = (
            "http://purl.oclc.org/ooxml/officeDocument/relationships"
            if namespace == STRICT
            else base
        )
        items = (f'<Relationship Type="{base}/{k}" Target="{v}"/>' for k, v in targets.items())
        return f"<Relationships>{''.join(items)}</Relationships>"

    namespaces = f'xmlns:w="{namespace}" xmlns:mc="urn:mc" xmlns:m="urn:math"'
    parts = {"document": f"<w:body>{body}</w:body>", "styles": STYLES, "footnotes": footnotes}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("_rels/.rels", make_relationships(officeDocument="word/document.xml"))
        archive.writestr(
            "word/_rels/document.xml.rels",
            make_relationships(styles="styles.xml", footnotes="/word/footnotes.xml"),
        )
        for name, xml in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {namespaces}>{xml}</w:{name}>")
    return file.getvalue()


def make_run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def make_paragraph(content, style="Normal"):
    runs = content if content.startswith("<") else make_run(content)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>'


@pytest.mark.parametrize("namespace", [TRANSITIONAL, STRICT], ids=["transitional", "strict"])
@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        (make_run("6", SUPERSCRIPT), "10⁶"),
        (make_run("-", SUPERSCRIPT) + make_run("6", '<w:rStyle w:val="Power"/>'), "10⁻⁶"),
        (make_run("6", '<w:position w:val="8"/>'), "10⁶"),
        (make_run("t", SUPERSCRIPT) + make_run("h", SUPERSCRIPT), "10th"),
        (make_run("2", '<w:vertAlign w:val="subscript"/>'), "10₂"),
        (make_run("9", "<w:strike/>") + make_run("8", "<w:dstrike/>"), "10"),
        (make_run("9", '<w:strike w:val="0"/>'), "109"),
        (make_run("9", "<w:vanish/>") + make_run("8", '<w:rStyle w:val="Hidden"/>'), "10"),
        *(
            (make_run("9", f'<w:vanish w:val="{value}"/>'), "109")
            for value in ("0", "false", "off")
        ),
        (make_run("9", '<w:rStyle w:val="Hidden"/><w:vanish w:val="0"/>'), "109"),
        (f"<w:moveFrom>{make_run('9')}</w:moveFrom><w:ins>{make_run('1')}</w:ins>", "101"),
        ('<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + make_run("g"), "10μg"),
        (make_run("±1 m", '<w:rFonts w:ascii="Symbol"/>') + make_run("g"), "10±1 μg"),
        ("<w:r><w:noBreakHyphen/><w:t>12</w:t><w:instrText>PAGE</w:instrText></w:r>", "10-12"),
        (
            f"<w:r><w:ruby><w:rt>{make_run('えん')}</w:rt>"
            f"<w:rubyBase>{make_run('円')}</w:rubyBase></w:ruby></w:r>",
            "10円",
        ),
        (
            "<m:oMath><m:sSup><m:e><m:r><m:t>x</m:t></m:r></m:e>"
            "<m:sup><m:r><m:t>2</m:t></m:r></m:sup></m:sSup></m:oMath>",
            "10x²",
        ),
    ],
    ids=lambda value: value[-30:],
)
def test_run_formatting_preserves_values(tmp_path, namespace, runs, expected):
    body = make_paragraph(make_run("It is 10") + runs + make_run(" in all."))
    data = make_docx(body, namespace=namespace)
    assert read_blocks(tmp_path, "a.docx", data) == [f"It is {expected} in all."]


def test_paragraph_styles_are_inherited(tmp_path):
    styles = ["TOC1", "Chapter", "Draft", "Cycle", "Caption"]
    data = make_docx("".join(make_paragraph(style, style) for style in styles))
    expected = ["CONTENTS TOC1", "HEADING1 Chapter", "PARAGRAPH Cycle", "CAPTION Caption"]
    assert read_typed_blocks(tmp_path, "a.docx", data) == expected


def test_text_box_is_read_once(tmp_path):
    box = f"<w:txbxContent>{make_paragraph('In the box.')}</w:txbxContent>"
    drawing = (
        f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    )
    runs = make_run("Before ") + drawing + f"<w:del>{drawing}</w:del>" + make_run("and after.")
    data = make_docx(make_paragraph(runs))
    assert read_blocks(tmp_path, "a.docx", data) == ["Before and after.", "In the box."]


def test_deleted_row_and_paragraph_mark_are_applied(tmp_path):
    row = f"<w:tr><w:trPr><w:del/></w:trPr><w:tc>{make_paragraph('Deleted.')}</w:tc></w:tr>"
    first = f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{make_run('It is not ')}</w:p>"
    data = make_docx(f"<w:tbl>{row}</w:tbl>{first}{make_paragraph('safe.')}")
    assert read_blocks(tmp_path, "a.docx", data) == ["It is not safe."]


def test_footnotes_follow_the_body(tmp_path):
    body = make_paragraph(
        make_run("It opened in 2019") + '<w:r><w:footnoteReference w:id="1"/></w:r>'
    )
    data = make_docx(body, f"<w:footnote>{make_paragraph('In May.')}</w:footnote>")
    assert read_typed_blocks(tmp_path, "a.docx", data) == [
        "PARAGRAPH It opened in 2019",
        "FOOTNOTE In May.",
    ]


def test_unconverted_chunk_is_reported(tmp_path):
    with pytest.raises(SummarizerError, match="save it again in Word"):
        read_blocks(tmp_path, "a.docx", make_docx(make_paragraph("Text.") + "<w:altChunk/>"))


def make_table(*rows):
    cells = ("".join(f"<w:tc>{make_paragraph(text)}</w:tc>" for text in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (make_paragraph("Costs", "Titre2"), ["HEADING2 Costs"]),
        (make_paragraph(make_run("Costs", "<w:b/>")), ["HEADING1 Costs"]),
        (make_paragraph(make_run("It is late.", "<w:b/>")), ["PARAGRAPH It is late."]),
        (make_paragraph("Drain it.", "Steps"), ["LIST_ITEM Drain it."]),
        (make_paragraph("x = 1", "Code"), ["CODE x = 1"]),
        (
            make_paragraph("We agree.", "Quote") + make_paragraph("— Ann Lee"),
            ["QUOTATION We agree.", "CAPTION — Ann Lee"],
        ),
        (make_table(["Cost", "9"]), ["TABLE_CELL Cost", "TABLE_CELL 9"]),
        (make_table(["It is boxed."]), ["PARAGRAPH It is boxed."]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_block_types(tmp_path, body, expected):
    data = make_docx(body + make_paragraph("The quarry will heat 900 homes."))
    assert read_typed_blocks(tmp_path, "a.docx", data)[:-1] == expected
