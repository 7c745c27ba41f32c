"""The shipped weights, and the lookup of a model by the fingerprint that a Doc stores."""

from functools import cache
from pathlib import Path

from thinc.api import Model

from ...errors import SummarizerError
from ..query_ranker.model import build_model as build_ranker_model
from ..snapshots import Snapshot, find_snapshot, register_snapshot
from ..weights import deserialize_weights
from .model import build_model

SHIPPED_WEIGHTS_PATH = Path(__file__).with_name("weights.msgpack")
SHIPPED_RANKER_PATH = Path(__file__).parents[1] / "query_ranker" / "weights.msgpack"
#: The arguments of `build_model` for the shipped weights.
_SHIPPED_SIZES = 1500, 8, 64, 32
#: A stored Doc with one of these keeps its scores, and selects again with the shipped weights.
_EARLIER_SHIPPED_FINGERPRINTS = frozenset({"cb976b17a6ec0825"})


def get_model(fingerprint: str) -> Model:
    """Return the model with `fingerprint`: a registered one, or a shipped one."""
    if find_snapshot(fingerprint) is None:
        summarizer, _ = _load_shipped_snapshots()
        if fingerprint in _EARLIER_SHIPPED_FINGERPRINTS:
            return summarizer.model
    if (snapshot := find_snapshot(fingerprint)) is None:
        raise SummarizerError(
            "this Doc was summarized with trained weights that are not loaded; load the"
            " pipeline that made it, or pass the Doc through another"
        )
    return snapshot.model


def get_ranker_model(fingerprint: str | None) -> Model:
    """As `get_model`. A Doc of the first release has no `fingerprint`, and gets the shipped one."""
    return get_model(fingerprint) if fingerprint else _load_shipped_snapshots()[1].model


@cache
def _load_shipped_snapshots() -> list[Snapshot]:
    snapshots = []
    for architecture, path in [
        (build_model(*_SHIPPED_SIZES), SHIPPED_WEIGHTS_PATH),
        (build_ranker_model(), SHIPPED_RANKER_PATH),
    ]:
        model, fingerprint = deserialize_weights(
            "learned_summarizer", architecture, path.read_bytes()
        )
        snapshots.append(register_snapshot(fingerprint, model))
    return snapshots
