"""Superscripts and subscripts as plain text that keeps the value of each number and word."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple


class Position(Enum):
    BASELINE = auto()
    SUPERSCRIPT = auto()
    SUBSCRIPT = auto()


class Run(NamedTuple):
    """Adjacent characters with the same vertical position."""

    text: str
    position: Position = Position.BASELINE


#: The number of preceding characters that `format_run` examines.
CONTEXT_LENGTH = 8

_SUPERSCRIPTS = dict(zip("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ", strict=True))
_SUBSCRIPTS = dict(zip("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎", strict=True))
_SYMBOLS = {"TM": "™", "SM": "℠"}
_ORDINAL_INDICATORS = {"o": "º", "a": "ª"}
_ORDINAL_SUFFIX = re.compile(r"st|nd|rd|th|(e|er|re|ère|[eè]me|nde|de|ste|me|lle)s?", re.IGNORECASE)
# As in "1st", "XIXe" and "Mme".
_ORDINAL_BASE = re.compile(r"(\d|\b[IVX]+|\bM)$")
_NOTE_MARK = re.compile(r"(\d{1,3}|[a-z])([,–-] ?\d{1,3})*,?\)?")
# A period after an abbreviated unit, as in "5 in.²", ends no clause.
_CLAUSE_END = re.compile(r"((?<!\bin)(?<!\bft)(?<!\byd)(?<!\bmi)\.|[,;:!?”“»\"。，、])\)?$")
_WORD_END = re.compile(r"[^\W\d_]{4}$")
_PROSE = re.compile(r"[^\W\d_]{3},? [^\W\d_]{2}")


def join_runs(runs: Iterable[Run]) -> str:
    """Concatenate `runs`, with each superscript and subscript converted by `format_run`."""
    parts, context = [], ""
    for position, group in groupby((run for run in runs if run.text), lambda run: run.position):
        parts.append(format_run(Run("".join(run.text for run in group), position), context))
        context = (context + parts[-1])[-CONTEXT_LENGTH:]
    return "".join(parts)


def format_run(run: Run, context: str) -> str:
    """Return the plain text for `run`, such as "⁶", "₂", "^(k+1)" or the "st" of "1st".

    A note mark after punctuation, or a list of citations after a word, gives no text.

    Args:
        run: The text and its vertical position.
        context: The text that precedes the run.
    """
    text = run.text.strip()
    if run.position is Position.BASELINE or not text:
        return run.text
    if _PROSE.search(text) and not text.startswith("["):
        return f" {text} "  # small print
    if run.position is Position.SUBSCRIPT:
        formatted = _translate_script(text, _SUBSCRIPTS, "_")
    else:
        formatted = _format_superscript(text, context)
    return run.text.replace(text, formatted, 1)


def _format_superscript(text: str, context: str) -> str:
    if _ORDINAL_SUFFIX.fullmatch(text) and _ORDINAL_BASE.search(context):
        return text
    if text in _ORDINAL_INDICATORS and re.search(r"(\d|\b[Nn])\.?$", context):
        return _ORDINAL_INDICATORS[text]
    is_citation_list = "," in text and _WORD_END.search(context)
    if _NOTE_MARK.fullmatch(text) and (_CLAUSE_END.search(context) or is_citation_list):
        return ""
    if text.startswith("["):
        return text
    return _SYMBOLS.get(text) or _translate_script(text, _SUPERSCRIPTS, "^")


def _translate_script(text: str, characters: dict[str, str], operator: str) -> str:
    if all(character in characters for character in text):
        return "".join(characters[character] for character in text)
    if not any(character.isalpha() or character.isdecimal() for character in text):
        return text  # such as "®", "*" or "²"
    is_atomic = text.isalnum() or re.fullmatch(r"\([^()]*\)", text)
    return operator + (text if is_atomic else f"({text})")
