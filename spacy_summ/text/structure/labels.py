"""What the text of a single block reveals: a division's label, a section's name, a caption."""

import re
from enum import IntEnum
from typing import NamedTuple

from ..lang import headings, shared
from ..lexicon import ends_with_closing_mark

MAX_HEADING_CHARS = 200


class Division(IntEnum):
    """The kind of a numbered heading, from the largest down."""

    PART = 1
    CHAPTER = 2
    CLAUSE = 3
    #: A number with no label, as in "3. Results".
    NUMBERED = 4


class Label(NamedTuple):
    """A parsed heading such as "Chapter 3. Results"."""

    division: Division
    #: The number of dots within the number: 1 for "3.2".
    depth: int
    title: str


_DIVISIONS = {
    **dict.fromkeys(headings.PART_LABELS, Division.PART),
    **dict.fromkeys(headings.CHAPTER_LABELS, Division.CHAPTER),
    **dict.fromkeys(headings.CLAUSE_LABELS, Division.CLAUSE),
}
_NUMBER_WORDS = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven"
    "|eigh|nine)teen|(?:twen|thir|for|fif)ty(?:-[a-z]+)?"
)
_TITLE = r"(?:\s*[.:)]?\s*[—–-]+\s*|[.:)]\s*|\s+|$)(?P<title>.*)"
_LABEL_PATTERNS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"(?P<label>[^\W\d]+)\s+(?P<number>\d{1,3}(?:\.\d{1,2})*+[A-Z]?|[IVXLC]{1,7}|[A-Z]"
        rf"|(?i:{_NUMBER_WORDS})){_TITLE}",
        r"第\s*(?P<number>[\d一二三四五六七八九十百]+)\s*(?P<label>\w)\s*(?P<title>.*)",
        rf"(?P<label>)(?P<number>\d{{1,2}}(?:\.\d{{1,2}})*+|[IVX]{{1,6}}(?=\.|$)){_TITLE}",
    )
]
_CAPTION = re.compile(
    rf"(?i:{'|'.join(sorted(shared.CAPTION_LABELS))})\.?\s*[A-Z]?\d+(?:[.-]\d+)*+[a-z]?"
    r"(?:\s*[.:|—–](?:\s|$)|\s+-\s|\s*$|\s+(?P<initial>\w))"
)
_DOT_LEADER = re.compile(r"(?:(?:[.·] ?){4}|…{2})\s*(?:\d{1,4}|[ivxlc]{1,6})\s*$")
_LETTERS = re.compile(r"[^\s\d!-@\[-`{-~’‘“”—–…·。：、]+")
_SENTENCE_END = re.compile(r"[.!?]\s|[。！？]")


def parse_label(text: str) -> Label | None:
    """Return the label that `text` starts with, if `text` is short enough for a heading."""
    if len(text) > MAX_HEADING_CHARS:
        return None
    for pattern in _LABEL_PATTERNS:
        if match := pattern.fullmatch(text):
            word = match["label"]
            division = _DIVISIONS.get(word.lower()) if word else Division.NUMBERED
            if division and not word.islower():
                return Label(division, match["number"].count("."), match["title"])
    return None


def parse_heading_label(text: str) -> Label | None:
    """As `parse_label`, but None if a sentence follows the label, as in a list or a law."""
    label = parse_label(text)
    return label if label and (not label.title or is_title_like(label.title)) else None


def is_title_like(text: str) -> bool:
    """Return whether `text` is in title case or uppercase, or is short and unpunctuated."""
    words = _LETTERS.findall(text)
    if not words or words[0].islower() or text.endswith((",", ";")):
        return False
    long_words = [word for word in text.split() if len(word) > 3 and word[0].isalpha()] or words
    if 3 * sum(word[0].isupper() for word in long_words) > 2 * len(long_words):
        return True
    return len(words) <= 12 and not ends_with_closing_mark(text) and not text.endswith(":")


def normalize_heading(text: str) -> str:
    """Return the lowercase words of `text` without its label, or "" if it is too long."""
    if len(text) > MAX_HEADING_CHARS:
        return ""
    label = parse_label(text)
    return " ".join(_LETTERS.findall((label.title if label else text).lower()))


def is_caption(text: str) -> bool:
    """Return whether `text` starts as "Figure 2: Sales" does, unlike "Figure 2 shows"."""
    match = _CAPTION.match(text)
    return match is not None and not text[0].islower() and (match["initial"] or "A").isupper()


def has_dot_leader(text: str) -> bool:
    """Return whether `text` ends in a row of dots and a page number."""
    return _DOT_LEADER.search(text[-24:]) is not None


def is_prose(text: str) -> bool:
    """Return whether `text` consists of full-length sentences, unlike the entries of a list."""
    sentence_count = len(_SENTENCE_END.findall(text[:-1])) + 1
    # In UTF-8 bytes, so that the threshold suits unspaced scripts too.
    byte_count = len(" ".join(text.split()).encode(errors="replace"))
    return byte_count > 90 * sentence_count and ends_with_closing_mark(text) and not text.isupper()
