"""The features and the shipped weights of `fksvm_scorer`."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import srsly

from ..algorithms.arrays import Floats
from ..algorithms.fksvm import RbfSvm
from ..algorithms.lsa import compute_lsa_scores
from ..algorithms.tfidf import compute_tfidf_scores
from ..errors import check_version
from ..pipeline.scorer_features import count_title_words
from ..pipeline.sentence_batch import SentenceBatch
from .summarizer.context import FeatureContext
from .summarizer.sentence_features import compute_sentence_features
from .weights import check_feature_names

SVM_PATH = Path(__file__).with_name("fksvm.msgpack")
#: The features that training uses.
FEATURE_NAMES = (
    "title words",
    "recurring terms (standardized)",
    "names",
    "numbers",
    "among the first sentences",
    "place in the source",
    "relative length",
    "tfidf",
    "lsa",
)
_VERSION = 2


def compute_svm_features(context: FeatureContext, names: Sequence[str] = FEATURE_NAMES) -> Floats:
    """Return a row for each sentence, with a column for each of `names`."""
    batch, docs = context.batch, context.doc_segments
    features = compute_sentence_features(context) | {
        "title words": docs.normalize_by_max(count_title_words(batch)),
        "tfidf": 2 * docs.rescale(compute_tfidf_scores(batch.bags, 0.6)),
        "lsa": 2 * docs.rescale(compute_lsa_scores(batch.bags, 1, False)),
    }
    check_feature_names("fksvm_scorer", {"sentences": list(names)}, {"sentences": list(features)})
    return np.clip(np.array([features[name] for name in names], float).T, -3, 3)


def compute_svm_scores(batch: SentenceBatch) -> Floats:
    context, (svm, names) = FeatureContext(batch), _load_shipped_svm()
    points = compute_svm_features(context, names)
    scores = [svm.decision_function(points[rows]) for rows in context.doc_segments]
    return context.fall_back_to_position(np.concatenate(scores))


def serialize_svm(svm: RbfSvm) -> bytes:
    state = {"version": _VERSION, "feature_names": FEATURE_NAMES, "svm": tuple(svm)}
    return srsly.msgpack_dumps(state)


@cache
def _load_shipped_svm() -> tuple[RbfSvm, list[str]]:
    state = srsly.msgpack_loads(SVM_PATH.read_bytes())
    check_version("the SVM", state["version"], _VERSION)
    return RbfSvm(*state["svm"]), state["feature_names"]
