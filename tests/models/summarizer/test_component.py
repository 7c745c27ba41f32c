"""The component learned_summarizer."""

import json
import subprocess
import sys
from importlib.resources import files

import pytest
import spacy
from spacy.training import Example

import spacy_summ
from spacy_summ import SummarizerError, summarize
from support import ROOT, get_saliences, invoke_cli, make_pipeline
from support.texts import HARBOUR, VINEYARD
from support.training import make_examples, make_report


def count_correct_summaries(nlp):
    reports = map(make_report, range(1000, 1020))
    return sum(nlp(text)._.summarize(sentences=1).text == verdict for text, verdict in reports)


def test_default_config_uses_shipped_weights_under_1_mb():
    assert summarize(HARBOUR) == make_pipeline("learned_summarizer")(HARBOUR)._.summary
    assert summarize(HARBOUR, config="learned") == summarize(HARBOUR)
    assert (
        len(files("spacy_summ.models.summarizer").joinpath("weights.msgpack").read_bytes()) < 10**6
    )


def test_selects_news_lead_and_paper_result():
    records = map(json.loads, (ROOT / "corpus" / "sample.jsonl").read_text().splitlines())
    documents = {record["id"]: record["documents"] for record in records}
    assert summarize(documents["night-train"], words=40).text.startswith("A night train will link")
    assert "twice as many wild bees" in summarize(documents["hedges"], words=50).text


@pytest.mark.parametrize("start", ["shipped", "scratch"])
@pytest.mark.slow
def test_spacy_train_learns_new_genre(tmp_path, start):
    for name, seeds in (("train", range(80)), ("dev", range(80, 100))):
        rows = [dict(zip(("text", "summary"), make_report(seed), strict=True)) for seed in seeds]
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
        assert (
            invoke_cli("convert", tmp_path / f"{name}.jsonl", tmp_path / f"{name}.spacy").exit_code
            == 0
        )
    overrides = {
        "paths.train": "train.spacy",
        "paths.dev": "dev.spacy",
        "components.selector.words": 8,
        "initialize.components.selector.start": start,
        "training.eval_frequency": 25,
    }
    command = ["-m", "spacy", "train", ROOT / "configs" / "training" / "learned.cfg", "-o", "out"]
    options = [f"--{name}={value}" for name, value in overrides.items()]
    subprocess.run([sys.executable, *command, *options], cwd=tmp_path, check=True)
    assert count_correct_summaries(spacy_summ.load("default")) < 10
    assert count_correct_summaries(spacy.load(tmp_path / "out" / "model-best")) >= 18


@pytest.mark.slow
def test_reselection_raises_until_weights_are_loaded(tmp_path):
    nlp = make_pipeline("learned_summarizer")
    before = nlp(HARBOUR)
    nlp.update(make_examples(nlp), sgd=nlp.resume_training())
    after = nlp(HARBOUR)
    assert get_saliences(after) != get_saliences(before)
    assert before._.summarize(words=20) == summarize(HARBOUR, words=20)
    after.to_disk(tmp_path / "doc")
    nlp.to_disk(tmp_path / "nlp")
    code = """
import spacy, spacy_summ
doc = spacy.tokens.Doc(spacy.blank("en").vocab).from_disk("doc")
print(spacy_summ.Summary(doc))
try:
    spacy_summ.Summary(doc, words=20)
except spacy_summ.SummarizerError as error:
    print(error)
nlp = spacy.load("nlp")
print(doc._.summarize(words=20))
"""
    process = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    stored, error_message, reselected = process.stdout.splitlines()
    assert (stored, reselected) == (after._.summary.text, after._.summarize(words=20).text)
    assert "trained weights that are not loaded" in error_message


def test_initialize_keeps_weights():
    nlp = make_pipeline("learned_summarizer")
    nlp.initialize()
    assert nlp(HARBOUR)._.summary == summarize(HARBOUR)


def test_update_requires_references():
    nlp = make_pipeline("learned_summarizer")
    with pytest.raises(SummarizerError, match="summary_references"):
        nlp.update([Example(nlp.make_doc(HARBOUR), nlp.make_doc(HARBOUR))])


def test_upstream_scorer_affects_selection():
    doc = make_pipeline(("lead_scorer", {"weight": 50}), "learned_summarizer")(HARBOUR)
    assert set(doc[:1]._.saliences) == {"lead_scorer", "learned_summarizer"}
    last = list(doc.sents)[-1]
    assert last._.salience < 0.02
    assert last not in doc._.summary
    last._.salience = 1
    assert last in doc._.summarize(sentences=2)


def test_dangling_reference_is_penalized():
    text = VINEYARD.replace("Late frost damaged", "Rain fell. However, late frost damaged")
    assert not summarize(text, sentences=1).text.startswith("However")


def test_boilerplate_and_references_are_penalized():
    notice = "Click here to read more on the council and the new harbour wall. "
    cited = (
        "\n\nReferences\n\nLee, A. (2020). The council approved a new harbour wall after storms."
    )
    summary = summarize(notice + HARBOUR + cited, sentences=5).text
    assert "Click" not in summary
    assert "after storms" not in summary
