"""HTML parsing, shared by the HTML, Markdown and EPUB readers."""

import re
from typing import Any

import lxml.html
from lxml import etree

from ...errors import SummarizerError
from .css import Stylesheet
from .runs import CONTEXT_LENGTH, Position, Run, format_run

BLOCK_TAGS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details"),
    *("div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3"),
    *("h4", "h5", "h6", "header", "hr", "html", "legend", "li", "main", "nav", "ol", "p", "pre"),
    *("section", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul"),
}
INVISIBLE_TAGS = {"iframe", "script", "select", "style", "template", "textarea", "title"}
STRUCK_TAGS = {"del", "s", "strike"}
_RUBY_ANNOTATION_TAGS = {"rp", "rt", "rtc"}
_POSITIONS = {"sup": Position.SUPERSCRIPT, "sub": Position.SUBSCRIPT}
_MATHML_POSITIONS = {"msup": Position.SUPERSCRIPT, "msub": Position.SUBSCRIPT}
_MAX_DEPTH = 2048  # libxml2's
_INVALID_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# The roles, EPUB types and classes of note marks, page markers and a heading's own links.
_MARKER_NAMES = {
    *("doc-noteref", "doc-backlink", "doc-pagebreak", "noteref", "backlink", "pagebreak"),
    *("footnote-reference", "footnote-backref", "fnanchor", "pagenum", "mw-cite-backlink"),
    *("headerlink", "header-anchor", "hash-link", "mw-editsection"),
}
_BRACKETED_MARKS = re.compile(r"(\[[^\[\]]{1,30}\] ?)+")


def parse_html(markup: str) -> Any:
    """Parse `markup` to an lxml tree whose text is the text that a browser shows.

    Hidden and struck elements and footnote links are emptied. Superscripts and subscripts are
    converted to plain text.

    Args:
        markup: A page or a fragment.

    Raises:
        SummarizerError: If the parser stopped before the end of `markup`.
    """
    parser = lxml.html.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    # Browsers read on after these end tags, and libxml2 does not.
    markup = re.sub(r"(?i)</(body|html)\s*>", "", _INVALID_XML.sub(" ", markup))
    root = etree.fromstring(markup.encode(errors="replace"), parser)
    for error in parser.error_log.filter_from_fatals():
        raise SummarizerError(
            f"the HTML exceeds the nesting limit of {_MAX_DEPTH} elements; close its open tags"
            if "depth" in error.message
            else f"the HTML cannot be parsed: {error.message.strip()}"
        )
    if root is None:
        return lxml.html.Element("html")
    _normalize_text(root)
    return root


def _normalize_text(root: Any) -> None:
    stylesheet, context = Stylesheet(root), ""
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        attribute = "text" if event == "start" else "tail"
        if element.tag in BLOCK_TAGS:
            context = ""
        if event == "start":
            text = _get_replacement_text(element, stylesheet, context)
            if text is not None:
                walker.skip_subtree()
                tail = _INVALID_XML.sub(" ", element.tail or "")
                element.clear()
                element.tag = element.tag if element.tag in BLOCK_TAGS else "span"
                element.text, element.tail = _INVALID_XML.sub(" ", text), tail
        text = getattr(element, attribute) or ""
        if _INVALID_XML.search(text):  # from a character reference; lxml cannot assign it
            setattr(element, attribute, text := _INVALID_XML.sub(" ", text))
        context = (context + text)[-CONTEXT_LENGTH:]


def _get_replacement_text(element: Any, stylesheet: Stylesheet, context: str) -> str | None:
    """The text that replaces the content of `element`, or None if it is unchanged."""
    style = stylesheet.get_style(element)
    if _is_removed(element, stylesheet):
        return ""
    if element.tag == "math" and element.find(".//annotation") is None:
        return _format_mathml(element)
    position = _POSITIONS.get(element.tag, style.position)
    if _is_citation_mark(element, position, context):
        return ""
    if position is Position.BASELINE or next(element.iter(*BLOCK_TAGS), None) is not None:
        return None
    links = [element.getparent(), *element.iter("a")]
    if position is Position.SUPERSCRIPT and any(_is_note_link(link) for link in links):
        return ""
    for child in list(element.iterdescendants()):
        if _is_removed(child, stylesheet):
            child.clear(keep_tail=True)
    return format_run(Run("".join(element.itertext()), position), context)


def _is_removed(element: Any, stylesheet: Stylesheet) -> bool:
    if element.tag in STRUCK_TAGS | _RUBY_ANNOTATION_TAGS:
        return True
    style = stylesheet.get_style(element)
    names = " ".join(element.get(name, "") for name in ("role", "epub:type", "class")).split()
    is_marker = element.tag not in BLOCK_TAGS and not _MARKER_NAMES.isdisjoint(names)
    if style.is_struck or (is_marker and next(element.iter(*BLOCK_TAGS), None) is None):
        return True
    # A script reveals a hidden page or tab.
    return (
        style.is_hidden
        and element.get("role") != "tabpanel"
        and next(element.iter("body", "main", "article", "h1"), None) is None
    )


def _is_citation_mark(element: Any, position: Position, context: str) -> bool:
    """Whether `element` is a raised or linked "[5]" that is no part of the sentence's grammar."""
    if position is Position.SUPERSCRIPT:
        is_attached = not re.search(r"(^|\W)[^\W\d]$", context)  # an index of a variable
    else:
        is_attached = element.tag == "a" and "#" in element.get("href", "")
        is_attached = is_attached and bool(re.search(r"(\S|[.,;] )$", context))
    return (
        is_attached
        and bool(context.strip())
        and bool(_BRACKETED_MARKS.fullmatch(element.text_content().strip()))
    )


def _is_note_link(element: Any) -> bool:
    """Whether `element` is a link to a fragment, with no text outside a superscript."""
    return (
        element.tag == "a"
        and "#" in element.get("href", "")
        and (len(element) == 0 or (len(element) == 1 and not (element.text or "").strip()))
    )


def _format_mathml(element: Any, depth: int = 0) -> str:
    if depth > 100:
        raise SummarizerError("a formula exceeds the nesting limit of 100 elements")
    parts = [_format_mathml(child, depth + 1) for child in element]
    if element.tag in _MATHML_POSITIONS and len(parts) == 2:
        return parts[0] + format_run(Run(parts[1], _MATHML_POSITIONS[element.tag]), parts[0])
    if element.tag == "mfrac":
        return " " + "/".join(part if part.isalnum() else f"({part})" for part in parts)
    if element.tag == "msqrt":
        return f"√({''.join(parts)})"
    separator = "" if element.tag in ("math", "mrow", "mstyle") else " "
    return (element.text or "").strip() + separator.join(parts)
