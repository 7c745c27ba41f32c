"""Intermediate values that several features of a batch share. None of them needs a tagger."""

from functools import cached_property

import numpy as np

from ...algorithms.arrays import Bools, Floats, Ints, find_run_starts, safe_divide
from ...algorithms.segments import Segments
from ...algorithms.term_matrix import SentenceTermMatrix
from ...pipeline.sentence_batch import SentenceBatch
from ...text import lexicon as lx
from ...text.blocks import BlockType
from ...text.ngrams import Ngrams
from ...text.segmentation.lines import is_list_item_start
from ..weights import Features

#: Hardly any training text has more sentences.
MAX_TRAINED_SENTENCE_COUNT = 1000
_MAX_SECTION_NAME_LENGTH = 6  # words
_SECTION_NAME_FLAGS = lx.SUMMARY_HEADING | lx.INTRODUCTION_HEADING | lx.CONCLUSION_HEADING


class FeatureContext:
    """The segments are of sentences, and arrays are per sentence unless they say otherwise."""

    def __init__(self, batch: SentenceBatch) -> None:
        self.batch, self.tokens, self.sentences = batch, batch.tokens, batch.sentences
        self.doc_segments = batch.sentences.doc_segments
        self.source_segments = batch.sentences.source_segments
        self.has_query_match = batch.has_query_match
        self.source_positions = self.source_segments.get_positions()
        self.section_segments = Segments.from_starts(
            batch.sentences.is_heading | (self.source_positions == 0)
        )

    @cached_property
    def ngrams(self) -> Ngrams:
        return Ngrams(self.sentences)

    @cached_property
    def doc_features(self) -> Features:
        """The features of each Doc, which both the sentence and the n-gram table include."""
        docs, sentences = self.doc_segments, self.sentences
        sentence_counts = np.minimum(docs.sizes, MAX_TRAINED_SENTENCE_COUNT)
        return {
            "size of the text": np.log1p(sentence_counts) / 3 - 1,
            "number of sources": np.log1p(self.source_counts) - 0.7,
            "usual sentence length": np.log1p(docs.mean(sentences.word_counts)) - 3,
            "has headings": docs.count(sentences.is_heading) > 1,
            "has a query": self.has_query_match,
        }

    @cached_property
    def query_relevance(self) -> Floats:
        """BM25, relative to the greatest in the Doc."""
        return self.doc_segments.normalize_by_max(self.batch.query_bm25)

    @cached_property
    def passage_relevance(self) -> Floats:
        """The query relevance, smoothed over a window that grows with the source."""
        if self.batch.query_matches is None:
            return self.query_relevance
        sources = self.source_segments
        smoothed = sources.smooth(self.query_relevance**2, 1 + 0.02 * sources.sizes)
        return self.doc_segments.normalize_by_max(smoothed)

    @cached_property
    def is_query_token(self) -> Bools:
        """For each token, whether it matches a word of the query."""
        mask = np.zeros(len(self.tokens), bool)
        if self.batch.query_matches is not None:
            mask[self.batch.query_matches.token_indices] = True
        return mask

    @cached_property
    def heading_flags(self) -> Ints:
        """The union of the lexicon flags of the words in each sentence's heading."""
        sections, starts = self.section_segments, self.sentences.token_segments.starts
        flags = np.bitwise_or.reduceat(self.tokens.flags, starts)[sections.starts]
        is_short = self.sentences.word_counts[sections.starts] <= _MAX_SECTION_NAME_LENGTH
        return (flags * (is_short & self.sentences.is_heading[sections.starts]))[sections.ids]

    @cached_property
    def is_title(self) -> Bools:
        """The title block, or a heading on top of a plain text that is no section's name."""
        sentences = self.sentences
        is_on_top = sentences.is_heading & (self.doc_segments.get_positions() == 0)
        is_numbered = self.tokens.flags[sentences.token_segments.starts] & lx.NUMBER != 0
        is_section = is_numbered | (self.heading_flags & _SECTION_NAME_FLAGS != 0)
        return is_on_top & ~is_section | (sentences.block_types == BlockType.TITLE)

    @cached_property
    def is_in_list(self) -> Bools:
        """The sentences of a list item, or of a paragraph that starts with a list marker."""
        sentences, paragraphs = self.sentences, self.sentences.paragraph_segments
        first_tokens = sentences.token_segments.starts[paragraphs.starts]
        has_marker = is_list_item_start(self.tokens, first_tokens)[paragraphs.ids]
        return has_marker | (sentences.block_types == BlockType.LIST_ITEM)

    @cached_property
    def title_relevance(self) -> Floats:
        """The match to the title option or to the title in the text, relative to the best."""
        batch, docs, is_title = self.batch, self.doc_segments, self.is_title
        relevance = docs.normalize_by_max(batch.compute_bm25(batch.title_matches) * ~is_title)
        if not is_title.any():
            return relevance
        cosines = batch.bags.multiply_gram_matrix(batch.bags.normalized_tfidf, is_title) * ~is_title
        return np.where(
            (docs.max(relevance) > 0)[docs.ids], relevance, docs.normalize_by_max(cosines)
        )

    @cached_property
    def leading_tokens(self) -> Ints:
        """Three columns: a sentence's first two words, and its heading's first; -1 for none."""
        segments, tokens, sections = (
            self.sentences.token_segments,
            self.tokens,
            self.section_segments,
        )
        is_word = tokens.has_flag(lx.WORD) & ~tokens.has_flag(lx.NUMBER)
        words = np.append(is_word.nonzero()[0], [len(tokens)] * 2)
        index = words.searchsorted(segments.starts)
        first, second = (
            np.where(words[i] < segments.ends, words[i], -1) for i in (index, index + 1)
        )
        heading_rows = sections.starts[sections.ids]
        heading = np.where(self.sentences.is_heading[heading_rows], first[heading_rows], -1)
        return np.stack([first, second, heading], 1)

    @cached_property
    def has_no_term_overlap(self) -> Bools:
        """True throughout a Doc in which no sentence shares a term with another or the query."""
        matrix = self.batch.bags
        has_shared_term = matrix.doc_columns.count(matrix.column_segments.sizes > 1) > 0
        return ~(has_shared_term | self.has_query_match)[self.doc_segments.ids]

    def fall_back_to_position(self, scores: Floats) -> Floats:
        """Rank by position in Docs with no term overlap, where `scores` are only noise."""
        by_position = 1 / (1 + self.doc_segments.get_positions())
        return np.where(self.has_no_term_overlap, by_position, scores)

    def compute_source_spread(self, matrix: SentenceTermMatrix) -> Floats:
        """For each column of `matrix`, return the fraction of the other sources that contain it."""
        if self.source_counts.max() <= 1:
            return np.zeros(matrix.shape[1])
        is_new_source = find_run_starts(self.source_segments.ids[matrix.rows])
        source_counts = matrix.sum_columns(is_new_source | find_run_starts(matrix.columns))
        return safe_divide(source_counts - 1, self.source_counts[matrix.doc_columns.ids] - 1)

    @cached_property
    def unspaced_fractions(self) -> Floats:
        """The fraction of each Doc's tokens that are in a script without spaces."""
        token_docs = self.tokens.doc_segments
        return safe_divide(token_docs.count(self.tokens.has_flag(lx.UNSPACED)), token_docs.sizes)

    @cached_property
    def source_counts(self) -> Ints:
        """The number of sources in each Doc."""
        return self.doc_segments.count(self.source_positions == 0)


def get_relative_positions(segments: Segments) -> Floats:
    """Return each item's position in its segment, scaled to [-1, 1)."""
    return 2 * segments.get_positions() / segments.sizes[segments.ids] - 1
