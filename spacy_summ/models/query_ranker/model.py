"""The ranker's model and loss. It is linear: a perceptron kept no more answers."""

import numpy as np
from thinc.api import Linear, Model, with_array

from ...algorithms.arrays import Bools, Floats
from ..layers import compute_listwise_loss


def build_model() -> Model:
    """Return a model from each Doc's feature table to a column with a logit for each sentence."""
    model: Model = with_array(Linear(1))
    model.attrs["feature_names"] = None
    return model


def compute_loss(has_answer: Bools, logits: Floats) -> tuple[float, Floats]:
    """Return the listwise cross-entropy against the sentences with an answer, and its gradient."""
    loss, gradient = compute_listwise_loss(logits[:, 0], has_answer)
    return loss, gradient[:, None].astype(np.float32)
