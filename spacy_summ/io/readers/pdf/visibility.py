"""Detection of struck and invisible characters on a PDF page."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from pypdfium2 import raw

type Origins = dict[int, tuple[float, float]]

# In points.
_MAX_STROKE_THICKNESS, _MAX_STROKE_RISE, _TOLERANCE = 2.5, 12, 1.0


def find_removed_characters(
    page: Any,
    text_page: Any,
    objects: dict[int, list[Any]],
    path_bounds: list[Any],
    origins: Origins,
) -> set[int]:
    """Return the indices of the characters that are struck or invisible.

    Args:
        page: A `pypdfium2.PdfPage`.
        text_page: The handle of its text page.
        objects: Its top-level objects, by type.
        path_bounds: The left, bottom, right and top of each top-level path.
        origins: The x and y coordinates of each character but whitespace, by index.
    """
    rows = defaultdict(list)
    for index, (x, y) in origins.items():
        rows[round(y)].append((x, index))
    for row in rows.values():
        row.sort()
    removed: set[int] = set()
    for left, right, y in {*_iter_strokes(path_bounds), *_iter_strikeouts(page)}:
        for baseline in range(round(y) - _MAX_STROKE_RISE, round(y)):
            if row := rows.get(baseline, []):
                start, end = (bisect_left(row, (x - _TOLERANCE,)) for x in (left, right))
                if start < end and _is_struck(
                    text_page, row[start][1], row[end - 1][1], (left, right, y - baseline)
                ):
                    removed.update(index for _, index in row[start:end])
    # Invisible text over an image is the OCR layer of a scan.
    has_image = objects[raw.FPDF_PAGEOBJ_IMAGE] or objects[raw.FPDF_PAGEOBJ_FORM]
    invisibility = {_is_invisible(text_object) for text_object in objects[raw.FPDF_PAGEOBJ_TEXT]}
    if not has_image and invisibility == {True, False}:
        removed.update(
            index
            for index in origins
            if _is_invisible(raw.FPDFText_GetTextObject(text_page, index))
        )
    return removed


def _iter_strokes(path_bounds: list[Any]) -> Iterator[tuple[float, float, float]]:
    """Yield the left end, right end and y coordinate of each thin horizontal path."""
    for left, bottom, right, top in path_bounds:
        if top - bottom <= _MAX_STROKE_THICKNESS < right - left:
            # The bounds include the line width on every side.
            padding = (top - bottom) / 2
            yield left + padding, right - padding, bottom + padding


def _iter_strikeouts(page: Any) -> Iterator[tuple[float, float, float]]:
    """Yield the same coordinates for each line of each strikeout annotation."""
    for annotation_index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, annotation_index)
        try:
            if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_STRIKEOUT:
                for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                    quad = raw.FS_QUADPOINTSF()
                    raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
                    xs = quad.x1, quad.x2, quad.x3, quad.x4
                    yield min(xs), max(xs), (quad.y1 + quad.y2 + quad.y3 + quad.y4) / 4
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def _is_struck(
    text_page: Any, first_index: int, last_index: int, stroke: tuple[float, float, float]
) -> bool:
    """Whether a stroke crosses the middle of these characters and, unlike a grid line, fits them.

    `stroke` is its left end, its right end and its height above the baseline.
    """
    left, right, rise = stroke
    first_box, last_box = raw.FS_RECTF(), raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(text_page, first_index, first_box)
    raw.FPDFText_GetLooseCharBox(text_page, last_index, last_box)
    height = first_box.top - first_box.bottom
    overhang = max(abs(first_box.left - left), abs(last_box.right - right))
    return 0.12 * height < rise < 0.45 * height and overhang < 0.4 * height


def _is_invisible(text_object: Any) -> bool:
    return raw.FPDFTextObj_GetTextRenderMode(text_object) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
