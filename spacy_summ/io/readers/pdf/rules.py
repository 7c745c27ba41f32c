"""Extraction of the straight lines that a page draws, such as the borders of table cells."""

import ctypes
from collections.abc import Iterator
from typing import Any

from pypdfium2 import raw

type Bounds = tuple[float, float, float, float]

#: The largest thickness of a rule, in points.
MAX_THICKNESS = 3
_MIN_GRID_POINTS, _MAX_GRID_POINTS = 10, 1000


def iter_rules(paths: list[Any], path_bounds: list[Bounds]) -> Iterator[Bounds]:
    """Yield the bounds of each thin path, and of each line of a grid that is one path.

    Args:
        paths: The path objects of a page.
        path_bounds: The left, bottom, right and top of each.
    """
    for path, (left, bottom, right, top) in zip(paths, path_bounds, strict=True):
        if min(right - left, top - bottom) < MAX_THICKNESS:
            yield left, bottom, right, top
        elif _MIN_GRID_POINTS <= (count := raw.FPDFPath_CountSegments(path)) <= _MAX_GRID_POINTS:
            yield from _read_grid(path, count)


def _read_grid(path: Any, point_count: int) -> list[Bounds]:
    """The end points of each line of `path`, or nothing unless all its lines are separate."""
    x, y, points = ctypes.c_float(), ctypes.c_float(), []
    matrix = path.get_matrix()
    for index in range(point_count):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        expected_type = raw.FPDF_SEGMENT_LINETO if index % 2 else raw.FPDF_SEGMENT_MOVETO
        if raw.FPDFPathSegment_GetType(segment) != expected_type:
            return []
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        points.append(matrix.on_point(x.value, y.value))
    return [(*start, *end) for start, end in zip(points[::2], points[1::2], strict=False)]
