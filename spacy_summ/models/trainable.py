"""The base class of the trainable components."""

from collections.abc import Iterable, Sequence
from typing import Any

from spacy.pipeline import TrainablePipe
from spacy.training import Example, validate_examples
from thinc.api import Model, Optimizer, set_dropout_rate

from ..pipeline.components.base import BytesSerializationMixin, Component
from .weights import FeatureNames, check_feature_names, copy_model, deserialize_weights


class TrainableComponent(BytesSerializationMixin, Component, TrainablePipe):
    """A component whose `model` maps a list with the inputs of each Doc to a list of outputs.

    Inputs are computed from `example.reference`, because spaCy's corpus readers drop the query
    and the sources from `example.predicted`.
    """

    file_name = "model"
    #: The factory name, for errors and for the feature names of version 1.
    factory: str

    def set_architecture(self, model: Model) -> None:
        """Keep the uninitialized `model`. Its dimensions depend on the weights loaded into it."""
        self.vocab = self.nlp.vocab
        self.cfg: dict[str, Any] = {}
        self._architecture = model
        self.model = copy_model(model)

    @property
    def has_weights(self) -> bool:
        return self.model.attrs.get("feature_names") is not None

    def get_available_features(self) -> FeatureNames:
        """Return the names of the features that this version computes."""
        raise NotImplementedError

    def get_training_data(self, example: Example, *, augment: bool) -> tuple[Any, Any] | None:
        """Return the inputs and labels of `example`, or None if there is nothing to learn."""
        raise NotImplementedError

    def compute_loss(self, labels: Any, outputs: Any, /) -> tuple[float, Any]:
        """Return the loss for one Doc, and its gradient with respect to the model's `outputs`."""
        raise NotImplementedError

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Accumulate the gradients for `examples` with dropout `drop`, and apply `sgd` if given."""
        validate_examples(examples := list(examples), f"{type(self).__name__}.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if data := [pair for eg in examples if (pair := self.get_training_data(eg, augment=True))]:
            set_dropout_rate(self.model, drop)
            outputs, backprop = self.model.begin_update([inputs for inputs, _ in data])
            loss, gradients = self._sum_losses([labels for _, labels in data], outputs)
            backprop(gradients)
            losses[self.name] += loss
        if sgd:
            self.finish_update(sgd)
        return losses

    def get_loss(self, examples: Iterable[Example], scores: Any) -> tuple[float, list[Any]]:
        """Return the loss and gradients of `scores`, the outputs for the examples with labels."""
        data = filter(None, (self.get_training_data(eg, augment=False) for eg in examples))
        return self._sum_losses([labels for _, labels in data], scores)

    def _sum_losses(self, labels: Sequence[Any], outputs: Sequence[Any]) -> tuple[float, list[Any]]:
        results = list(map(self.compute_loss, labels, outputs, strict=True))
        return sum(loss for loss, _ in results), [gradient for _, gradient in results]

    def reset_model(self) -> None:
        """Replace the model by an uninitialized one that takes all available features."""
        self.model = copy_model(self._architecture)
        self.model.attrs["feature_names"] = self.get_available_features()

    def load_weights(self, data: bytes) -> str | None:
        """Replace the model by the one in `data`, and return its stored fingerprint."""
        model, fingerprint = deserialize_weights(self.factory, self._architecture, data)
        names = model.attrs["feature_names"]
        check_feature_names(self.factory, names, self.get_available_features())
        self.model = model
        return fingerprint
