"""The block type that an HTML element states by its tag, ARIA role, EPUB type or class."""

import re
from functools import lru_cache
from typing import Any

from ...text.blocks import BlockType

_TAG_TYPES = {
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6", "summary"], BlockType.HEADING),
    **dict.fromkeys(["caption", "figcaption", "legend"], BlockType.CAPTION),
    **dict.fromkeys(["pre", "code", "samp"], BlockType.CODE),
    **dict.fromkeys(
        ["address", "button", "footer", "nav", "noscript", "svg", "time"], BlockType.BOILERPLATE
    ),
    "blockquote": BlockType.QUOTATION,
    "li": BlockType.LIST_ITEM,
}
# The terms of DPUB-ARIA without "doc-", and of the EPUB Structural Semantics Vocabulary.
_SEMANTIC_TERMS = {
    BlockType.CONTENTS: "toc toc-brief index loi lot landmarks page-list pagelist",
    BlockType.REFERENCE: "bibliography biblioentry",
    BlockType.FOOTNOTE: "footnote footnotes endnote endnotes rearnote rearnotes",
    BlockType.QUOTATION: "epigraph pullquote",
    BlockType.BOILERPLATE: "cover titlepage title-page halftitlepage copyright-page colophon"
    " imprint dedication acknowledgments acknowledgements other-credits seriespage"
    " navigation contentinfo",
}
_SEMANTIC_TYPES = {term: key for key, terms in _SEMANTIC_TERMS.items() for term in terms.split()}
# Each pattern matches the end of a class name, from a word boundary.
_CLASS_PATTERNS = {
    BlockType.CONTENTS: r"toc\d?|toctree(-wrapper)?|table-?of-?contents",
    BlockType.REFERENCE: r"references|ref-?list|refbegin|bibliography|csl-entry",
    BlockType.FOOTNOTE: r"(foot|end)note(s|text)?",
    BlockType.CAPTION: r"(mso|thumb|fig)?caption(-text)?|credits?|attribution",
    BlockType.BOILERPLATE: r"byline|dateline|author(s|-bio|-info)?|date|timestamp|reading-time"
    r"|(post|entry|article)-meta|hatnote|navbox|noprint|printfooter|side-box|ambox|catlinks"
    r"|breadcrumbs?|boilerplate|copyright|disclaimer|newsletter|advertisement|tags",
    BlockType.QUOTATION: r"(p|pull|block)quote?|epigraph",
    # A callout is the author's own text, also in a <blockquote>.
    BlockType.PARAGRAPH: r"admonition|callout|caution|important|note|tip|warning",
}
_FIGURE_CLASS = re.compile(r"fig(ure|center|left|right)\b")
# A class such as "has-toc" or "tag-copyright" describes the content of a wrapper.
_MODIFIER_CLASS = re.compile(r"(has|with|no|is|show|tag|category|language)-")


def get_semantic_type(terms: str) -> BlockType | None:
    """Return the type for the value of a `role` or `epub:type` attribute."""
    types = (_SEMANTIC_TYPES.get(term.removeprefix("doc-")) for term in terms.split())
    return next(filter(None, types), None)


def get_element_type(element: Any, is_wrapper: bool) -> BlockType | None:
    """Return the type that `element` gives to its text, if any.

    Args:
        element: An HTML element.
        is_wrapper: Whether it contains the main content, so that no class or tag makes it
            boilerplate.
    """
    tag_type = _TAG_TYPES.get(element.tag)
    if tag_type in (BlockType.HEADING, BlockType.CODE):
        return tag_type
    if is_wrapper and tag_type == BlockType.BOILERPLATE:
        return None
    if element.get("role") == "heading":
        return BlockType.HEADING
    is_figure = element.tag == "figure" or _FIGURE_CLASS.match(element.get("class", ""))
    if is_figure and not is_wrapper and element.xpath("(img|*/img) and not(blockquote)"):
        return BlockType.CAPTION
    return (
        get_semantic_type(f"{element.get('role', '')} {element.get('epub:type', '')}")
        or (None if is_wrapper else _get_class_type(element.get("class", "")))
        or (BlockType.CONTENTS if element.get("id") in ("toc", "TOC") else tag_type)
    )


def get_heading_level(element: Any) -> int:
    level = element.get("aria-level") or element.tag[1:]
    return int(level) if re.fullmatch("[1-6]", level) else 2 if element.get("role") else 6


@lru_cache(maxsize=1024)
def _get_class_type(class_attribute: str) -> BlockType | None:
    names = class_attribute.lower().replace("_", "-").split()
    for block_type, pattern in _CLASS_PATTERNS.items():
        for name in names:
            if re.search(f"(^|-)({pattern})$", name) and not _MODIFIER_CLASS.match(name):
                return block_type
    return None
