"""The words of a batch, where a hyphenated compound such as "real-time" is one word."""

from functools import cached_property

import numpy as np

from ..algorithms.arrays import (
    Bools,
    Floats,
    Hashes,
    Ints,
    shift_left,
    shift_right,
    unique_with_inverse,
)
from ..algorithms.segments import Segments
from ..algorithms.term_matrix import SentenceTermMatrix
from ..text import lexicon as lx
from ..text.acronyms import find_acronym_definitions
from ..text.lang import get_language_data
from ..text.segmentation.boundaries import find_trailing_marks
from ..text.segmentation.lines import find_hard_line_breaks
from ..text.segmentation.sentences import Sentences
from ..text.tokens import NO_SPACE, Tokens, has_flag
from .exclusions import find_excluded_tokens
from .options import DEFAULT_OPTIONS, PhraseOptions
from .roles import find_roles

_BASE = 0x9E3779B97F4A7C15
_DOC_SALT = np.uint64(0xD6E8FEB86659FD93)


class RollingHash:
    """A polynomial hash of token ranges. Ranges with the same stems in order hash alike."""

    def __init__(self, stems: Hashes, widths: Ints) -> None:
        """Token `widths` are in hash positions: 0 for a hyphen, several for an acronym."""
        self.offsets: Ints = np.concatenate([[0], widths.cumsum()])
        powers, self._inverses = (
            np.full(self.offsets[-1] + 1, base, np.uint64).cumprod()
            for base in (_BASE, pow(_BASE, -1, 2**64))
        )
        self._sums = np.zeros(len(stems) + 1, np.uint64)
        np.cumsum(stems * powers[self.offsets[:-1]] * (widths > 0), out=self._sums[1:])

    def hash_ranges(self, starts: Ints, ends: Ints) -> Hashes:
        """Return the hash of each token range from `starts` to `ends`, exclusive."""
        return (self._sums[ends] - self._sums[starts]) * self._inverses[self.offsets[starts]]


class Words:
    """Arrays with an item for each word or punctuation mark.

    Args:
        sentences: The sentences of the batch.
        tags: The POS ID of each token, or 0.
        lang: The language code.
        options: The stop words, and the word count limits that `Candidates` applies.
    """

    def __init__(
        self,
        sentences: Sentences,
        tags: Hashes,
        lang: str,
        options: PhraseOptions = DEFAULT_OPTIONS,
    ) -> None:
        self.options, self.language = options, get_language_data(lang)
        self.sentences, self.tags = sentences, tags
        self.tokens = tokens = sentences.tokens
        roles = find_roles(sentences, tags, lang)
        has_boundary_before = find_hard_line_breaks(tokens, find_trailing_marks(tokens))
        has_boundary_before[sentences.token_segments.starts] = True
        is_hyphen = (
            _find_inner_hyphens(tokens) & ~has_boundary_before & ~shift_left(has_boundary_before)
        )
        #: The tokens of each word.
        self.token_segments = token_segments = Segments.from_starts(
            ~is_hyphen & ~shift_right(is_hyphen)
        )
        self.doc_segments = tokens.doc_segments.subset(token_segments.starts)
        first_tokens, last_tokens = token_segments.starts, token_segments.ends - 1

        is_compound = (token_segments.sizes > 1) & (token_segments.sizes < 10)
        is_content = tokens.has_flag(lx.WORD) & ~tokens.has_flag(lx.NUMBER) & ~tokens.is_stop
        is_compound &= token_segments.count(is_content) > 0
        is_compound &= (
            token_segments.count(tokens.has_flag(lx.HAS_INNER_PUNCT | lx.URL_OR_EMAIL)) == 0
        )
        self.is_phrase_word: Bools = is_compound | roles.is_phrase_word[first_tokens] & (
            token_segments.sizes == 1
        )
        #: No phrase may contain the word, not even as a connector or in a long form.
        self.is_excluded: Bools = np.zeros(len(token_segments), bool)
        self.is_excluded[
            token_segments.ids[find_excluded_tokens(tokens, lang, options.stop_words)]
        ] = True
        self.is_phrase_word &= ~self.is_excluded
        self.is_head: Bools = self.is_phrase_word & (
            roles.is_head[last_tokens] | tokens.has_flag(lx.ALL_CAPS)[last_tokens]
        )
        self.is_connector: Bools = tokens.has_flag(lx.PHRASE_CONNECTOR)[first_tokens] & (
            token_segments.sizes == 1
        )
        #: No phrase may contain both the previous word and this one.
        self.has_boundary_before: Bools = has_boundary_before[first_tokens]
        self.is_phrase_final: Bools = roles.is_phrase_final[last_tokens]

        stems = _get_consistent_stems(tokens)
        widths = (tokens.has_flag(lx.WORD) & ~is_hyphen).astype(int)
        #: The first token of each defined abbreviation's long form, and the token after it.
        self.long_form_bounds = _expand_acronyms(tokens, stems, widths)
        self.rolling_hash = RollingHash(stems, widths)
        self.word_hashes: Hashes = self.rolling_hash.hash_ranges(first_tokens, token_segments.ends)

    @cached_property
    def matrix(self) -> SentenceTermMatrix:
        """The sentence-word matrix of the phrase words. Its `token_indices` are word indices."""
        word_indices = self.is_phrase_word.nonzero()[0]
        return self.count_hashes(
            self.token_segments.starts[word_indices], self.word_hashes[word_indices], word_indices
        )

    @cached_property
    def frequencies(self) -> Floats:
        """The count of each phrase word in its Doc, and 1 for other words."""
        counts = np.ones(len(self.token_segments))
        counts[self.matrix.token_indices] = self.matrix.term_frequencies[
            self.matrix.occurrence_columns
        ]
        return counts

    def count_hashes(
        self, token_indices: Ints, hashes: Hashes, item_indices: Ints
    ) -> SentenceTermMatrix:
        """Return the matrix that counts `hashes` in each sentence.

        Args:
            token_indices: The first token of each occurrence.
            hashes: The hash of each occurrence.
            item_indices: The index that the matrix stores for each occurrence, as `token_indices`.
        """
        hashes, inverse = unique_with_inverse(hashes)
        return SentenceTermMatrix(
            self.sentences.doc_segments,
            self.sentences.token_segments.ids[token_indices],
            inverse,
            hashes,
            item_indices,
        )


def _find_inner_hyphens(tokens: Tokens) -> Bools:
    has_no_spaces = (tokens.gap_before == NO_SPACE) & (tokens.gap_after == NO_SPACE)
    between_words = has_flag(tokens.previous_flags, lx.WORD) & has_flag(tokens.next_flags, lx.WORD)
    return tokens.has_flag(lx.HYPHEN) & has_no_spaces & between_words


def _get_consistent_stems(tokens: Tokens) -> Hashes:
    """Return each token's stem. If a form has several lemmas, its first in the Doc applies."""
    if not tokens.has_lemmas:
        return tokens.get_field("stem")
    hashes, inverse = tokens.stems
    form_hashes = tokens.get_field("stem") + tokens.doc_segments.ids.astype(np.uint64) * _DOC_SALT
    _, first_tokens, form_ids = np.unique(form_hashes, return_index=True, return_inverse=True)
    return hashes[inverse[first_tokens[form_ids]]]


def _expand_acronyms(tokens: Tokens, stems: Hashes, widths: Ints) -> Ints:
    """Set each defined acronym's stem and width to its long form's, and return their bounds."""
    definitions = np.array(list(find_acronym_definitions(tokens)), int).reshape(-1, 2)
    acronyms, starts, ends = definitions[:, 0], definitions[:, 1], definitions[:, 0] - 1
    if len(definitions):
        rolling_hash = RollingHash(stems, widths)
        hashes = rolling_hash.hash_ranges(starts, ends)
        sizes = rolling_hash.offsets[ends] - rolling_hash.offsets[starts]

        def get_acronym_key(token: int) -> tuple[int, str]:
            return tokens.doc_segments.ids[token], tokens.get_text(token).removesuffix("s")

        definition_indices = {
            get_acronym_key(acronym): i
            for i, acronym in reversed(list(enumerate(acronyms.tolist())))
        }
        for token in tokens.has_flag(lx.ACRONYM).nonzero()[0].tolist():
            if (definition_index := definition_indices.get(get_acronym_key(token))) is not None:
                stems[token], widths[token] = hashes[definition_index], sizes[definition_index]
    return np.array([starts, ends])
