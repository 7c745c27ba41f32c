"""The marks that a plain text may contain: Markdown, mail headers and an e-book's delimiters."""

import re
from collections.abc import Iterator

from ..blocks import BlockSpan, BlockType
from ..lang.headings import MAIL_FIELDS

_MARKUP = re.compile(
    # An unclosed fence matches to the end of the text, which is then scanned only once.
    r"^ {0,3}(?P<code>(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+(?= ?\w*\r?$))[^\n]*+\n"
    r"(?s:.*?)(?:^ {0,3}(?P=fence)[`~]*+(?=[ \t\r]*$)|(?P<unclosed>\Z)))"
    r"|^ {0,3}(?P<heading>(?P<hashes>#{1,6})[ \t]++[^\n]++)"
    r"|^(?P<table>(?=[^\n|]*+\|)[^\n]++\n(?=[^\n|]*+\|)(?=[^\n-]*+-)[ \t|:-]++\r?$"
    r"(?:\n(?=[^\n|]*+\|)[^\n]++)*+)"
    rf"|^(?P<header>(?:(?i:{'|'.join(sorted(MAIL_FIELDS))}):[^\n]*+(?:\n[ \t]++\S[^\n]*+)*+"
    r"(?:\n|\Z)){2,}+)",
    re.MULTILINE,
)
_SENDER_OR_SUBJECT = re.compile(r"^(?:from|subject):", re.IGNORECASE | re.MULTILINE)
_EBOOK_START = re.compile(r"^\*{3} ?START OF [^*]{1,300}\*{3}", re.MULTILINE)
_EBOOK_END = re.compile(r"^\*{3} ?END OF [^*]{1,300}\*{3}", re.MULTILINE)


def find_ebook_range(text: str) -> tuple[int, int]:
    """Return the range between the marks "*** START OF" and "*** END OF", or all of `text`."""
    start = match.end() if (match := _EBOOK_START.search(text)) else 0
    return start, match.start() if (match := _EBOOK_END.search(text, start)) else len(text)


def find_marked_blocks(text: str, start: int, end: int) -> Iterator[BlockSpan]:
    """Yield the code fences, "#" headings, tables and mail headers in a range of `text`."""
    for match in _MARKUP.finditer(text, start, end):
        bounds = match.start(), match.start() + len(match[0].rstrip())
        if match["code"]:
            # Without its closing fence, the mark is more likely a separator.
            if match["unclosed"] is None:
                yield BlockSpan(*bounds, BlockType.CODE)
        elif match["heading"]:
            yield BlockSpan(*bounds, BlockType.HEADING, len(match["hashes"]))
        elif match["table"]:
            yield BlockSpan(*bounds, BlockType.TABLE_CELL)
        elif _SENDER_OR_SUBJECT.search(match["header"]):
            yield BlockSpan(*bounds, BlockType.BOILERPLATE)
