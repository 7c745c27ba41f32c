"""Spellings that do not change a word: decomposed accents, invisible characters, hyphenation."""

import re
import unicodedata
from collections import Counter
from functools import cached_property

ZERO_WIDTH_CHARS = "\u200b\u200e\u200f\u2060\ufeff"
_INVISIBLE_CHARS = f"\u00ad{ZERO_WIDTH_CHARS}"
_COMBINING_CHARS = "\u0300-\u036f\u0653-\u0655\u1160-\u11ff\u3099\u309a"
_VARIANT_CHAR = re.compile(f"[{_INVISIBLE_CHARS}{_COMBINING_CHARS}\u2010]")
_ASCII_BYTES = bytes(range(128))
_LINE_BREAK = r"[ \t]?\r?\n[ \t]*+"
_HYPHENATION = rf"(?<=[^\W\d_]|[\u0300-\u036f])[-\u00ad\u2010]{_LINE_BREAK}(?=[^\W\d_])"
_HYPHEN_AT_LINE_END = re.compile(r"-[ \t]?\r?\n")
_VARIANT = re.compile(
    rf"(?P<hyphenation>{_HYPHENATION})|(?P<invisible>[{_INVISIBLE_CHARS}]+)"
    rf"|\w[{_COMBINING_CHARS}]{{1,8}}"
)
# In Arabic script, a zero-width non-joiner is part of the spelling.
_IGNORABLE = re.compile(rf"{_HYPHENATION}|[{_INVISIBLE_CHARS}]|(?<![\u0600-\u06ff])[\u200c\u200d]")
_WORD = re.compile(r"[\w\u0300-\u036f]+")
_COMPOUND_PARTS = re.compile(r"(?<!\w)(\w++)-(?=(\w+))")
# These follow a suspended hyphen, as in "pre- and post-war".
_CONJUNCTIONS = frozenset("and or und oder bzw sowie og och eller ja tai".split())
_MAX_WORD_LENGTH = 40
_MIN_COMPOUND_PART_LENGTH = 3


def remove_ignorable_chars(token_text: str) -> str:
    """Return `token_text` without invisible characters and line-end hyphenation."""
    return _IGNORABLE.sub("", token_text) or token_text


def has_variants(text: str) -> bool:
    """Return whether `normalize_text` may change `text`."""
    if _HYPHEN_AT_LINE_END.search(text):
        return True
    # Deleting the ASCII bytes is several times faster than searching them.
    return not text.isascii() and bool(
        _VARIANT_CHAR.search(text.encode().translate(None, _ASCII_BYTES).decode())
    )


def normalize_text(text: str) -> tuple[str, list[int]]:
    """Return the normalized text, and the offset in `text` of each character and of the end."""
    hyphenation = _HyphenationClassifier(text)
    parts: list[str] = []
    offsets: list[int] = []
    moved_offsets: dict[int, int] = {}
    position = 0
    for match in _VARIANT.finditer(text):
        start, end = match.span()
        if match["hyphenation"]:
            if not hyphenation.is_inside_word(start, end):
                continue
            replacement = ""
        elif match["invisible"]:
            if text[start - 1 : start].strip():
                replacement = ""
            elif text[end : end + 1].strip():
                # The characters join the next token, so that whitespace tokens stay whitespace.
                parts.append(text[position:start])
                offsets += range(position, start)
                moved_offsets[len(offsets)] = start
                position = end
                continue
            else:
                continue
        else:
            replacement = unicodedata.normalize("NFC", match[0])
            if len(replacement) == end - start:
                continue
        parts += [text[position:start], replacement]
        offsets += [*range(position, start), *[start] * len(replacement)]
        position = end
    offsets += range(position, len(text) + 1)
    for index, offset in moved_offsets.items():
        offsets[index] = offset
    return "".join([*parts, text[position:]]), offsets


class _HyphenationClassifier:
    """Distinguishes a word that is divided at a line end from a compound, by the text's words."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _word_counts(self) -> Counter[str]:
        return Counter(_WORD.findall(self._text.lower()))

    @cached_property
    def _compounds(self) -> set[tuple[str, str]]:
        return set(_COMPOUND_PARTS.findall(self._text.lower()))

    def is_inside_word(self, start: int, end: int) -> bool:
        text, counts = self._text, self._word_counts
        if text[start] == "\u00ad":
            return True
        head = _WORD.findall(text, max(start - _MAX_WORD_LENGTH, 0), start)[-1].lower()
        tail = _WORD.findall(text, end, end + _MAX_WORD_LENGTH)[0]
        if not tail.islower() or (head, tail) in self._compounds:
            return False
        if head + tail in counts:
            return True
        are_words = all(
            counts[part] > 1 and len(part) >= _MIN_COMPOUND_PART_LENGTH for part in (head, tail)
        )
        return not are_words and tail not in _CONJUNCTIONS
