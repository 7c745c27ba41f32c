"""Structure that is inferred for plain text, and the relabelling of a reader's blocks."""

import random

import pytest
import spacy

import spacy_summ
from spacy_summ.text.blocks import Block, BlockType
from spacy_summ.text.sources import get_blocks, get_stored_blocks
from spacy_summ.text.structure.plain import infer_blocks
from spacy_summ.text.structured_text import StructuredText

PROSE = (
    "The harbour board agreed on Monday to dredge the northern channel before the winter storms"
    " reach the coast again."
)
BOOK = f"""A Free Book, licensed to all readers.

*** START OF THE EBOOK HARBOURS ***

CONTENTS.

CHAPTER 1. TIDES.

CHAPTER 2. SILT AND SAND.

CHAPTER 3. SHIPS--continued FROM THE FIRST VOLUME.

INTRODUCTION.

{PROSE}

1. TIDES.

{PROSE}

SPRING TIDES.

{PROSE}

2.

SILT AND SAND.

{PROSE}

3. SHIPS--continued FROM THE FIRST
VOLUME.

{PROSE}

INDEX.

Anchors, 12.

Buoys, kinds of, 14.

*** END OF THE EBOOK HARBOURS ***

You may copy this book.
"""
MARKDOWN = f"""# Harbours

{PROSE}

```sh
# not a heading
dredge --all
```

## Costs

| Year | Cost |
| --- | ---: |
| 2020 | 12 |

{PROSE}
"""
MAIL = f"""From: Ann Lee <ann@example.org>
To: Bo <bo@example.org>
Subject: Dredging

{PROSE}

On Mon, 3 May 2021 at 10:00, Bo <bo@example.org> wrote:
> Has the board decided anything about the channel yet?
"""


def describe_blocks(text, blocks):
    return [
        (BlockType(b.type).name, b.level, " ".join(text[b.start : b.end].split())) for b in blocks
    ]


def get_inferred_blocks(text):
    return describe_blocks(text, get_blocks(spacy_summ.summarize(text, config="lead").doc))


def get_types(*blocks):
    document = StructuredText.from_blocks(Block(x) if isinstance(x, str) else x for x in blocks)
    return [
        name + str(level or "") for name, level, _ in describe_blocks(document, document.blocks)
    ]


def make_heading(text, level=1):
    return Block(text, BlockType.HEADING, level)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_book_has_chapters_contents_index_and_licence(newline):
    blocks = get_inferred_blocks(BOOK.replace("\n", newline))
    assert [text for name, level, text in blocks if level == 1] == [
        "INTRODUCTION.",
        "1. TIDES.",
        "2. SILT AND SAND.",
        "3. SHIPS--continued FROM THE FIRST VOLUME.",
        "INDEX.",
    ]
    assert ("HEADING", 2, "SPRING TIDES.") in blocks
    assert ("CONTENTS", 0, "CHAPTER 2. SILT AND SAND.") in blocks
    assert ("CONTENTS", 0, "Buoys, kinds of, 14.") in blocks
    assert blocks[0][0] == blocks[-1][0] == "BOILERPLATE"
    assert not any(PROSE in text for *_, text in blocks)


def test_markdown_headings_fences_and_tables():
    assert [block[:2] for block in get_inferred_blocks(MARKDOWN)] == [
        ("HEADING", 1),
        ("CODE", 0),
        ("HEADING", 2),
        ("TABLE_CELL", 0),
    ]


def test_mail_header_and_quote_are_boilerplate():
    assert [text for name, _, text in get_inferred_blocks(MAIL) if name != "BOILERPLATE"] == [PROSE]


@pytest.mark.parametrize(
    "text",
    [
        BOOK,
        MARKDOWN,
        MAIL,
        f"Tides . . . . . . 3\nShips..........14\n\n{PROSE}",
        f"{PROSE}\nReferences\nLee, A. (2020). Silt. Harbour Press.",
        f"{PROSE}\n\nFigure 2: The channel at low tide.",
        f"ITEM 1. BUSINESS\n\n{PROSE}\n\nItem 1A. Risk Factors\n\n{PROSE}",
    ],
    ids=range(7),
)
def test_user_pipeline_stores_all_inferred_blocks(text):
    nlp = spacy.blank("en")
    nlp.add_pipe("lexrank_scorer")
    assert get_blocks(nlp(text)) == infer_blocks(text) != []


def test_ordinary_article_is_not_examined():
    doc = spacy_summ.summarize(f"Channel to be dredged\n\n{PROSE}\n\nPart of it is done.").doc
    assert get_stored_blocks(doc) is None


@pytest.mark.parametrize(
    "lines",
    [
        ["1. Buy rope", "2. Check the tide", "3. Call the pilot"],
        ["Chapter 3 describes the tides.", PROSE, "Chapter 4 describes the silt."],
        ["Article 1. Every ship pays a fee.", PROSE, "Article 2. No ship may anchor here."],
        ["Figure 2 shows the channel at low tide."],
        ["References", PROSE],
        ["Index", PROSE],
    ],
)
def test_body_text_gets_no_blocks(lines):
    assert get_inferred_blocks("\n\n".join([PROSE, *lines, PROSE])) == []


def test_span_as_doc_does_not_inherit_blocks():
    doc = spacy_summ.summarize(MARKDOWN).doc
    assert get_blocks(doc[3:12].as_doc(copy_user_data=True)) == []


def test_title_above_wrapped_text_is_a_sentence():
    title = "Harbour board agrees to dredge the northern channel"
    text = (
        f"{title}\nEngineers will start work on the channel in early October, and\n"
        "expect to finish before the first of the winter storms."
    )
    assert next(spacy_summ.summarize(text).doc.sents).text.strip() == title


def test_references_end_at_next_heading_of_their_level():
    entry = "Lee, A. (2020). Silt. Harbour Press."
    assert get_types(
        make_heading("7 Literatur"), entry, make_heading("Bücher", 2), entry,
        make_heading("Anhang"), PROSE,
    ) == ["HEADING1", "REFERENCE", "HEADING2", "REFERENCE", "HEADING1", "PARAGRAPH"]  # fmt: skip


def test_notice_caption_and_dot_leader_are_relabelled():
    assert get_types(
        "Tides ........ 3", make_heading("Note on Forward-Looking Statements"), PROSE,
        make_heading("Results"), PROSE, "Table 2. Costs by year",
    ) == ["CONTENTS", "HEADING1", "BOILERPLATE", "HEADING1", "PARAGRAPH", "CAPTION"]  # fmt: skip


def test_items_are_promoted_above_marked_headings():
    assert get_types(
        "ITEM 1. BUSINESS", make_heading("Ports"), PROSE, make_heading("Ships"), PROSE,
        "ITEM 2. PROPERTIES", PROSE,
    ) == [
        "HEADING1", "HEADING2", "PARAGRAPH", "HEADING2", "PARAGRAPH", "HEADING1", "PARAGRAPH",
    ]  # fmt: skip


def test_headings_that_recur_are_contents():
    names = ["Tides", "Silt", "Ships"]
    sections = [block for name in names for block in (make_heading(name), PROSE)]
    assert get_types(*names, *sections) == ["CONTENTS"] * 3 + ["HEADING1", "PARAGRAPH"] * 3


def test_repeated_run_of_headings_is_not_contents():
    notice = [*map(make_heading, ["Port Authority", "Pilot Office", "Notice"]), PROSE]
    assert "CONTENTS" not in get_types(*notice, *notice)


def test_blocks_of_shuffled_lines_are_ordered_and_disjoint():
    generator, lines = random.Random(0), (BOOK + MARKDOWN + MAIL).split("\n")
    for _ in range(300):
        text = "\n".join(generator.choices(lines, k=generator.randrange(60)))
        offsets = [0, *(offset for block in infer_blocks(text) for offset in block[:2]), len(text)]
        assert offsets == sorted(offsets)
