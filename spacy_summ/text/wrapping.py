"""Joining of the lines of wrapped text."""

import re
from collections.abc import Iterable

#: A character class for Chinese and Japanese, which have no spaces between words.
UNSPACED_CHARACTER = "[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]"
_UNSPACED_LINE_BREAK = re.compile(f"(?<={UNSPACED_CHARACTER})\n(?={UNSPACED_CHARACTER})")


def join_lines(lines: Iterable[str]) -> str:
    """Join `lines` with spaces, except between Chinese or Japanese characters."""
    return _UNSPACED_LINE_BREAK.sub("", "\n".join(lines)).replace("\n", " ")


def has_terminator(line: str) -> bool:
    """Return whether `line` ends with sentence-final punctuation, before any closing marks."""
    return line.rstrip('"”’)」').endswith(tuple(".!?。！？।؟"))
