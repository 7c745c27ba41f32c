"""`batch` and `evaluate` with XLSX, JSON arrays, gzip and title rows."""

import datetime
import gzip
import json

import openpyxl
import pytest
import xlsxwriter

from spacy_summ.apps.batch import xlsx
from spacy_summ.evaluation.records import read_records
from support import invoke_cli
from support.table_files import read_table, write_jsonl


def write_workbook(path, **sheets):
    workbook = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(path)
    return path


def read_workbook(path):
    return [list(row) for row in openpyxl.load_workbook(path, data_only=True).active.values]


def run_batch(source, output, *options):
    return invoke_cli("batch", source, output, "--config", "lead", "--lang", "en", *options)


def test_xlsx_cells_keep_their_values(tmp_path):
    values = [7, 2.5, True, "007", "12345678901234567890", datetime.datetime(2024, 2, 29, 13, 5, 1)]
    values += [datetime.time(8, 30), datetime.timedelta(hours=30), datetime.date(2024, 3, 1)]
    header = ["id", "a", "a", None, "b", "c", "d", "e", "f"]
    rows = [["Report"], [], [*header, "text"], [*values, "One."], [], [8, *[None] * 8, 42]]
    source = write_workbook(tmp_path / "in.xlsx", Data=rows)
    for name in ("o.xlsx", "o.csv", "o.jsonl"):
        assert run_batch(source, tmp_path / name).exit_code == 0
    assert [row[:10] for row in read_workbook(tmp_path / "o.xlsx")] == [
        [*header, "summary"],
        [*values[:-1], datetime.datetime(2024, 3, 1), "One."],
        [None] * 10,
        [8, *[None] * 8, "42"],
    ]
    lines = (tmp_path / "o.csv").read_text("utf-8-sig").splitlines()
    assert lines[0].startswith("id,a,a,,b,")
    assert lines[1].startswith("7,2.5,True,007,12345678901234567890,2024-02-29 13:05:01,08:30:00,")
    record = read_table(tmp_path / "o.jsonl")[0]
    assert [record[name] for name in ("a (2)", "column 4", "f")] == [True, "007", "2024-03-01"]


def test_xlsx_output_keeps_text_as_text(tmp_path):
    plain = ["=1+1", "+1", "@a", "{=A1}", "https://example.com", "1e5", " a\n", "<r>a & b</r>"]
    values = [*plain, 0.1 + 0.2, "a\x00\x0b\r\nb", "_x0041_", "<r>\x01_x0041_</r>"]
    rows = [{"id": value, "text": "One."} for value in [*values, 2**60]]
    run_batch(write_jsonl(tmp_path / "in.jsonl", rows), tmp_path / "o.xlsx")
    assert [row[0] for row in read_workbook(tmp_path / "o.xlsx")[1 : len(plain) + 1]] == plain
    run_batch(tmp_path / "o.xlsx", tmp_path / "o.jsonl", "--text-column", "summary")
    assert [row["id"] for row in read_table(tmp_path / "o.jsonl")] == [*values, str(2**60)]


def test_long_text_continues_in_further_columns(tmp_path):
    note = "ab😀" * 20_000
    source = write_jsonl(tmp_path / "in.jsonl", [{"id": 1, "note": note, "text": "One."}])
    run_batch(source, tmp_path / "o.xlsx")
    header, row = read_workbook(tmp_path / "o.xlsx")
    assert header[1:5] == ["note", "note (part 2)", "note (part 3)", "summary"]
    assert "".join(row[1:4]) == note
    assert max(len(part.encode("utf-16-le")) for part in row[1:4]) <= 2 * 32_767


def test_xlsx_row_limit_is_checked_before_writing(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "_MAX_ROWS", 2)
    source = write_jsonl(tmp_path / "in.jsonl", [{"text": "One."}] * 2)
    assert "XLSX limit" in run_batch(source, tmp_path / "o.xlsx").stderr
    assert list(tmp_path.iterdir()) == [source]


def test_xlsx_output_resumes_and_requires_overwrite(tmp_path, monkeypatch):
    source, output = write_jsonl(tmp_path / "in.jsonl", [{"text": "One."}]), tmp_path / "o.xlsx"
    output.write_text("Existing.")
    assert "exists" in run_batch(source, output).stderr

    def raise_disk_full(*arguments):
        raise OSError("disk full")

    with monkeypatch.context() as patch:
        patch.setattr(xlsx.XlsxFormat, "write_file", raise_disk_full)
        assert "rerun to resume" in run_batch(source, output, "--overwrite").stderr
    assert output.read_text() == "Existing."
    for _ in range(2):
        assert run_batch(source, output).exit_code == 0
        assert [row[:2] for row in read_workbook(output)] == [["id", "summary"], [1, "One."]]
    write_workbook(output, Edited=[["a"]])
    assert "was changed" in run_batch(source, output).stderr


def test_formulas_give_cached_values_and_zero_padding_is_kept(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "in.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column(1, 2, ["text", "One.", "Two.", "Three."])
        sheet.write(1, 1, "id")
        sheet.write_formula(2, 1, "=1+2", None, 3)
        sheet.write_formula(3, 1, "=2+2")
        sheet.write_number(4, 1, 501, workbook.add_format({"num_format": "00000"}))
    result = run_batch(tmp_path / "in.xlsx", tmp_path / "o.jsonl")
    assert "B4 has no cached value" in result.stderr
    assert [row["id"] for row in read_table(tmp_path / "o.jsonl")] == [3, "=2+2", "00501"]


def test_numeric_title_is_read_as_text(tmp_path):
    source = write_workbook(tmp_path / "in.xlsx", Data=[["title", "text"], [1984, "One."]])
    assert run_batch(source, tmp_path / "o.jsonl", "--title-column", "title").exit_code == 0
    assert read_table(tmp_path / "o.jsonl")[0]["title"] == 1984


def test_sheet_selection(tmp_path, caplog):
    sheets = {"Notes": [["Read me"]], "May": [["text"], ["One."]], "June": [["text"], ["Two."]]}
    source = write_workbook(tmp_path / "in.xlsx", **sheets)
    for options, expected in [((), "One."), (("--sheet", "june"), "Two.")]:
        run_batch(source, tmp_path / "o.csv", "--overwrite", *options)
        assert [row["summary"] for row in read_table(tmp_path / "o.csv")] == [expected]
    assert "'May', and not 'Notes', 'June'" in caplog.text


def test_distant_cell_and_decompression_bomb_are_refused(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active["A1"], workbook.active["XFD1048576"] = "text", "One."
    workbook.save(tmp_path / "in.xlsx")
    (tmp_path / "in.csv.gz").write_bytes(gzip.compress(b"\n" * 21_000_000))
    for name in ("in.xlsx", "in.csv.gz"):
        assert "exceeds the limit" in run_batch(tmp_path / name, tmp_path / "o.csv").stderr


RECORDS = [
    {"id": "a", "text": "Café.", "reference": "x"},
    {"id": "b", "text": "Two.", "reference": "y"},
]
CSV_TEXT = "id,text,reference\na,Café.,x\nb,Two.,y\n"
JSON_LINES = "\n".join(map(json.dumps, RECORDS))


@pytest.mark.parametrize("is_compressed", [False, True])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.csv", CSV_TEXT),
        ("in.csv", "Report,,\n,,\n" + CSV_TEXT),
        ("in.csv", "Report, May, final\n\n" + CSV_TEXT.replace(",", ";")),
        ("in.tsv", "Report\nDate\t2024\n" + CSV_TEXT.replace(",", "\t")),
        ("in.csv", "Input,,Output\n" + CSV_TEXT),
        ("in.jsonl", JSON_LINES),
        ("in.json", JSON_LINES),
        ("in.json", json.dumps(RECORDS)),
        ("in.json", "\ufeff" + json.dumps(RECORDS, indent=2, ensure_ascii=False) + "\n"),
    ],
)
def test_text_formats_give_the_same_rows(tmp_path, name, content, is_compressed):
    source = tmp_path / (name + ".gz" * is_compressed)
    source.write_bytes(gzip.compress(content.encode()) if is_compressed else content.encode())
    assert run_batch(source, tmp_path / "o.csv").exit_code == 0
    rows = read_table(tmp_path / "o.csv")
    assert [(row["id"], row["summary"]) for row in rows] == [("a", "Café."), ("b", "Two.")]
    assert [record.documents for record in read_records(source)] == [["Café."], ["Two."]]


def test_records_are_read_from_xlsx(tmp_path):
    rows = [["Corpus"], ["id", "text", "summary", "version"], [], [7, "One.", 1984, 3]]
    [record] = read_records(write_workbook(tmp_path / "in.xlsx", Data=rows))
    assert (record.id, record.documents, record.references) == ("7", ["One."], ["1984"])
