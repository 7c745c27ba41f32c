"""Reading a user's corpus in each format."""

import csv
import io

import pytest

import spacy_summ
from spacy_summ.evaluation.records import Columns, read_records
from support import invoke_cli
from support.evaluation import run_evaluation
from support.table_files import write_jsonl
from support.texts import HARBOUR, VINEYARD

TEXT_SUMMARY_PAIRS = [
    (HARBOUR, "The council approved a new harbour wall, to shelter the fleet."),
    (VINEYARD, 'Frost damaged vines; "prices may rise".\nThe café shut.'),
]


VALID_LINE = '{"text": "A b.", "summary": "A."}\n'


def write_table(path, header=("text", "summary"), encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(
        [header, TEXT_SUMMARY_PAIRS[0], ("", ""), TEXT_SUMMARY_PAIRS[1]]
    )
    path.write_bytes(text.getvalue().encode(encoding))
    return path


def write_directories(path):
    for directory, index in (("texts", 0), ("summaries", 1)):
        (path / directory).mkdir(parents=True)
        (path / directory / ".DS_Store").write_bytes(b"\0\1")
        for name, pair in zip(("a.b", "c"), TEXT_SUMMARY_PAIRS, strict=True):
            (path / directory / f"{name}{'.1' * index}.txt").write_text(pair[index], "utf-8")
    return path


CORPUS_WRITERS = {
    "jsonl": lambda directory: write_jsonl(
        directory / "c.jsonl",
        [{"text": text, "summary": summary} for text, summary in TEXT_SUMMARY_PAIRS],
    ),
    "csv": lambda directory: write_table(directory / "c.csv"),
    "excel": lambda directory: write_table(
        directory / "c.CSV", (" Text", "SUMMARY"), "cp1252", delimiter=";"
    ),
    "tabs": lambda directory: write_table(directory / "c.tsv", encoding="utf-16", delimiter="\t"),
    "directories": lambda directory: write_directories(directory / "c"),
}


@pytest.mark.parametrize("corpus_format", CORPUS_WRITERS)
def test_each_corpus_format_matches_api_rouge(tmp_path, corpus_format):
    means = run_evaluation(CORPUS_WRITERS[corpus_format](tmp_path))
    rows = [
        spacy_summ.rouge(spacy_summ.summarize(text, words=20, config="lsa"), summary)
        for text, summary in TEXT_SUMMARY_PAIRS
    ]
    for metric in rows[0]:
        assert means["lsa"][metric] == pytest.approx((rows[0][metric] + rows[1][metric]) / 2)
    assert list(means) == ["oracle", "lead", "random", "lsa"]
    assert means["oracle"]["sentence_f"] == 1
    assert means["oracle"]["rouge2_f"] == max(row["rouge2_f"] for row in means.values())


def test_column_options_select_text_and_reference(tmp_path):
    path = write_table(tmp_path / "c.csv", ("article", "gist"))
    means = run_evaluation(path, "--text-column", "article", "--reference-column", "gist")
    expected = run_evaluation(write_table(path))
    assert means["lsa"]["rouge1_f"] == expected["lsa"]["rouge1_f"] > 0


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.jsonl", VALID_LINE + "\n{oops\n", "c.jsonl, line 3: not JSON"),
        ("c.jsonl", VALID_LINE + '{"text": "A."}', "c.jsonl, line 2: no 'reference'"),
        (
            "c.jsonl",
            VALID_LINE + '{"text": 5, "summary": "A."}',
            "line 2: documents must be a string",
        ),
        ("c.jsonl", "[1]", "line 1: each line must be a JSON object"),
        ("c.jsonl", "\n", "has no records"),
        ("c.csv", 'text,summary\n"A\nb.",A.\nC d.,\n', "c.csv, line 4: references has no text"),
        ("c.csv", "text,summary\nA, b.,A.\n", "c.csv, line 2: 3 cells for 2 columns"),
        ("c.csv", 'text,summary\n"A b.,A.\n', "c.csv, line 2"),
        ("c.csv", "body,summary\nA b.,A.\n", "--text-column"),
    ],
)
def test_malformed_record_is_reported_with_its_line(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    result = invoke_cli("evaluate", tmp_path / name)
    assert result.exit_code == 1
    assert message in result.stderr


def test_plain_tsv_keeps_every_record(tmp_path):
    texts = ['"Never again.', "Good value.", 'Too small at 15"', '"Great" is the word.']
    (path := tmp_path / "c.tsv").write_text(
        "summary\ttext\n" + "".join(f"A.\t{text}\n" for text in texts)
    )
    assert [record.documents for record in read_records(path)] == [[text] for text in texts]


def test_null_reference_column_is_ignored(tmp_path):
    path = write_jsonl(tmp_path / "c.jsonl", [{"text": HARBOUR, "a": HARBOUR, "b": None}])
    assert read_records(path, Columns(reference=["a", "b"]))[0].references == [HARBOUR]


def test_texts_with_one_stem_are_separate_records(tmp_path):
    files = {
        "texts/a.md": "One.",
        "texts/a.txt": "Two.",
        "summaries/a.md.txt": "First.",
        "summaries/a.txt": "Second.",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert [
        (record.id, record.documents[0].strip(), record.references)
        for record in read_records(tmp_path)
    ] == [
        ("a.md", "One.", ["First."]),
        ("a.txt", "Two.", ["Second."]),
    ]
    (tmp_path / "summaries" / "a.1.txt").write_text("Third.")
    assert "ambiguous between the texts a.md and a.txt" in invoke_cli("evaluate", tmp_path).stderr


def test_encoding_option_overrides_detection(tmp_path):
    content = "text,summary\nThe café’s shut.,Shut.\n".encode() + b"Ren\xe9 left.,Left.\n"
    (path := tmp_path / "c.csv").write_bytes(content)
    for command in (
        ["evaluate", path, "--configs", "lsa"],
        ["convert", path, tmp_path / "c.spacy"],
    ):
        error = invoke_cli(*command).stderr
        assert "line 3" in error
        assert "--encoding" in error
        assert invoke_cli(*command, "--encoding", "cp1252").exit_code == 0
    assert read_records(path, encoding="cp1252")[1].documents == ["René left."]
