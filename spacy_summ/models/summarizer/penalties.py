"""Penalties for incomplete sentences and boilerplate, which ROUGE ignores."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from ...algorithms.arrays import Bools
from ...pipeline.sentence_batch import SentenceBatch
from ...text import lexicon as lx
from ...text.lang.shared import BOILERPLATE, FORWARD_REFERENCES, POSITIONAL_REFERENCES
from ...text.tokens import has_flag

# A passage is boilerplate where the moving average of such sentences exceeds this density.
_BOILERPLATE_WINDOW = 8
_BOILERPLATE_DENSITY = 0.12
_PHRASE_LISTS = BOILERPLATE, POSITIONAL_REFERENCES, FORWARD_REFERENCES
_PHRASES = tuple(chain.from_iterable(_PHRASE_LISTS))
_LIST_INDICES = np.arange(len(_PHRASE_LISTS)).repeat(list(map(len, _PHRASE_LISTS)))


class Flaws(NamedTuple):
    """Masks of the sentences of a batch."""

    #: Boilerplate, and sentences with a phrase such as "described above".
    is_unusable: Bools
    #: Questions, and sentences that break off or that announce what follows.
    is_incomplete: Bools


def find_flaws(batch: SentenceBatch) -> Flaws:
    rows, phrase_indices = batch.find_phrases(_PHRASES)
    has_phrase = np.zeros((len(_PHRASE_LISTS), len(batch)), bool)
    has_phrase[_LIST_INDICES[phrase_indices], rows] = True
    is_boilerplate, refers_to_position, refers_forward = has_phrase
    if is_boilerplate.any():
        densities = batch.sentences.source_segments.smooth(
            is_boilerplate * 1.0, _BOILERPLATE_WINDOW
        )
        is_boilerplate |= densities > _BOILERPLATE_DENSITY
    return Flaws(is_boilerplate | refers_to_position, _find_incomplete(batch, refers_forward))


def _find_incomplete(batch: SentenceBatch, refers_forward: Bools) -> Bools:
    tokens, segments = batch.tokens, batch.sentences.token_segments
    bracket_counts = segments.count(tokens.flags & (lx.OPEN | lx.QUOTE) == lx.OPEN)
    return (
        refers_forward & (segments.count(tokens.has_flag(lx.COLON)) == 0)
        | (segments.count(tokens.has_flag(lx.DOUBLE_QUOTE)) % 2 == 1)
        | (bracket_counts > segments.count(tokens.has_flag(lx.CLOSE | lx.QUOTE)))
        | has_flag(tokens.flags[segments.ends - 1], lx.ELLIPSIS | lx.QUESTION)
    )
