"""The features of each distinct unigram and bigram of a Doc."""

import numpy as np

from ...text import lexicon as lx
from ..weights import Features
from .context import FeatureContext, get_relative_positions


def compute_ngram_features(context: FeatureContext) -> Features:
    ngrams, tokens, sentences = context.ngrams, context.tokens, context.sentences
    matrix, columns = ngrams.matrix, ngrams.matrix.column_segments
    first_rows, last_rows = matrix.rows[columns.starts], matrix.rows[columns.ends - 1]
    log_counts = np.log(matrix.term_frequencies)
    doc_sizes = context.doc_segments.sizes[matrix.doc_columns.ids]
    relative_positions = get_relative_positions(context.source_segments)
    offsets_in_sentence = ngrams.first_tokens - sentences.token_segments.starts[first_rows]
    passage_weights = (context.passage_relevance**4)[matrix.rows]
    match_weights = (context.query_relevance**2)[matrix.rows]
    features = {
        "is a pair": ngrams.is_bigram,
        "count": log_counts,
        "once": log_counts == 0,
        "sentences": np.log(columns.sizes) - np.log(doc_sizes) / 2,
        "sources": context.compute_source_spread(matrix) * 3,
        "first seen": np.log1p(context.source_positions)[first_rows] / 2 - 1,
        "first place": relative_positions[first_rows],
        "last place": relative_positions[last_rows],
        "place in the sentence": np.log1p(offsets_in_sentence) - 2,
        "split by punctuation": ngrams.last_tokens - ngrams.first_tokens > 1,
        "in a heading": matrix.sum_columns(sentences.is_heading[matrix.rows]) > 0,
        "in the passage": np.log1p(3 * matrix.sum_columns(passage_weights)),
        "in matches": np.log1p(3 * matrix.sum_columns(match_weights)),
    }

    # An occurrence's index is twice that of its first token, plus one for a bigram.
    is_unigram = matrix.token_indices & 1 == 0
    token_log_counts = np.zeros(len(tokens))
    unigram_columns = matrix.occurrence_columns[is_unigram]
    token_log_counts[matrix.token_indices[is_unigram] >> 1] = log_counts[unigram_columns]
    word_lengths = np.minimum(tokens.entries["normalized_length"], 12)
    for side, indices in (("first", ngrams.first_tokens), ("last", ngrams.last_tokens)):
        flags, lengths = tokens.flags[indices], word_lengths[tokens.type_ids[indices]]
        features |= {
            f"{side} word's count": token_log_counts[indices] / 2,
            f"{side} word's length": np.where(flags & lx.UNSPACED, 0, lengths / 4 - 1),
            f"{side} is a stop word": tokens.is_stop[indices],
            f"{side} is a name": flags & lx.CAPITAL != 0,
            f"{side} is a number": flags & lx.NUMBER != 0,
            f"{side} is in the query": context.is_query_token[indices],
        }
    return features
