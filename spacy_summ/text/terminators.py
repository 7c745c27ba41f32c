"""Detection of the semicolons and colons that are sentence terminators in their script."""

import re
from collections.abc import Callable

from ..algorithms.arrays import Ints
from . import lexicon as lx

_match_greek_word = re.compile("[\u0386-\u03ce\u1f00-\u1fff]{2}").match
_match_armenian_word = re.compile("[\u0531-\u0587]{2}").match
_GREEK_QUESTION_MARK = (_match_greek_word, lx.PUNCT | lx.SENTENCE_FINAL | lx.QUESTION)
_RULES_BY_MARK = {
    ";": _GREEK_QUESTION_MARK,
    "\u037e": _GREEK_QUESTION_MARK,
    ":": (_match_armenian_word, lx.PUNCT | lx.SENTENCE_FINAL),  # commonly typed for U+0589
}
_CONTEXT_LENGTH = 4  # in tokens


def flag_script_terminators(flags: Ints, doc_bounds: Ints, get_text: Callable[[int], str]) -> None:
    """Update `flags`, in place, for each ";" in Greek text and each ":" in Armenian text.

    Args:
        flags: The lexicon flags of each token.
        doc_bounds: The index of each Doc's first token, followed by the token count.
        get_text: Returns the text of the token at an index.
    """
    for index in (flags & (lx.SEMICOLON | lx.COLON) != 0).nonzero()[0].tolist():
        if not (rule := _RULES_BY_MARK.get(get_text(index))) or (
            get_text(index - 1).isascii() and get_text(max(index - 2, 0)).isascii()
        ):
            continue
        match_word, terminator_flags = rule
        doc_index = doc_bounds.searchsorted(index, "right")
        start, end = doc_bounds[doc_index - 1 : doc_index + 1]
        before = [get_text(i) for i in range(max(start, index - _CONTEXT_LENGTH), index)]
        after = get_text(index + 1) if index + 1 < end else ""
        # A Greek term in text of another script is followed by a word of that script.
        if any(map(match_word, before)) and (
            match_word(after)
            or (not after.islower() and sum(bool(match_word(word)) for word in before) > 1)
        ):
            flags[index] = terminator_flags
