"""The CSS properties that change what a text says, or that show its structure."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2

from .inference.styled_block import Font
from .runs import Position

_RELEVANT_CSS = re.compile(
    r"none|hidden|line-through|super|sub|relative|font|underline|break-", re.IGNORECASE
)
_CLASS_SELECTOR = re.compile(r"([a-z][a-z\d]*)?\.([\w-]+)")
# Scripts and media queries toggle containers, so a class hides only these elements.
_TEXT_TAGS = {"a", "b", "em", "font", "i", "p", "small", "span", "strong", "sub", "sup"}
_VERTICAL_ALIGN = {"super": Position.SUPERSCRIPT, "sub": Position.SUBSCRIPT}
_MAX_SCRIPT_LENGTH = 4
_BOLD = re.compile(r"\b(bold(er)?|[6-9]00)\b")
_FONT_SIZE = re.compile(r"(\d{1,3}(?:\.\d+)?)(pt|px)")
_POINTS_PER_UNIT = {"pt": 1, "px": 0.75}


class Style(NamedTuple):
    is_hidden: bool
    is_struck: bool
    position: Position


class Stylesheet:
    """The top-level class rules in the <style> elements under `root`."""

    def __init__(self, root: Any) -> None:
        self._rules: dict[tuple[str, str], dict[str, tuple[int, str]]] = defaultdict(dict)
        css = "\n".join(element.text or "" for element in root.iter("style") if _is_active(element))
        for index, rule in enumerate(tinycss2.parse_stylesheet(css, True, True)):
            if rule.type != "qualified-rule":
                continue
            try:
                selectors, content = map(tinycss2.serialize, (rule.prelude, rule.content))
            except RecursionError:
                continue
            for selector in selectors.split(","):
                if match := _CLASS_SELECTOR.fullmatch(selector.strip()):
                    for name, value in _parse_declarations(content).items():
                        self._rules[match[1] or "", match[2]][name] = index, value

    def _get_properties(self, element: Any) -> dict[str, str]:
        declarations = [
            (bool(tag), index, name, value)
            for class_name in element.get("class", "").split()
            for tag in ("", element.tag)
            for name, (index, value) in self._rules.get((tag, class_name), {}).items()
            if element.tag in _TEXT_TAGS or name not in ("display", "visibility")
        ]
        properties = {name: value for *_, name, value in sorted(declarations)}
        inline_css = element.get("style", "")
        if declarations or _RELEVANT_CSS.search(inline_css):
            properties |= _parse_declarations(inline_css)
        return properties

    def get_font(self, element: Any, inherited: Font) -> Font:
        """Resolve the font of `element` from its tag, its CSS and the font of its parent."""
        properties, tag = self._get_properties(element), element.tag
        shorthand = properties.get("font", "")
        weight, slant = (properties.get(name, shorthand) for name in ("font-weight", "font-style"))
        size = _FONT_SIZE.search(properties.get("font-size", shorthand))
        return Font(
            float(size[1]) * _POINTS_PER_UNIT[size[2]] if size else inherited.size,
            bool(_BOLD.search(weight)) if weight else inherited.is_bold or tag in ("b", "strong"),
            inherited.is_underlined
            or tag == "u"
            or "underline" in properties.get("text-decoration", ""),
            "italic" in slant if slant else inherited.is_italic or tag in ("i", "em"),
        )

    def has_page_break(self, element: Any, is_before: bool) -> bool:
        """Whether the `style` attribute forces a page break before or after `element`."""
        css, name = element.get("style", ""), "break-before" if is_before else "break-after"
        if name not in css.lower():
            return False
        properties = _parse_declarations(css)
        return properties.get(name, properties.get(f"page-{name}")) in ("always", "page")

    def get_style(self, element: Any) -> Style:
        """Resolve the class rules and the `style` and `hidden` attributes of `element`."""
        properties = self._get_properties(element)
        decoration = properties.get("text-decoration-line", properties.get("text-decoration", ""))
        return Style(
            is_hidden=properties.get("display") == "none"
            or properties.get("visibility") == "hidden"
            or element.get("hidden") not in (None, "until-found"),
            is_struck="line-through" in decoration,
            position=_get_position(element, properties),
        )


def _get_position(element: Any, properties: dict[str, str]) -> Position:
    # Generated pages, such as filings, raise a superscript by an offset.
    is_raised = properties.get("position") == "relative" and properties.get("top", "")[:1] == "-"
    if is_raised and not len(element) and 0 < len(element.text or "") <= _MAX_SCRIPT_LENGTH:
        return Position.SUPERSCRIPT
    return _VERTICAL_ALIGN.get(properties.get("vertical-align", ""), Position.BASELINE)


def _is_active(style_element: Any) -> bool:
    """Whether a <style> element applies on every screen, and has a relevant value."""
    return style_element.get("media", "all") in ("all", "screen") and bool(
        _RELEVANT_CSS.search(style_element.text or "")
    )


@lru_cache(maxsize=1024)
def _parse_declarations(css: str) -> dict[str, str]:
    return {
        declaration.lower_name: " ".join(
            token.serialize().lower()
            for token in declaration.value
            if token.type in ("ident", "dimension", "number")
        )
        for declaration in tinycss2.parse_blocks_contents(css, True, True)
        if declaration.type == "declaration"
    }
