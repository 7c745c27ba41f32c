"""PowerPoint files."""

from spacy_summ import read
from support.archives import make_pptx_members, make_shape
from support.documents import make_archive, read_typed_blocks, write_file

TITLE, BODY = 'type="title"', 'type="body"'


def test_slide_numbers_count_hidden_slides(tmp_path):
    slides = [make_shape(text, placeholder=TITLE) for text in ("Walls", "Draft", "Costs")]
    data = make_archive(make_pptx_members(slides, hidden_index=1))
    text = read(write_file(tmp_path, "a.pptx", data))
    assert (text, text.headline) == ("Walls\n\nCosts", "Walls")
    assert [block.page for block in text.blocks] == [1, 3]


def test_shapes_are_typed_in_reading_order(tmp_path):
    group = make_shape("It is second.", top=9) + make_shape("It is first.", top=1)
    power = '<r><t>It holds 10</t></r><r><rPr baseline="30000"/><t>6</t></r>'
    shapes = [
        make_shape("Acme, for internal use.", placeholder='type="ftr"', top=6),
        '<graphicFrame><xfrm><off x="0" y="5000000"/></xfrm><tc><p><r><t>9</t></r></p></tc>'
        "</graphicFrame>",
        make_shape(power, "<pPr><buNone/></pPr><r><t>No bullet</t></r>", placeholder='idx="1"'),
        f'<grpSp><grpSpPr><xfrm><off x="0" y="2000000"/></xfrm></grpSpPr>{group}</grpSp>',
        make_shape("Costs", placeholder=TITLE, top=7),
    ]
    members = make_pptx_members(
        [make_shape("Walls of stone"), "".join(shapes)],
        notes=make_shape("It rose.", placeholder=BODY)
        + make_shape("2", placeholder='type="sldNum"'),
        layout=make_shape(placeholder='idx="1"', top=2, left=4),
    )
    assert read_typed_blocks(tmp_path, "a.pptx", make_archive(members)) == [
        *("TITLE Walls of stone", "HEADING1 Costs"),
        *("PARAGRAPH It is first.", "PARAGRAPH It is second."),
        *("LIST_ITEM It holds 10⁶", "PARAGRAPH No bullet", "TABLE_CELL 9"),
        *("BOILERPLATE Acme, for internal use.", "PARAGRAPH It rose."),
    ]
