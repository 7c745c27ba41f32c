"""The architecture `spacy_summ.KeyphraseClassifier.v1`, and its loss."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from thinc.api import Model

from ...algorithms.arrays import Bools, Floats
from ..layers import (
    LOGIT_OFFSET,
    build_embedding,
    build_mlp,
    compute_binary_cross_entropy,
    initialize_embedding,
    initialize_mlp,
    sigmoid,
)
from .inputs import PhraseInputs

#: A symbol or a term in fewer training texts would be memorized.
MIN_DOCUMENT_COUNT = 3
_SYMBOL_DROPOUT_RATE = 0.5


def build_model(
    vocabulary_size: int, embedding_width: int, hidden_width: int
) -> Model[list[PhraseInputs], list[Floats]]:
    """Return a model from each Doc's candidate phrases to the logit that each is a keyphrase."""
    embedding = build_embedding(embedding_width, vocabulary_size, key_dropout=_SYMBOL_DROPOUT_RATE)
    layers, attrs = [embedding, build_mlp(hidden_width)], {"feature_names": None}
    return Model("keyphrase_classifier", _forward, init=_initialize, layers=layers, attrs=attrs)


def compute_loss(labels: Bools, logits: Floats) -> tuple[float, Floats]:
    gradient = (sigmoid(logits) - labels) / len(labels) ** 0.5
    return compute_binary_cross_entropy(logits, labels), gradient


def _initialize(model: Model, X: Sequence[PhraseInputs], Y: Any = None) -> None:
    embedding, mlp = model.layers
    initialize_embedding(embedding, (doc.symbols for doc in X), min(MIN_DOCUMENT_COUNT, len(X)))
    initialize_mlp(mlp, X[0].features.shape[1] + X[0].symbols.shape[1] * embedding.get_dim("nO"))


def _forward(model: Model, docs: list[PhraseInputs], is_train: bool) -> tuple[Any, Callable]:
    embedding, mlp = model.layers
    outputs, callbacks = [], []
    # Doc by Doc, because a matrix product may round differently in a larger batch.
    for features, symbols in docs:
        vectors, backprop_embedding = embedding(symbols.ravel(), is_train)
        inputs = np.hstack([features, vectors.reshape(len(symbols), -1)])
        logits, backprop_mlp = mlp(np.ascontiguousarray(inputs), is_train)
        outputs.append(logits[:, 0].astype(float) + LOGIT_OFFSET)
        if is_train:
            callbacks.append((backprop_mlp, backprop_embedding, features.shape[1]))

    def backprop(gradients: list[Floats]) -> list[Any]:
        for (backprop_mlp, backprop_embedding, feature_count), gradient in zip(
            callbacks, gradients, strict=True
        ):
            d_inputs = backprop_mlp(gradient[:, None].astype(np.float32))
            backprop_embedding(d_inputs[:, feature_count:])
        return []

    return outputs, backprop
