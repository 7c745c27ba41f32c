"""Resolution of paragraph and run properties through the styles of a DOCX file."""

import re
from typing import Any, NamedTuple

from ...text.blocks import BlockType
from .inference.styled_block import Font
from .runs import Position

type Properties = dict[str, str]

_MAX_INHERITANCE_DEPTH = 50
_FALSE_VALUES = ("0", "false", "off")
_INVISIBLE_PROPERTIES = ("vanish", "strike", "dstrike")
_POSITIONS = {"superscript": Position.SUPERSCRIPT, "subscript": Position.SUBSCRIPT}
# Word's built-in styles, and those of Pandoc and LibreOffice.
_STYLE_TYPES = {
    r"title": BlockType.TITLE,
    r"(toc|index) (\d|heading)|contents \d|table of (figures|authorities)": BlockType.CONTENTS,
    r"(image |table |figure )?caption": BlockType.CAPTION,
    r"(intense |block ?)?quot(e|ations?)|block text": BlockType.QUOTATION,
    r"(source )?code( ?block)?|html preformatted|preformatted text|macro": BlockType.CODE,
    r"(endnote ?)?bibliography( \d)?|references?": BlockType.REFERENCE,
    r"(foot|end)note text": BlockType.FOOTNOTE,
    r"authors?|date|header|footer|signature|closing|salutation": BlockType.BOILERPLATE,
    r"list( bullet| number)?( \d)?": BlockType.LIST_ITEM,
}


class RunStyle(NamedTuple):
    is_visible: bool
    position: Position
    is_symbol_font: bool
    font: Font


def get_attribute(element: Any, name: str) -> str | None:
    """Return attribute `name` in the namespace of `element`, which differs in strict OOXML."""
    return element.get(element.tag[: element.tag.find("}") + 1] + name)


class Styles:
    """The styles under `root`, the root element of a styles part, if the file has one."""

    def __init__(self, root: Any | None) -> None:
        self._elements: dict[str | None, Any] = {}
        self._cache: dict[str | None, Properties] = {}
        self._default_id, self._defaults = None, {}
        if root is None:
            return
        self._defaults = _read_properties(root.find("{*}docDefaults/{*}rPrDefault/{*}rPr"))
        for style in root.iterfind("{*}style"):
            self._elements[style_id := get_attribute(style, "styleId") or ""] = style
            is_default = (get_attribute(style, "default") or "0") not in _FALSE_VALUES
            if is_default and get_attribute(style, "type") in (None, "paragraph"):
                self._default_id = style_id

    def get_type(self, paragraph: Any) -> tuple[BlockType, int]:
        """Return the type and the heading level that the properties of `paragraph` state."""
        direct = _read_properties(paragraph.find("{*}pPr"))
        properties = self._resolve_paragraph_style(paragraph) | direct
        name = properties.get("name", "").lower()  # built-in names are English in every locale
        types = (value for key, value in _STYLE_TYPES.items() if re.fullmatch(key, name))
        if block_type := next(types, None):
            return block_type, 0
        if re.fullmatch("[0-8]", level := properties.get("outlineLvl", "")):
            return BlockType.HEADING, int(level) + 1
        is_numbered = properties.get("numId", "0") != "0"
        return BlockType.LIST_ITEM if is_numbered else BlockType.PARAGRAPH, 0

    def get_run_style(self, run: Any, paragraph: Any) -> RunStyle:
        """Combine the direct formatting of `run` with its character and paragraph styles."""
        direct = _read_properties(*run.iterfind("{*}rPr"))
        paragraph_style = self._resolve_paragraph_style(paragraph)
        character_style = self._resolve_style(direct.get("rStyle"))
        properties = self._defaults | paragraph_style | character_style | direct
        for name in ("vanish", "strike"):  # toggle properties: two styles cancel each other
            if name not in direct and (name in paragraph_style or name in character_style):
                is_set = _is_set(paragraph_style, name) != _is_set(character_style, name)
                properties[name] = str(int(is_set))
        position = _POSITIONS.get(properties.get("vertAlign", ""), Position.BASELINE)
        is_raised = re.match("[1-9]", direct.get("position", ""))
        if is_raised and re.fullmatch(r"[-−]?\d{1,2}", run.findtext("{*}t") or ""):
            position = Position.SUPERSCRIPT
        is_visible = not any(_is_set(properties, name) for name in _INVISIBLE_PROPERTIES)
        half_points = properties.get("sz", "")
        font = Font(
            int(half_points) / 2 if re.fullmatch(r"\d{1,4}", half_points) else 0,
            _is_set(properties, "b"),
            properties.get("u", "none") != "none",
            _is_set(properties, "i"),
        )
        return RunStyle(is_visible, position, properties.get("rFonts") == "Symbol", font)

    def _resolve_paragraph_style(self, paragraph: Any) -> Properties:
        # Only the first child can be w:pPr; searching on would be quadratic in the run count.
        first_child = next(iter(paragraph), paragraph)
        style = first_child.find("{*}pStyle")
        return self._resolve_style(
            self._default_id if style is None else get_attribute(style, "val")
        )

    def _resolve_style(self, style_id: str | None, depth: int = 0) -> Properties:
        style = self._elements.get(style_id)
        if style is None or depth > _MAX_INHERITANCE_DEPTH:
            return {}
        if style_id not in self._cache:
            properties = _read_properties(style, style.find("{*}pPr"), style.find("{*}rPr"))
            name = properties.get("name", "").lower()
            if match := re.fullmatch(r"heading ([1-9])|subtitle", name):
                properties.setdefault("outlineLvl", str(int(match[1] or 2) - 1))
            inherited = self._resolve_style(properties.get("basedOn"), depth + 1)
            self._cache[style_id] = inherited | properties
        return self._cache[style_id]


def _read_properties(*parents: Any | None) -> Properties:
    """Map each child's local name to its value. A property without a value is set."""
    return {
        (name := child.tag.rpartition("}")[2]): (
            get_attribute(child, "ascii" if name == "rFonts" else "val") or "1"
        )
        for parent in parents
        if parent is not None
        for child in (*parent, *parent.iterfind("{*}numPr/{*}numId"))
    }


def _is_set(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in _FALSE_VALUES
