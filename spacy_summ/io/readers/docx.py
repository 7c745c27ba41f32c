"""Reader for Word files, transitional or strict, with tracked changes accepted."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from lxml import etree

from ...errors import SummarizerError
from ...text.blocks import BODY_TYPES, BlockType
from ...text.structured_text import StructuredText
from .archive import Archive, open_archive
from .docx_styles import Styles, get_attribute
from .inference.document import build_document
from .inference.styled_block import Cell, StyledBlock, get_common_font
from .runs import Position, Run, join_runs

# The galleries of content controls that Word generates.
_GALLERY_TYPES = {
    "Table of Contents": BlockType.CONTENTS,
    "Bibliographies": BlockType.REFERENCE,
}
# Deletions, ruby annotations, and text boxes, whose paragraphs are blocks of their own.
_SKIPPED_ELEMENTS = {"del", "moveFrom", "rt", "txbxContent", "pPr", "rPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_MATH_POSITIONS = {"sup": Position.SUPERSCRIPT, "sub": Position.SUBSCRIPT}
_MATH_DELIMITERS = {"num": (" (", ")/"), "den": ("(", ")"), "rad": ("√(", ")"), "d": ("(", ")")}
# The Symbol font's letters and mathematical signs, which Word also stores at U+F000 and above.
_SYMBOL_FONT = {
    ord(code) + offset: character
    for code, character in zip(
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-£¥¬®°±³´¸¹»",
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ−≤∞←→°±≥×÷≠≈",
        strict=True,
    )
    for offset in (0, 0xF000)
} | {0xF000 + ord(character): character for character in " !#%&()+,./0123456789:;<=>?[]"}


def parse(data: bytes, encoding: str | None) -> StructuredText:
    """Extract the body, text boxes, footnotes and endnotes of a DOCX file.

    Args:
        data: The content of the file.
        encoding: Ignored, since each XML part declares its own.
    """
    with open_archive(data, "DOCX") as archive:
        parts = _load_parts(archive)
    if parts["document"].find(".//{*}altChunk") is not None:
        raise SummarizerError("the file embeds an unconverted document; save it again in Word")
    styles = Styles(parts.get("styles"))
    blocks = []
    for name in ("document", "footnotes", "endnotes"):
        if name not in parts:
            continue
        types = _get_gallery_types(parts[name])
        for paragraph, text in _iter_paragraphs(parts[name], styles):
            if text := " ".join(text.split()):
                block = _create_block(paragraph, text, styles)
                if name != "document":
                    block.type = BlockType.FOOTNOTE
                elif block.type in BODY_TYPES:
                    block.type = types.get(paragraph, block.type)
                blocks.append(block)
    titles = [block for block in blocks if block.type == BlockType.TITLE]
    for block in titles:
        block.type, block.level = BlockType.HEADING, 1
    return build_document(blocks, titles[0].text if titles else None)


def _get_gallery_types(root: Any) -> dict[Any, BlockType]:
    """Map each paragraph of a generated table of contents or bibliography to its type."""
    return {
        paragraph: _GALLERY_TYPES[name]
        for control in root.iterfind("{*}body/{*}sdt")
        for gallery in control.iterfind("{*}sdtPr/{*}docPartObj/{*}docPartGallery")
        if (name := get_attribute(gallery, "val")) in _GALLERY_TYPES
        for paragraph in control.iter("{*}p")
    }


def _create_block(paragraph: Any, text: str, styles: Styles) -> StyledBlock:
    block = StyledBlock(text, *styles.get_type(paragraph))
    runs = [
        (run, run_text)
        for run in paragraph.xpath("*[local-name()='r'] | */*[local-name()='r']")
        if any(map(str.isalnum, run_text := run.findtext("{*}t", "")))
    ]
    block.font = get_common_font([styles.get_run_style(run, paragraph).font for run, _ in runs])
    for run, run_text in runs:
        if (link := run.getparent()).tag.endswith("}hyperlink"):
            block.link_ratio += len(run_text) / len(text)
            block.has_internal_link |= get_attribute(link, "anchor") is not None
    if cell_path := list(islice(paragraph.iterancestors("{*}tc", "{*}tr", "{*}tbl"), 3)):
        block.cell = Cell(cell_path[-1], cell_path[len(cell_path) // 2], cell_path[0])
    return block


def _load_parts(archive: Archive) -> dict[str, Any]:
    """Parse the main part and its styles and notes, by relationship type."""
    main_path = archive.load_related_paths("")["officeDocument"]
    paths = archive.load_related_paths(main_path) | {"document": main_path}
    parts: dict[str, Any] = {
        name: archive.load_xml(paths[name])
        for name in ("document", "styles", "footnotes", "endnotes")
        if name in paths
    }
    if etree.QName(parts["document"]).localname != "document":
        raise ValueError("the main part is not a document")
    return parts


def _iter_paragraphs(root: Any, styles: Styles) -> Iterator[tuple[Any, str]]:
    """Yield each paragraph with its text. A text box follows the paragraph that anchors it."""
    for marker in list(root.iterfind(".//{*}trPr/{*}del")):
        if (row := marker.getparent().getparent()) is not None:
            row.clear()
    runs: list[Run] = []
    for paragraph in root.iter("{*}p"):
        if next(paragraph.iterancestors("{*}del", "{*}moveFrom"), None) is not None:
            continue
        runs += _iter_runs(paragraph, paragraph, styles, Position.BASELINE)
        # Deleting a paragraph mark joins the paragraph to the next one.
        is_joined = paragraph.find("{*}pPr/{*}rPr/{*}del") is not None
        if not is_joined or next(paragraph.itersiblings("{*}p"), None) is None:
            yield paragraph, join_runs(runs)
            runs = []


def _iter_runs(
    parent: Any, paragraph: Any, styles: Styles, position: Position, is_symbol_font: bool = False
) -> Iterator[Run]:
    for element in parent:
        name = element.tag.rpartition("}")[2]
        if name == "t":
            text = element.text or ""
            yield Run(text.translate(_SYMBOL_FONT) if is_symbol_font else text, position)
        elif name == "sym":
            yield Run(_get_symbol(element), position)
        elif name in _CHARACTERS:
            yield Run(_CHARACTERS[name], position)
        elif name == "r":
            style = styles.get_run_style(element, paragraph)
            if style.is_visible:
                run_position = style.position if position is Position.BASELINE else position
                yield from _iter_runs(
                    element, paragraph, styles, run_position, style.is_symbol_font
                )
        elif name not in _SKIPPED_ELEMENTS:
            opening, closing = _MATH_DELIMITERS.get(name, ("", ""))
            yield Run(opening, position)
            yield from _iter_runs(element, paragraph, styles, _MATH_POSITIONS.get(name, position))
            yield Run(closing, position)


def _get_symbol(element: Any) -> str:
    """The character of a w:sym element. One from a pictorial font gives a space."""
    if get_attribute(element, "font") != "Symbol":
        return " "
    try:
        return _SYMBOL_FONT.get(int(get_attribute(element, "char") or "", 16) | 0xF000, " ")
    except ValueError:
        return " "
