"""The HTML and CSV reports."""

from support.evaluation import run_evaluation
from support.table_files import write_jsonl
from support.texts import HARBOUR


def test_reports_escape_html_and_csv_formulas(tmp_path):
    text = "<script>alert(1)</script> ran here. " + HARBOUR
    run_evaluation(write_jsonl(tmp_path / "=cmd.jsonl", [{"text": text, "summary": text[:40]}]))
    page = (tmp_path / "out" / "report.html").read_text()
    assert "<script>" not in page
    assert "&lt;script&gt;" in page
    assert "\n'=cmd," in (tmp_path / "out" / "scores.csv").read_text()
