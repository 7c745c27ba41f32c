"""Abbreviations that a text defines, as in "operating system (OS)".

Schwartz and Hearst 2003, "A simple algorithm for identifying abbreviation definitions
in biomedical text".
"""

from collections.abc import Iterator

import numpy as np

from ..algorithms.arrays import Bools, Ints
from . import lexicon as lx
from .tokens import PARAGRAPH, Tokens, has_flag


def find_acronym_definitions(tokens: Tokens) -> Iterator[tuple[int, int]]:
    """Yield the token indices of each defined acronym and of the start of its long form."""
    acronyms = tokens.has_flag(lx.ACRONYM).nonzero()[0]
    acronyms = acronyms[
        (tokens.previous_flags[acronyms] & (lx.OPEN | lx.QUOTE) == lx.OPEN)
        & has_flag(tokens.next_flags[acronyms], lx.CLOSE)
    ]
    for acronym in acronyms.tolist():
        start = _find_long_form_start(tokens, acronym)
        if start is not None:
            yield acronym, start


def _find_long_form_start(tokens: Tokens, acronym: int) -> int | None:
    letters = [
        char for char in tokens.get_text(acronym).removesuffix("s").lower() if char.isalnum()
    ]
    remaining_words = min(len(letters) + 5, 2 * len(letters))
    token = acronym - 1
    while letters and remaining_words and tokens.gap_before[token] < PARAGRAPH:
        token -= 1
        if tokens.flags[token] & (lx.CLAUSE_PUNCT | lx.PERIOD | lx.CLOSE):
            break
        remaining_words -= bool(tokens.flags[token] & lx.WORD)
        word = tokens.get_text(token).lower()
        end = len(word)
        while len(letters) > 1 and (end := word.rfind(letters[-1], 0, end)) >= 0:
            letters.pop()
        if len(letters) == 1 and end != 0 and word.startswith(letters[0]):
            return token
    return None


def resolve_acronyms(tokens: Tokens, is_term: Bools) -> tuple[Ints, Ints]:
    """Return the token index of each term occurrence, and of the token that gives its stem.

    The two differ for a defined abbreviation, which counts as each term of its long form.
    """
    long_forms: dict[tuple[int, str], Ints] = {}
    is_term = is_term.copy()
    defining_tokens = set()
    for acronym, start in find_acronym_definitions(tokens):
        term_indices = start + is_term[start : acronym - 1].nonzero()[0]
        if len(term_indices):
            name = tokens.get_text(acronym).removesuffix("s")
            long_forms.setdefault((tokens.doc_segments.ids[acronym], name), term_indices)
            defining_tokens.add(acronym)
    occurrences = []
    if long_forms:
        acronyms = tokens.has_flag(lx.ACRONYM).nonzero()[0]
        acronyms = acronyms[
            np.isin(tokens.doc_segments.ids[acronyms], [doc for doc, _ in long_forms])
        ]
        for token in acronyms.tolist():
            key = tokens.doc_segments.ids[token], tokens.get_text(token).removesuffix("s")
            if key in long_forms:
                is_term[token] = False
                if token not in defining_tokens:
                    occurrences.append((token, long_forms[key]))
    plain_terms = is_term.nonzero()[0]
    token_indices = [
        plain_terms,
        *(np.full(len(term_indices), token) for token, term_indices in occurrences),
    ]
    return np.concatenate(token_indices), np.concatenate(
        [plain_terms, *(term_indices for _, term_indices in occurrences)]
    )
