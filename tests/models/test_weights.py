"""Stored weights are matched to the computed features by name."""

import numpy as np
import pytest
import spacy

from spacy_summ import SummarizerError
from spacy_summ.models.keyphrase_classifier import inputs as phrase_inputs
from spacy_summ.models.summarizer import inputs as summarizer_inputs
from support import ROOT, make_pipeline
from support.training import compute_scores, initialize_from_scratch

RELEASED_PIPELINES = ROOT / "tests" / "released" / "v1" / "pipelines"
# The factory, the released pipeline with it, and a function that returns its features by name.
FEATURE_FUNCTIONS = [
    ("learned_summarizer", "trained_summarizer", summarizer_inputs, "compute_sentence_features"),
    ("learned_summarizer", "trained_summarizer", summarizer_inputs, "compute_ngram_features"),
    ("keyphrase_classifier", "trained_keyphrases", phrase_inputs, "_compute_features"),
]


@pytest.fixture(params=FEATURE_FUNCTIONS, ids=lambda row: row[-1])
def feature_function(request):
    return request.param


@pytest.fixture(params=[1, 2], ids=["version 1", "version 2"])
def pipeline_path(request, feature_function, tmp_path):
    factory, released_name, *_ = feature_function
    if request.param == 1:
        return RELEASED_PIPELINES / released_name
    initialize_from_scratch(factory)[0].to_disk(tmp_path)
    return tmp_path


@pytest.fixture
def patch_features(feature_function, monkeypatch):
    """Yield a function that passes the features through `transform`, as a source edit would."""
    *_, module, name = feature_function
    compute_features = getattr(module, name)

    def apply_patch(transform):
        monkeypatch.setattr(module, name, lambda *args: transform(compute_features(*args)))
        module.list_feature_names.cache_clear()

    yield apply_patch
    module.list_feature_names.cache_clear()


def reverse_order(features):
    return dict(reversed(features.items()))


def prepend_feature(features):
    return {"new feature": np.arange(len(next(iter(features.values()))))} | features


@pytest.mark.parametrize("transform", [reverse_order, prepend_feature])
def test_reordered_or_new_features_do_not_change_scores(pipeline_path, patch_features, transform):
    expected = compute_scores(spacy.load(pipeline_path))
    patch_features(transform)
    assert compute_scores(spacy.load(pipeline_path)) == expected


def test_removed_feature_raises_on_load(pipeline_path, patch_features):
    removed_names = []

    def remove_first_feature(features):
        removed_names.append(next(iter(features)))
        return dict(list(features.items())[1:])

    patch_features(remove_first_feature)
    with pytest.raises(SummarizerError, match="does not compute") as error:
        spacy.load(pipeline_path)
    assert f"need the feature {removed_names[0]!r}" in str(error.value)


@pytest.mark.parametrize("data", [b"\x01", b"not weights"])
@pytest.mark.parametrize("factory", ["learned_summarizer", "keyphrase_classifier"])
def test_invalid_weights_file_raises(factory, data):
    with pytest.raises(SummarizerError, match=f"not a weights file of {factory}"):
        make_pipeline(factory).get_pipe(factory).from_bytes(data)
