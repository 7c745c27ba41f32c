"""The features of each sentence. The constants scale each to about [-1, 1]."""

import numpy as np

from ...algorithms.arrays import Array, Floats, Ints, safe_divide
from ...algorithms.graph import compute_degrees
from ...algorithms.segments import Segments
from ...text import lexicon as lx
from ...text.segmentation.sentence_types import SentenceType
from ..weights import Features
from .context import FeatureContext, get_relative_positions

STANDARDIZED_SUFFIX = " (standardized)"

_QUERY_FEATURE_NAMES = (
    "matches the query",
    "next to a match",
    "near matches",
    "in a passage of matches",
    "like the passage of matches",
    "share of the query",
    "its paragraph opens with a query word",
    "rarity of its query words",
)


def compute_sentence_features(context: FeatureContext) -> Features:
    content = _compute_content_features(context)
    table = _standardize(np.array(list(content.values())), context.doc_segments)
    standardized = {
        name + STANDARDIZED_SUFFIX: row for name, row in zip(content, table, strict=True)
    }
    return {
        **_compute_position_features(context),
        **_compute_surface_features(context),
        **_compute_structure_features(context),
        **content,
        **standardized,
        **_compute_query_features(context),
    }


def _compute_position_features(context: FeatureContext) -> Features:
    sentences, sources = context.sentences, context.source_segments
    paragraphs, sections = sentences.paragraph_segments, context.section_segments
    prose_before = sources.exclusive_cumsum(sentences.is_prose)
    words_before = sources.exclusive_cumsum(sentences.word_counts)
    headings_before = sources.exclusive_cumsum(sentences.is_heading)
    paragraph_sizes = np.minimum(paragraphs.sizes, 12)
    return {
        "among the first sentences": 1 / (1 + prose_before),
        "distance from the start": np.log1p(prose_before) / 2 - 1,
        "words before it": np.log1p(words_before / 30) / 2 - 1,
        "distance from the end": np.log1p(_count_following(sources)) / 2 - 1,
        "place in the source": get_relative_positions(sources),
        "opens a paragraph": paragraphs.get_positions() == 0,
        "closes a paragraph": _count_following(paragraphs) == 0,
        "length of its paragraph": np.log1p(paragraph_sizes)[paragraphs.ids] - 1,
        "distance from a heading": np.log1p(sections.get_positions()) / 2 - 1,
        "place in its section": get_relative_positions(sections),
        "in the first section": 1 / np.maximum(headings_before, 1),
    }


def _compute_structure_features(context: FeatureContext) -> Features:
    sentences, heading_flags = context.sentences, context.heading_flags
    return {
        "like the title": context.title_relevance,
        "in an introduction": heading_flags & (lx.INTRODUCTION_HEADING | lx.SUMMARY_HEADING) != 0,
        "in a conclusion": heading_flags & (lx.CONCLUSION_HEADING | lx.SUMMARY_HEADING) != 0,
        "in a list": context.is_in_list,
        "not body text": sentences.sentence_types > SentenceType.LEAD_IN,
        "refers to the sentence before": sentences.dependencies.needs_previous,
    }


def _compute_surface_features(context: FeatureContext) -> Features:
    tokens, sentences, docs = context.tokens, context.sentences, context.doc_segments
    segments, word_counts = sentences.token_segments, sentences.word_counts

    def compute_density(flags: int) -> Floats:
        return np.sqrt(segments.count(tokens.has_flag(flags)) / segments.sizes) * 2

    return {
        "length": np.log(word_counts) - 3,
        "relative length": np.log(word_counts / docs.mean(word_counts)[docs.ids]),
        "content words": 2 * np.minimum(context.batch.bags.sentence_lengths / word_counts, 1) - 1,
        "names": compute_density(lx.CAPITAL),
        "numbers": compute_density(lx.NUMBER),
        "quotation": compute_density(lx.QUOTE),
        "brackets": compute_density(lx.OPEN),
        "commas": compute_density(lx.CLAUSE_PUNCT),
        "question": segments.count(tokens.has_flag(lx.QUESTION)) > 0,
        "opens with a function word": tokens.is_stop[segments.starts],
        "fragment": sentences.sentence_types >= SentenceType.FRAGMENT,
    }


def _compute_content_features(context: FeatureContext) -> Features:
    matrix, ngrams, sentences = context.batch.bags, context.ngrams, context.sentences
    docs, sources, is_stop = context.doc_segments, context.source_segments, context.tokens.is_stop
    tfidf, columns = matrix.normalized_tfidf, matrix.column_segments
    scale = np.sqrt(docs.sizes)[docs.ids]
    degrees = compute_degrees(matrix)
    backward_degrees = matrix.sum_rows(tfidf * columns.exclusive_cumsum(tfidf))
    # These three are per cell of the matrix.
    log_frequencies = np.log(columns.sizes)[matrix.columns]
    is_first_use = columns.get_positions() == 0
    is_in_previous = (np.diff(matrix.rows, prepend=-2) == 1) & ~is_first_use
    ngram_log_frequencies = np.log(ngrams.matrix.column_segments.sizes)
    is_phrase = ngrams.is_bigram & ~(is_stop[ngrams.first_tokens] | is_stop[ngrams.last_tokens])
    is_opening = sources.exclusive_cumsum(sentences.is_prose) < 2
    is_ending = _count_following(sources) < 1 + sources.sizes[sources.ids] // 20
    previous_cosines = matrix.sum_rows(tfidf * np.roll(tfidf, 1) * is_in_previous)
    source_spread = context.compute_source_spread(matrix)[matrix.columns]

    def compute_similarity(mask: Array) -> Floats:
        sums = matrix.multiply_gram_matrix(tfidf, mask) - mask * (matrix.sentence_lengths > 0)
        return docs.normalize_by_max(np.maximum(sums.round(9), 0))

    def average_ngrams(values: Floats) -> Floats:
        return ngrams.matrix.sum_rows(values[ngrams.matrix.columns]) / (sentences.word_counts + 3)

    def average_terms(values: Array) -> Floats:
        return matrix.sum_rows(values) / (matrix.sentence_lengths + 2)

    return {
        "central to the text": docs.normalize_by_max(np.maximum(degrees, 0)),
        "taken up later": 2 * (degrees - backward_degrees) / scale,
        "repeats earlier sentences": 2 * backward_degrees / scale,
        "introduces recurring terms": average_terms(log_frequencies * is_first_use) * 2,
        "recurring terms": average_terms(log_frequencies) / 2,
        "terms used only here": average_terms(log_frequencies == 0),
        "recurring word pairs": average_ngrams(ngram_log_frequencies * ngrams.is_bigram),
        "recurring phrases": average_ngrams(ngram_log_frequencies * is_phrase) * 4,
        "continues the sentence before": previous_cosines * 3,
        "like the opening": compute_similarity(is_opening),
        "like the ending": compute_similarity(is_ending),
        "like the headings": compute_similarity(sentences.is_heading),
        "terms shared by sources": average_terms(source_spread) * 2,
    }


def _compute_query_features(context: FeatureContext) -> Features:
    matches, matrix = context.batch.query_matches, context.batch.bags
    if matches is None:
        return dict.fromkeys(_QUERY_FEATURE_NAMES, np.zeros(len(context.batch)))
    docs, sources = context.doc_segments, context.source_segments
    paragraphs = context.sentences.paragraph_segments
    relevance, passage_relevance = context.query_relevance, context.passage_relevance
    passage_similarity = matrix.multiply_gram_matrix(matrix.normalized_tfidf, passage_relevance**4)
    matched_term_counts = matches.sum_rows(matches.counts > 0)
    first_tokens = context.sentences.token_segments.starts[paragraphs.starts]
    rarity = safe_divide(1.0, matches.column_segments.sizes)[matches.columns]
    return {
        "matches the query": relevance,
        "next to a match": docs.normalize_by_max(sources.smooth(relevance**2, 1)),
        "near matches": docs.normalize_by_max(sources.smooth(relevance**2, 5)),
        "in a passage of matches": passage_relevance,
        "like the passage of matches": docs.normalize_by_max(passage_similarity),
        "share of the query": safe_divide(matched_term_counts, matches.doc_columns.sizes[docs.ids]),
        "its paragraph opens with a query word": context.is_query_token[first_tokens][
            paragraphs.ids
        ],
        "rarity of its query words": np.sqrt(matches.sum_rows(rarity)),
    }


def _standardize(table: Floats, docs: Segments) -> Floats:
    """Standardize each row of `table` within each Doc."""
    starts, sizes = docs.starts[docs.sizes > 0], docs.sizes[docs.sizes > 0]

    def compute_means(values: Floats) -> Floats:
        return (np.add.reduceat(values, starts, axis=1) / sizes).repeat(sizes, axis=1)

    centered = table - compute_means(table)
    return (centered / (np.sqrt(compute_means(centered**2)) + 1e-3)).clip(-4, 6) / 2


def _count_following(segments: Segments) -> Ints:
    """Return the number of items after each in its segment."""
    return segments.sizes[segments.ids] - 1 - segments.get_positions()
