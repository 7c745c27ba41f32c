"""Tables of contents, and the front matter before them."""

from collections.abc import Iterator

from ..blocks import BlockType
from ..lang.headings import CONTENTS_HEADINGS, INDEX_HEADINGS, OPENING_HEADINGS
from .labels import Division, has_dot_leader, is_prose
from .outline import Outline

_MIN_ENTRY_COUNT = 3
# In characters. In a shorter text, what precedes the contents is usually its lead.
_MIN_BOOK_LENGTH = 50_000


def mark_contents(outline: Outline) -> None:
    """Type the entries of each table of contents, and the front matter before the first."""
    last_indices = {name: index for index, name in enumerate(outline.names) if name}
    entry_ranges = [*_find_headed_lists(outline, last_indices), *_find_recurring_runs(outline)]
    entries = {index for indices in entry_ranges for index in indices}
    entries.update(index for index, text in enumerate(outline.texts) if has_dot_leader(text))
    for index in entries:
        if outline.blocks[index].type not in (BlockType.TITLE, BlockType.CODE):
            outline.set_type(index, BlockType.CONTENTS)
    if len(entries) >= _MIN_ENTRY_COUNT and outline.char_count >= _MIN_BOOK_LENGTH:
        first_entry = min(entries)
        if 10 * outline.blocks[first_entry].start < outline.char_count:
            _mark_front_matter(outline, first_entry)


def _find_headed_lists(outline: Outline, last_indices: dict[str, int]) -> Iterator[range]:
    """Yield the entries under each heading such as "Contents"."""
    scanned_end = 0
    for heading, name in enumerate(outline.names):
        if heading < scanned_end or not (name in CONTENTS_HEADINGS or name in INDEX_HEADINGS):
            continue
        listed_names: set[str] = set()
        end = entry_count = 0
        for index in range(heading + 1, len(outline)):
            scanned_end = index
            text, entry_name = outline.texts[index], outline.names[index]
            is_heading = outline.is_heading(index) or outline.labels[index] is not None
            if is_heading and entry_name in listed_names and last_indices[entry_name] == index:
                # The first heading of the body. Its number may be a block of its own.
                end = index - bool(outline.labels[index - 1] and not outline.names[index - 1])
                break
            if is_prose(text) and not outline.labels[index]:
                break
            if last_indices.get(entry_name, 0) > index:
                listed_names.add(entry_name)
            elif not text[-1:].isdigit() or (is_heading and not entry_name and not text.isdigit()):
                continue
            end, entry_count = index + 1, entry_count + 1
        if entry_count >= _MIN_ENTRY_COUNT:
            yield range(heading + 1, end)


def _find_recurring_runs(outline: Outline) -> Iterator[range]:
    """Yield each run of consecutive blocks whose texts recur later as headings."""
    last_headings = {
        name: index
        for index, name in enumerate(outline.names)
        if name and (outline.is_heading(index) or outline.labels[index])
    }
    run: dict[str, int] = {}
    for index, name in enumerate([*outline.names, "."]):
        if not name and len(outline.texts[index]) < 16:
            continue  # a label or a page number in a cell of its own
        if last_headings.get(name, 0) > index and name not in run:
            run[name] = index
            continue
        # Headings that recur as a run, with nothing between them, are a repeated header.
        targets = [last_headings[entry] for entry in run]
        if len(run) >= _MIN_ENTRY_COUNT and max(targets) - min(targets) >= 2 * (len(run) - 1):
            yield range(min(run.values()), max(run.values()) + 1)
        run = {}


def _mark_front_matter(outline: Outline, end: int) -> None:
    """Type the blocks before `end`, except an abstract or a preface.

    Prose is front matter only in a text with chapters: elsewhere it may be the lead.
    """
    has_chapters = sum(bool(x and x.division == Division.CHAPTER) for x in outline.labels) > 2
    for index in range(end):
        if outline.names[index] in OPENING_HEADINGS:
            return
        if has_chapters or not is_prose(outline.texts[index]):
            outline.set_body_type([index], BlockType.BOILERPLATE)
