"""Tokens that no keyphrase may contain: weekdays, citation marks and the user's stop words."""

import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache, lru_cache

import numpy as np
from icu4py.messageformat import MessageFormat

from ..algorithms.arrays import Bools
from ..text import lexicon as lx
from ..text.lang import get_language_data
from ..text.tokens import NO_SPACE, SOURCE, Tokens

_CITATION_MARKS = ("et al", "ibid", "op. cit", "citation needed", "doi", "isbn", "issn", "pmid")
_MAX_NOTE_LENGTH = 4  # tokens between square brackets


def _normalize_text(text: str) -> str:
    # Case folding turns the Turkish "İ" into "i" and a combining dot.
    text = unicodedata.normalize("NFKC", text).casefold()
    return text.replace("\u0307", "").replace("ı", "i").replace("’", "'")


class TermMatcher:
    """Finds `terms` in any case, however a tokenizer splits them."""

    def __init__(self, terms: Iterable[str], lang: str) -> None:
        terms = [" ".join(term.split()).removesuffix(".") for term in terms]
        prefixes = {term[: end + 1] for term in terms for end in range(len(term))}
        self._terms = set(map(_normalize_text, terms))
        self._prefixes = set(map(_normalize_text, prefixes))
        self._first_stems = np.unique(lx.get_lexicon(lang).get_stem_hashes(list(prefixes)))

    def find_matches(self, tokens: Tokens) -> Iterator[tuple[int, int]]:
        """Yield the token range of each match."""
        if not self._prefixes:
            return
        stems = tokens.entries["stem"]
        is_first = (
            self._first_stems.take(self._first_stems.searchsorted(stems), mode="clip") == stems
        )
        for start in is_first[tokens.type_ids].nonzero()[0].tolist():
            text = ""
            for index in range(start, len(tokens)):
                text += _normalize_text(tokens.get_text(index))
                if text.removesuffix(".") in self._terms:
                    yield start, index + 1
                if text not in self._prefixes or tokens.gap_after[index] == SOURCE:
                    break
                text += " " * bool(tokens.gap_after[index])


def find_excluded_tokens(tokens: Tokens, lang: str, stop_words: tuple[str, ...]) -> Bools:
    """Return a mask of the weekdays, the citation marks, and `stop_words` in any inflection."""
    is_excluded = np.zeros(len(tokens), bool)
    for start, end in _get_default_matcher(lang).find_matches(tokens):
        if tokens.get_text(start) == "et":
            # The author's name belongs to the citation.
            start -= bool(tokens.previous_flags[start] & lx.CAPITAL)
        elif _is_inside_name(tokens, start, end, lang):
            continue
        is_excluded[start:end] = True
    for start, end in _find_bracketed_notes(tokens):
        is_excluded[start:end] = True
    if stop_words:
        for start, end in _get_matcher(stop_words, lang).find_matches(tokens):
            is_excluded[start:end] = True
        is_excluded |= np.isin(
            tokens.get_field("stem"), tokens.lexicon.get_stem_hashes(list(stop_words))
        )
    return is_excluded


_get_matcher = lru_cache(maxsize=16)(TermMatcher)


@cache
def _get_default_matcher(lang: str) -> TermMatcher:
    language = get_language_data(lang)
    weekday_format = MessageFormat("{day,date,EEEE}", lang or "en")
    weekdays = {weekday_format.format({"day": datetime(2024, 1, day, 12)}) for day in range(1, 8)}
    weekdays = {day for day in weekdays if day.lower() not in language.ambiguous_weekdays}
    return TermMatcher([*weekdays, *language.weekday_forms, *_CITATION_MARKS], lang)


def _is_inside_name(tokens: Tokens, start: int, end: int, lang: str) -> bool:
    """Return whether a capitalized match continues as a name, as in "the Sunday Times"."""
    return bool(
        tokens.flags[start] & lx.CAPITAL
        and tokens.previous_flags[start] & lx.AFTER_VERB
        and tokens.next_flags[end - 1] & lx.CAPITAL
        and not get_language_data(lang).capitalizes_nouns
    )


def _find_bracketed_notes(tokens: Tokens) -> Iterator[tuple[int, int]]:
    """Yield the token ranges of notes such as "[note 3]", except for the text of a link."""
    is_bracket = tokens.orths == tokens.strings["]"]
    if not is_bracket.any():
        return
    for end in is_bracket[tokens.type_ids].nonzero()[0].tolist():
        if tokens.gap_after[end] == NO_SPACE and tokens.get_text(end + 1)[0] in "(]":
            continue
        for start in range(end - 1, max(end - _MAX_NOTE_LENGTH - 2, -1), -1):
            if tokens.gap_after[start] == SOURCE or (text := tokens.get_text(start)) == "]":
                break
            if "[" in text:
                # An editor's insertion, such as "[health care]", is spaced and has no number.
                is_attached = text[0] != "[" or tokens.gap_before[start] == NO_SPACE
                if is_attached or tokens.flags[end - 1] & lx.NUMBER:
                    yield start, end
                break
