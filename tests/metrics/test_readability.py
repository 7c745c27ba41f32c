"""The shares of summaries with a fragment, a non-body sentence or a dangling opening."""

import pytest

from support.evaluation import run_evaluation
from support.table_files import write_jsonl
from support.texts import HARBOUR

METRICS = ("has_fragment", "has_non_body", "has_dangling_opening")


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("", []),
        ("and the council agreed to that. ", ["has_fragment"]),
        ("Harbour news\n\n", ["has_non_body"]),
        ("See the appendix for the full costs. ", ["has_dangling_opening"]),
    ],
)
def test_lead_baseline_has_the_flaw_of_the_first_sentence(tmp_path, start, expected):
    path = write_jsonl(tmp_path / "corpus.jsonl", [{"text": start + HARBOUR, "summary": "x"}])
    lead = run_evaluation(path)["lead"]
    assert {name: lead[name] for name in METRICS} == {name: name in expected for name in METRICS}
