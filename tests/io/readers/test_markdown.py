"""Markdown and its common extensions."""

import pytest

from spacy_summ import SummarizerError, read
from support.documents import (
    read_blocks,
    read_typed_blocks,
    write_file,
)

SENTENCE = "The quarry will heat 900 homes."


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("It costs ~~9~~ 11 million. It is ~~not~~ agreed.", "It costs 11 million. It is agreed."),
        ("It holds 10<sup>6</sup> litres, <del>not</del> more.", "It holds 10⁶ litres, more."),
        ("It opened in 2019[^1].\n\n[^1]: In May.", "It opened in 2019.\n\nIn May."),
        ("It is *very* **cold**, _too_.", "It is very cold, too."),
        ("\x1b[32mIt is green.\x1b[0m", "It is green."),
        ("- [x] Drain the pit.", "Drain the pit."),
    ],
)
def test_inline_markup_preserves_values(tmp_path, markdown, expected):
    assert read(write_file(tmp_path, "a.md", markdown.encode())) == expected


@pytest.mark.parametrize(
    "text",
    [
        "It takes 3~5 or 7~9 days, and costs $5 to $10.",
        "It is 2*3*4 metres, or 2**3 by 2**4.",
        "It returns List<String> after the <s> token or a <script> tag.",
        "1986. That was the year of the flood.",
    ],
)
def test_text_that_resembles_markup_is_unchanged(tmp_path, text):
    assert read_blocks(tmp_path, "a.md", text) == [text]


@pytest.mark.parametrize(
    ("template", "labels"),
    [
        ('<p align="justify">{}</p>', []),
        ("<details><summary>More</summary>\n{}\n</details>", ["More"]),
        ('<aside markdown="1">\n[{}](http://example.org)\n</aside>', []),
        ("<!-- Draft. -->\n<script>draw()</script>\n{}", []),
        ("!!! note\n\n    {}", ["Note"]),
        ('??? tip "Heating"\n    {}', ["Heating"]),
        ("> [!WARNING]\n> {}", ["Warning"]),
        (":::tip Heating\n{}\n:::", ["Heating"]),
        ("| Item | Decision |\n|---|---|\n| 1 | {} |", ["Item", "Decision", "1"]),
        ("Heating\n: {}", ["Heating"]),
        ("[^unused]: {}", []),
        ("    {}", []),
        ("```python\nprint('It is code.')\n```\n\n{}", ["print('It is code.')"]),
    ],
)
def test_prose_in_block_is_read(tmp_path, template, labels):
    markdown = f"# Notes\n\nSee below.\n\n{template.format(SENTENCE)}\n"
    assert read_blocks(tmp_path, "a.md", markdown) == ["Notes", "See below.", *labels, SENTENCE]


def test_code_is_read_if_there_is_no_prose(tmp_path):
    assert read_blocks(tmp_path, "a.md", "# Notes\n\n```\nx = 1\n```") == ["Notes", "x = 1"]


def make_nested_list(depth):
    return "".join(f"{'  ' * level}- Level {level}.\n" for level in range(depth)) + "\nThe end."


def test_deep_list_is_read(tmp_path):
    expected = [*(f"Level {level}." for level in range(49)), "The end."]
    assert read_blocks(tmp_path, "a.md", make_nested_list(49)) == expected


@pytest.mark.parametrize(
    "markdown", [make_nested_list(50), ">" * 500 + " Deep."], ids=["ul", "quote"]
)
def test_nesting_limit_is_reported(tmp_path, markdown):
    with pytest.raises(SummarizerError, match="nesting limit"):
        read_blocks(tmp_path, "a.md", markdown)


@pytest.mark.parametrize(
    ("front_matter", "expected"),
    [
        ("---\n# Comment\ntitle: >\n  Heat\ntags: [a]\n---", ["Heat"]),
        ("---\r\ntitle: Heat\r\n---\r", ["Heat"]),
        ("---\ntitle: Heat: a plan\nlayout: post\n---", ["Heat: a plan"]),
        ('+++\ntitle = "Heat"\n+++', ["Heat"]),
        ("---\rtitle: Heat\r---\r", ["Heat"]),
        ("---\n---", []),
        ("---\n\nThis is prose between rules.\n\n---", ["This is prose between rules."]),
    ],
)
def test_front_matter_gives_only_the_title(tmp_path, front_matter, expected):
    assert read_blocks(tmp_path, "a.md", f"{front_matter}\n{SENTENCE}") == [*expected, SENTENCE]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("> We agree.\n> — Ann Lee", ["QUOTATION We agree.", "CAPTION — Ann Lee"]),
        ("> — Who is it?\n>\n> — Ann.", ["QUOTATION — Who is it?", "QUOTATION — Ann."]),
        ("- [Costs](#costs)\n- [Home](http://example.org)", ["CONTENTS Costs", "BOILERPLATE Home"]),
        ("[^1]: In May.", ["FOOTNOTE In May."]),
        ("```\nx = 1\n```", ["CODE x = 1"]),
        ("© 2020 Ann Lee", ["BOILERPLATE © 2020 Ann Lee"]),
    ],
)
def test_block_types(tmp_path, markdown, expected):
    assert read_typed_blocks(tmp_path, "a.md", f"{SENTENCE}\n\n{markdown}")[1:] == expected
