"""Records with answers in `spacy-summ evaluate`, `convert` and the reports."""

import json
from xml.etree import ElementTree

import pytest
import spacy

from spacy_summ import SummarizerError
from spacy_summ.evaluation import report
from spacy_summ.evaluation.doc_conversion import read_docs
from spacy_summ.evaluation.records import Columns, read_records
from spacy_summ.pipeline.doc_state import DocState
from support import invoke_cli
from support.evaluation import PASSAGES, QUESTIONS, run_evaluation
from support.table_files import write_jsonl


def evaluate_questions(directory, *args, records=QUESTIONS):
    corpus = write_jsonl(directory / "questions.jsonl", records)
    result = invoke_cli("evaluate", corpus, "--output", directory, *args)
    assert result.exit_code == 0, result.stderr
    return result.stdout, json.loads((directory / "scores.json").read_text())


def get_means(result, metric="answer_retention"):
    return {row["system"]: row["means"][metric] for row in result["rows"]}


@pytest.mark.slow
def test_questions_are_scored_at_shares_of_their_characters(tmp_path):
    output, scores = evaluate_questions(tmp_path)
    assert scores["results"] == scores["keyphrases"] == []
    assert [result["share"] for result in scores["answers"]] == [0.05, 0.1, 0.2, 0.3, 0.5]
    expected = {"truncation": 0.5, "bm25": 1, "default": 1, "query": 1}
    assert get_means(scores["answers"][1]) == expected
    for result in scores["answers"]:
        limit = max(250, int(result["share"] * sum(map(len, PASSAGES))))
        char_counts = get_means(result, "chars")
        assert limit - 2 <= char_counts["truncation"]
        assert max(char_counts.values()) <= limit
    assert "Answers kept (%) at 10% of the characters: 2 questions" in output
    chart = (tmp_path / "answers.svg").read_text().strip()
    assert set(expected) <= set(ElementTree.fromstring(chart).itertext())
    assert chart in (tmp_path / "report.html").read_text()
    assert "questions,10% of the characters,2,truncation,0.5," in (
        (tmp_path / "answers.csv").read_text()
    )


@pytest.mark.parametrize("budget", ["8 words", "1 sentences", "50 chars", "1%"])
def test_explicit_budget_and_configs_replace_the_defaults(tmp_path, budget):
    _, scores = evaluate_questions(tmp_path, "--budget", budget, "--configs", "lead")
    [result] = scores["answers"]
    assert result["budget"] == budget
    retention = get_means(result)
    assert list(retention) == ["truncation", "bm25", "lead (config)"]
    assert (retention["truncation"], retention["bm25"]) == (0.5, 1)
    assert not (tmp_path / "answers.svg").exists()


def test_bm25_baseline_ignores_stop_words_of_the_query(tmp_path):
    text = "Who was it that did so? Ada repaired a long pier. Boats came."
    record = {"text": text, "query": "Who was it that repairs piers?", "answers": ["Ada"]}
    _, scores = evaluate_questions(
        tmp_path, "--configs", "lead", "--sentences", 1, records=[record]
    )
    assert get_means(scores["answers"][0])["bm25"] == 1


def test_mixed_records_are_scored_separately_and_escaped(tmp_path):
    question = QUESTIONS[0] | {"query": "<script>Who?", "answers": ["<script>"]}
    records = [question, {"text": PASSAGES, "summary": "A wall was built."}]
    _, scores = evaluate_questions(tmp_path, "--configs", "query", "--words", 20, records=records)
    assert [result["records"] for result in scores["results"] + scores["answers"]] == [1, 1]
    assert "<script>" not in (tmp_path / "report.html").read_text()


def test_scores_without_the_answers_key_are_reported(tmp_path):
    run_evaluation(write_jsonl(tmp_path / "a.jsonl", [{"text": PASSAGES, "summary": "A wall."}]))
    scores = json.loads((tmp_path / "out" / "scores.json").read_text())
    del scores["answers"]
    report.write_report(tmp_path, scores)
    assert "R-2" in report.format_for_terminal(scores)
    assert "Answers kept" not in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ('"Ives, Cornwall; 1984"', ["Ives, Cornwall; 1984"]),
        ('"Ada\nBerg"', ["Ada", "Berg"]),
        ('"[""Ada"", 1984]"', ["Ada", "1984"]),
        ("1.50", ["1.50"]),
    ],
)
def test_convert_stores_answers_from_csv(tmp_path, cell, expected):
    (tmp_path / "a.csv").write_text(f"text,Query,Answers\nAda built it.,Who?,{cell}\n")
    assert invoke_cli("convert", tmp_path / "a.csv", tmp_path / "a.spacy").exit_code == 0
    [doc] = read_docs(tmp_path / "a.spacy", spacy.blank("en").vocab)
    assert DocState(doc).reference_answers == expected
    assert DocState(doc).get_option("query") == "Who?"


@pytest.mark.parametrize("answers", [1984, {"text": ["1984"]}, [{"text": "1984"}]])
def test_answers_can_be_numbers_or_in_squad_format(tmp_path, answers):
    path = write_jsonl(tmp_path / "a.jsonl", [QUESTIONS[0] | {"answers": answers}])
    assert read_records(path)[0].answers == ["1984"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"query": " "}, "answers needs a query"),
        ({"answers": [" "]}, "references or answers has no text"),
        ({"answers": [["Ada"]]}, "answers must be a string or a list of strings"),
    ],
)
def test_invalid_question_is_an_error(tmp_path, fields, message):
    with pytest.raises(SummarizerError, match=message):
        read_records(write_jsonl(tmp_path / "a.jsonl", [QUESTIONS[0] | fields]))


def test_answers_field_without_a_query_is_an_ordinary_column(tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", [{"text": "A.", "summary": "B.", "answers": "C."}])
    assert read_records(path)[0].answers == []
    assert read_records(path, Columns(reference=["answers"]))[0].references == ["C."]
