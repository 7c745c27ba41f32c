"""The stages that turn the lines of each page into typed blocks."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ....text.blocks import Block, BlockType
from ....text.structured_text import StructuredText
from . import headings
from .classification import classify_page
from .columns import estimate_line_spacing, find_columns
from .footnotes import remove_footnote_marks
from .layout import BULLET, Bookmark, Font, Page, Paragraph
from .margins import remove_margins
from .paragraphs import join_paragraphs, split_column
from .title import extract_title
from .unwrapping import unwrap_paragraphs

# The smallest font size of a slide's text, as a fraction of the page height.
_MIN_SLIDE_FONT_SIZE = 1 / 42


def assemble_document(
    pages: list[Page], bookmarks: list[Bookmark], metadata_title: str
) -> StructuredText:
    """Infer the title and the blocks of a document.

    Args:
        pages: Its pages.
        bookmarks: Its outline.
        metadata_title: The title in its metadata, or an empty string.
    """
    if not (body := _find_body_font(pages)):
        return StructuredText()
    body_lines = remove_margins(pages, body.size)
    pages = [page._replace(lines=lines) for page, lines in zip(pages, body_lines, strict=True)]
    is_slideshow = all(_is_slide(page, body) for page in pages)
    if not (paragraphs := list(_iter_paragraphs(pages, body, is_slideshow))):
        return StructuredText()
    remove_footnote_marks(paragraphs)
    headings.mark_bookmarked_headings(paragraphs, bookmarks)
    if not is_slideshow:
        headings.mark_styled_headings(paragraphs, body)
        paragraphs = list(headings.split_run_in_headings(paragraphs))
    title = extract_title(paragraphs, body, metadata_title)
    headings.assign_levels([p for p in paragraphs if p.type is BlockType.HEADING])
    blocks = list(_iter_blocks(join_paragraphs(paragraphs)))
    title = next((block.text for block in blocks if block.type is BlockType.TITLE), title)
    return StructuredText.from_blocks(blocks, title)


def _find_body_font(pages: list[Page]) -> Font | None:
    """The most frequent font of running text.

    Footnotes or references may outweigh it, so the largest size that is nearly as frequent wins.
    """
    lengths: Counter[Font] = Counter()
    for page in pages:
        for line in page.lines:
            lengths[line.font] += len(line.text)
    if not lengths:
        return None
    [(body, length)] = lengths.most_common(1)
    rivals = [font for font in lengths if lengths[font] > max(0.5 * length, 1000)]
    return max([body, *rivals], key=lambda font: font.size)


def _is_slide(page: Page, body: Font) -> bool:
    left, bottom, right, top = page.bounds
    is_landscape = right - left > top - bottom and body.size > _MIN_SLIDE_FONT_SIZE * (top - bottom)
    return is_landscape or not page.lines


def _iter_paragraphs(pages: list[Page], body: Font, is_slideshow: bool) -> Iterator[Paragraph]:
    spacing = estimate_line_spacing(pages)
    for page in pages:
        columns = find_columns(page.lines, spacing)
        paragraphs = [paragraph for column in columns for paragraph in split_column(column)]
        classify_page(paragraphs, page, body)
        if is_slideshow:
            headings.mark_slide_title(paragraphs, page)
        yield from paragraphs
        # A size of zero keeps a large stamp from being taken for the title.
        for line in page.rotated_lines:
            yield Paragraph([line._replace(font=body._replace(size=0))], BlockType.BOILERPLATE)


def _iter_blocks(paragraphs: list[Paragraph]) -> Iterator[Block]:
    """Yield a block for each page of each paragraph."""
    texts = [
        {
            page: "\n".join(_format_line(line.text, line.has_trailing_space) for line in lines)
            for page, lines in groupby(paragraph.lines, lambda line: line.page)
        }
        for paragraph in paragraphs
    ]
    unwrapped = unwrap_paragraphs([list(parts.values()) for parts in texts])
    for paragraph, pages, parts in zip(paragraphs, texts, unwrapped, strict=True):
        if paragraph.type is BlockType.LIST_ITEM and (bullet := BULLET.match(parts[0])):
            parts[0] = parts[0][bullet.end() :]
        level = paragraph.level if paragraph.type is BlockType.HEADING else 0
        for page, text in zip(pages, parts, strict=True):
            yield Block(text, paragraph.type, level, page, is_continuation=page != paragraph.page)


def _format_line(text: str, has_trailing_space: bool) -> str:
    """Keep a trailing space only after Hangul, where it shows that a word ends."""
    return text + " " * (has_trailing_space and "가" <= text[-1] <= "힣")
