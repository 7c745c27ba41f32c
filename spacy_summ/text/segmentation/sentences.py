"""The sentences of a batch of Docs: boundaries, lengths and hashes."""

from collections.abc import Sequence
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import SENT_START
from spacy.tokens import Doc

from ...algorithms.arrays import Bools, Hashes, Ints
from ...algorithms.segments import Segments
from ...algorithms.term_matrix import SentenceTermMatrix
from .. import lexicon as lx
from ..terms import TermConfig, count_terms
from ..tokens import LINE, NO_SPACE, PARAGRAPH, SOURCE, Tokens
from .boundaries import find_sentence_starts
from .dependencies import Dependencies, find_dependencies
from .sentence_types import SentenceType, classify_sentences

_POSITION_SALT = np.random.default_rng(0).integers(0, 2**63, 1024, np.uint64) * 2 + 1

# The latest batch, under its first Doc, for the next component of the pipeline. It is used
# only if the Docs still have the attributes that it was made from, so it cannot go stale.
_sentence_cache: WeakKeyDictionary[Doc, Sentences] = WeakKeyDictionary()


def read_sentences(docs: Sequence[Doc]) -> Sentences:
    """Return the sentences of `docs`, from the cache if it is up to date."""
    cached = _sentence_cache.get(docs[0])
    if cached is not None and cached.tokens.is_up_to_date(docs):
        return cached
    return cache_sentences(docs, make_sentences(docs))


def make_sentences(docs: Sequence[Doc]) -> Sentences:
    """Return the sentences of `docs`, and set the boundaries of each Doc that has none."""
    return segment_tokens(docs, Tokens(docs))


def segment_tokens(docs: Sequence[Doc], tokens: Tokens) -> Sentences:
    """As `make_sentences`, for a caller that has the `tokens` of `docs`."""
    if (is_unsegmented := find_unsegmented_docs(tokens)).any():
        set_sentence_starts(docs, tokens, find_sentence_starts(tokens), is_unsegmented)
    return Sentences(tokens)


def cache_sentences(docs: Sequence[Doc], sentences: Sentences) -> Sentences:
    """Replace the cached batch with `sentences`, and return them."""
    _sentence_cache.clear()
    _sentence_cache[docs[0]] = sentences
    return sentences


def clear_sentence_cache() -> None:
    """Remove the cached batch."""
    _sentence_cache.clear()


def find_unsegmented_docs(tokens: Tokens) -> Bools:
    """Return a mask of the Docs without boundaries. The first token is ignored, as in spaCy."""
    doc_segments, is_annotated = tokens.doc_segments_with_spaces, tokens.sent_starts != 0
    is_annotated[doc_segments.starts[doc_segments.sizes > 0]] = False
    return doc_segments.count(is_annotated) == 0


def set_sentence_starts(
    docs: Sequence[Doc], tokens: Tokens, starts: Bools, doc_mask: Bools
) -> None:
    """Write sentence boundaries to Docs. Whitespace belongs to the preceding sentence.

    Args:
        docs: The Docs to modify.
        tokens: The tokens of `docs`, which are updated too.
        starts: A mask of the tokens that start a sentence.
        doc_mask: A mask of the Docs to write to.
    """
    values = np.full(len(tokens.sent_starts), -1, np.int64)
    values[tokens.doc_token_indices[starts]] = 1
    values[tokens.doc_token_indices[tokens.doc_segments.starts[tokens.doc_segments.sizes > 0]]] = -1
    values[tokens.doc_segments_with_spaces.starts[tokens.doc_segments_with_spaces.sizes > 0]] = 1
    column = values.view(np.uint64)
    for doc, rows, should_set in zip(docs, tokens.doc_segments_with_spaces, doc_mask, strict=True):
        if should_set and len(doc):
            doc.from_array([SENT_START], column[rows])  # type: ignore[arg-type]
            tokens.sent_starts[rows] = column[rows]


class Sentences:
    """Arrays with a row for each sentence that has a non-whitespace token."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        #: The tokens of each sentence.
        self.token_segments = Segments.from_starts(tokens.get_annotated_sentence_starts())
        #: The sentences of each Doc.
        self.doc_segments = tokens.doc_segments.subset(self.token_segments.starts)
        self.start_chars: Ints = tokens.starts[self.token_segments.starts]
        self.end_chars: Ints = tokens.ends[self.token_segments.ends - 1]
        self._term_matrices: dict[TermConfig, SentenceTermMatrix] = {}

    def __len__(self) -> int:
        return len(self.token_segments)

    def get_term_matrix(self, docs: Sequence[Doc], terms: TermConfig) -> SentenceTermMatrix:
        """Return the sentence-term matrix for the configuration `terms`."""
        # Tags and entities are not among the attributes that the cache checks.
        if terms not in self._term_matrices or terms.pos or terms.entities:
            self._term_matrices[terms] = count_terms(
                docs, self.tokens, self.token_segments, self.doc_segments, terms
            )
        return self._term_matrices[terms]

    @cached_property
    def source_segments(self) -> Segments:
        """The sentences of each source that has any."""
        return Segments.from_starts(self.tokens.gap_before[self.token_segments.starts] == SOURCE)

    @cached_property
    def paragraph_segments(self) -> Segments:
        """The sentences of each paragraph: after a blank line or, where none is, a line break."""
        gap, sources = self.tokens.gap_before[self.token_segments.starts], self.source_segments
        has_blank_lines = (sources.count(gap == PARAGRAPH) > 0)[sources.ids]
        return Segments.from_starts(gap >= np.where(has_blank_lines, PARAGRAPH, LINE))

    @cached_property
    def sentence_types(self) -> Ints:
        """The `SentenceType` value of each sentence."""
        return classify_sentences(self.tokens, self.token_segments, self.doc_segments)

    @cached_property
    def is_prose(self) -> Bools:
        return self.sentence_types == SentenceType.PROSE

    @cached_property
    def is_heading(self) -> Bools:
        return self.sentence_types == SentenceType.HEADING

    @cached_property
    def block_types(self) -> Ints:
        """The `BlockType` value of each sentence."""
        return self.tokens.block_types[self.token_segments.starts]

    @cached_property
    def first_words(self) -> Ints:
        """The token index of each sentence's first word that is no number, or else its last."""
        flags, segments = self.tokens.flags, self.token_segments
        is_word = flags & (lx.WORD | lx.NUMBER) == lx.WORD
        words = np.append(is_word.nonzero()[0], len(flags))
        return np.minimum(words[words.searchsorted(segments.starts)], segments.ends - 1)

    @cached_property
    def dependencies(self) -> Dependencies:
        """What each sentence refers to."""
        return find_dependencies(
            self.tokens, self.token_segments, self.first_words, self.source_segments
        )

    @cached_property
    def token_forms(self) -> Hashes:
        """The hash of each token's lowercase form; 0 for punctuation that is not in a number."""
        tokens = self.tokens
        forms = tokens.get_field("form")
        # A tokenizer may split off a sign or a decimal point: "3.5" is not "35".
        before_number = tokens.has_flag(lx.NUMBER).nonzero()[0] - 1
        before_number = before_number[tokens.gap_after[before_number] == NO_SPACE]
        marks = before_number[tokens.flags[before_number] & (lx.PUNCT | lx.QUOTE) == lx.PUNCT]
        forms[marks] = tokens.orths[tokens.type_ids[marks]]
        return forms

    @cached_property
    def sentence_hashes(self) -> Hashes:
        """Equal for the sentences of a Doc that differ only in case, spacing or punctuation."""
        forms = self.token_forms
        word_indices = forms.nonzero()[0]
        words = self.token_segments.subset(word_indices)
        sums = np.zeros(len(word_indices) + 1, np.uint64)
        np.cumsum(forms[word_indices] * _POSITION_SALT[words.get_positions() & 1023], out=sums[1:])
        return sums[words.ends] - sums[words.starts]

    @cached_property
    def is_first_copy(self) -> Bools:
        """False for a sentence that an earlier one of its source repeats."""
        is_first = np.zeros(len(self), bool)
        is_first[
            np.unique(self.sentence_hashes + self.source_segments.ids.astype(np.uint64), True)[1]
        ] = True
        return is_first

    @cached_property
    def is_word_start(self) -> Bools:
        """A mask of the tokens that start a word: after a space, or in an unspaced script."""
        tokens, token_segments = self.tokens, self.token_segments
        starts = tokens.gap_before != NO_SPACE
        starts[token_segments.starts] = True
        is_unspaced = token_segments.count(tokens.has_flag(lx.UNSPACED)) * 3 > token_segments.sizes
        return starts | is_unspaced.repeat(token_segments.sizes) & tokens.has_flag(lx.WORD)

    @cached_property
    def token_word_counts(self) -> Ints:
        """The number of words that each token adds to its sentence."""
        counts = self.tokens.get_field("gaps") + self.is_word_start
        if len(self.tokens.zero_width_successors):
            # A zero-width token between two spaces is a word to `str.split`.
            indices, gap_lengths = self._find_zero_width_gaps()
            np.add.at(counts, indices[gap_lengths > 2], 1)
        return counts

    @cached_property
    def token_char_counts(self) -> Ints:
        """The number of characters that each token adds, including the preceding space."""
        has_space_before = self.tokens.gap_before != NO_SPACE
        has_space_before[self.token_segments.starts] = True
        counts = self.tokens.lengths + has_space_before
        if len(self.tokens.zero_width_successors):
            indices, gap_lengths = self._find_zero_width_gaps()
            counts[indices] = self.tokens.lengths[indices] + gap_lengths
        return counts

    def _find_zero_width_gaps(self) -> tuple[Ints, Ints]:
        """Return the successors of zero-width tokens inside sentences, and their gaps' lengths."""
        indices = self.tokens.zero_width_successors
        indices = indices[~np.isin(indices, self.token_segments.bounds)]
        return indices, self.tokens.starts[indices] - self.tokens.ends[indices - 1]

    @cached_property
    def word_counts(self) -> Ints:
        """The number of words in each sentence."""
        return np.add.reduceat(self.token_word_counts, self.token_segments.starts)
