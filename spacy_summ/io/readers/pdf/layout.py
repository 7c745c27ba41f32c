"""The data types of a page layout, and the text patterns that several stages test for.

Coordinates are in points on the upright page. The y axis points up, and the x axis points in the
reading direction: a right-to-left page is mirrored.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ....text.blocks import BlockType
from ....text.lexicon import UNSPACED_CHARS

#: The largest difference between two font sizes that count as equal, in points.
SIZE_TOLERANCE = 0.6
SENTENCE_END = re.compile(r"[.!?:。！？؟।][\"”’»)\]」]*((?<!\d[.:])\d{1,2})?$")
BULLET = re.compile(r"[•◦▪▫‣·●○■□►▶➢➤✓✔❖◆\x7f\uf000-\uf0ff]\s*|[‒–—−*-]\s+")
ENUMERATOR = re.compile(r"\(?(\d{1,2}|[a-z]|[ivx]{2,4})[.)]\s|\[\d{1,3}\]\s")
SECTION_NUMBER = re.compile(r"((?:\d{1,2}|[A-Z](?=[. ]))(?:\.\d{1,2})*)(?:\.\s*|\s+)(?=[^\W\d_])")
FOOTNOTE_LABEL = re.compile(r"[⁰¹²³⁴-⁹]{1,3}|[*∗†‡§¶]+|\d{1,3}(?=[.)]? ?[^\W\d])")
NOTICE = re.compile(
    r"©|(?i:copyright (?:©|\(c\)|\d{4})|doi:|https?://(?:dx\.)?doi\.org|arxiv:\d|issn\b|isbn\b"
    r"|(?:key ?words|index terms|e-?mail(?: address(?:es)?)?) ?[:—]|\W?corresponding author"
    r"|(?:received|accepted|available online):? (?:\d\d? \w+|\w+ \d\d?,) \d{4}"
    r"|permission to make digital|.{0,80}all rights reserved\.?$)"
)
_WORD = re.compile(rf"[{UNSPACED_CHARS}]{{1,2}}|[^\W\d_]{{2,}}")


class Font(NamedTuple):
    name: str
    size: float
    is_bold: bool
    is_math: bool
    is_monospaced: bool


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


class Line(NamedTuple):
    """Words on one baseline, within one column or table cell."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    #: The font of most characters. It is bold only if nearly all of them are.
    font: Font
    #: The position in the drawing order of the page.
    order: int
    #: The length of the bold text at the start, if regular text follows it.
    bold_prefix_length: int
    #: The number of gaps that are much wider than a space.
    gap_count: int
    #: It is one of several lines that are drawn in sequence on one baseline.
    is_in_row: bool
    is_formula: bool
    has_trailing_space: bool

    @property
    def size(self) -> float:
        return self.font.size


class Page(NamedTuple):
    lines: list[Line]
    #: Lines at an angle to the others, such as stamps and axis labels.
    rotated_lines: list[Line]
    #: The bounds of images and embedded graphics.
    figures: list[Box]
    #: Thin vertical paths, such as the borders of table cells.
    rules: list[Box]
    bounds: Box


class Bookmark(NamedTuple):
    """An entry of the outline."""

    title: str
    level: int
    page: int


@dataclass(slots=True, eq=False)
class Paragraph:
    lines: list[Line]
    type: BlockType = BlockType.PARAGRAPH
    level: int = 0
    #: Other text of the same column is beside it, as in a table.
    has_neighbor: bool = False

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def font(self) -> Font:
        return self.lines[0].font

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def is_prose(self) -> bool:
        """Whether it has a sentence, or several lines of running text."""
        words = find_words(text := self.text)
        if 3 * sum(not word[0].isupper() for word in words) < len(words):
            return False
        return len(words) >= (4 if SENTENCE_END.search(text) else 16)


def compute_bounds(lines: list[Line]) -> Box:
    return Box(
        min(line.left for line in lines),
        min(line.baseline - 0.2 * line.size for line in lines),
        max(line.right for line in lines),
        max(line.baseline + 0.7 * line.size for line in lines),
    )


def find_words(text: str) -> list[str]:
    """Words of two or more letters. Two characters of an unspaced script count as one."""
    return _WORD.findall(text)


def has_list_marker(text: str) -> bool:
    return bool(BULLET.match(text) or ENUMERATOR.match(text))


def has_same_size(first: Font, second: Font) -> bool:
    return abs(first.size - second.size) <= SIZE_TOLERANCE


def overlaps_horizontally(first: Box | Line, second: Box | Line) -> bool:
    return first.left < second.right and second.left < first.right
