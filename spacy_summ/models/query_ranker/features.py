"""The features of each sentence of one Doc for its query. Most are in [0, 1]."""

import numpy as np

from ...algorithms.arrays import Array, Floats, safe_divide
from ...algorithms.bm25 import compute_bm25_idf
from ...pipeline.sentence_batch import SentenceBatch
from ...text import lexicon as lx
from ...text.query_words import QueryWords
from ...text.questions import find_answer_types
from ...text.tokens import has_flag
from ..weights import Features


def compute_features(batch: SentenceBatch, doc_index: int) -> Features:
    """Return the features for the Doc at `doc_index`, which is in `batch.query_words`."""
    words = batch.query_words[doc_index]
    answer_types = find_answer_types(batch.states[doc_index].get_option("query"), batch.lang)
    return {
        **_compute_match_features(batch, words),
        **_compute_structure_features(batch, words),
        **_compute_answer_features(batch, words, answer_types),
    }


def _compute_match_features(batch: SentenceBatch, words: QueryWords) -> Features:
    """Return IDF-weighted shares of the query, each relative to the greatest in the Doc."""
    in_sentence, in_headings, paragraphs = words.in_sentence, words.in_headings, words.paragraphs
    in_previous, with_headings = words.get_neighbor(-1), np.maximum(in_sentence, in_headings)
    in_paragraph = np.maximum.reduceat(with_headings, paragraphs.starts)
    in_section = np.maximum.reduceat(with_headings, words.sections.starts)
    idf = compute_bm25_idf(in_sentence.sum(axis=0), len(in_sentence))
    weights = idf * words.is_content
    passage_weights = compute_bm25_idf(in_paragraph.sum(axis=0), len(paragraphs)) * words.is_content
    shares = {
        "BM25": batch.query_bm25[words.rows],
        "query words": in_sentence @ weights,
        "query words, with stop words": np.minimum(words.counts, 1) @ idf,
        "query words, with headings": with_headings @ weights,
        "query words, with the previous sentence": np.maximum(with_headings, in_previous) @ weights,
        "query words that the headings lack": (in_sentence * (1 - in_headings)) @ weights,
        "query words in the context": words.in_context @ weights,
        "query words in the paragraph": (in_paragraph @ passage_weights)[paragraphs.ids],
        "query words in the section": (in_section @ passage_weights)[words.sections.ids],
        "query word pairs": _compute_pair_weights(words, idf),
    }
    weights /= weights.sum()
    return {
        **{name: share / (share.max() or 1) for name, share in shares.items()},
        "query words in the heading": words.in_section_heading @ weights,
        "query words in the previous sentence": in_previous @ weights,
        "query words in the next sentence": words.get_neighbor(1) @ weights,
        "heading words in the query": _compute_heading_coverage(batch, words),
    }


def _compute_pair_weights(words: QueryWords, idf: Floats) -> Floats:
    """Return the summed IDF of the query's pairs of adjacent words in each sentence."""
    # The last row and column are for the words that have no column.
    pair_weights = np.zeros((len(idf) + 1, len(idf) + 1))
    first, second = words.query_columns[:-1], words.query_columns[1:]
    pair_weights[first, second] = idf[first] + idf[second]
    pair_weights[-1] = pair_weights[:, -1] = 0
    columns = words.token_columns
    token_weights = np.append(pair_weights[columns[:-1], columns[1:]], 0)
    return np.minimum(words.token_segments.sum(token_weights), pair_weights.sum())


def _compute_heading_coverage(batch: SentenceBatch, words: QueryWords) -> Floats:
    """Return the share of the content words of each sentence's heading that the query has."""
    flags, is_stop = batch.tokens.flags[words.token_slice], batch.tokens.is_stop[words.token_slice]
    content_counts = words.token_segments.count(
        (flags & (lx.WORD | lx.NUMBER) == lx.WORD) & ~is_stop
    )
    shares = np.minimum(safe_divide(words.in_sentence @ words.is_content, content_counts), 1)
    return words.get_heading_values(shares)


def _compute_structure_features(batch: SentenceBatch, words: QueryWords) -> Features:
    sentences, rows = batch.sentences, words.rows
    char_counts = sentences.end_chars[rows] - sentences.start_chars[rows]
    has_heading = words.get_heading_values(words.is_heading)
    body_positions = np.maximum(words.sections.get_positions(), 1)
    return {
        "early in its section": has_heading / body_positions,
        "early in its paragraph": 1 / (1 + words.paragraphs.get_positions()),
        "length": np.log(char_counts / np.median(char_counts)).clip(-3, 2),
        "heading": words.is_heading,
        "incomplete": ~sentences.is_prose[rows],
        "refers to the previous sentence": sentences.dependencies.needs_previous[rows],
    }


def _compute_answer_features(
    batch: SentenceBatch, words: QueryWords, answer_types: set[str]
) -> Features:
    """Count the names and numbers that the query lacks, also where the query asks for one."""
    tokens, segments, token_slice = batch.tokens, words.token_segments, words.token_slice
    flags = tokens.flags[token_slice] * (words.token_columns < 0)
    is_inner_word = ~tokens.is_stop[token_slice] & (segments.get_positions() > 0)
    is_number = has_flag(flags, lx.NUMBER)
    is_year = is_number & (tokens.lengths[token_slice] == 4)

    def count_saturating(mask: Array) -> Floats:
        return 1 - 0.5 ** segments.count(mask)

    names = count_saturating(has_flag(flags, lx.CAPITAL) & is_inner_word)
    years, numbers = count_saturating(is_year), count_saturating(is_number & ~is_year)
    return {
        "new names": names,
        "new years": years,
        "new numbers": numbers,
        "new names, for a person": names * ("person" in answer_types),
        "new names, for a location": names * ("location" in answer_types),
        "new years, for a time": years * ("time" in answer_types),
        "new numbers, for a time": numbers * ("time" in answer_types),
        "new numbers, for a quantity": numbers * ("quantity" in answer_types),
        "question": segments.count(has_flag(flags, lx.QUESTION)) > 0,
    }
