"""Matching of a Doc's sentences against a query, a title, seen texts or phrases."""

from collections.abc import Collection
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.language import Language
from spacy.vocab import Vocab

from ..algorithms.arrays import Floats, Ints, find_indices_per_doc, isin_per_doc, sum_by_id
from ..algorithms.graph import multiply_in_chunks
from ..algorithms.selection_state import Relation
from ..algorithms.term_matrix import SentenceTermMatrix
from . import lexicon as lx
from .auxiliary_texts import AuxiliaryTexts, find_pipeline, tokenize
from .restatements import SentenceComparator
from .segmentation.sentences import Sentences
from .terms import TermConfig
from .tokens import Tokens

# A sentence is compared word by word with a seen one that has this fraction of its TF-IDF weight.
_MIN_SEEN_OVERLAP = 0.7
_MAX_CACHED_PHRASE_LISTS = 64

_phrase_stems: WeakKeyDictionary[Language, dict[tuple[str, ...], list[list[int]]]]
_phrase_stems = WeakKeyDictionary()


def match_words(
    sentences: Sentences, matrix: SentenceTermMatrix, queries: AuxiliaryTexts
) -> SentenceTermMatrix:
    """Return the matrix of the occurrences in each Doc of the words of its text in `queries`.

    Words match in any inflection. Stop words count only if the text has no other words.
    """
    tokens, query_tokens = sentences.tokens, queries.tokens
    texts = [doc.text for doc in queries.docs]
    is_content = query_tokens.has_flag(lx.WORD) & ~query_tokens.is_stop
    is_query_word = (
        is_content
        | query_tokens.has_flag(lx.WORD)
        & (query_tokens.doc_segments.count(is_content) == 0)[query_tokens.doc_segments.ids]
    )
    query_terms = (
        query_tokens.get_field("stem")[is_query_word],
        query_tokens.doc_segments.ids[is_query_word],
    )

    stems = tokens.get_field("stem")
    stem_matches = np.isin(tokens.entries["stem"], query_terms[0])[tokens.type_ids].nonzero()[0]
    stem_matches = stem_matches[
        isin_per_doc(stems[stem_matches], tokens.doc_segments.ids[stem_matches], *query_terms)
    ]
    # A segmenter's words are longer than the characters that the text was split into.
    long_words = (
        tokens.has_flag(lx.UNSPACED) & tokens.has_flag(lx.WORD) & (tokens.lengths > 1)
    ).nonzero()[0]
    is_substring = [
        tokens.get_text(word) in texts[tokens.doc_segments.ids[word]]
        for word in long_words.tolist()
    ]
    is_match = np.zeros(len(tokens), bool)
    is_match[stem_matches] = is_match[long_words[np.array(is_substring, bool)]] = True

    # Through its terms, a word also finds its lemma's other forms and its abbreviation.
    columns = matrix.occurrence_columns
    is_query_column = isin_per_doc(matrix.term_hashes, matrix.doc_columns.ids, *query_terms)
    is_query_column[columns[is_match[matrix.token_indices]]] = True
    is_query_occurrence = is_query_column[columns]
    is_match[matrix.token_indices] = False
    token_indices = np.concatenate(
        [matrix.token_indices[is_query_occurrence], is_match.nonzero()[0]]
    )
    term_hashes, term_ids = np.unique(
        np.concatenate([matrix.term_hashes[columns[is_query_occurrence]], stems[is_match]]),
        False,
        True,
    )
    return SentenceTermMatrix(
        sentences.doc_segments,
        sentences.token_segments.ids[token_indices],
        term_ids,
        term_hashes,
        token_indices,
    )


class SeenTextOverlap(NamedTuple):
    """The overlap of a batch with the texts that the reader has already seen."""

    #: The count of each column's term in the seen texts.
    counts: Floats
    #: The maximum fraction of each sentence's TF-IDF weight that one seen sentence contains.
    overlap: Floats
    #: The `Relation` of each sentence to the most similar seen one.
    relations: Ints


def compare_with_seen(
    sentences: Sentences, matrix: SentenceTermMatrix, seen: AuxiliaryTexts, lang: str
) -> SeenTextOverlap:
    """Return the overlap of `sentences`, whose terms are in `matrix`, with the `seen` texts."""
    from scipy.sparse import coo_array

    seen_matrix = seen.sentences.get_term_matrix(seen.docs, TermConfig())
    columns = _map_seen_columns(sentences, matrix, seen, seen_matrix)[seen_matrix.columns]
    is_shared = columns >= 0
    rows, columns = seen_matrix.rows[is_shared], columns[is_shared]
    counts = sum_by_id(columns, seen_matrix.counts[is_shared], matrix.shape[1])
    seen_incidence = coo_array(
        (np.ones(len(rows)), (rows, columns)), (seen_matrix.shape[0] + 1, matrix.shape[1])
    )
    overlap, nearest = np.zeros(0), np.zeros(0, int)
    for chunk in multiply_in_chunks(
        matrix.to_sparse(matrix.normalized_tfidf**2), seen_incidence.tocsr().minimum(1)
    ):
        overlap = np.append(overlap, chunk.max(axis=1).toarray())
        nearest = np.append(nearest, chunk.argmax(axis=1))

    seen_doc_ids = seen.doc_segments.ids[seen.sentences.doc_segments.ids]
    is_copy = isin_per_doc(
        sentences.sentence_hashes,
        sentences.doc_segments.ids,
        seen.sentences.sentence_hashes,
        seen_doc_ids,
    )
    relations = np.where(is_copy, Relation.RESTATEMENT, Relation.UNRELATED)
    similar = (~is_copy & (overlap >= _MIN_SEEN_OVERLAP)).nonzero()[0]
    compare = SentenceComparator(sentences, seen.sentences, lang)
    relations[similar] = compare(similar, nearest[similar])
    # A correction of what was seen is as new as any sentence.
    return SeenTextOverlap(counts, overlap * (relations != Relation.CONFLICT), relations)


def _map_seen_columns(
    sentences: Sentences,
    matrix: SentenceTermMatrix,
    seen: AuxiliaryTexts,
    seen_matrix: SentenceTermMatrix,
) -> Ints:
    """Return the column of `matrix`, or -1, for each seen term. Seen texts have no lemmas."""
    by_term = seen.map_columns(seen_matrix, matrix)
    forms = sentences.tokens.get_field("stem")[matrix.token_indices]
    columns = np.append(matrix.occurrence_columns, -1)
    doc_ids = seen.doc_segments.ids[seen_matrix.doc_columns.ids]
    by_form = columns[
        find_indices_per_doc(
            seen_matrix.term_hashes,
            doc_ids,
            forms,
            sentences.tokens.doc_segments.ids[matrix.token_indices],
        )
    ]
    return np.where(by_term >= 0, by_term, by_form)


def find_phrases(sentences: Sentences, phrases: Collection[str], vocab: Vocab) -> tuple[Ints, Ints]:
    """Return the sentence row and phrase index of each match of `phrases`, in any inflection."""
    tokens, rows = sentences.tokens, sentences.token_segments.ids
    known_stems = set(tokens.entries["stem"].tolist())
    patterns = {
        phrase_index: pattern
        for phrase_index, pattern in enumerate(_get_phrase_stems(tuple(phrases), vocab))
        if pattern and known_stems.issuperset(pattern)
    }
    if not patterns:
        return rows[:0], rows[:0]
    stems = tokens.get_field("stem")
    first_stems = np.array([pattern[0] for pattern in patterns.values()], np.uint64)
    candidate_starts = np.isin(tokens.entries["stem"], first_stems)[tokens.type_ids].nonzero()[0]
    matched_rows = []
    for pattern in patterns.values():
        starts = candidate_starts[candidate_starts + len(pattern) <= len(stems)]
        for offset, stem in enumerate(pattern):
            starts = starts[
                (stems[starts + offset] == stem) & (rows[starts + offset] == rows[starts])
            ]
        matched_rows.append(rows[starts])
    phrase_indices = np.array(list(patterns), np.intp).repeat(list(map(len, matched_rows)))
    return np.concatenate(matched_rows), phrase_indices


def _get_phrase_stems(phrases: tuple[str, ...], vocab: Vocab) -> list[list[int]]:
    nlp = find_pipeline(vocab)
    cached_stems = _phrase_stems.setdefault(nlp, {})
    if phrases and phrases not in cached_stems:
        if len(cached_stems) >= _MAX_CACHED_PHRASE_LISTS:
            cached_stems.clear()
        tokens = Tokens(tokenize(phrases, nlp))
        stems = tokens.get_field("stem")
        cached_stems[phrases] = [stems[indices].tolist() for indices in tokens.doc_segments]
    return cached_stems.get(phrases, [])
