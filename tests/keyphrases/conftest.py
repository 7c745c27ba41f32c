"""Fixtures for the keyphrase tests."""

import json

import pytest
import spacy
from spacy.cli.train import train

from support import ROOT, invoke_cli, make_pipeline
from support.keyphrases import generate_training_records


@pytest.fixture(scope="module")
def classifier_path(tmp_path_factory):
    output_directory = tmp_path_factory.mktemp("classifier")
    (output_directory / "records.jsonl").write_text(
        "\n".join(map(json.dumps, generate_training_records(40)))
    )
    invoke_cli("convert", output_directory / "records.jsonl", output_directory / "records.spacy")
    paths = dict.fromkeys(["paths.train", "paths.dev"], str(output_directory / "records.spacy"))
    steps = {"training.max_steps": 60, "training.eval_frequency": 60}
    train(ROOT / "configs/training/keyphrases.cfg", output_directory, overrides=paths | steps)
    return output_directory / "model-best"


@pytest.fixture(params=["default", "textrank", pytest.param("classifier", marks=pytest.mark.slow)])
def nlp(request):
    if request.param == "classifier":
        return spacy.load(request.getfixturevalue("classifier_path"))
    return make_pipeline(("keyphrase_ranker", {"method": request.param}))


@pytest.fixture(params=["blank", "tagged"])
def options(request):
    return {"nlp": request.getfixturevalue("trained_nlp")} if request.param == "tagged" else {}
