"""Every interface exposes the fields of `SummaryOptions`."""

import inspect
import json

import pytest
from typer.main import get_command

from spacy_summ import summarize
from spacy_summ.apps.cli import app
from spacy_summ.pipeline.options import SummaryOptions
from support import invoke_cli, require_package
from support.table_files import read_column, run_lead_batch, write_jsonl
from support.texts import HARBOUR, VINEYARD

FIELD_NAMES = set(SummaryOptions.model_fields)


def test_every_field_is_a_parameter_of_summarize():
    assert set(inspect.signature(summarize).parameters) >= FIELD_NAMES


@pytest.mark.parametrize(
    ("command", "omitted"),
    [
        ("summarize", set()),
        ("compare", set()),
        ("batch", {"seen", "pin", "exclude", "source_scores"}),
    ],
)
def test_every_field_is_a_command_option(command, omitted):
    flags = {flag for option in get_command(app).commands[command].params for flag in option.opts}
    assert {name for name in FIELD_NAMES if f"--{name.replace('_', '-')}" not in flags} == omitted


@pytest.mark.parametrize("schema_name", ["SummaryRequest", "CompareRequest"])
def test_every_field_is_in_the_http_schema(schema_name):
    require_package("fastapi")
    from spacy_summ.apps.web.app import make_app

    schema = make_app().openapi()["components"]["schemas"][schema_name]
    assert set(schema["properties"]) >= FIELD_NAMES


def test_command_takes_a_score_for_each_file(tmp_path):
    paths = [tmp_path / "harbour.txt", tmp_path / "vineyard.txt"]
    for path, text in zip(paths, [HARBOUR, VINEYARD], strict=True):
        path.write_text(text)
    arguments = ["--query", "year", "--source-scores", -2.5, "--source-scores", 7, "--json"]
    result = invoke_cli("summarize", *paths, *arguments)
    expected = summarize(paths, query="year", source_scores=[-2.5, 7]).to_json()
    assert json.loads(result.stdout) == expected | {"sources": list(map(str, paths))}


@pytest.mark.parametrize("config", ["default", "lead", "keywords"])
@pytest.mark.parametrize(
    ("query", "expected"), [("the zebra", False), ("choirs", True), ("", None)]
)
def test_command_reports_unmatched_query(config, query, expected):
    arguments = ["--config", config, "--query", query, "--json"]
    result = invoke_cli("summarize", "-", *arguments, stdin=HARBOUR)
    assert json.loads(result.stdout).get("query_matched") is expected
    assert ("query_matched" in result.stdout) == bool(query)
    is_reported = ["query matched nothing" in line for line in result.stderr.splitlines()]
    assert is_reported == [True] * (expected is False)


def test_command_reports_empty_summary_at_min_relevance():
    arguments = ["--config", "keywords", "--query", "zebra", "--min-relevance", 0.5]
    result = invoke_cli("summarize", "-", *arguments, stdin=HARBOUR)
    assert result.stderr.endswith("Nothing is left at --min-relevance 0.5.\n")


def test_batch_reports_query_matched_and_row_without_query(tmp_path):
    rows = [{"text": HARBOUR, "question": query} for query in ("choir", "zebra", None)]
    source, output = write_jsonl(tmp_path / "in.jsonl", rows), tmp_path / "out.jsonl"
    invoke_cli("batch", source, output, "--query-column", "question", "--min-relevance", 0.1)
    records = list(map(json.loads, output.read_text().splitlines()))
    assert [record.get("query_matched") for record in records] == [True, False, None]
    assert "needs a query" in records[2]["error"]


def test_http_takes_source_scores_and_reports_query_matched():
    require_package("fastapi")
    from fastapi.testclient import TestClient

    from spacy_summ.apps.web.app import make_app

    request = {"text": [HARBOUR, VINEYARD], "query": "year", "source_scores": [1, 2.5]}
    with TestClient(make_app(), base_url="http://localhost") as client:
        for body in (request | {"min_relevance": 0.1}, {"text": HARBOUR}):
            assert client.post("/api/summarize", json=body).json() == summarize(**body).to_json()
        response = client.post("/api/summarize", json=request | {"source_scores": [1]})
    assert response.status_code == 422
    assert "number of sources is 2" in response.json()["detail"]


def test_compare_and_batch_apply_generated_options(tmp_path):
    arguments = ["--limit", 200, "--length", "bytes", "--clauses"]
    expected = summarize(HARBOUR, config="lead", limit=200, length="bytes", clauses=True)
    result = invoke_cli("compare", "-", "--configs", "lead", "--json", *arguments, stdin=HARBOUR)
    assert json.loads(result.stdout)[0]["summary"] == expected.to_json()
    source = write_jsonl(tmp_path / "in.jsonl", [{"text": HARBOUR}])
    assert read_column(run_lead_batch(source, "o.jsonl", *arguments), "summary") == [expected.text]
