"""Whitespace normalization for joining sentences into running text."""

import re
from collections.abc import Iterable

from .lexicon import FULL_WIDTH_TERMINATORS, UNSPACED_CHARS, ends_with_closing_mark

# Line breaks that do not represent a space: after a hyphen, and within an unspaced script.
_SPACELESS_LINE_BREAK = re.compile(
    r"(?<=[\w\u0300-\u036f][-\u2010])(?<!\d.)[ \t]?\r?\n[ \t]*(?=[^\W\d_A-Z])"
    r"|(?<=\u00ad)[ \t]?\r?\n[ \t]*"
    rf"|(?<=[{UNSPACED_CHARS}])\r?\n(?=[{UNSPACED_CHARS}])"
)
_NO_SPACE_AFTER = tuple(FULL_WIDTH_TERMINATORS)


def unwrap_lines(text: str) -> str:
    """Return `text` on one line, with each run of whitespace collapsed."""
    return " ".join((_SPACELESS_LINE_BREAK.sub("", text) if "\n" in text else text).split())


def join_sentences(sentences: Iterable[str]) -> str:
    """Join unwrapped sentences. One with no closing mark, such as a list item, ends its line."""
    parts = []
    for sentence in filter(None, map(unwrap_lines, sentences)):
        if sentence.endswith(_NO_SPACE_AFTER):
            parts.append(sentence)
        else:
            parts.append(sentence + (" " if ends_with_closing_mark(sentence) else "\n"))
    return "".join(parts).rstrip()
