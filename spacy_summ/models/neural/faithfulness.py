"""Detection of names, numbers and links in a rewrite that its source does not contain."""

import re

import numpy as np
from spacy.tokens import Doc

from ...algorithms.segments import Segments
from ...text import lexicon as lx
from ...text.segmentation.sentences import make_sentences
from ...text.tokens import NO_SPACE, SPACED, Tokens

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_COMMON_WORD_FLAGS = lx.VERB | lx.GENERIC_MODIFIER | lx.GENERIC_NOUN | lx.ADJECTIVE


def find_unsupported_spans(rewrite: Doc, source: Doc) -> list[list[int]]:
    """Return their offsets in `rewrite`. Any capitalized word may be a name, so it over-reports."""
    sentences, source_tokens = make_sentences([rewrite]), Tokens([source])
    tokens = sentences.tokens
    is_sentence_start = np.zeros(len(tokens), bool)
    is_sentence_start[sentences.token_segments.starts] = True
    is_name = tokens.has_flag(lx.CAPITAL) & ~tokens.is_stop
    is_name &= ~(is_sentence_start & tokens.has_flag(_COMMON_WORD_FLAGS))
    like_num = np.array([token.like_num and not token.is_stop for token in rewrite], bool)
    is_number_word = like_num[tokens.doc_token_indices] & ~tokens.has_flag(lx.NUMBER)
    is_unsupported = is_name | is_number_word | tokens.has_flag(lx.URL_OR_EMAIL)
    is_unsupported &= ~np.isin(tokens.get_field("stem"), source_tokens.entries["stem"])

    source_numbers = _find_numbers(source.text)
    for index in tokens.has_flag(lx.WORD).nonzero()[0].tolist():
        is_unsupported[index] |= not _find_numbers(tokens.get_text(index)) <= source_numbers
    # A name of several words is reported as a whole.
    continues_name = is_name & np.roll(is_name, 1) & np.isin(tokens.gap_before, [NO_SPACE, SPACED])
    spans = Segments.from_starts(~continues_name | is_sentence_start)
    offsets = np.array([tokens.starts[spans.starts], tokens.ends[spans.ends - 1]]).T
    return offsets[spans.count(is_unsupported) > 0].tolist()


def _find_numbers(text: str) -> set[str]:
    """Return the numbers in `text`, without thousands separators."""
    return {re.sub(r",(?=\d{3}\b)", "", number) for number in _NUMBER.findall(text)}
