"""The model's inputs and labels, as one set of arrays for each Doc of a batch."""

from functools import cache
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...algorithms.arrays import Floats, Hashes, Ints, safe_divide
from ...errors import SummarizerError
from ...pipeline.sentence_batch import SentenceBatch
from ...text.ngrams import ReferenceNgrams
from ...text.segmentation.sentences import make_sentences
from ..weights import FeatureNames, Features, stack_features
from .context import FeatureContext
from .ngram_features import compute_ngram_features
from .sentence_features import compute_sentence_features

_UNIGRAM_LABEL_WEIGHT = 0.3
# Added to a sentence's word count, so that one matched n-gram does not make a short one the best.
_LENGTH_SMOOTHING = 8


class DocInputs(NamedTuple):
    """The inputs for one Doc. Words are indices into `stems`, whose last entry means no word."""

    stems: Hashes
    sentence_features: Floats
    #: For each sentence, its first two words and the first of its heading.
    sentence_words: Ints
    #: The word of each token, and the number of tokens in each sentence.
    token_words: Ints
    token_counts: Ints
    ngram_features: Floats
    #: For each n-gram, its first word and any second one.
    ngram_words: Ints
    #: The sentence and the n-gram of each cell of the sentence-n-gram matrix.
    rows: Ints
    columns: Ints


class DocLabels(NamedTuple):
    """The training targets for one Doc."""

    #: Each sentence's density of reference n-grams, relative to the greatest in the Doc.
    sentences: Floats
    #: For each n-gram, the fraction of the references that contain it.
    ngrams: Floats


def make_context(doc: Doc) -> FeatureContext:
    return FeatureContext(SentenceBatch([doc], make_sentences([doc])))


def compute_features(context: FeatureContext) -> dict[str, Features]:
    """Return the features of the tables "sentences" and "ngrams", each with those of its Doc."""
    tables = {
        "sentences": (compute_sentence_features(context), context.doc_segments.ids),
        "ngrams": (compute_ngram_features(context), context.ngrams.matrix.doc_columns.ids),
    }
    return {
        table: features | {name: values[doc_ids] for name, values in context.doc_features.items()}
        for table, (features, doc_ids) in tables.items()
    }


@cache
def list_feature_names() -> FeatureNames:
    """Return the names of all features, by computing them for a Doc of one word."""
    doc = Doc(Vocab(), ["word"])
    return {table: list(values) for table, values in compute_features(make_context(doc)).items()}


def make_inputs(
    context: FeatureContext, features: dict[str, Features], names: FeatureNames
) -> list[DocInputs]:
    """Return each Doc's inputs, with the columns of `features` in the order of `names`."""
    tokens, ngrams, matrix = context.tokens, context.ngrams, context.ngrams.matrix
    sentence_table = stack_features(features["sentences"], names["sentences"])
    ngram_table = stack_features(features["ngrams"], names["ngrams"])
    stems = np.append(tokens.entries["stem"], np.uint64(0))
    words = np.append(tokens.type_ids, -1)
    sentence_words = words[context.leading_tokens]
    second_tokens = np.where(ngrams.is_bigram, ngrams.last_tokens, -1)
    ngram_words = words[np.stack([ngrams.first_tokens, second_tokens], 1)]
    inputs = []
    for rows, doc_tokens, columns in zip(
        context.doc_segments, tokens.doc_segments, matrix.doc_columns, strict=True
    ):
        cells = slice(*matrix.column_segments.bounds[[columns.start, columns.stop]])
        inputs.append(
            DocInputs(
                stems=stems,
                sentence_features=sentence_table[rows],
                sentence_words=sentence_words[rows],
                token_words=tokens.type_ids[doc_tokens],
                token_counts=context.sentences.token_segments.sizes[rows],
                ngram_features=ngram_table[columns],
                ngram_words=ngram_words[columns],
                rows=matrix.rows[cells] - rows.start,
                columns=matrix.columns[cells] - columns.start,
            )
        )
    return inputs


def make_labels(context: FeatureContext) -> list[DocLabels]:
    """Return each Doc's labels, from its `doc._.summary_references`."""
    ngrams, texts = context.ngrams, context.batch.tokenize_references()
    if texts is None or not texts.doc_segments.sizes.all():
        raise SummarizerError(
            "a training Doc has no doc._.summary_references; make DocBins with spacy-summ convert"
        )
    matrix, references = ngrams.matrix, ReferenceNgrams(ngrams, texts)
    reference_fractions = safe_divide(
        (references.counts > 0).sum(axis=0), references.reference_counts[matrix.doc_columns.ids]
    )
    is_content = ~context.tokens.is_stop[ngrams.first_tokens]
    weights = reference_fractions * np.where(
        ngrams.is_bigram, 1, _UNIGRAM_LABEL_WEIGHT * is_content
    )
    lengths = context.sentences.word_counts + _LENGTH_SMOOTHING
    densities = matrix.sum_rows(weights[matrix.columns]) / lengths
    sentence_labels = context.doc_segments.normalize_by_max(densities)
    return [
        DocLabels(sentence_labels[rows], reference_fractions[columns].astype(np.float32))
        for rows, columns in zip(context.doc_segments, matrix.doc_columns, strict=True)
    ]
