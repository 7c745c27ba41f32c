"""Detection of headings and their levels, from the outline and from the fonts."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from ....text.blocks import BODY_TYPES, BlockType
from .layout import (
    BULLET,
    SECTION_NUMBER,
    SENTENCE_END,
    Bookmark,
    Font,
    Page,
    Paragraph,
    find_words,
)

ABSTRACT = re.compile(r"(?i:abstract|summary|résumé|resumen|resumo|zusammenfassung|摘要|요약)")
_SECTION_NAME = re.compile(rf"{ABSTRACT.pattern}|(?i:references|bibliography|acknowledge?ments?)")
# A heading that needs no bold type: the name of the abstract, or a label in capitals.
_RUN_IN_LABEL = re.compile(rf"(?=[^a-z])({ABSTRACT.pattern}) ?[:.—–：]|[A-Z][A-Z ]{{5,40}}:(?= )")
_SEPARATORS = " :.—–："
_MAX_LENGTH, _MAX_LINE_COUNT, _MAX_RUN_IN_WORDS, _MAX_LEVEL = 200, 3, 8, 6


def normalize_heading(text: str) -> str:
    """The letters and digits of `text` after its section number, case-folded."""
    number = SECTION_NUMBER.match(text)
    text = unicodedata.normalize("NFKC", text[number.end() if number else 0 :])
    return "".join(filter(str.isalnum, text)).casefold()


def mark_bookmarked_headings(paragraphs: list[Paragraph], bookmarks: list[Bookmark]) -> None:
    """Mark the paragraphs that an outline entry for their page names, with the entry's level.

    Args:
        paragraphs: The paragraphs of the document.
        bookmarks: Its outline.
    """
    # A single root entry is the title.
    offset = sum(entry.level == 1 for entry in bookmarks) == 1
    levels = {
        (entry.page, normalize_heading(entry.title)): max(entry.level - offset, 1)
        for entry in bookmarks
    }
    matches = defaultdict(list)
    for paragraph in paragraphs if levels else ():
        if len(paragraph.lines) <= _MAX_LINE_COUNT and paragraph.type is not BlockType.CAPTION:
            key = paragraph.page, normalize_heading(paragraph.text)
            if not key[1] or key not in levels or paragraph.type is BlockType.CONTENTS:
                continue
            # A word processor also bookmarks a sentence that has a heading style.
            if not (paragraph.text.endswith(".") and len(find_words(paragraph.text)) > 12):
                matches[key].append(paragraph)
    for key, candidates in matches.items():
        heading = max(candidates, key=lambda paragraph: paragraph.font.size)
        heading.type, heading.level = BlockType.HEADING, levels[key]


def mark_slide_title(paragraphs: list[Paragraph], page: Page) -> None:
    """Mark the largest text in the top third of a slide as its heading, and move it to the front.

    Args:
        paragraphs: The paragraphs of the slide.
        page: The slide.
    """
    threshold = page.bounds.top - (page.bounds.top - page.bounds.bottom) / 3
    candidates = [
        paragraph
        for paragraph in paragraphs
        if paragraph.lines[0].baseline > threshold and len(paragraph.text) < _MAX_LENGTH
        if find_words(paragraph.text) and not BULLET.match(paragraph.text)
    ]
    if candidates:
        title = max(candidates, key=lambda paragraph: paragraph.font.size)
        title.type, title.level = BlockType.HEADING, 1
        paragraphs.sort(key=lambda paragraph: paragraph is not title)


def mark_styled_headings(paragraphs: list[Paragraph], body: Font) -> None:
    """Mark short paragraphs whose font distinguishes them from running text.

    Args:
        paragraphs: The paragraphs of the document.
        body: The font of its running text.
    """
    for paragraph, following in zip(paragraphs, [*paragraphs[1:], None], strict=True):
        if paragraph.type not in BODY_TYPES or len(paragraph.lines) > _MAX_LINE_COUNT:
            continue
        text, font = paragraph.text, paragraph.font
        if len(text) >= _MAX_LENGTH or BULLET.match(text) or not find_words(text):
            continue
        is_bold = all(line.font.is_bold for line in paragraph.lines) and not body.is_bold
        number = SECTION_NUMBER.match(text)
        is_numbered = number and text[0].isdigit() and (font.name != body.name or "." in number[1])
        is_phrase = not (text.endswith((".", ",", ";", "。")) or text[0].islower())
        # A run-in heading that fills its line ends in a period, and is in title case.
        words = find_words(text)
        is_title_case = 2 * sum(word[0].isupper() for word in words) > len(words) > 2
        is_phrase |= is_bold and is_title_case and len(words) <= _MAX_RUN_IN_WORDS
        is_phrase &= font.size > 0.8 * body.size
        is_interrupted = following and following.text[0].islower() and following.font == font
        is_capitals = text.isupper() and len(paragraph.lines) == 1 and len(text) > 5
        is_label = is_bold or ((is_numbered or is_capitals) and not SENTENCE_END.search(text))
        if (
            (font.size > 1.15 * body.size and not (paragraph.is_prose and text.endswith(".")))
            or (is_phrase and is_label and not is_interrupted)
            or (_SECTION_NAME.fullmatch(text) and is_phrase)
        ):
            paragraph.type = BlockType.HEADING


def split_run_in_headings(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """Yield `paragraphs`, with each heading at the start of one as a paragraph of its own.

    Args:
        paragraphs: Classified paragraphs.
    """
    for paragraph in paragraphs:
        first = paragraph.lines[0]
        label = _RUN_IN_LABEL.match(first.text)
        length = label.end() if label else first.bold_prefix_length
        if paragraph.type is BlockType.PARAGRAPH and length:
            heading, remainder = first.text[:length], first.text[length:].lstrip(_SEPARATORS)
            is_delimited = heading[-1] in _SEPARATORS or first.gap_count == 1
            is_delimited |= bool(ABSTRACT.fullmatch(heading))
            is_heading = 0 < len(find_words(heading)) <= _MAX_RUN_IN_WORDS
            is_heading &= not heading[0].islower()
            if is_heading and is_delimited and remainder and not remainder[0].islower():
                line = first._replace(text=heading.rstrip(_SEPARATORS))
                yield Paragraph([line], BlockType.HEADING)
                paragraph.lines[0] = first._replace(text=remainder, bold_prefix_length=0)
        yield paragraph


def assign_levels(headings: list[Paragraph]) -> None:
    """Give a level to each heading that has none.

    It is the depth of the section number, or else the level of other headings in the same style,
    or else one more than that of the nearest more prominent style.

    Args:
        headings: The headings of the document, without its title.
    """
    groups = defaultdict(list)
    for heading in headings:
        number = SECTION_NUMBER.match(heading.text)
        if not heading.level and number and (heading.text[0].isdigit() or "." in number[1]):
            heading.level = number[1].count(".") + 1
        is_run_in = heading.lines[0].bold_prefix_length > 0
        groups[not is_run_in, round(heading.font.size), heading.font.is_bold].append(heading)
    level = 0
    for _, group in sorted(groups.items(), key=lambda item: item[0], reverse=True):
        levels = [heading.level for heading in group if heading.level]
        level = min(levels, default=min(level + 1, _MAX_LEVEL))
        for heading in group:
            is_label = heading.lines[0].bold_prefix_length and heading.text.isupper()
            is_section = is_label or _SECTION_NAME.fullmatch(heading.text)
            heading.level = heading.level or (1 if is_section else level)
        level = max(levels, default=level)
