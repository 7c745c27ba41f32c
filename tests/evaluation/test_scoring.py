"""The metrics that `spacy-summ evaluate` reports."""

import pytest

from support.evaluation import run_evaluation
from support.table_files import write_jsonl
from support.texts import HARBOUR


def test_sentence_scores_use_majority_of_reference_extracts(tmp_path):
    extracts = [[0, 4], [0, 4, 3], ["A local choir will tour Norway in June.", 1]]
    path = write_jsonl(
        tmp_path / "c.jsonl", [{"text": HARBOUR, "summary": "x", "extracts": extracts}]
    )
    lead = run_evaluation(path)["lead"]  # sentences 0 and 1, against 0, 3 and 4
    assert (lead["sentence_p"], lead["sentence_r"]) == (1 / 2, 1 / 3)
    assert (lead["words"], lead["redundancy"]) == (20, pytest.approx(1 / 19))
