"""Reader for PowerPoint files, transitional or strict."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...text.blocks import Block, BlockType
from ...text.structured_text import StructuredText
from .archive import Archive, open_archive
from .inference.styled_block import has_sentence_end
from .inference.tables import get_cell_type
from .runs import Position, Run, join_runs

_FALSE_VALUES = ("0", "false")
_PLACEHOLDER_TYPES = {
    **dict.fromkeys(["dt", "ftr", "hdr", "sldNum"], BlockType.BOILERPLATE),
    **dict.fromkeys(["body", "obj"], BlockType.LIST_ITEM),
}
_BULLET_TYPES = {
    "buNone": BlockType.PARAGRAPH,
    **dict.fromkeys(["buChar", "buAutoNum", "buBlip"], BlockType.LIST_ITEM),
}
_SHAPE_TAGS = ("{*}sp", "{*}grpSp", "{*}graphicFrame", "{*}AlternateContent")
#: Shapes whose tops differ by less than this are in one row: a quarter inch, in EMU.
_ROW_TOLERANCE = 228_600
#: An unpunctuated text box of up to this size in UTF-8 labels a figure.
_MAX_LABEL_BYTES = 25
_MAX_TITLE_LENGTH = 100


class Point(NamedTuple):
    top: int
    left: int


#: The positions of a layout's placeholders, by index and by type.
type Positions = dict[str, Point]


def parse(data: bytes, encoding: str | None) -> StructuredText:
    """Extract the text and the speaker notes of each visible slide.

    Args:
        data: The content of the file.
        encoding: Ignored, since each XML part declares its own.
    """
    blocks: list[Block] = []
    with open_archive(data, "PPTX") as archive:
        main_path = archive.load_related_paths("")["officeDocument"]
        relationships = archive.load_relationships(main_path)
        layouts: dict[str, Positions] = {}
        slide_ids = archive.load_xml(main_path).iterfind("{*}sldIdLst/{*}sldId")
        for number, slide_id in enumerate(slide_ids, 1):
            path = relationships[_get_relationship_id(slide_id, "id")].path
            blocks += [block._replace(page=number) for block in _read_slide(archive, path, layouts)]
    # The title in the metadata is often that of the template, or of the deck that was copied.
    has_title = blocks and blocks[0].type == BlockType.HEADING
    return StructuredText.from_blocks(blocks, blocks[0].text if has_title else None)


def _get_relationship_id(element: Any, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith("}" + name)), "")


def _read_slide(archive: Archive, path: str, layouts: dict[str, Positions]) -> list[Block]:
    slide = archive.load_xml(path)
    if slide.get("show") in _FALSE_VALUES:
        return []
    relationships = archive.load_relationships(path)
    paths = dict(relationships.values())
    positions = _load_positions(archive, paths.get("slideLayout", ""), layouts)
    blocks: list[Block] = []
    for tree in slide.iterfind("{*}cSld/{*}spTree"):
        shapes = list(_iter_shapes(tree, positions))
        title_shape = _find_title(shapes)
        for shape in shapes:
            blocks += _read_shape(shape, shape is title_shape)
            for diagram in shape.iterfind(".//{*}relIds"):  # SmartArt
                model = archive.load_xml(relationships[_get_relationship_id(diagram, "dm")].path)
                blocks += _read_paragraphs(model, BlockType.LIST_ITEM)
    blocks.sort(key=lambda block: block.type != BlockType.HEADING)
    if "notesSlide" in paths:
        for shape in archive.load_xml(paths["notesSlide"]).iter("{*}sp"):
            if _get_placeholder(shape).get("type") == "body":
                blocks += _read_paragraphs(shape, BlockType.PARAGRAPH)
    return blocks


def _load_positions(archive: Archive, path: str, cache: dict[str, Positions]) -> Positions:
    """Return the positions in the layout `path`, with those that it inherits from its master."""
    if path in archive.paths and path not in cache:
        cache[path] = {}
        master_path = archive.load_related_paths(path).get("slideMaster", "")
        inherited = _load_positions(archive, master_path, cache)
        cache[path] = inherited | {
            key: _get_position(shape, inherited)
            for shape in archive.load_xml(path).iter("{*}sp")
            for key in _get_placeholder(shape).values()
        }
    return cache.get(path, {})


def _get_placeholder(shape: Any) -> dict[str, str]:
    """The index and type of a placeholder, or nothing for another shape."""
    element = shape.find("*/{*}nvPr/{*}ph")
    if element is None:
        return {}
    return {"idx": element.get("idx", "0"), "type": element.get("type", "obj")}


def _get_position(shape: Any, inherited: Positions) -> Point:
    for path in ("*/{*}xfrm/{*}off", "{*}xfrm/{*}off", "*/*/*/{*}xfrm/{*}off"):
        if (offset := shape.find(path)) is not None:
            return Point(int(float(offset.get("y", 0))), int(float(offset.get("x", 0))))
    keys = _get_placeholder(shape).values()
    return next((inherited[key] for key in keys if key in inherited), Point(0, 0))


def _iter_shapes(group: Any, positions: Positions) -> Iterator[Any]:
    """Yield the visible shapes by rows, from left to right. A group's shapes stay together."""
    shapes = [(_get_position(s, positions), s) for s in group.iterchildren(*_SHAPE_TAGS)]
    row_top, rows = None, []
    for position, shape in sorted(shapes, key=lambda item: item[0]):
        if row_top is None or position.top - row_top > _ROW_TOLERANCE:
            row_top = position.top
        rows.append((Point(row_top, position.left), shape))
    for _, shape in sorted(rows, key=lambda item: item[0]):
        properties = shape.find("*/{*}cNvPr")
        if properties is not None and properties.get("hidden", "0") not in _FALSE_VALUES:
            continue
        if shape.tag.endswith("}AlternateContent"):
            for branch in shape:
                yield from _iter_shapes(branch, positions)
        elif shape.tag.endswith("}grpSp"):
            yield from _iter_shapes(shape, positions)
        else:
            yield shape


def _find_title(shapes: list[Any]) -> Any | None:
    """The title placeholder, or else the topmost text if it is short and unpunctuated."""
    text_shapes = [shape for shape in shapes if _read_paragraphs(shape)]
    for shape in text_shapes:
        if _get_placeholder(shape).get("type") in ("title", "ctrTitle"):
            return shape
    for shape in text_shapes:
        blocks = _read_paragraphs(shape, _get_default_type(shape))
        if blocks[0].type != BlockType.BOILERPLATE:
            text = " ".join(block.text for block in blocks)
            is_short = len(blocks) <= 2 and len(text) <= _MAX_TITLE_LENGTH
            is_plain = blocks[0].type == BlockType.PARAGRAPH and shape.find(".//{*}tc") is None
            return shape if is_short and is_plain and not has_sentence_end(text) else None
    return None


def _get_default_type(shape: Any) -> BlockType:
    return _PLACEHOLDER_TYPES.get(_get_placeholder(shape).get("type", ""), BlockType.PARAGRAPH)


def _read_shape(shape: Any, is_title: bool) -> list[Block]:
    if cells := shape.findall(".//{*}tc"):
        texts = (block.text for cell in cells for block in _read_paragraphs(cell))
        return [Block(text, get_cell_type(text)) for text in texts]
    block_type = _get_default_type(shape)
    blocks = _read_paragraphs(shape, block_type)
    text = " ".join(block.text for block in blocks)
    if is_title:
        return [Block(text, BlockType.HEADING, 1)]
    is_label = len(text.encode()) <= _MAX_LABEL_BYTES and not has_sentence_end(text)
    if block_type == BlockType.BOILERPLATE or (is_label and not _get_placeholder(shape)):
        return [Block(block.text, BlockType.BOILERPLATE) for block in blocks]
    return blocks


def _read_paragraphs(root: Any, default_type: BlockType = BlockType.PARAGRAPH) -> list[Block]:
    blocks = []
    for paragraph in root.iter("{*}p"):
        names = (child.tag.rpartition("}")[2] for child in paragraph.iterfind("{*}pPr/*"))
        block_type = next((_BULLET_TYPES[n] for n in names if n in _BULLET_TYPES), default_type)
        if text := join_runs(_iter_runs(paragraph)).strip():
            blocks.append(Block(text, block_type))
    return blocks


def _iter_runs(paragraph: Any) -> Iterator[Run]:
    for element in paragraph.iter("{*}r", "{*}fld", "{*}br"):
        properties = element.find("{*}rPr")
        attributes = {} if properties is None else properties.attrib
        if element.tag.endswith("}br"):
            yield Run(" ")
        elif attributes.get("strike", "noStrike") == "noStrike":
            offset = float(attributes.get("baseline", "0").rstrip("%"))
            position = Position.SUPERSCRIPT if offset > 0 else Position.SUBSCRIPT
            yield Run(element.findtext("{*}t") or "", position if offset else Position.BASELINE)
