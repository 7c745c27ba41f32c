"""The input of every scorer, selector and similarity."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span

from ..algorithms.arrays import Bools, Floats, Ints
from ..algorithms.bm25 import compute_bm25
from ..algorithms.similarity import Similarity
from ..algorithms.term_matrix import SentenceTermMatrix
from ..text.auxiliary_texts import AuxiliaryTexts
from ..text.idf import CorpusIdf
from ..text.lexicon import WORD
from ..text.matching import SeenTextOverlap, compare_with_seen, find_phrases, match_words
from ..text.query_words import QueryWords
from ..text.segmentation.dialogue import find_dialogues
from ..text.segmentation.sentences import Sentences
from ..text.terms import DEFAULT_TERM_CONFIG, TermConfig
from .doc_state import DocState
from .registry import SimilaritySetting, get_similarity_function

# Beside a semantic similarity, BM25 gets up to this weight, and half of it at so many sentences.
_MAX_LEXICAL_WEIGHT = 0.45
_HALF_WEIGHT_SENTENCE_COUNT = 60


class SentenceBatch:
    """The sentences of one or more Docs, as one sequence of rows. `len(batch)` is their number.

    This is the `batch` argument of a scorer, a selector or a similarity.

    Attributes:
        docs: The Docs, which share one Vocab.
        sentences: The boundaries, lengths and types of the sentences, as arrays.
        tokens: The tokens without whitespace, as arrays.
        lang: The language code.
    """

    def __init__(
        self,
        docs: Sequence[Doc],
        sentences: Sentences,
        term_config: TermConfig = DEFAULT_TERM_CONFIG,
        idf: CorpusIdf | None = None,
        similarity: SimilaritySetting | None = None,
    ) -> None:
        self.docs = docs
        self.sentences = sentences
        self.tokens = sentences.tokens
        self.vocab = docs[0].vocab
        self.lang = docs[0].lang_
        self.states = list(map(DocState, docs))
        self.term_config = term_config
        self.similarity_setting = similarity
        self._idf = idf
        #: Intermediate results that a method computes once for the batch.
        self.cache: dict[object, Any] = {}

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def spans(self) -> list[Span]:
        """The Span of each sentence, without the whitespace around it."""
        tokens, segments = self.tokens, self.sentences.token_segments
        doc_ids = self.sentences.doc_segments.ids
        doc_offsets = tokens.doc_segments_with_spaces.starts[doc_ids]
        starts = tokens.doc_token_indices[segments.starts] - doc_offsets
        ends = tokens.doc_token_indices[segments.ends - 1] - doc_offsets + 1
        bounds = zip(doc_ids.tolist(), starts.tolist(), ends.tolist(), strict=True)
        return [self.docs[doc_id][start:end] for doc_id, start, end in bounds]

    @cached_property
    def bags(self) -> SentenceTermMatrix:
        """The sentence-term matrix, whose cells are the arrays `rows`, `columns` and `counts`."""
        matrix = self.sentences.get_term_matrix(self.docs, self.term_config)
        return matrix.with_idf(self._idf.get_weights(matrix.term_hashes)) if self._idf else matrix

    @cached_property
    def similarity(self) -> Similarity:
        """The similarity of the sentences, by the component's `similarity` setting."""
        return get_similarity_function(self.similarity_setting)(self)

    def with_settings(
        self, term_config: TermConfig, similarity: SimilaritySetting | None = None
    ) -> SentenceBatch:
        """Return a batch of the same sentences for a component with these settings."""
        is_same_similarity = (similarity or "cosine") == (self.similarity_setting or "cosine")
        if is_same_similarity and term_config == self.term_config:
            return self
        return SentenceBatch(self.docs, self.sentences, term_config, similarity=similarity)

    def get_option(self, name: str) -> list[Any]:
        """Return `doc._.summary_<name>` of each Doc, for a `name` such as "query"."""
        return [state.get_option(name) for state in self.states]

    @cached_property
    def query_matches(self) -> SentenceTermMatrix | None:
        """The occurrences of the words of each Doc's query; None if no Doc has one."""
        return self._match_words(self._queries)

    @cached_property
    def query_bm25(self) -> Floats:
        """Each sentence's BM25 score for its Doc's query. Callers must not modify the array."""
        return self.compute_bm25(self.query_matches)

    @cached_property
    def has_query_match(self) -> Bools:
        """For each Doc, whether it contains a word of its query."""
        matches = self.query_matches
        return np.zeros(len(self.docs), bool) if matches is None else matches.doc_columns.sizes > 0

    @cached_property
    def is_dialogue(self) -> Bools:
        """For each Doc, whether it is a transcript, or a story with much direct speech."""
        return find_dialogues(self.sentences)

    @cached_property
    def query_words(self) -> dict[int, QueryWords]:
        """The tables of the query's words, by the index of each Doc with a query and a sentence."""
        if self._queries is None:
            return {}
        queries = self._queries.tokens
        word_counts = queries.doc_segments.count(queries.has_flag(WORD))
        doc_indices = (word_counts * self.sentences.doc_segments.sizes).nonzero()[0].tolist()
        return {index: QueryWords(self.sentences, queries, index) for index in doc_indices}

    @cached_property
    def _queries(self) -> AuxiliaryTexts | None:
        return self._tokenize_option("query")

    @cached_property
    def title_matches(self) -> SentenceTermMatrix | None:
        """The occurrences of the words of each Doc's title; None if no Doc has one."""
        return self._match_words(self._tokenize_option("title"))

    def _match_words(self, texts: AuxiliaryTexts | None) -> SentenceTermMatrix | None:
        return match_words(self.sentences, self.bags, texts) if texts else None

    def _tokenize_option(self, name: str) -> AuxiliaryTexts | None:
        texts = self.get_option(name)
        return AuxiliaryTexts([[text or ""] for text in texts], self.vocab) if any(texts) else None

    def compute_bm25(self, matches: SentenceTermMatrix | None) -> Floats:
        """Return each sentence's BM25 score for `query_matches` or `title_matches`."""
        return (
            np.zeros(len(self))
            if matches is None
            else compute_bm25(matches, self.bags.sentence_lengths)
        )

    def get_relevance(self, option: str) -> Floats:
        """Return each sentence's relevance to its Doc's "query" or "title".

        This is BM25, blended with the semantic relevance if the batch's similarity has one.

        Args:
            option: "query" or "title".
        """
        if option not in self.cache:
            matches = self.query_matches if option == "query" else self.title_matches
            relevance, docs = self.compute_bm25(matches), self.sentences.doc_segments
            if (semantic := self.similarity.relevance(self.get_option(option))) is not None:
                # In a long text many sentences have a similar meaning, and exact words decide.
                weight = (
                    _MAX_LEXICAL_WEIGHT * docs.sizes / (docs.sizes + _HALF_WEIGHT_SENTENCE_COUNT)
                )[docs.ids]
                lexical, semantic = map(docs.normalize_by_max, (relevance, semantic))
                relevance = weight * lexical + (1 - weight) * semantic
            self.cache[option] = relevance
        return self.cache[option]

    def find_phrases(self, phrases: Collection[str]) -> tuple[Ints, Ints]:
        """Return the row and the index in `phrases` of each occurrence, in any inflection."""
        return find_phrases(self.sentences, phrases, self.vocab)

    @cached_property
    def seen_overlap(self) -> SeenTextOverlap | None:
        """The comparison of the sentences with each Doc's seen texts; None if no Doc has any."""
        seen = self._tokenize_auxiliary(self.get_option("seen"))
        return compare_with_seen(self.sentences, self.bags, seen, self.lang) if seen else None

    def tokenize_references(self) -> AuxiliaryTexts | None:
        """Return each Doc's reference summaries, tokenized; None if no Doc has any."""
        return self._tokenize_auxiliary([state.reference_summaries for state in self.states])

    def _tokenize_auxiliary(self, doc_texts: Sequence[list[str] | None]) -> AuxiliaryTexts | None:
        if not any(doc_texts):
            return None
        return AuxiliaryTexts([texts or () for texts in doc_texts], self.vocab)
