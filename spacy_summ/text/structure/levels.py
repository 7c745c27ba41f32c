"""Promotion of paragraphs such as "ITEM 7." to headings, and the levels of inferred headings."""

from collections import defaultdict

from ..blocks import BlockType
from ..lang import headings
from .labels import Division, is_prose
from .outline import UNKNOWN_LEVEL, Outline

#: A division and the depth of its number.
type _Rank = tuple[Division, int]

_BACK_MATTER_NAMES = (
    headings.CLOSING_HEADINGS
    | headings.INDEX_HEADINGS
    | headings.REFERENCE_HEADINGS
    | headings.NOTICE_HEADINGS
)


def promote_labelled_headings(outline: Outline) -> None:
    """Make a heading of each paragraph that consists of a division's label and title."""
    marked = [i for i in range(len(outline)) if outline.is_heading(i) and outline.blocks[i].level]
    series = _find_series(outline, has_marked_headings=len(marked) > 1)
    if not series:
        return
    marked_levels = {
        label[:2]: outline.blocks[index].level
        for index in marked
        if (label := outline.labels[index])
    }
    # Parts and chapters rank above a reader's headings, and smaller divisions below them.
    level = top_level_count = 0
    for rank in sorted(series):
        if rank in marked_levels:
            level = marked_levels[rank]
        elif rank[0] <= Division.CHAPTER or len(marked) < 2:
            level = top_level_count = level + 1
        else:
            level = max(level, top_level_count + min(outline.blocks[i].level for i in marked)) + 1
        for index in series[rank]:
            outline.set_type(index, BlockType.HEADING, level)
    first_promoted = min(indices[0] for indices in series.values())
    for index in marked:
        if index > first_promoted and outline.names[index] not in _BACK_MATTER_NAMES:
            level = outline.blocks[index].level + top_level_count
            outline.set_type(index, BlockType.HEADING, level)


def _find_series(outline: Outline, *, has_marked_headings: bool) -> dict[_Rank, list[int]]:
    """Return the indices of the labelled paragraphs by rank, except those that form lists."""
    series = defaultdict(list)
    for index, label in enumerate(outline.labels):
        if not label or not outline.is_promotable(index):
            continue
        # Where a reader marks headings, a bare number starts a list item or is a page number.
        if label.division != Division.NUMBERED or (label.title and not has_marked_headings):
            series[label.division, label.depth].append(index)
    return {
        rank: indices
        for rank, indices in series.items()
        if _count_sections(outline, indices) >= max(2, len(indices) / 2)
    }


def _count_sections(outline: Outline, indices: list[int]) -> int:
    """Return how many of the blocks at `indices` have prose before the next one."""
    return sum(
        any(map(is_prose, outline.texts[start + 1 : end]))
        for start, end in zip(indices, [*indices[1:], len(outline)], strict=True)
    )


def assign_missing_levels(outline: Outline) -> None:
    """Give a level to the headings that have none: that of a chapter, or else the lowest."""
    indices = [index for index in range(len(outline)) if outline.is_heading(index)]
    levels = {index: level for index in indices if (level := outline.blocks[index].level)}
    chapters = [
        index
        for index in levels
        if (label := outline.labels[index]) and label.division != Division.PART
    ]
    chapter_level = min(map(levels.__getitem__, chapters or levels), default=1)
    lowest_level = max(levels.values(), default=0) + 1
    for index in indices:
        if outline.blocks[index].level == UNKNOWN_LEVEL:
            name = outline.names[index]
            is_chapter = bool(chapters) and (
                (index < chapters[0] and name in headings.OPENING_HEADINGS)
                or (index > chapters[-1] and name in _BACK_MATTER_NAMES)
            )
            outline.set_type(
                index, BlockType.HEADING, chapter_level if is_chapter else lowest_level
            )
