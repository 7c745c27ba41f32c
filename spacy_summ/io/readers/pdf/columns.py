"""Reading order: stacks lines into frames, and orders the frames by recursive XY-cut."""

from collections.abc import Iterable, Iterator
from statistics import median_low
from typing import NamedTuple

from .layout import Box, Line, Page, compute_bounds, has_same_size, overlaps_horizontally

# The number of preceding lines that are searched for the line above.
_MAX_LOOKBACK = 30
_MAX_DEPTH = 8
# In multiples of the font size.
_MIN_COLUMN_WIDTH, _MIN_SECTION_GAP = 10, 2.2


class Frame(NamedTuple):
    """Lines of one font size that follow each other at the regular line spacing."""

    lines: list[Line]
    bounds: Box


class _Section(NamedTuple):
    """Frames that share one division into columns."""

    frames: list[Frame]
    #: The disjoint horizontal ranges that the frames cover.
    extents: list[tuple[float, float]]
    #: The start and the end of the section in drawing order.
    first_order: int
    last_line: Line
    bottom: float


def estimate_line_spacing(pages: list[Page]) -> float:
    """The median distance between baselines, as a multiple of the font size."""
    steps = [
        (above.baseline - line.baseline) / line.size
        for page in pages
        for line, above in _iter_line_pairs(page.lines)
        if above and above.size == line.size
    ]
    return median_low([step for step in steps if 0.8 < step < 3] or [1.2])


def find_columns(lines: list[Line], spacing: float) -> list[list[Frame]]:
    """Return the columns of a page in reading order, each with its frames from the top.

    Args:
        lines: The lines of the page.
        spacing: The result of `estimate_line_spacing`.
    """
    stacks: list[list[Line]] = []
    stack_by_last_line: dict[int, list[Line]] = {}
    for line, above in _iter_line_pairs(lines):
        if above and above.order in stack_by_last_line and _is_stacked(above, line, spacing):
            stack = stack_by_last_line.pop(above.order)
        else:
            stacks.append(stack := [])
        stack.append(line)
        stack_by_last_line[line.order] = stack
    return list(_iter_columns([Frame(stack, compute_bounds(stack)) for stack in stacks], 0))


def _iter_line_pairs(lines: list[Line]) -> Iterator[tuple[Line, Line | None]]:
    """Yield each line from the top of the page, with the nearest line above it."""
    lines = sorted(lines, key=lambda line: -line.baseline)
    for index, line in enumerate(lines):
        candidates = (
            above
            for above in reversed(lines[max(index - _MAX_LOOKBACK, 0) : index])
            if overlaps_horizontally(above, line)
            and above.baseline - line.baseline > 0.6 * line.size
        )
        yield line, next(candidates, None)


def _is_stacked(above: Line, line: Line, spacing: float) -> bool:
    are_cells = above.is_in_row and line.is_in_row and not (_is_wide(above) or _is_wide(line))
    return (
        has_same_size(above.font, line.font)
        and above.baseline - line.baseline < 1.3 * max(spacing, 1.15) * line.size
        and not (are_cells and not line.text[0].islower())
    )


def _is_wide(line: Line) -> bool:
    return line.right - line.left >= _MIN_COLUMN_WIDTH * line.size


def _iter_columns(frames: list[Frame], depth: int) -> Iterator[list[Frame]]:
    for section, *_ in _find_sections(frames):
        if depth < _MAX_DEPTH and (sides := _split_at_gutter(section)):
            for side in sides:
                yield from _iter_columns(side, depth + 1)
        else:
            yield sorted(section, key=lambda f: (-round(f.lines[0].baseline), f.bounds.left))


def _iter_bands(frames: list[Frame]) -> Iterator[list[Frame]]:
    """Yield the groups of frames that horizontal whitespace separates, from the top."""
    band: list[Frame] = []
    bottom = 0.0
    for frame in sorted(frames, key=lambda frame: -frame.bounds.top):
        if band and frame.bounds.top < bottom:
            yield band
            band = []
        bottom = min(bottom, frame.bounds.bottom) if band else frame.bounds.bottom
        band.append(frame)
    if band:
        yield band


def _find_sections(frames: list[Frame]) -> list[_Section]:
    """Group consecutive bands that have a vertical gap in common."""
    sections: list[_Section] = []
    for band in _iter_bands(frames):
        lines = [line for frame in band for line in frame.lines]
        section = _Section(
            band,
            _merge_extents((frame.bounds.left, frame.bounds.right) for frame in band),
            min(line.order for line in lines),
            max(lines, key=lambda line: line.order),
            min(frame.bounds.bottom for frame in band),
        )
        # One column may have several bands before another starts, as beside a figure.
        while sections:
            above = sections[-1]
            extents = _merge_extents(above.extents + section.extents)
            if len(extents) == 1 or _are_separate(above, section):
                break
            sections.pop().frames.extend(section.frames)
            last_line = max(above.last_line, section.last_line, key=lambda line: line.order)
            first_order = min(above.first_order, section.first_order)
            section = _Section(above.frames, extents, first_order, last_line, section.bottom)
        sections.append(section)
    return sections


def _are_separate(above: _Section, below: _Section) -> bool:
    """Whether whitespace across all columns ends them, which the drawing order must confirm."""
    if below.first_order < above.last_line.order:
        return False
    first, last = below.frames[0].lines[0], above.last_line
    is_new_layout = first.right < last.left and not (
        has_same_size(first.font, last.font) or (first.is_in_row and _is_wide(first))
    )
    gap = above.bottom - below.frames[0].bounds.top
    return gap > _MIN_SECTION_GAP * first.size or (is_new_layout and not last.is_in_row)


def _merge_extents(extents: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    merged: list[tuple[float, float]] = []
    for left, right in sorted(extents):
        if merged and left < merged[-1][1] + 3:
            merged[-1] = merged[-1][0], max(right, merged[-1][1])
        else:
            merged.append((left, right))
    return merged


def _split_at_gutter(frames: list[Frame]) -> tuple[list[Frame], list[Frame]] | None:
    """Split at the first vertical gap that has running text on both sides, unlike a table's."""
    text_lefts = [f.bounds.left for f in frames if len(f.lines) > 1 and any(map(_is_wide, f.lines))]
    if text_lefts:
        first, last = min(text_lefts), max(text_lefts)
        for left, _ in _merge_extents((frame.bounds.left, frame.bounds.right) for frame in frames):
            if first < left <= last:
                return (
                    [frame for frame in frames if frame.bounds.left < left],
                    [frame for frame in frames if frame.bounds.left >= left],
                )
    return None
