"""Verb detection without POS tags, from word lists, suffixes and a word's contexts in its Doc."""

from functools import cache

import numpy as np

from ..algorithms.arrays import (
    Bools,
    Hashes,
    add_doc_salt,
    shift_left,
    shift_right,
    unique_with_inverse,
)
from ..algorithms.segments import Segments
from ..text import lexicon as lx
from ..text.lang import LanguageData
from ..text.tokens import Tokens, has_flag

_MIN_NOUN_CONTEXT_COUNT = 2


def find_attested_nouns(tokens: Tokens, language: LanguageData) -> Bools:
    """Return a mask of the possible verbs that their Doc repeatedly uses as nouns: "the offer"."""
    if language.noun_markers:
        marker_stems = _get_stem_hashes(tokens.lexicon, language.noun_markers)
        is_marker = np.isin(tokens.entries["stem"], marker_stems)[tokens.type_ids]
        has_noun_context = shift_left(is_marker) & (tokens.next_flags != 0)
        # An infinitive takes a postposition too.
        is_eligible = tokens.has_flag(lx.WORD) & ~tokens.has_flag(lx.GERUND) & ~tokens.is_stop
    else:
        has_noun_context = has_flag(tokens.previous_flags, lx.AFTER_VERB)
        mask = lx.VERB | lx.PARTICIPLE | lx.GERUND | lx.GENERIC_MODIFIER
        is_eligible = tokens.flags & mask == lx.VERB
    indices = (has_noun_context & is_eligible).nonzero()[0]
    if len(indices) < _MIN_NOUN_CONTEXT_COUNT:
        return np.zeros(len(tokens), bool)
    # "the present study" is no evidence.
    indices = indices[
        ~has_flag(tokens.flags[indices], lx.ADJECTIVE)
        | ~has_flag(tokens.next_flags[indices], lx.GENERIC_NOUN | lx.SELF_REFERENCE)
    ]
    keys = _get_stem_keys(tokens)
    noun_keys, counts = np.unique(keys[indices], return_counts=True)
    is_noun = is_eligible & np.isin(keys, noun_keys[counts >= _MIN_NOUN_CONTEXT_COUNT])
    if language.noun_markers:
        return is_noun
    return is_noun & (
        has_noun_context
        | ~has_flag(tokens.previous_flags, lx.BEFORE_VERB)
        & ~has_flag(tokens.next_flags, lx.AFTER_VERB)
    )


def _get_stem_keys(tokens: Tokens) -> Hashes:
    """Return a key for each token that is equal for the same stem in the same Doc."""
    return add_doc_salt(tokens.get_field("stem"), tokens.doc_segments.ids)


@cache
def _get_stem_hashes(lexicon: lx.Lexicon, words: frozenset[str]) -> Hashes:
    return lexicon.get_stem_hashes(list(words))


def find_verbs(
    tokens: Tokens,
    sentence_segments: Segments,
    is_content: Bools,
    is_name: Bools,
    is_noun: Bools,
    language: LanguageData,
) -> Bools:
    """Return a mask of the verbs and adverbs. No token in `is_noun` is one."""
    is_capitalized = tokens.has_flag(lx.CAPITAL)
    is_verb = has_flag(tokens.previous_flags, lx.BEFORE_VERB) & ~is_name
    is_verb |= has_flag(tokens.next_flags, lx.AFTER_VERB) & ~is_capitalized
    if not language.has_plural_like_verbs:
        is_verb |= tokens.has_flag(lx.VERB) & ~is_capitalized
        if language.is_verb_final:
            # A sentence without a copula or an auxiliary ends in its verb.
            is_verb |= has_flag(tokens.next_flags, lx.SENTENCE_FINAL) & ~is_capitalized
        return is_verb & ~is_noun

    is_plural, is_lower = tokens.has_flag(lx.PLURAL), tokens.has_flag(lx.LOWER)
    is_verb |= tokens.has_flag(lx.VERB) & ~(is_name & is_plural)
    is_verb |= is_plural & is_lower & has_flag(tokens.next_flags, lx.NUMBER)
    is_verb &= ~is_noun
    follows_content = shift_right(is_content & ~is_verb)
    follows_plural = has_flag(tokens.previous_flags, lx.PLURAL)
    is_verb |= tokens.has_flag(lx.PARTICIPLE) & follows_content & ~is_name
    has_plural_subject = follows_plural & follows_content & is_lower & ~is_plural
    # The verb of a sentence that has no other: "The plan covers three districts."
    lacks_verb = sentence_segments.count(is_verb & ~tokens.has_flag(lx.GERUND)) == 0
    lacks_verb &= has_flag(tokens.flags[sentence_segments.ends - 1], lx.PERIOD)
    is_candidate = is_plural & is_lower & is_content & follows_content & ~is_noun
    is_candidate &= tokens.next_flags & (lx.WORD | lx.PHRASE_CONNECTOR) == lx.WORD
    if len(indices := (lacks_verb[sentence_segments.ids] & is_candidate).nonzero()[0]):
        indices = indices[np.diff(sentence_segments.ids[indices], prepend=-1) > 0]
        # "The budget covers bus lanes" or "The solar panels cover roofs": the subject repeats.
        if (is_ambiguous := has_plural_subject[indices + 1]).any():
            _, key_ids = unique_with_inverse(_get_stem_keys(tokens))
            counts = np.bincount(key_ids)[key_ids]
            indices = indices[~is_ambiguous | (counts[indices] == 1) & (counts[indices - 1] > 1)]
        is_verb[indices], has_plural_subject[indices + 1] = True, False
    is_verb |= has_plural_subject
    # "by lowering costs", but "the sorting network" and "of sorting networks"
    has_object = tokens.has_flag(lx.GERUND) & shift_left(is_content) & ~is_capitalized
    return is_verb | (
        has_object
        & ~follows_content
        & ~has_flag(tokens.previous_flags, lx.AFTER_VERB | lx.PHRASE_CONNECTOR)
    )
