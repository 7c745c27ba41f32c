"""Detection of the title, and of the authors, affiliations and dates around it."""

import re
from itertools import takewhile

from ....text.blocks import BODY_TYPES, BlockType
from .headings import ABSTRACT, normalize_heading
from .layout import SECTION_NUMBER, SENTENCE_END, Font, Paragraph, find_words

_PERIODICAL = re.compile(r"(?i)(\w+ ){0,2}(journal|proceedings|transactions) o[fn]\b")
_GENERATED_TITLE = re.compile(r"(?i)^(microsoft|untitled|powerpoint|slide \d|doi:)|\.\w{2,4}$|_")
_MAX_LENGTH = 300


def extract_title(paragraphs: list[Paragraph], body: Font, metadata_title: str) -> str | None:
    """Mark the title on the first page as TITLE and the front matter as BOILERPLATE.

    Args:
        paragraphs: The classified paragraphs of the document.
        body: The font of its running text.
        metadata_title: The title in its metadata, which is often a filename or a template's.

    Returns:
        `metadata_title`, if the page shows no title and has the words of that one.
    """
    page = list(takewhile(lambda paragraph: paragraph.page == paragraphs[0].page, paragraphs))
    abstract_index = next(
        (
            i
            for i, p in enumerate(page)
            if p.type is BlockType.HEADING and ABSTRACT.fullmatch(p.text)
        ),
        0,
    )
    title = _find_title(page[: abstract_index or None], body, metadata_title, abstract_index > 0)
    if title:
        _merge_title_lines(title, page, paragraphs)
    if title or abstract_index:
        is_cover = page[-1] is not paragraphs[-1]
        end = abstract_index or _find_body_start(page, title, is_cover)
        for paragraph in page[:end]:
            is_text = paragraph.type in BODY_TYPES and SENTENCE_END.search(paragraph.text)
            if not (
                is_text and paragraph.font.size >= 0.93 * body.size and len(paragraph.lines) > 2
            ):
                paragraph.type = BlockType.BOILERPLATE
    if title:
        # A masthead may extend over later columns.
        for paragraph in page if abstract_index else ():
            line, first = paragraph.lines[0], title.lines[0]
            if (
                line.baseline > first.baseline
                and line.order < first.order
                and not paragraph.is_prose
            ):
                paragraph.type = BlockType.BOILERPLATE
        title.type = BlockType.TITLE
        return None
    words = set(find_words(metadata_title.casefold()))
    page_words = {word for paragraph in page for word in find_words(paragraph.text.casefold())}
    is_plausible = len(words) > 2 and len(words & page_words) >= 0.75 * len(words)
    return metadata_title if is_plausible and not _GENERATED_TITLE.search(metadata_title) else None


def _find_title(
    paragraphs: list[Paragraph], body: Font, metadata_title: str, has_abstract: bool
) -> Paragraph | None:
    candidates = [
        paragraph
        for paragraph in paragraphs
        if paragraph.type is BlockType.HEADING
        or (paragraph.font.size > 1.25 * body.size and not paragraph.text.endswith("."))
        if find_words(paragraph.text) and len(paragraph.text) < _MAX_LENGTH
        if not (_PERIODICAL.match(paragraph.text) or paragraph.lines[0].bold_prefix_length)
    ]
    if not candidates:
        return None
    largest = max(candidates, key=lambda paragraph: paragraph.font.size)
    for candidate in candidates:
        is_named = normalize_heading(candidate.text) == normalize_heading(metadata_title)
        if is_named and candidate.font.size > 0.7 * largest.font.size:
            return candidate
    if has_abstract:
        # A masthead is larger than the title of an article, but has few words.
        phrases = [p for p in candidates if len(find_words(p.text)) > 2 and not p.text.isupper()]
        if len(find_words(largest.text)) <= 2 and largest.font.size > 1.6 * body.size and phrases:
            return max(phrases, key=lambda p: (round(p.font.size), len(find_words(p.text))))
        return largest
    is_numbered = largest.text[0].isdigit() and SECTION_NUMBER.match(largest.text)
    is_unique = sum(p.font.size == largest.font.size for p in candidates) == 1
    is_unique &= len(find_words(largest.text)) > 1
    is_prominent = largest.font.size > 1.25 * body.size or (is_unique and largest is paragraphs[0])
    return (
        largest if is_prominent and not (is_numbered or ABSTRACT.fullmatch(largest.text)) else None
    )


def _merge_title_lines(
    title: Paragraph, page: list[Paragraph], paragraphs: list[Paragraph]
) -> None:
    """Append the widely spaced lines of a large title, and remove them from both lists."""
    index = page.index(title) + 1
    while index < len(page) and title.font.size > 14 and page[index].font == title.font:
        drop = title.lines[-1].baseline - page[index].lines[0].baseline
        if not 0 < drop < 2.5 * title.font.size or len(title.text) > _MAX_LENGTH:
            break
        title.lines += page.pop(index).lines
        del paragraphs[index]


def _find_body_start(page: list[Paragraph], title: Paragraph | None, is_cover: bool) -> int:
    """The index of the first sentence or list item, or of the heading directly above it."""
    for index, paragraph in enumerate(page):
        is_sentence = SENTENCE_END.search(paragraph.text) and len(paragraph.text) < 30
        if paragraph is title or paragraph.type not in BODY_TYPES:
            continue
        if paragraph.is_prose or is_sentence or paragraph.type is BlockType.LIST_ITEM:
            return index - (index > 0 and page[index - 1].type is BlockType.HEADING)
    return len(page) if is_cover else 0
