"""Removal of page numbers, running headers and running footers."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from .layout import SENTENCE_END, Line, Page

_PAGE_NUMBER = re.compile(
    r"[^\w%$€£]*(page|seite|p\.|página|pagina)? ?(\d{1,4}|[ivx]{1,6})"
    r"( ?(/|of|von|de|sur|di) ?\d+)?[^\w%$€£]*",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?<!\d)\d{1,6}(?!\d)")
_SENTENCE_FINAL = tuple(".!?。！？")


def remove_margins(pages: Sequence[Page], body_size: float) -> Iterator[list[Line]]:
    """Yield the lines of each page but its number, running header and running footer.

    Args:
        pages: The pages of the document.
        body_size: The font size of running text. Much larger lines are headings, even if repeated.
    """
    margin_lines = [
        [
            line
            for line in _find_margin_lines(page.lines)
            if line.size < 1.25 * body_size and _is_near_edge(line, page)
        ]
        for page in pages
    ]
    page_counts = Counter(
        key for lines in margin_lines for key in {k for line in lines for k in _get_keys(line)}
    )

    def count_pages(line: Line) -> int:
        return max(page_counts[key] for key in _get_keys(line))

    # A book's header names the section, and a section may have only one page.
    repeats_by_slot = Counter(
        slot
        for lines in margin_lines
        for slot in {_get_slot(line) for line in lines if count_pages(line) > 1}
    )
    number_counts = Counter(key for page in pages for key in set(map(_get_number_key, page.lines)))
    for page, lines in zip(pages, margin_lines, strict=True):
        # A page number may share its rows with footnotes.
        numbers = {
            line
            for line in page.lines
            if _is_near_edge(line, page)
            and (key := _get_number_key(line))
            and 2 * number_counts[key] > max(len(pages), 4)
        }
        header_footer_lines = numbers | {
            line
            for line in lines
            if _PAGE_NUMBER.fullmatch(line.text)
            or count_pages(line) >= min(max(len(pages), 2), 3)
            or (
                2 * repeats_by_slot[_get_slot(line)] > max(len(pages), 3)
                and not SENTENCE_END.search(line.text)
            )
        }
        yield [line for line in page.lines if line not in header_footer_lines]


def _is_near_edge(line: Line, page: Page) -> bool:
    """Whether `line` is in the top or bottom quarter of `page`."""
    _, bottom, _, top = page.bounds
    return 4 * min(top - line.baseline, line.baseline - bottom) < top - bottom


def _get_slot(line: Line) -> tuple[int, int]:
    """The quantized baseline and font size of `line`."""
    return round(line.baseline / 4), round(line.size)


def _get_number_key(line: Line) -> Hashable:
    """The slot of a line that is only a number, and that number's offset from the page number."""
    is_number = line.text.isdecimal() and len(line.text) < 5
    return (_get_slot(line), int(line.text) - line.page) if is_number else None


def _get_keys(line: Line) -> list[Hashable]:
    """Keys that a line shares with one that is identical, or differs only in its page number."""
    text, slot = "".join(line.text.split()), _get_slot(line)
    keys: list[Hashable] = [(slot, text)]
    if not line.text.endswith(_SENTENCE_FINAL) and len(text) < 300:
        for match in _NUMBER.finditer(line.text):
            remainder = line.text[: match.start()] + line.text[match.end() :]
            keys.append((slot, "".join(remainder.split()), int(match[0]) - line.page))
    return keys


def _find_margin_lines(page: list[Line]) -> list[Line]:
    """Up to two rows at the top and at the bottom that a gap or font size sets off."""
    rows = defaultdict(list)
    for line in page:
        rows[round(line.baseline)].append(line)
    margin_lines = []
    for baselines in (sorted(rows), sorted(rows, reverse=True)):
        row_count = 0
        for index, (outer, inner) in enumerate(pairwise(baselines[:3])):
            size, inner_size = rows[outer][0].size, rows[inner][0].size
            if abs(outer - inner) > 1.6 * size or size < inner_size - 0.6:
                row_count = index + 1
        for baseline in baselines[: row_count or len(baselines) == 1]:
            margin_lines += rows[baseline]
    return margin_lines
