"""Extraction of typed blocks from an HTML tree, for the HTML, Markdown and EPUB readers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, takewhile
from typing import Any, NamedTuple

from lxml import etree

from ...text.blocks import BODY_TYPES, BlockType
from .css import Stylesheet
from .html_roles import get_element_type, get_heading_level
from .inference.styled_block import Cell, Font, StyledBlock, get_common_font, has_sentence_end
from .markup import BLOCK_TAGS, INVISIBLE_TAGS

_CODE_SYNTAX = re.compile(r"[={}<>_$|\\]|\w\(|--\w|^[ \t]*(#|//|/\*)", re.MULTILINE)
_PROSE = re.compile(r"\w,? \w+,? \w+,? \w|[。।]")
_ATTRIBUTION_LINE = re.compile(r"\n(?=[ \t]*(?:[—―]|--) ?\S[^\n]*\s*\Z)")
_MIN_WRAPPER_PARAGRAPH_COUNT = 2
_MIN_WRAPPER_HEADING_COUNT = 4
_HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_FLOW_TAGS = {"blockquote", "dd", "dl", "dt", "li", "ol", "p", "pre", "ul"}
_SECTION_TYPES = (BlockType.CONTENTS, BlockType.REFERENCE, BlockType.FOOTNOTE)


class Context(NamedTuple):
    """What an element's text inherits from its ancestors."""

    type: BlockType = BlockType.PARAGRAPH
    #: The type as of the innermost block element.
    block_type: BlockType = BlockType.PARAGRAPH
    level: int = 0
    font: Font = Font()
    href: str | None = None
    table: Any = None
    cell: Cell | None = None
    is_preformatted: bool = False
    container: Any = None


type Fragment = tuple[str, Context]


def extract_blocks(root: Any, is_chapter: bool = False) -> list[StyledBlock]:
    """Return the blocks under `root`, with the types that their markup states.

    Args:
        root: An element of a tree from `parse_html`.
        is_chapter: Whether `root` is one file of a book. Then every relative link is internal,
            and all of the file may be outside the body text.
    """
    internal_link = r"(?![a-z]+:)" if is_chapter else "#."
    wrappers = _find_wrappers(root, is_chapter)
    blocks = [
        block
        for fragments, page_index in _iter_fragment_groups(root, wrappers)
        for block in _create_blocks(fragments, page_index, internal_link)
    ]
    # A plain-text document may be one <pre> element.
    listings = [block for block in blocks if block.type == BlockType.CODE]
    if not any(block.type in BODY_TYPES and has_sentence_end(block.text) for block in blocks):
        for block in filter(_has_prose, listings):
            block.type = BlockType.PARAGRAPH
    return blocks


def _has_prose(block: StyledBlock) -> bool:
    return bool(_PROSE.search(block.text) and block.text.endswith((".", ":")))


def _iter_fragment_groups(root: Any, wrappers: set[Any]) -> Iterator[tuple[list[Fragment], int]]:
    """Yield the text between each two block boundaries, with the number of page breaks so far."""
    stylesheet = Stylesheet(root)
    contexts, page_index = [Context()], 0
    fragments: list[Fragment] = []
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        is_block = element.tag in BLOCK_TAGS
        if (is_block or _is_blank_line(element, event)) and fragments:
            yield fragments, page_index
            fragments = []
        if event == "start":
            contexts.append(_get_context(element, contexts[-1], stylesheet, element in wrappers))
            text = "\n" if element.tag == "br" else element.text
            if element.tag in INVISIBLE_TAGS:
                walker.skip_subtree()
                continue
        else:
            contexts.pop()
            text = None if element is root else element.tail
        if is_block and stylesheet.has_page_break(element, event == "start"):
            page_index += 1
        if text:
            fragments.append((text, contexts[-1]))
    yield fragments, page_index


def _is_blank_line(element: Any, event: str) -> bool:
    """Whether `element` is the second of two <br> that separate paragraphs, as on older pages."""
    previous = element.getprevious() if (event, element.tag) == ("start", "br") else None
    return (
        previous is not None
        and previous.tag == "br"
        and not (previous.tail or "").strip()
        and element.getparent().tag not in _HEADING_TAGS
    )


def _find_wrappers(root: Any, is_chapter: bool) -> set[Any]:
    """The elements that are or contain the main content, the headline or many sections."""
    elements = list(root.iter("body", "main", "article", "h1"))
    counts = Counter(paragraph.getparent() for paragraph in root.iter("p"))
    if not is_chapter:
        min_count = max(counts.total() / 2, _MIN_WRAPPER_PARAGRAPH_COUNT)
        elements += [parent for parent, count in counts.items() if count > min_count]
        elements += _find_multi_section_elements(root)
    wrappers = set()
    for element in elements:
        while element is not None and element not in wrappers:
            wrappers.add(element)
            element = element.getparent()
    return wrappers


def _find_multi_section_elements(root: Any) -> list[Any]:
    counts: Counter[Any] = Counter()
    for heading in root.iter("h2", "h3"):
        for ancestor in heading.iterancestors():
            if counts[ancestor] == _MIN_WRAPPER_HEADING_COUNT:
                break
            counts[ancestor] += 1
    return [element for element, count in counts.items() if count == _MIN_WRAPPER_HEADING_COUNT]


def _get_context(
    element: Any, parent: Context, stylesheet: Stylesheet, is_wrapper: bool
) -> Context:
    tag, block_type = element.tag, _get_type(element, parent.type, is_wrapper)
    context = parent._replace(type=block_type, font=stylesheet.get_font(element, parent.font))
    if tag in BLOCK_TAGS:
        context = context._replace(
            block_type=block_type, container=parent.container if tag in _FLOW_TAGS else element
        )
    if block_type == BlockType.HEADING != parent.type:
        return context._replace(level=get_heading_level(element))
    if tag == "a":
        return context._replace(href=element.get("href"))
    if tag == "pre":
        return context._replace(is_preformatted=True)
    if tag == "table":
        is_layout = element.get("role") in ("presentation", "none")
        return context._replace(table=None if is_layout else element, cell=None)
    if tag in ("td", "th") and parent.table is not None:
        return context._replace(cell=Cell(parent.table, element.getparent(), element, tag == "th"))
    return context


def _get_type(element: Any, parent_type: BlockType, is_wrapper: bool) -> BlockType:
    """Combine the type of `element` with its parent's. A type outside the body is inherited."""
    if parent_type == BlockType.QUOTATION and element.tag in ("cite", "footer"):
        return BlockType.CAPTION
    element_type = get_element_type(element, is_wrapper)
    if element_type == BlockType.HEADING and parent_type in _SECTION_TYPES:
        return element_type
    return element_type if element_type and parent_type in BODY_TYPES else parent_type


def _create_blocks(
    fragments: list[Fragment], page_index: int, internal_link: str
) -> Iterator[StyledBlock]:
    visible = [fragment for fragment in fragments if fragment[0].strip(" \t\r\n\xa0\u200b")]
    # Punctuation is often outside the link or the emphasis.
    worded = [fragment for fragment in visible if any(map(str.isalnum, fragment[0]))] or visible
    if not worded:
        return
    text, first = "".join(text for text, _ in fragments), worded[0][1]
    # An inline element types a block only if it has all of the text.
    is_uniform = all(context.type == first.type for _, context in worded)
    block_type = first.type if is_uniform else first.block_type
    links = [(text, context.href) for text, context in worded if context.href]
    link_ratio = sum(len(text.strip()) for text, _ in links) / sum(
        len(text.strip()) or 1 for text, _ in worded
    )
    parts = [text]
    if first.is_preformatted:
        parts = re.split(r"\n\s*\n", text)
    elif block_type == BlockType.QUOTATION:
        parts = _ATTRIBUTION_LINE.split(text)
    font = get_common_font([context.font for _, context in worded])
    has_internal_link = any(re.match(internal_link, href) for _, href in links)
    emphasized = takewhile(
        lambda fragment: fragment[1].font.is_emphasized,
        dropwhile(lambda fragment: fragment[0].isspace(), fragments),
    )
    emphasized_prefix = " ".join("".join(text for text, _ in emphasized).split())
    for part in parts:
        is_prose = block_type == BlockType.CODE and first.is_preformatted and _is_prose(part)
        if normalized := " ".join(part.split()):
            yield StyledBlock(
                normalized,
                BlockType.PARAGRAPH if is_prose else block_type,
                first.level,
                font,
                first.cell,
                link_ratio,
                has_internal_link,
                page_index,
                first.container,
                emphasized_prefix=emphasized_prefix,
            )


def _is_prose(text: str) -> bool:
    """Whether preformatted `text`, such as an indented paragraph, consists of sentences."""
    return bool(has_sentence_end(text) and _PROSE.search(text) and not _CODE_SYNTAX.search(text))
