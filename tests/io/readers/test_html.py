"""HTML pages, and HTML embedded in Markdown."""

import pytest

from spacy_summ import SummarizerError
from support.documents import (
    read_blocks,
    read_typed_blocks,
)
from support.texts import HARBOUR, VINEYARD

pytestmark = pytest.mark.usefixtures("files_extra")

CSS = """<style>.a1{text-decoration:line-through} span.a2{vertical-align:super} .a3{display:none}
@media print{.a4{display:none}}</style>"""


def read_article(tmp_path, markup, name="a.html"):
    """Return the blocks that `markup` adds to an article."""
    page = f"<p>{HARBOUR}</p>{markup}"
    if name == "a.html":
        page = f"<html><head>{CSS}</head><body><article>{page}</article></body></html>"
    else:
        page = f"{CSS}\n\n{page}"
    return read_blocks(tmp_path, name, page)[1:]


@pytest.mark.parametrize("name", ["a.html", "a.md"])
@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<del>9</del><ins>11</ins> million", "11 million"),
        ("<s>9</s><strike>10</strike>11", "11"),
        ('<span style="TEXT-DECORATION: red line-through">9</span>11', "11"),
        ('<span class="a1">9</span>11', "11"),
        ('<span hidden>9</span><b style="display:none">8</b><i class="a3">7</i>11', "11"),
        ('<span style="visibility: hidden">9</span><span class="a4">11</span>', "11"),
        ("10<sup>6</sup> or 10<sup>&minus;<b>3</b></sup> m<sup>2</sup>", "10⁶ or 10⁻³ m²"),
        ('10<span class="a2">6</span>', "10⁶"),
        ('10<span style="position:relative;top:-3pt">6</span>', "10⁶"),
        ("10<sup><del>5</del>6</sup>", "10⁶"),
        ("2<sup>k+1</sup> or 10<sup>0.5</sup>", "2^(k+1) or 10^(0.5)"),
        ("CO<sub>2</sub> or 101<sub>2</sub> or x<sub>i</sub>", "CO₂ or 101₂ or x_i"),
        ("21<sup>st</sup> or 1<sup>er</sup> or 1.<sup>o</sup>", "21st or 1er or 1.º"),
        ("Acme<sup>TM</sup> or Acme<sup>®</sup>", "Acme™ or Acme®"),
        ('2019<sup><a href="#n1">1</a></sup> or 5<a href="#n2"><sup>2</sup></a>', "2019 or 5"),
        ("2019,<sup>12</sup> or trials<sup>1,2</sup>", "2019, or trials"),
        ('ducks<sup>[5]</sup> or geese<a href="#r6">[6]</a>', "ducks or geese"),
        ('as in <a href="#r6">[6]</a>', "as in [6]"),
        ("5 in.<sup>2</sup>", "5 in.²"),
        ("<math><msup><mn>10</mn><mn>6</mn></msup></math>", "10⁶"),
        ("<ruby>漢字<rp>(</rp><rt>かんじ</rt><rp>)</rp></ruby>", "漢字"),
        ('<time>3 May</time> by <span class="author">Ann Lee</span>', "3 May by Ann Lee"),
        ('<span aria-hidden="true">11</span>', "11"),
        ("1<br>2&#1;<sup>3</sup>", "1 2 ³"),
    ],
)
def test_inline_markup_preserves_values(tmp_path, name, markup, expected):
    blocks = read_article(tmp_path, f"<p>The report gives {markup} in all.</p>", name)
    assert blocks == [f"The report gives {expected} in all."]


@pytest.mark.parametrize("name", ["a.html", "a.md"])
@pytest.mark.parametrize("tag", ["<div>", "<blockquote>", "<font><div>", "<ul><li>"])
def test_unclosed_tags_lose_no_paragraph(tmp_path, name, tag):
    expected = [f"The survey on day {day} found the water at nine degrees." for day in range(400)]
    markup = "".join(f"{tag}<p>{text}</p>" for text in expected)
    assert read_article(tmp_path, markup, name) == expected


@pytest.mark.parametrize("name", ["a.html", "a.md"])
def test_nesting_limit_is_reported(tmp_path, name):
    with pytest.raises(SummarizerError, match="nesting limit of 2048"):
        read_article(tmp_path, "<div><p>The water is cold.</p>" * 3000, name)


@pytest.mark.parametrize(
    "template",
    ['<aside class="note"><p>{}</p></aside>', "<figure><blockquote>{}</blockquote></figure>"],
)
def test_callout_is_read(tmp_path, template):
    assert read_article(tmp_path, template.format(VINEYARD)) == [VINEYARD]


def test_text_after_body_end_tag_is_read(tmp_path):
    page = f"<html><body><p>{HARBOUR}</p></body></html><p>{VINEYARD}</p>"
    assert read_blocks(tmp_path, "a.html", page) == [HARBOUR, VINEYARD]


def test_page_that_a_script_reveals_is_read(tmp_path):
    page = f'<html><body style="display:none"><p>{HARBOUR}</p></body></html>'
    assert read_blocks(tmp_path, "a.html", page) == [HARBOUR]


def test_fragment_is_read(tmp_path):
    assert read_blocks(tmp_path, "a.html", "<p>The ferry sails.</p>") == ["The ferry sails."]


@pytest.mark.parametrize("name", ["a.html", "a.md"])
@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<h3>Costs<a class="headerlink" href="#c">¶</a></h3>', ["HEADING3 Costs"]),
        ("<ul><li><p>Drain the pit.</p></li></ul>", ["LIST_ITEM Drain the pit."]),
        (
            "<blockquote><p>We agree.</p><footer>Ann Lee</footer></blockquote>",
            ["QUOTATION We agree.", "CAPTION Ann Lee"],
        ),
        ("<figure><img><figcaption>The wall.</figcaption></figure>", ["CAPTION The wall."]),
        (
            "<div>It is late.<br><br>It rains.</div>",
            ["PARAGRAPH It is late.", "PARAGRAPH It rains."],
        ),
        ("<noscript>Enable scripts.</noscript>", ["BOILERPLATE Enable scripts."]),
        ("<pre><code>x = 1</code></pre>", ["CODE x = 1"]),
        ("<table><tr><td>Cost<td>9</table>", ["TABLE_CELL Cost", "TABLE_CELL 9"]),
        ("<table><tr><td><p>It is boxed.</p></table>", ["PARAGRAPH It is boxed."]),
        ('<ol class="references"><li>Lee, A. Walls.</ol>', ["REFERENCE Lee, A. Walls."]),
        ('<div role="doc-endnotes"><p>In May.</p></div>', ["FOOTNOTE In May."]),
        ('<div class="hatnote">See also: Dykes</div>', ["BOILERPLATE See also: Dykes"]),
        ('<div class="has-toc"><p>It is late.</p></div>', ["PARAGRAPH It is late."]),
        (
            "<p>The wall was</p><figure><img>A wall</figure><p>built in May.</p>",
            ["PARAGRAPH The wall was", "PARAGRAPH built in May.", "CAPTION A wall"],
        ),
    ],
)
def test_block_types(tmp_path, name, markup, expected):
    page = f"<article><p>{HARBOUR}</p>{markup}<p>{VINEYARD}</p></article>"
    assert read_typed_blocks(tmp_path, name, page)[1:-1] == expected


def test_byline_is_boilerplate_and_teaser_is_omitted(tmp_path):
    page = f"""<html><body><nav><a href="/">Home</a></nav><article><h1>Wall approved</h1>
    <p>3 May 2020, 12:46</p><p>{HARBOUR}</p><p>{VINEYARD}</p></article>
    <aside><h2>Most read</h2><p>{HARBOUR}</p></aside></body></html>"""
    assert read_typed_blocks(tmp_path, "a.html", page) == [
        "TITLE Wall approved",
        "BOILERPLATE 3 May 2020, 12:46",
        f"PARAGRAPH {HARBOUR}",
        f"PARAGRAPH {VINEYARD}",
    ]


def test_class_of_an_element_with_many_sections_is_ignored(tmp_path):
    sections = "".join(f"<div><h2>Day {day}</h2><p>{day}: {HARBOUR}</p></div>" for day in range(4))
    blocks = read_typed_blocks(tmp_path, "a.html", f'<div class="toctree-wrapper">{sections}</div>')
    assert blocks[-1] == f"PARAGRAPH 3: {HARBOUR}"


def test_preformatted_document_has_paragraphs(tmp_path):
    text = "This memo describes a protocol where x = 1 for all hosts."
    assert read_typed_blocks(tmp_path, "a.html", f"<pre>{text}</pre>") == [f"PARAGRAPH {text}"]


def test_run_in_heading_of_filing_is_own_block(tmp_path):
    markup = "<p>SECURITIES AND EXCHANGE COMMISSION<p>FORM 10-K<p>Item 7. Results"
    markup += "<p><b><i>Sales for the year</i></b>. We sold 900 walls.<p><b>Acme</b> builds walls."
    assert read_typed_blocks(tmp_path, "a.html", markup)[-3:] == [
        "HEADING6 Sales for the year",
        "PARAGRAPH We sold 900 walls.",
        "PARAGRAPH Acme builds walls.",
    ]


def test_filing_has_cover_contents_and_items(tmp_path):
    bold = '<p style="font-weight:700">{}</p>'.format
    cover = ["SECURITIES AND EXCHANGE COMMISSION", "FORM 10-K", "Acme Inc.", "(Exact name of it)"]
    cover += ["Indicate by check mark if it is a shell. ☐", "It has 900 shares."]
    contents = [("Item 1.", "Business", "2"), ("Item 2.", "Sites", "3"), ("Item 7.", "Costs", "4")]
    rows = "".join(f"<tr><td>{'<td>'.join(row)}" for row in contents)
    pages = [
        f"<table>{rows}</table>",
        f"{bold('Item 1. Business')}{bold('Products')}<p><i>Walls</i></p><p>We build walls of</p>",
        f"<p>stone and clay.</p><table><tr><td>•<td>We sell {HARBOUR}</table>",
        f"<table><tr><td>{bold('Item 7.')}<td>{bold('Costs')}</table><p>Item 1 has more.</p>",
    ]
    markup = "<html><title>acme-10k.htm</title>" + "".join(f"<p>{line}</p>" for line in cover)
    for number, page in enumerate(pages, 1):
        markup += f'<hr style="page-break-after:always">{page}<p>Acme | {number}</p>'
    assert read_typed_blocks(tmp_path, "a.html", markup) == [
        "TITLE Acme Inc.: Form 10-K",
        *(f"BOILERPLATE {line}" for line in cover),
        *(f"CONTENTS {cell}" for row in contents for cell in row),
        "BOILERPLATE Acme | 1",
        *("HEADING1 Item 1. Business", "HEADING2 Products", "HEADING3 Walls"),
        *("PARAGRAPH We build walls of", "PARAGRAPH stone and clay.", "BOILERPLATE Acme | 2"),
        *(f"LIST_ITEM We sell {HARBOUR}", "BOILERPLATE Acme | 3"),
        *("HEADING1 Item 7. Costs", "PARAGRAPH Item 1 has more.", "BOILERPLATE Acme | 4"),
    ]
