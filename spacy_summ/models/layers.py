"""The Thinc layers that the architectures share."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from thinc.api import Dropout, Linear, Model, Relu, chain, uniform_init

from ..algorithms.arrays import Array, Floats, Hashes

#: Added to every logit of a rare label, so that an untrained model starts near its base rate.
LOGIT_OFFSET = -2


def build_mlp(width: int) -> Model:
    """Return a perceptron with two hidden layers and one output."""
    return chain(Relu(width), Dropout(), Relu(width // 2), Dropout(), Linear(1))


def initialize_mlp(mlp: Model, input_width: int) -> None:
    mlp.initialize(X=np.zeros((1, input_width), np.float32))


def build_embedding(
    width: int, max_size: int, *, key_dropout: float, table_dropout: float = 0
) -> Model[Hashes, Floats]:
    """Return a layer from hashes to vectors. Hashes outside its vocabulary share one vector.

    Args:
        width: The length of a vector.
        max_size: The maximum size of the vocabulary.
        key_dropout: In training, the probability that a hash is treated as unknown.
        table_dropout: In training, the probability that all hashes of a call are.
    """
    attrs = {
        "vocabulary": None,
        "max_size": max_size,
        "key_dropout": key_dropout,
        "table_dropout": table_dropout,
    }
    dims = {"nO": width, "nV": None}
    return Model("vocabulary_embed", _embed, dims=dims, params={"E": None}, attrs=attrs)


def initialize_embedding(embedding: Model, documents: Iterable[Hashes], min_count: int = 1) -> None:
    """Give random vectors to the hashes that occur in the most, and `min_count`, `documents`."""
    counts = Counter(key for hashes in documents for key in np.unique(hashes).tolist())
    by_frequency = sorted(counts, key=lambda key: (-counts[key], key))
    keys = [key for key in by_frequency[: embedding.attrs["max_size"]] if counts[key] >= min_count]
    embedding.attrs["vocabulary"] = np.array(sorted(keys or [0]), np.uint64)
    shape = len(embedding.attrs["vocabulary"]) + 1, embedding.get_dim("nO")
    embedding.set_dim("nV", shape[0])
    embedding.set_param("E", uniform_init(embedding.ops, shape))


def _embed(model: Model, hashes: Hashes, is_train: bool) -> tuple[Any, Callable]:
    vocabulary, table = model.attrs["vocabulary"], model.get_param("E")
    indices = vocabulary.searchsorted(hashes) % len(vocabulary)
    rows = np.where(vocabulary[indices] == hashes, indices + 1, 0)
    if is_train:
        # The global generator, because that is the one that `spacy train` seeds.
        rows *= np.random.random(len(rows)) > model.attrs["key_dropout"]
        rows *= np.random.random() > model.attrs["table_dropout"]

    def backprop(d_vectors: Floats) -> None:
        d_table: Any = np.zeros_like(table)
        scatter_add(model, d_table, rows, d_vectors)
        model.inc_grad("E", d_table)

    return table[rows], backprop


def scatter_add(model: Model, table: Any, rows: Any, values: Any) -> None:
    """Add to `table[rows]`, in place, the vectors that `values` holds for `rows` of any shape."""
    vectors: Any = np.ascontiguousarray(values).reshape(-1, table.shape[1])
    model.ops.scatter_add(table, rows.ravel().astype("i"), vectors)


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def compute_binary_cross_entropy(logits: Floats, targets: Any) -> float:
    return float((np.logaddexp(0, logits) - targets * logits).mean())


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max()
    return shifted - np.log(np.exp(shifted).sum())


def compute_listwise_loss(logits: Floats, weights: Array) -> tuple[float, Floats]:
    """Return the cross-entropy of `logits` against the normalized `weights`, and its gradient."""
    log_probabilities, targets = log_softmax(logits), weights / weights.sum()
    return -float(targets @ log_probabilities), np.exp(log_probabilities) - targets
