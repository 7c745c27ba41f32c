"""The occurrences of each word of a query in the sentences of one Doc, and in their context."""

from functools import cached_property

import numpy as np

from ..algorithms.arrays import (
    Array,
    Bools,
    Floats,
    Hashes,
    Ints,
    find_indices_per_doc,
    find_run_starts,
    unique_with_inverse,
)
from ..algorithms.segments import Segments
from . import lexicon as lx
from .blocks import HEADING_TYPES
from .segmentation.sentences import Sentences
from .tokens import Tokens

# Of a longer query, the first content words count.
_MAX_WORD_COUNT = 64
# A word matches partially if it has at least this fraction of a query word's character trigrams.
_MIN_TRIGRAM_FRACTION = 0.45
# A heading counts this much for each level that it is above a sentence's own.
_ANCESTOR_WEIGHT = 0.6
_CODE_POINT_BITS = 21
_UNMARKED_HEADING_LEVEL = 99


class QueryWords:
    """Tables with a row for each sentence of a Doc and a column for each word of its query.

    Args:
        sentences: The sentences of a batch.
        queries: The tokens of the query of each Doc.
        doc_index: The index of a Doc that has a sentence.
    """

    def __init__(self, sentences: Sentences, queries: Tokens, doc_index: int) -> None:
        self._sentences, self._tokens, self._doc_index = sentences, sentences.tokens, doc_index
        #: The Doc's rows and tokens in the batch.
        self.rows = slice(*sentences.doc_segments.bounds[doc_index : doc_index + 2])
        self.token_slice = slice(*self._tokens.doc_segments.bounds[doc_index : doc_index + 2])
        self.token_segments = Segments.from_sizes(sentences.token_segments.sizes[self.rows])
        self.sources = self._get_doc_segments(sentences.source_segments)
        self.paragraphs = self._get_doc_segments(sentences.paragraph_segments)
        self.is_heading = sentences.is_heading[self.rows]
        self.sections = Segments.from_starts(self.is_heading | find_run_starts(self.sources.ids))

        start, end = queries.doc_segments.bounds[doc_index : doc_index + 2]
        indices = start + queries.has_flag(lx.WORD)[start:end].nonzero()[0]
        stems = queries.get_field("stem")[indices]
        distinct = indices[np.sort(np.unique(stems, return_index=True)[1])]
        distinct = distinct[queries.is_stop[distinct].argsort(stable=True)[:_MAX_WORD_COUNT]]
        self._stems = queries.get_field("stem")[distinct]
        self._texts = [queries.get_text(index) for index in distinct.tolist()]
        #: For each column, whether it is no stop word. In a query of stop words, all count.
        self.is_content: Bools = ~queries.is_stop[distinct] | queries.is_stop[distinct].all()
        #: The column of each word of the query, in order, and of each token; -1 for none.
        self.query_columns = _find_indices(stems, self._stems)
        self.token_columns = self._match_tokens()

    def _get_doc_segments(self, segments: Segments) -> Segments:
        """Return the part of the batch's sentence `segments` that is in this Doc."""
        return Segments.from_starts(find_run_starts(segments.ids[self.rows]))

    def _match_tokens(self) -> Ints:
        tokens = self._tokens
        by_type = _find_indices(tokens.entries["stem"], self._stems)
        lemma_stems, lemma_ids = tokens.stems
        by_lemma = _find_indices(lemma_stems, self._stems)[lemma_ids[self.token_slice]]
        return np.maximum(by_type[tokens.type_ids[self.token_slice]], by_lemma)

    @cached_property
    def counts(self) -> Floats:
        """The number of occurrences in any inflection."""
        table = np.zeros((len(self.token_segments), len(self._stems)), np.float32)
        matches = (self.token_columns >= 0).nonzero()[0]
        np.add.at(table, (self.token_segments.ids[matches], self.token_columns[matches]), 1)
        return table

    @cached_property
    def in_sentence(self) -> Floats:
        """1 for an occurrence, and less for a word that is spelled alike, such as a compound."""
        tokens = self._tokens
        type_ids, token_types = unique_with_inverse(tokens.type_ids[self.token_slice])
        words = [tokens.strings[int(orth)] for orth in tokens.orths[type_ids].tolist()]
        similarities = _compute_trigram_overlap(words, self._texts) * self.is_content
        similar_tokens = similarities.any(axis=1)[token_types].nonzero()[0]
        table = np.minimum(self.counts, 1)
        rows = self.token_segments.ids[similar_tokens]
        np.maximum.at(table, rows, similarities[token_types[similar_tokens]])
        return table

    @cached_property
    def in_section_heading(self) -> Floats:
        """`in_sentence` of the heading of each sentence's section."""
        return self.get_heading_values(self.in_sentence)

    def get_heading_values(self, values: Array) -> Array:
        """Return the row of `values` for each sentence's heading, or 0 if it has none."""
        starts = self.sections.starts
        return (values[starts].T * self.is_heading[starts]).T[self.sections.ids]

    @cached_property
    def in_headings(self) -> Floats:
        """The maximum of `in_sentence` over the enclosing headings and the source's title."""
        starts = self.sections.starts
        blocks = self._tokens.doc_blocks[self._doc_index]
        levels = {block.start: block.level for block in blocks if block.type in HEADING_TYPES}
        start_chars = self._sentences.start_chars[self.rows][starts].tolist()
        starts_source = find_run_starts(self.sources.ids[starts]).tolist()
        table = self.in_section_heading[starts]
        ancestors: list[tuple[int, int]] = []
        for index, (start_char, is_first) in enumerate(
            zip(start_chars, starts_source, strict=True)
        ):
            level = levels.get(start_char, 0 if is_first else _UNMARKED_HEADING_LEVEL)
            while ancestors and (is_first or ancestors[-1][0] >= level):
                ancestors.pop()
            if ancestors:
                table[index] = np.maximum(table[index], _ANCESTOR_WEIGHT * table[ancestors[-1][1]])
            ancestors.append((level, index))
        return table[self.sections.ids]

    def get_neighbor(self, offset: int) -> Floats:
        """Return `in_sentence` of the sentence at `offset`, or 0 if that is in another section."""
        ids = self.sections.ids
        rows = np.arange(offset, len(ids) + offset)
        clipped = rows.clip(0, len(ids) - 1)
        return self.in_sentence[clipped] * ((rows == clipped) & (ids[clipped] == ids))[:, None]

    @cached_property
    def in_context(self) -> Floats:
        """The maximum over a sentence, its headings, and two sentences on each side."""
        neighbors = [self.get_neighbor(offset) for offset in (-2, -1, 1, 2)]
        return np.max([self.in_sentence, self.in_headings, *neighbors], axis=0)


def _find_indices(keys: Hashes, known_keys: Hashes) -> Ints:
    return find_indices_per_doc(keys, np.zeros(1, int), known_keys, np.zeros(1, int))


def _compute_trigram_overlap(words: list[str], query_words: list[str]) -> Floats:
    """Return the squared fraction of each query word's character trigrams that each word has."""
    table = np.zeros((len(words), len(query_words)), np.float32)
    trigrams, word_ids = _hash_trigrams(words)
    query_trigrams, query_ids = _hash_trigrams(query_words)
    shared = np.isin(trigrams, query_trigrams).nonzero()[0]
    indices, query_indices = (trigrams[shared, None] == query_trigrams).nonzero()
    weights = 1 / np.bincount(query_ids)[query_ids[query_indices]]
    np.add.at(table, (word_ids[shared[indices]], query_ids[query_indices]), weights)
    return np.minimum(table, 1) ** 2 * (table >= _MIN_TRIGRAM_FRACTION)


def _hash_trigrams(words: list[str]) -> tuple[Ints, Ints]:
    """Return the trigrams of the lowercase `words`, each padded with spaces, and their word."""
    text = " ".join(["", *("".join(word.split()) or "_" for word in words), ""]).casefold()
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.int64)
    trigrams = (codes[:-2] << _CODE_POINT_BITS | codes[1:-1]) << _CODE_POINT_BITS | codes[2:]
    is_space = codes == ord(" ")
    is_inside_word = ~is_space[1:-1]
    return trigrams[is_inside_word], is_space.cumsum()[1:-1][is_inside_word] - 1
