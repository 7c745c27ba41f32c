"""The architecture `spacy_summ.Summarizer.v1`, and its loss.

One perceptron scores sentences. A second one, given those scores, predicts whether each n-gram
occurs in a written summary. Both also take a vector for each frequent word. Training drops these
at random, so that the model also works in a language whose words it does not know.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model

from ...algorithms.arrays import Floats, max_by_id, sum_by_id
from ..layers import (
    LOGIT_OFFSET,
    build_embedding,
    build_mlp,
    compute_binary_cross_entropy,
    compute_listwise_loss,
    initialize_embedding,
    initialize_mlp,
    log_softmax,
    scatter_add,
    sigmoid,
)
from .inputs import DocInputs, DocLabels

_WORD_DROPOUT_RATE = 0.1
_VOCABULARY_DROPOUT_RATE = 0.25
# Noise that is constant within a Doc keeps the model from identifying a genre too exactly.
_FEATURE_NOISE = 0.1
_MAX_TRAINING_NGRAMS = 1200
_LABEL_POWER = 2
_NGRAM_LOSS_WEIGHT = 10
_CONTEXT_WIDTH = 3


class DocOutputs(NamedTuple):
    """The outputs for one Doc, or their gradients."""

    sentence_logits: Floats
    ngram_logits: Floats
    #: The n-grams that have a logit: all of them, except in training.
    ngram_indices: Any


def build_model(
    vocabulary_size: int, embedding_width: int, sentence_width: int, ngram_width: int
) -> Model[list[DocInputs], list[DocOutputs]]:
    embedding = build_embedding(
        embedding_width,
        vocabulary_size,
        key_dropout=_WORD_DROPOUT_RATE,
        table_dropout=_VOCABULARY_DROPOUT_RATE,
    )
    layers = [embedding, build_mlp(sentence_width), build_mlp(ngram_width)]
    attrs = {"feature_names": None}
    return Model("summarizer", _forward, init=_initialize, layers=layers, attrs=attrs)


def compute_loss(labels: DocLabels, outputs: DocOutputs) -> tuple[float, DocOutputs]:
    """Return a listwise cross-entropy on sentences plus a binary one on n-grams, and gradients."""
    loss, d_sentence_logits = compute_listwise_loss(
        outputs.sentence_logits, labels.sentences**_LABEL_POWER
    )
    logits, ngram_targets = outputs.ngram_logits, labels.ngrams[outputs.ngram_indices]
    loss += compute_binary_cross_entropy(logits, ngram_targets)
    d_ngram_logits = (sigmoid(logits) - ngram_targets) * _NGRAM_LOSS_WEIGHT / len(logits)
    return loss, DocOutputs(d_sentence_logits, d_ngram_logits, outputs.ngram_indices)


def _initialize(model: Model, X: Sequence[DocInputs], Y: Any = None) -> None:
    embedding, sentence_mlp, ngram_mlp = model.layers
    initialize_embedding(embedding, (doc.stems[doc.token_words] for doc in X))
    width, doc = embedding.get_dim("nO"), X[0]
    sentence_vector_count = 1 + doc.sentence_words.shape[1]
    initialize_mlp(sentence_mlp, doc.sentence_features.shape[1] + sentence_vector_count * width)
    initialize_mlp(ngram_mlp, 2 * width + doc.ngram_features.shape[1] + _CONTEXT_WIDTH)


def _forward(model: Model, docs: list[DocInputs], is_train: bool) -> tuple[Any, Callable]:
    outputs, callbacks = [], []
    stems = None
    # Doc by Doc, because a matrix product may round differently in a larger batch.
    for doc in docs:
        # The Docs of a batch share their stems, but in training each needs its own dropout.
        if is_train or doc.stems is not stems:
            stems = doc.stems
            vectors, backprop_embedding = model.layers[0](stems, is_train)
        output, backprop_doc = _forward_doc(model, doc, vectors, is_train)
        outputs.append(output)
        if is_train:
            callbacks.append((backprop_doc, backprop_embedding))

    def backprop(gradients: list[DocOutputs]) -> list[Any]:
        for (backprop_doc, backprop_embedding), gradient in zip(callbacks, gradients, strict=True):
            backprop_embedding(backprop_doc(gradient))
        return []

    return outputs, backprop


def _forward_doc(
    model: Model, doc: DocInputs, vectors: Floats, is_train: bool
) -> tuple[DocOutputs, Any]:
    _, sentence_mlp, ngram_mlp = model.layers
    (sentence_count, feature_count), width = doc.sentence_features.shape, vectors.shape[1]
    if not sentence_count:
        return DocOutputs(np.zeros(0), np.zeros(0), slice(None)), None
    features = doc.sentence_features
    if is_train:
        features = features + _FEATURE_NOISE * np.random.randn(feature_count).astype(np.float32)
    scale = doc.token_counts[:, None].astype(np.float32) ** -0.5
    token_starts = doc.token_counts.cumsum() - doc.token_counts
    pooled = np.add.reduceat(vectors[doc.token_words], token_starts) * scale
    leading = vectors[doc.sentence_words].reshape(sentence_count, -1)
    sentence_logits, backprop_sentences = _run_mlp(
        sentence_mlp, [features, pooled, leading], is_train
    )
    if not len(doc.ngram_features):
        return DocOutputs(sentence_logits, np.zeros(0), slice(None)), None

    context = _compute_ngram_context(doc, log_softmax(sentence_logits))
    indices: Any = slice(None)
    if is_train:
        # The n-grams of high-scoring sentences are the ones that decide a summary.
        priorities = context[:, 0] + np.random.gumbel(size=len(context)) / 2
        indices = np.argsort(-priorities)[:_MAX_TRAINING_NGRAMS]
    ngram_words = doc.ngram_words[indices]
    ngram_inputs = [
        vectors[ngram_words].reshape(-1, 2 * width),
        doc.ngram_features[indices],
        context[indices],
    ]
    ngram_logits, backprop_ngrams = _run_mlp(ngram_mlp, ngram_inputs, is_train)

    def backprop(gradients: DocOutputs) -> Floats:
        d_sentences = backprop_sentences(gradients.sentence_logits[:, None].astype(np.float32))
        d_pooled, d_leading = np.split(d_sentences[:, feature_count:], [width], axis=1)
        d_ngrams = backprop_ngrams(gradients.ngram_logits[:, None].astype(np.float32))
        d_vectors = np.zeros_like(vectors)
        for words, d_words in [
            (doc.token_words, (d_pooled * scale).repeat(doc.token_counts, axis=0)),
            (doc.sentence_words, d_leading),
            (ngram_words, d_ngrams[:, : 2 * width]),
        ]:
            scatter_add(model, d_vectors, words % len(vectors), d_words)
        return d_vectors

    return DocOutputs(sentence_logits, ngram_logits + LOGIT_OFFSET, indices), backprop


def _run_mlp(mlp: Model, tables: list[Any], is_train: bool) -> tuple[Floats, Callable]:
    logits, backprop = mlp(np.ascontiguousarray(np.hstack(tables)), is_train)
    return logits[:, 0].astype(float), backprop


def _compute_ngram_context(doc: DocInputs, log_probabilities: Floats) -> Floats:
    """For each n-gram, summarize the scores of the sentences that contain it."""
    ngram_count = len(doc.ngram_features)
    maxima = max_by_id(doc.columns, log_probabilities[doc.rows], ngram_count, -20)
    mass = sum_by_id(doc.columns, np.exp(log_probabilities)[doc.rows], ngram_count)
    columns = [
        (maxima - log_probabilities.max()) / 2 + 1,
        np.log(mass * len(log_probabilities) + 1e-3) / 2,
        3 * np.sqrt(mass),
    ]
    return np.array(columns, np.float32).T
