"""Removal of footnote marks from running text."""

import re
import unicodedata
from collections import defaultdict

from ....text.blocks import BlockType
from .layout import FOOTNOTE_LABEL, Paragraph

_MARK = re.compile(r"(?<=\S) ?([⁰¹²³⁴-⁹]+|[*∗†‡]+)(?![\w⁻⁺])")
# Text that takes no exponent: a word, an acronym, a year or a percentage. Units, variables and
# function names are shorter.
_MARK_BASE = re.compile(r"(?:[^\W\d_]{4}|[A-Z]{2}|\b(?:19|20)\d\d|%|[^\x00-\u2e7f])[)\]”’]*$")
_SHORT_WORD = re.compile(r"[^\W\d_]{2}[)\]”’]*$")


def remove_footnote_marks(paragraphs: list[Paragraph]) -> None:
    """Remove each superscript that labels a footnote on its page, unless it may be an exponent.

    Args:
        paragraphs: The classified paragraphs of the document.
    """
    labels = defaultdict(set)
    for paragraph in paragraphs:
        if paragraph.type is BlockType.FOOTNOTE and (label := FOOTNOTE_LABEL.match(paragraph.text)):
            labels[paragraph.page].add(unicodedata.normalize("NFKC", label[0]))
    for paragraph in paragraphs:
        if paragraph.type is not BlockType.FOOTNOTE and paragraph.page in labels:
            paragraph.lines = [
                line._replace(text=_remove_marks(line.text, labels[line.page]))
                for line in paragraph.lines
            ]


def _remove_marks(text: str, labels: set[str]) -> str:
    def replace_mark(match: re.Match[str]) -> str:
        label = unicodedata.normalize("NFKC", match[1])
        context = text[max(match.start() - 8, 0) : match.start()]
        is_mark = bool(_MARK_BASE.search(context)) or context[-1] in ".,;:"
        is_mark |= label not in ("2", "3") and bool(_SHORT_WORD.search(context))
        return "" if is_mark and label in labels else match[0]

    return _MARK.sub(replace_mark, text)
