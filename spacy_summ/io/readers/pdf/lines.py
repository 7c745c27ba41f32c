"""Grouping of words into lines, which end at column gutters and cell borders."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..runs import Position, Run, join_runs
from .layout import BULLET, Font, Line, find_words

_CONTROL = re.compile("[\x00-\x1f]")
_PUNCTUATION = re.compile(r"[.,;:)]")
# A bullet, an enumerator or a section number, which a tab may separate from its text.
_LABEL = re.compile(r"\W|o|\(?([A-Za-z]|[ivxIVX]+|\d{1,2})(\.\d{1,2})*[.)]?|\[\w+\]")
_OPERATOR = re.compile("[=<>±×\u2190-\u22ff]")
_SYMBOL_FONT_NAME = re.compile("dings|dingbats", re.IGNORECASE)
# In multiples of the font size.
_MIN_GUTTER, _MAX_SPACE = 0.8, 4
# A gap is a gutter if this many rows, within the window on either side, resume at its end.
_MIN_ALIGNED_COUNT, _ALIGNMENT_WINDOW = 3, 4


class Segment(NamedTuple):
    """A word, or the part of it that is on one baseline."""

    text: str
    #: The whitespace that follows it in PDFium's text.
    space: str
    left: float
    right: float
    baseline: float
    font: Font


def build_lines(segments: list[Segment], page_number: int) -> list[Line]:
    """Group the segments of a page into lines.

    Args:
        segments: Segments that have the same angle, in drawing order.
        page_number: The number of the page, from 1.
    """
    rows = list(_iter_rows(segments))
    edges = [{round(phrase[0].left) for phrase in row} for row in rows]
    lines: list[Line] = []
    for index, row in enumerate(rows):
        nearby_edges = edges[max(index - _ALIGNMENT_WINDOW, 0) : index + _ALIGNMENT_WINDOW + 1]
        groups = [row[:1]]
        for previous, phrase in pairwise(row):
            gap = _measure_gap(previous[-1], phrase[0]) / previous[-1].font.size
            is_label = len(groups[-1]) == len(previous) == 1 and bool(
                _LABEL.fullmatch(previous[0].text)
            )
            is_label &= len(phrase) + len(find_words(phrase[0].text)) > 1
            is_leader = "".join(segment.text for segment in previous[-4:]).endswith("....")
            edge = round(phrase[0].left)
            is_aligned = sum(edge in others for others in nearby_edges) >= _MIN_ALIGNED_COUNT
            if is_leader or (gap < _MAX_SPACE and (is_label or not is_aligned)):
                groups[-1].append(phrase)
            else:
                groups.append([phrase])
        for group in groups:
            if any(segment.text for phrase in group for segment in phrase):
                line = _make_line(group, page_number, len(lines), is_in_row=len(groups) > 1)
                lines += [line] if line.text else []
    return lines


def _iter_rows(segments: list[Segment]) -> Iterator[list[list[Segment]]]:
    """Yield the segments of each baseline, as phrases that wide gaps separate."""
    if not segments:
        return
    base = segments[0]
    row, left, right = [[base]], base.left, base.right
    for previous, segment in pairwise(segments):
        size = max(base.font.size, segment.font.size)
        rise = abs(segment.baseline - base.baseline)
        gap = max(segment.left - right, left - segment.right)
        # Large operators and their limits are further from the baseline than scripts are.
        is_operator = segment.font.is_math or segment.font.size < 0.8 * size
        is_operator &= rise < 1.3 * size and abs(segment.left - right) < 2 * size
        is_drop_cap = base.font.size > 2 * segment.font.size and len(row[0]) == len(base.text) == 1
        is_drop_cap = is_drop_cap and base.text.isupper() and rise < size and abs(gap) < 0.2 * size
        if is_drop_cap:
            row[0][0] = base._replace(space="", baseline=segment.baseline, font=segment.font)
            base = segment
        elif rise > 0.65 * size and not (is_operator and segment.left > left + size):
            yield row
            row, base = [[]], segment
            left, right = segment.left, segment.right
        elif gap > _MIN_GUTTER * size:
            row.append([])
            base = segment
        elif segment.font.size >= base.font.size and (previous is base or rise < 0.1 * size):
            base = base if segment.font.is_math else segment
        row[-1].append(segment)
        left, right = min(left, segment.left), max(right, segment.right)
    yield row


def _measure_gap(first: Segment, second: Segment) -> float:
    return max(second.left - first.right, first.left - second.right)


def _make_line(phrases: list[list[Segment]], page_number: int, order: int, is_in_row: bool) -> Line:
    segments = [segment for phrase in phrases for segment in phrase if segment.text]
    first = segments[0]
    is_symbol = (
        _SYMBOL_FONT_NAME.search(first.font.name) or first.text == "o" == phrases[0][-1].text
    )
    if is_symbol and len(first.text) == 1 < len(segments):
        segments[0] = first._replace(text="•")
    lengths: Counter[Font] = Counter()
    for segment in segments:
        lengths[segment.font] += len(segment.text)
    font = max(lengths, key=lambda font: lengths[font] * font.size**2)
    if len(lengths) > 1:
        # Small capitals may outnumber the letters that have the size of the paragraph.
        sizes = font.size, 1.35 * font.size
        word_fonts = (s.font for s in segments if s.text.isalpha() and len(s.text) > 1)
        font = next((other for other in word_fonts if sizes[0] < other.size < sizes[1]), font)
    main = max((s for s in segments if s.font == font), key=lambda segment: len(segment.text))
    runs = _make_runs(segments, main)
    text = _CONTROL.sub("", join_runs(runs)).strip()
    bold_length = sum(length for font, length in lengths.items() if font.is_bold)
    is_bold = bold_length >= 0.9 * (lengths.total() - bool(BULLET.match(text))) and bold_length > 0
    prefix_count = next((i for i, segment in enumerate(segments) if not segment.font.is_bold), 0)
    is_bold &= not (prefix_count and segments[prefix_count - 1].text.endswith(":"))
    has_math = any(font.is_math for font in lengths) or _OPERATOR.search(text)
    return Line(
        text=text,
        page=page_number,
        left=min(segment.left for segment in segments),
        right=max(segment.right for segment in segments),
        baseline=main.baseline,
        font=font._replace(is_bold=is_bold),
        order=order,
        bold_prefix_length=0 if is_bold else len(join_runs(runs[:prefix_count]).strip()),
        gap_count=len(phrases) - 1,
        is_in_row=is_in_row,
        is_formula=bool(has_math) and _is_formula(segments),
        has_trailing_space=segments[-1].space.startswith(" "),
    )


def _is_formula(segments: list[Segment]) -> bool:
    """Whether words make up less than a third of the characters."""
    words = (segment.text.strip(".,:;") for segment in segments if not segment.font.is_math)
    # A segment of an unspaced script is a whole clause, with its punctuation.
    word_length = sum(
        len(word)
        for word in words
        if (len(word) > 1 and word.isalpha()) or len(find_words(word)) > 3
    )
    return 3 * word_length < sum(len(segment.text) for segment in segments)


def _make_runs(segments: list[Segment], main: Segment) -> list[Run]:
    positions = [_get_position(segment, main) for segment in segments]
    runs = []
    for index, (segment, following) in enumerate(pairwise(segments)):
        has_space = bool(segment.space)
        if has_space and positions[index] is positions[index + 1] and following.text.isascii():
            runs.append(Run(segment.text + " ", positions[index]))
            continue
        gap = _measure_gap(segment, following) / main.font.size
        if positions[index] is not positions[index + 1]:
            # PDFium inserts a space at a change of baseline, even where there is no gap.
            is_word_start = positions[index + 1] is Position.BASELINE
            is_word_start &= not _PUNCTUATION.match(following.text)
            has_space &= gap >= (0.05 if is_word_start else 0.12)
        has_space |= gap > _MIN_GUTTER
        has_space &= not unicodedata.combining(following.text[0])
        runs.append(Run(segment.text + " " * has_space, positions[index]))
    return [*runs, Run(segments[-1].text, positions[-1])]


def _get_position(segment: Segment, base: Segment) -> Position:
    rise, size = segment.baseline - base.baseline, base.font.size
    if segment.font.size < 0.9 * size:
        if 0.15 * size < rise < 0.7 * size:
            return Position.SUPERSCRIPT
        if 0.07 * size < -rise < 0.6 * size:
            return Position.SUBSCRIPT
    return Position.BASELINE
