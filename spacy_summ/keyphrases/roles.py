"""Each token's possible roles in a phrase, from its POS tag or else from its form and context."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.attrs import POS
from spacy.symbols import ADJ, NOUN, PROPN, VERB, X
from spacy.tokens import Doc

from ..algorithms.arrays import Bools, Hashes, isin_per_doc
from ..text import lexicon as lx
from ..text.lang import LanguageData, get_language_data
from ..text.segmentation.sentences import Sentences
from ..text.tokens import Tokens, has_flag, read_attrs
from .verbs import find_attested_nouns, find_verbs

_MAX_WORD_LENGTH = 60  # characters


class TokenRoles(NamedTuple):
    """Masks indexed by token."""

    #: The token may be part of a phrase.
    is_phrase_word: Bools
    #: The token may be the last of a phrase.
    is_head: Bools
    #: A phrase is unlikely to continue after the token.
    is_phrase_final: Bools


def read_pos_tags(doc_ids: Sequence[Doc], tokens: Tokens) -> Hashes:
    """Return each token's part-of-speech ID, or 0 if it has none."""
    return read_attrs(doc_ids, [POS])[tokens.doc_token_indices, 0]


def find_roles(sentences: Sentences, tags: Hashes, lang: str) -> TokenRoles:
    """Return the token roles, from the POS `tags` where they are not 0 and else by heuristics."""
    tokens, language = sentences.tokens, get_language_data(lang)
    is_content = tokens.has_flag(lx.WORD) & ~tokens.has_flag(lx.URL_OR_EMAIL | lx.HAS_INNER_PUNCT)
    is_content &= tokens.lengths <= _MAX_WORD_LENGTH
    is_content &= ~tokens.has_flag(lx.NUMBER) | tokens.has_flag(lx.ACRONYM)
    # "US" and "WHO" are no stop words, unless their neighbours are in capitals too.
    is_initialism = tokens.has_flag(lx.ALL_CAPS) & ~has_flag(
        tokens.previous_flags | tokens.next_flags, lx.ALL_CAPS
    )
    is_initialism &= (tokens.lengths < 5) & has_flag(tokens.previous_flags, lx.LOWER)
    is_noun = find_attested_nouns(tokens, language)
    is_allowed = ~tokens.is_stop | is_initialism | is_noun
    if language.has_character_tokens:
        is_allowed |= _find_character_tokens(tokens)
    is_content &= is_allowed
    is_sentence_internal = np.ones(len(tokens), bool)
    is_sentence_internal[sentences.token_segments.starts] = False
    is_name = (
        tokens.has_flag(lx.CAPITAL)
        & is_sentence_internal
        & has_flag(tokens.previous_flags, lx.WORD)
    )

    is_phrase_word = is_content & ~find_verbs(
        tokens, sentences.token_segments, is_content, is_name, is_noun, language
    )
    is_head = _find_heads_without_tags(tokens, is_name | is_noun, language)
    if tags.any():
        is_noun = (tags == NOUN) | (tags == PROPN) | (tags == X)
        is_participle = (tags == VERB) & tokens.has_flag(lx.PARTICIPLE | lx.GERUND) & is_phrase_word
        is_modifier = (tags == ADJ) | is_participle
        is_tagged = tags != 0
        is_phrase_word = np.where(is_tagged, is_content & (is_noun | is_modifier), is_phrase_word)
        is_head = np.where(is_tagged, is_noun | (not language.is_head_last), is_head)
        is_phrase_final = ~is_tagged & tokens.has_flag(lx.PLURAL)
    else:
        is_phrase_final = tokens.has_flag(lx.PLURAL)
    is_phrase_final &= ~has_flag(tokens.next_flags, lx.CAPITAL)
    is_known_head = _find_heads_of_known_bigrams(
        tokens, is_content, is_phrase_word & is_head, is_phrase_word
    )
    is_phrase_word, is_head = is_phrase_word | is_known_head, is_head | is_known_head
    is_phrase_word &= ~tokens.has_flag(lx.GENERIC_MODIFIER) | is_name & has_flag(
        tokens.next_flags, lx.CAPITAL
    ) & ~tokens.has_flag(lx.NON_FINAL_ABBREVIATION)
    if language.capitalizes_nouns:
        is_phrase_final |= (
            tokens.has_flag(lx.CAPITAL)
            & is_sentence_internal
            & has_flag(tokens.next_flags, lx.LOWER)
        )
    return TokenRoles(is_phrase_word, is_phrase_word & is_head, is_phrase_final)


def _find_heads_of_known_bigrams(
    tokens: Tokens, is_content: Bools, is_head: Bools, is_phrase_word: Bools
) -> Bools:
    """Mask apparent verbs ("night trains a week") whose bigram is a phrase elsewhere."""
    second_tokens = (is_phrase_word[:-1] & is_content[1:]).nonzero()[0] + 1
    stems, type_ids = tokens.entries["stem"], tokens.type_ids
    bigram_hashes = (
        stems[type_ids[second_tokens - 1]] * np.uint64(3) + stems[type_ids[second_tokens]]
    )
    is_known, doc_ids = is_head[second_tokens], tokens.doc_segments.ids[second_tokens]
    is_known_head = np.zeros(len(tokens), bool)
    is_known_head[second_tokens[~is_known]] = isin_per_doc(
        bigram_hashes[~is_known], doc_ids[~is_known], bigram_hashes[is_known], doc_ids[is_known]
    )
    return is_known_head


def _find_heads_without_tags(tokens: Tokens, is_known_noun: Bools, language: LanguageData) -> Bools:
    """Return the `is_head` mask, from word lists, suffixes and capitalization."""
    is_head = ~tokens.has_flag(lx.ADJECTIVE | lx.PARTICIPLE) | is_known_noun
    if language.capitalizes_nouns:
        # A writer may use no capitals at all.
        uses_capitals = (tokens.doc_segments.count(tokens.has_flag(lx.CAPITAL)) > 0)[
            tokens.doc_segments.ids
        ]
        is_head &= tokens.has_flag(lx.CAPITAL) | ~uses_capitals
    return is_head


def _find_character_tokens(tokens: Tokens) -> Bools:
    """Return a mask of the unspaced tokens in the Docs that are tokenized by character."""
    is_unspaced = tokens.has_flag(lx.UNSPACED)
    word_counts = tokens.doc_segments.count(is_unspaced & (tokens.lengths > 1))
    return is_unspaced & (word_counts == 0)[tokens.doc_segments.ids]
