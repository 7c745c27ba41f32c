"""Comparing several configs on one text."""

import json

import spacy_summ
from support import invoke_cli
from support.texts import HARBOUR


def test_compare_command_reports_each_configs_summary(tmp_path):
    (tmp_path / "t.txt").write_text(HARBOUR)
    args = ["compare", tmp_path / "t.txt", "--configs", "lead,lsa", "--sentences", 2]
    rows = json.loads(invoke_cli(*args, "--json").stdout)
    for row in rows:
        summary = spacy_summ.summarize(HARBOUR, sentences=2, config=row["config"])
        assert (row["summary"], row["chars"]) == (summary.to_json(), len(summary.text))
    assert "1. The council approved a new harbour wall on Tuesday.\n   " in invoke_cli(*args).stdout


def test_failed_config_does_not_fail_the_comparison():
    args = ["compare", "-", "--configs", "vectors,lead", "--lang", "de"]
    failure, success = json.loads(invoke_cli(*args, "--json", stdin=HARBOUR).stdout)
    assert list(failure) == ["config", "error"]
    assert success["summary"] == spacy_summ.summarize(HARBOUR, config="lead", lang="de").to_json()
    assert success["overlap"] == {"lead": 1}
    result = invoke_cli(*args, stdin=HARBOUR)
    assert (result.exit_code, result.stderr) == (0, f"vectors failed: {failure['error']}\n")
    assert "1 of 1: lead" in result.stdout
