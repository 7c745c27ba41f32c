"""Inputs that some scorers need besides the sentence-term matrix. Results are per sentence."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..algorithms.arrays import Bools, Floats, Ints, find_run_starts, max_by_id
from ..algorithms.term_matrix import SentenceTermMatrix

if TYPE_CHECKING:
    from .sentence_batch import SentenceBatch


def compute_teleport_weights(batch: SentenceBatch) -> Floats:
    """Return PageRank's restart weights: by relevance where a query matches, else uniform."""
    if batch.query_matches is None:
        return np.ones(len(batch))
    docs = batch.sentences.doc_segments
    relevance = docs.normalize_by_sum(batch.get_relevance("query"))
    return np.where((docs.sum(relevance) > 0)[docs.ids], relevance, 1)


def find_first_prose(batch: SentenceBatch) -> Bools:
    """Return a mask of the first prose sentence of each source."""
    prose_rows, is_first = batch.sentences.is_prose.nonzero()[0], np.zeros(len(batch), bool)
    is_first[prose_rows[find_run_starts(batch.sentences.source_segments.ids[prose_rows])]] = True
    return is_first


def count_cues(batch: SentenceBatch, phrases: Collection[str]) -> Ints:
    return np.bincount(batch.find_phrases(phrases)[0], minlength=len(batch))


def get_cue_weights(batch: SentenceBatch, weights: Mapping[str, float]) -> Floats:
    """Return the greatest of `weights` whose phrase a sentence contains, or 1."""
    rows, phrase_indices = batch.find_phrases(weights)
    return max_by_id(rows, np.array(list(weights.values()))[phrase_indices], len(batch), 1)


def count_title_words(batch: SentenceBatch) -> Floats:
    """Count a sentence's terms that occur in a heading, and twice those in the title."""
    matrix, title = batch.bags, batch.title_matches
    is_in_heading = matrix.sum_columns(batch.sentences.is_heading[matrix.rows]) > 0
    counts = matrix.sum_rows(is_in_heading[matrix.columns])
    return counts + (2 * title.sum_rows(title.counts > 0) if title else 0)


def get_noun_matrix(batch: SentenceBatch) -> SentenceTermMatrix:
    """Return the sentence-term matrix of nouns; of all terms, if the Docs have no tags."""
    config = batch.term_config
    noun_config = config.model_copy(update={"pos": config.pos or ("NOUN", "PROPN")})
    return batch.with_settings(noun_config).bags


def find_synonym_pairs(
    batch: SentenceBatch,
    matrix: SentenceTermMatrix,
    synonyms: Sequence[Sequence[str]],
    min_similarity: float,
) -> tuple[Ints, Ints]:
    """Return the pairs of columns that `synonyms` groups, or whose word vectors are similar."""
    from ..text.vectors import find_similar_terms

    vocab, tokens, doc_ids = batch.vocab, batch.tokens, matrix.doc_columns.ids
    pairs = (
        find_similar_terms(vocab, tokens, matrix, min_similarity) if vocab.vectors_length else []
    )
    for words in synonyms:
        stems = tokens.lexicon.get_stem_hashes(list(words))
        columns = np.isin(matrix.term_hashes, stems).nonzero()[0]
        is_same_doc = doc_ids[columns[:-1]] == doc_ids[columns[1:]]
        pairs.append(np.array([columns[:-1], columns[1:]])[:, is_same_doc])
    left, right = np.concatenate([np.zeros((2, 0), int), *pairs], axis=1)
    return left, right
