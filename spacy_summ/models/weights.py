"""The stored form of a model's weights: arrays, hashes and feature names, with no pickle.

A model lists the names of its input columns in `attrs["feature_names"]`, by table, and its inputs
are built in that order. The order of the features in the source therefore has no effect, and a
feature that is newer than the weights has weight zero.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Any

import numpy as np
import srsly
from thinc.api import Model

from ..algorithms.arrays import Array, Floats
from ..errors import SummarizerError, check_version

_VERSION = 2

#: Arrays by feature name. The names are stored with the weights, and `explain` prints them.
type Features = dict[str, Array]
#: For each of a model's input tables, the names of its columns.
type FeatureNames = dict[str, list[str]]


class ArchitectureMismatchError(SummarizerError):
    """The weights are of a model with other layers or widths."""


def stack_features(features: Mapping[str, Array], names: Iterable[str]) -> Floats:
    """Return a table with a column for each of `names`."""
    return np.array([features[name] for name in names], np.float32).T


def check_feature_names(factory: str, names: FeatureNames, available: FeatureNames) -> None:
    """Raise SummarizerError if `names` has a feature that is not `available`."""
    for table, table_names in names.items():
        if missing := [name for name in table_names if name not in available.get(table, ())]:
            raise SummarizerError(
                f"the weights of {factory} need the feature {missing[0]!r}, which this version of"
                " spacy_summ does not compute; upgrade it, or train them again"
            )


def compute_fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def serialize_weights(model: Model, fingerprint: str | None = None) -> bytes:
    """Return the stored form of `model`, with the `fingerprint` by which Docs refer to it."""
    state = {"version": _VERSION, "fingerprint": fingerprint, "model": model.to_bytes()}
    return srsly.msgpack_dumps(state)


def deserialize_weights(factory: str, architecture: Model, data: bytes) -> tuple[Model, Any]:
    """Return a copy of the uninitialized `architecture` with the weights, and their fingerprint."""
    try:
        state = srsly.msgpack_loads(data)
        version = state["version"]
    except ValueError, KeyError, TypeError:
        raise SummarizerError(f"the data is not a weights file of {factory}") from None
    check_version("the weights file", version, _VERSION)
    model = copy_model(architecture)
    try:
        if version == 1:
            _load_version_1(factory, model, state)
            return model, compute_fingerprint(data)
        return model.from_bytes(state["model"]), state["fingerprint"]
    except (ValueError, KeyError) as error:
        raise ArchitectureMismatchError(
            f"the weights do not fit the `model` setting of {factory}: {error}"
        ) from None


def copy_model(model: Model) -> Model:
    """Return a copy of `model` on the CPU. Models this small gain nothing from a GPU."""
    copy = model.copy()
    copy.to_cpu()
    return copy


def _load_version_1(factory: str, model: Model, state: dict[str, Any]) -> None:
    """Version 1 has the vocabulary and the parameters in walk order, and no feature names."""
    names = json.loads(files(__package__).joinpath("feature_names_v1.json").read_bytes())
    model.attrs["feature_names"] = names[factory]
    model.layers[0].attrs["vocabulary"] = state["words"]
    parameters = [(node, name) for node in model.walk() for name in node.param_names]
    for (node, name), array in zip(parameters, state["arrays"], strict=True):
        dims = {"E": ("nV", "nO"), "W": ("nO", "nI"), "b": ("nO",)}[name]
        for dim, size in zip(dims, array.shape, strict=True):
            node.set_dim(dim, size)
        node.set_param(name, array.copy())
