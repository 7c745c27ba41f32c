"""Files in format version 1, as the first release stored them, still open with their content.

The samples in released/v1 were made from model-written texts. Never regenerate them.
"""

import gc
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import DocBin

import spacy_summ
from support import ROOT, invoke_cli
from support.training import compute_scores

RELEASED_DIRECTORY = Path(__file__).parent / "released" / "v1"
EXPECTED = json.loads((RELEASED_DIRECTORY / "expected.json").read_text("utf-8"))
TEXT = (RELEASED_DIRECTORY / "example.txt").read_text("utf-8")


def get_offsets(spans):
    return [[span.start_char, span.end_char] for span in spans]


def read_doc(name, vocab):
    return next(
        DocBin().from_disk(RELEASED_DIRECTORY / "docbins" / f"{name}.spacy").get_docs(vocab)
    )


@pytest.mark.parametrize("name", EXPECTED)
def test_pipeline_runs_with_its_stored_weights(name):
    doc, expected = spacy.load(RELEASED_DIRECTORY / "pipelines" / name)(TEXT), EXPECTED[name]
    if "salience" in expected:
        saliences = [sent._.salience for sent in doc.sents]
        assert saliences == pytest.approx(expected["salience"], abs=1e-4)
    if "keyphrases" in expected:
        assert get_offsets(doc._.keyphrases) == expected["keyphrases"]


@pytest.mark.parametrize("name", EXPECTED)
def test_docbin_keeps_results_and_supports_reselection(name):
    nlp, expected = spacy.load(RELEASED_DIRECTORY / "pipelines" / name), EXPECTED[name]
    doc = read_doc(name, nlp.vocab)
    if "summary" in expected:
        assert get_offsets(doc._.summary) == expected["summary"]
        assert 0 < len(doc._.summarize(words=30).text.split()) <= 30
    if "keyphrases" in expected:
        assert get_offsets(doc._.keyphrases) == expected["keyphrases"]


@pytest.mark.slow
def test_default_docbin_supports_reselection_without_pipeline():
    code = (
        "import sys, spacy, spacy_summ\n"
        "from spacy.tokens import DocBin\n"
        "[doc] = DocBin().from_disk(sys.argv[1]).get_docs(spacy.blank('en').vocab)\n"
        "print(spacy_summ.Summary(doc, words=30).text)"
    )
    command = [sys.executable, "-c", code, RELEASED_DIRECTORY / "docbins" / "default.spacy"]
    words = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert 0 < len(words) <= 30
    assert " ".join(words[:5]) in " ".join(TEXT.split())


@pytest.mark.slow
def test_training_docbin_is_read_by_spacy_train(tmp_path):
    path = str(RELEASED_DIRECTORY / "docbins" / "training.spacy")
    overrides = {"paths.train": path, "paths.dev": path, "training.max_steps": 2}
    train(ROOT / "configs" / "training" / "learned.cfg", tmp_path, overrides=overrides)
    assert spacy_summ.summarize(TEXT, config=tmp_path / "model-last").text


def test_batch_resumes_from_its_journal(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED_DIRECTORY / "batch", tmp_path / "batch"))
    finished_lines = Path("output.jsonl").read_text("utf-8").splitlines()
    result = invoke_cli(
        "batch", "input.jsonl", "output.jsonl", "--words", 30, "--config", "lexrank"
    )
    assert result.exit_code == 0, result.output
    lines = Path("output.jsonl").read_text("utf-8").splitlines()
    assert (len(finished_lines), lines[:5]) == (5, finished_lines)
    inputs = Path("input.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(line)["id"] for line in lines] == [json.loads(line)["id"] for line in inputs]
    assert len(lines) == 8


@pytest.mark.parametrize("name", ["default", "trained_summarizer", "trained_keyphrases"])
def test_resaved_weights_keep_scores_and_fingerprint(name, tmp_path):
    nlp = spacy.load(RELEASED_DIRECTORY / "pipelines" / name)
    has_summary = "summary" in EXPECTED[name]
    expected_scores = compute_scores(nlp, TEXT)
    expected_text = has_summary and read_doc(name, nlp.vocab)._.summarize(words=30).text
    nlp.to_disk(tmp_path)
    # Unload the version 1 weights, so that only the resaved ones can provide the fingerprint.
    del nlp
    gc.collect()
    nlp = spacy.load(tmp_path)
    assert compute_scores(nlp, TEXT) == expected_scores
    if has_summary:
        assert read_doc(name, nlp.vocab)._.summarize(words=30).text == expected_text
