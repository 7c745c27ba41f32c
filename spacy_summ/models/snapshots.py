"""The weights that are loaded in this process, by the fingerprint that a Doc stores of them."""

from collections.abc import Iterable, Iterator
from typing import Self
from weakref import WeakValueDictionary

from thinc.api import Model, Optimizer

from .trainable import TrainableComponent
from .weights import compute_fingerprint, copy_model, serialize_weights


class Snapshot:
    """A copy of a model that further training does not change."""

    def __init__(self, model: Model) -> None:
        self.model = copy_model(model)


_snapshots: WeakValueDictionary[str, Snapshot] = WeakValueDictionary()


def register_snapshot(fingerprint: str, model: Model) -> Snapshot:
    """Make `model` available as `fingerprint` for as long as the caller keeps the result."""
    return _snapshots.get(fingerprint) or _snapshots.setdefault(fingerprint, Snapshot(model))


def find_snapshot(fingerprint: str) -> Snapshot | None:
    return _snapshots.get(fingerprint)


class SnapshotComponent(TrainableComponent):
    """A trainable component whose weights a Doc refers to, so that it can be selected again."""

    # None from a change of the weights until they are next needed.
    _fingerprint: str | None = None

    def register_weights(self) -> str:
        """Make the current weights available to Docs, and return their fingerprint."""
        self._fingerprint = self._fingerprint or compute_fingerprint(self.model.to_bytes())
        self._snapshot = register_snapshot(self._fingerprint, self.model)
        return self._fingerprint

    def reset_model(self) -> None:
        super().reset_model()
        self._fingerprint = None

    def finish_update(self, sgd: Optimizer) -> None:
        # Unless it has gradients, the weights and their fingerprint stay the same.
        if any(node.grad_names for node in self.model.walk()):
            self.model.finish_update(sgd)
            self._fingerprint = None

    def use_params(self, params: dict) -> Iterator[None]:
        """Use `params` until resumed. `Language.use_params` needs a plain generator."""
        fingerprint, self._fingerprint = self._fingerprint, None
        with self.model.use_params(params):
            yield
        self._fingerprint = fingerprint

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return serialize_weights(self.model, self.register_weights())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._fingerprint = self.load_weights(data)
        self.register_weights()
        return self
