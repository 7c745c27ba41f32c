"""`batch`: the rows and columns that come out for each input format."""

import csv
import datetime
import gzip
import random
from decimal import Decimal

import pytest

from spacy_summ import extract_keyphrases, summarize
from support import invoke_cli
from support.table_files import read_column, read_table, run_lead_batch, write_jsonl, write_table
from support.texts import HARBOUR, VINEYARD

SUFFIXES = ["csv", "tsv", "jsonl", "parquet"]
CELL_PARTS = ["a", "007", " ", ",", ";", "\t", '"', '""', "\n", "\r\n", "é", "語", "\\", "'", "|"]


def test_input_fields_are_copied_and_never_replaced(tmp_path):
    rows = [
        {
            "id": "a",
            "text": HARBOUR,
            "summary": "Existing.",
            "question": "choir",
            "tags": [1, None],
        },
        {"id": "b", "text": VINEYARD, "note": "é\ud800"},
    ]
    options = ["--words", 20, "--keyphrases", 2, "--query-column", "question"]
    assert not invoke_cli(
        "batch", write_jsonl(tmp_path / "in.jsonl", rows), tmp_path / "o.jsonl", *options
    ).exit_code
    for row, record in zip(rows, read_table(tmp_path / "o.jsonl"), strict=True):
        summary = summarize(text := row.pop("text"), words=20, query=row.get("question")).to_json()
        assert record.pop("query_matched", "absent") == summary.get("query_matched", "absent")
        assert record == row | {
            "lang": "en",
            "summary_2": summary["text"],
            "sentences": summary["sentences"],
            "keyphrases": [span.text for span in extract_keyphrases(text, 2)],
        }


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_delimiter_and_encoding_are_detected(tmp_path, delimiter, encoding):
    texts = ["Plain.", 'The café said "no";\r\nprices rose, again.', "=1+1 is the sum."]
    with open(tmp_path / "in.CSV", "w", encoding=encoding, newline="") as file:
        rows = [["Code", "Review"], *zip(["007", "-5", "@x"], texts, strict=True)]
        csv.writer(file, delimiter=delimiter).writerows(rows)
    invoke_cli("batch", tmp_path / "in.CSV", tmp_path / "o.csv", "--text-column", "review")
    assert [list(row.values()) for row in read_table(tmp_path / "o.csv")] == [
        ["1", "007", "Plain.", ""],
        ["2", "-5", 'The café said "no"; prices rose, again.', ""],
        ["3", "'@x", "'=1+1 is the sum.", ""],
    ]


def test_encoding_is_detected_after_a_long_ascii_prefix(tmp_path):
    text = "text\n" + f"{HARBOUR}\n" * 800 + "The café opened.\n"
    (tmp_path / "in.csv").write_text(text, "cp1252")
    invoke_cli("batch", tmp_path / "in.csv", tmp_path / "o.csv", "--config", "lead")
    assert read_table(tmp_path / "o.csv")[-1] == {
        "id": "801",
        "summary": "The café opened.",
        "error": "",
    }


def test_parquet_column_that_starts_with_nulls(files_extra, tmp_path):
    import pyarrow.parquet

    day = datetime.date(2020, 2, 29)
    rows = [{"id": n, "day": day if n > 1000 else None, "text": "One."} for n in range(1002)]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "in.parquet")
    for name in ("o.parquet", "o.parquet", "o.jsonl"):
        options = ["--config", "lead", "--keep-text"]
        assert not invoke_cli("batch", tmp_path / "in.parquet", tmp_path / name, *options).exit_code
    table = pyarrow.parquet.read_table(
        tmp_path / "o.parquet", columns=["id", "day", "text", "summary"]
    )
    assert table.to_pylist() == [row | {"summary": "One."} for row in rows]
    assert read_table(tmp_path / "o.jsonl")[-1]["day"] == "2020-02-29"


@pytest.mark.parametrize("output_suffix", SUFFIXES)
@pytest.mark.parametrize("input_suffix", SUFFIXES)
def test_each_row_round_trips(tmp_path, input_suffix, output_suffix):
    for seed in range(8):
        rng = random.Random(f"{seed} {input_suffix} {output_suffix}")
        names = [*rng.sample(["id", "a b", "note, long", "Zoë"], rng.randrange(4)), "text"]
        rng.shuffle(names)
        rows = [
            {name: "".join(rng.choices(CELL_PARTS, k=rng.randrange(4))) for name in names}
            | {"text": rng.choice(["", " ", f'Gate {n} is "shut".', f"Pump {n} ran, twice."])}
            for n in range(rng.randrange(1, 30))
        ]
        rows.append(dict.fromkeys(names, 'It is 15" wide.'))
        path = write_table(tmp_path / f"in.{input_suffix}", rows)
        records = read_table(run_lead_batch(path, f"{seed}.{output_suffix}", "--keep-text"))
        assert [{name: record[name] for name in names} for record in records] == rows, seed
        assert [record["summary"] for record in records] == [row["text"].strip() for row in rows]


@pytest.mark.parametrize(
    "texts",
    [
        ['"Never again. It broke.', "Good value.", 'Too small at 15"', "Fine."],
        ['"Great" is the word.', '"Never again.', "Plain.", 'It is 15"', "Last."],
        ['"A whole quotation."', "Plain."],
        ['"Yes, a quotation."', "Plain, with a comma."],
    ],
)
def test_plain_tsv_keeps_its_quotes(tmp_path, texts):
    (path := tmp_path / "in.tsv").write_text(
        "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
    )
    assert read_column(run_lead_batch(path, "o.jsonl", "--keep-text"), "text") == texts


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ('"He said ""no""."', 'He said "no".'),
        ('"One.\nTwo."', "One.\nTwo."),
        ('"One.\tTwo."', "One.\tTwo."),
        ('"One, two."', "One, two."),
    ],
)
def test_spreadsheet_tsv_is_unquoted(tmp_path, cell, expected):
    (path := tmp_path / "in.tsv").write_text(f"id\ttext\n1\t{cell}\n2\tPlain.\n", newline="")
    output = run_lead_batch(path, "o.jsonl", "--keep-text")
    assert read_column(output, "text") == [expected, "Plain."]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('text\nOne.\n""\nThree.\n', ["One.", "", "Three."]),
        ("text\nOne.\n\nThree.\n", ["One.", "", "Three."]),
        ("name,text\na,One.\nb,\n,\n\nd,Four.\ne,   \n", ["One.", "", "", "Four.", ""]),
        ('name, text\na, "One, two."\n', ["One, two."]),
    ],
)
def test_empty_text_gives_an_empty_summary(tmp_path, content, expected):
    (path := tmp_path / "in.csv").write_text(content)
    records = read_table(run_lead_batch(path, "o.csv"))
    assert [(record["id"], record["summary"], record["error"]) for record in records] == [
        (str(number), summary, "") for number, summary in enumerate(expected, 1)
    ]


def test_numbers_are_unchanged_and_formulas_are_neutralized(tmp_path):
    values = ["007", "1" * 23, "+44 20 7946 0000", "-1e-05", "-1,5", "-5%", "+1", "-", " indented"]
    formulas = ["=1+1", "@anna", "- bullet", "-1+1", "-E5", " =A1", "+1 cmd|x!A0", "\t=1"]
    path = write_table(tmp_path / "in.csv", [{"v": v, "text": "One."} for v in values + formulas])
    assert read_column(run_lead_batch(path, "o.csv"), "v") == values + [f"'{f}" for f in formulas]


def test_unnamed_column_stays_unnamed(tmp_path):
    (path := tmp_path / "in.csv").write_text(",id,text\n0,a,One.\n")
    assert run_lead_batch(path, "o.csv").read_text("utf-8-sig") == ",id,summary,error\n0,a,One.,\n"


def test_json_numbers_keep_their_digits(tmp_path):
    fields = '"id": 1, "price": 1.10, "values": [0.12345678901234567890123, 1e400, NaN]'
    (path := tmp_path / "in.jsonl").write_text(f'{{{fields}, "text": "One."}}')
    assert run_lead_batch(path, "o.jsonl").read_text().startswith(f'{{{fields}, "summary"')
    assert read_column(run_lead_batch(path, "o.csv"), "price") == ["1.10"]


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    ("name", "content", "errors"),
    [
        (
            "in.jsonl",
            '{"text": "One."}\n{oops\n\n[]\n{"text": 5}\n{"text": "Two."}',
            {2: "not JSON", 4: "must be a JSON object", 5: "must be a string"},
        ),
        (
            "in.csv",
            'id,text\n1,One.\n2,a,b\n3,"a" b\n4,"Open\n5,Two.\n',
            {3: "3 cells for 2 columns", 4: "double the quotes", 5: "double the quotes"},
        ),
    ],
)
def test_malformed_row_keeps_its_position_and_error(
    files_extra, tmp_path, name, content, errors, suffix
):
    (path := tmp_path / name).write_text(content)
    for _ in range(2):
        result = invoke_cli("batch", path, tmp_path / f"o.{suffix}")
        messages = [line for line in result.stderr.splitlines() if line.startswith("Error")]
        assert [line.split(": ")[1] for line in messages] == [f"{path}, line {n}" for n in errors]
        assert result.exit_code == 1
        records = read_table(tmp_path / f"o.{suffix}")
        assert [int(record["id"]) for record in records] == [1, 2, 3, 4, 5]
        assert [record["summary"] or "" for record in records] == ["One.", "", "", "", "Two."]
        assert not records[0].get("error")
        for record, error in zip(records[1:4], errors.values(), strict=True):
            assert error in record["error"]


def test_directory_gives_one_row_for_each_file(tmp_path):
    (tmp_path / "sub").mkdir()
    texts = {"b.md": VINEYARD, "b.txt": HARBOUR, "c.txt": "\n", "sub/a.md": f"# Frost\n{VINEYARD}"}
    for name, text in (texts | {".hidden": "?"}).items():
        (tmp_path / name).write_text(text)
    expected = [
        {"id": name, "summary": text.strip() and summarize(tmp_path / name).text, "error": ""}
        for name, text in texts.items()
    ]
    for _ in range(2):
        assert invoke_cli("batch", tmp_path, tmp_path / "o.csv").exit_code == 0
        assert read_table(tmp_path / "o.csv") == expected


def test_parquet_keeps_its_schema_and_values(files_extra, tmp_path):
    import pyarrow as pa
    import pyarrow.parquet as pq

    columns = {
        "int32": (7, pa.int32()),
        "uint64": (2**64 - 1, pa.uint64()),
        "float32": (0.1, pa.float32()),
        "decimal": (Decimal("1.50"), pa.decimal128(18, 2)),
        "timestamp": (1_600_000_000_123_456_789, pa.timestamp("ns", "Europe/Berlin")),
        "far_dates": ([3_000_000], pa.list_(pa.date32())),
        "all_null": (None, pa.string()),
        "category": ("a", pa.dictionary(pa.int32(), pa.string())),
        "embedding": ([1.0, 2.0], pa.list_(pa.float32(), 2)),
        "map": ([("k", 1)], pa.map_(pa.string(), pa.int64())),
        "binary": (b"\xff", pa.binary()),
        "text": ("One.", pa.string()),
    }
    arrays = {name: pa.array([value] * 1100, kind) for name, (value, kind) in columns.items()}
    table = pa.table(arrays, metadata={"origin": "test"}).append_column(
        pa.field("id", pa.int16(), nullable=False), pa.array(range(1100), pa.int16())
    )
    pq.write_table(table, path := tmp_path / "in.parquet")
    expected = pq.read_table(path).drop_columns("text")
    output = pq.read_table(run_lead_batch(path, "o.parquet")).select(expected.column_names)
    assert output.equals(expected)
    assert output.schema.metadata == {b"origin": b"test"}
    record = read_table(run_lead_batch(path, "o.jsonl"))[0]
    assert (record["uint64"], record["decimal"]) == (2**64 - 1, "1.50")
    assert record["far_dates"] == ["10183-09-21"]


@pytest.mark.parametrize("repeat_count", [1, 1000])
def test_json_without_a_parquet_type_is_stored_as_text(tmp_path, repeat_count):
    first = {"empty": {}, "mixed": 1, "large": 2**60 + 1, "flag": True, "number": 1}
    last = {"empty": {}, "mixed": "a", "large": 0.5, "flag": 0.5, "number": 0.5}
    rows = [row | {"text": "One."} for row in [first] * repeat_count + [last]]
    records = read_table(run_lead_batch(write_jsonl(tmp_path / "in.jsonl", rows), "o.parquet"))
    assert [[record[name] for name in first] for record in records[-2:]] == [
        ["{}", "1", str(2**60 + 1), "True", 1.0],
        ["{}", "a", "0.5", "0.5", 0.5],
    ]


def test_line_in_another_encoding_leaves_utf8_rows_intact(tmp_path):
    content = "id,name,text\n1,Zoë Müller,The café’s shut.\n".encode() + b"2,Ren\xe9,Two.\n"
    (path := tmp_path / "in.csv").write_bytes(content)
    result = invoke_cli("batch", path, tmp_path / "o.csv")
    assert "line 3: not valid UTF-8" in result.stderr
    first, second = read_table(tmp_path / "o.csv")
    assert (first["name"], first["summary"]) == ("Zoë Müller", "The café’s shut.")
    assert second["id"] == "2"
    assert "--encoding" in second["error"]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Городской совет во вторник одобрил строительство новой стены в гавани."),
        ("cp1250", "Městská rada v úterý schválila stavbu nové přístavní zdi, která chrání lodě."),
        ("shift_jis", "市議会は火曜日に新しい防波堤の建設を承認しました。"),
    ],
)
def test_legacy_encoding_is_detected(tmp_path, encoding, text):
    (path := tmp_path / "in.csv").write_text(f'id,text\n1,"{text}"\n', encoding)
    assert read_column(run_lead_batch(path, "o.jsonl", "--keep-text"), "text") == [text]


def test_encoding_option_overrides_detection(tmp_path):
    (directory := tmp_path / "in").mkdir()
    (directory / "a.txt").write_text("It costs 5 €.", "iso8859-15")
    (table := tmp_path / "in.csv").write_text("text\nIt costs 5 €.\n", "iso8859-15")
    for path in (directory, table):
        output = run_lead_batch(path, "o.csv", "--encoding", "iso8859-15", "--overwrite")
        assert read_column(output, "summary") == ["It costs 5 €."]
    assert "unknown encoding" in invoke_cli("batch", table, output, "--encoding", "none").stderr


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("in.xlsx", b"PK\x03\x04\0", "XLSX"),
        ("in.xlsx", b"text\nOne.", "not an XLSX"),
        ("in.xls", b"\xd0\xcf\x11\xe0\xa1\xb1", "encrypted workbook or a legacy XLS"),
        ("in.csv.gz", gzip.compress(b"text\nOne.", mtime=0)[:-5], "truncated"),
        ("in.json", b'[\n {"text": "One."}', "malformed or truncated"),
        ("in.json", b'[{"text": "One."},]', "malformed or truncated"),
        ("in.json", b'[{"text": "One."}] x', "Extra data"),
        ("in.json", b'["One."]', "each item must be a JSON object"),
        ("in.json", b'{"data": [{"text": "One."}]}', "one JSON object"),
        ("in.json", b'{\n"data": [\n{"text": "One."}\n]\n}', "one JSON object"),
        ("in.csv", b",type,review\n0,article,One.\n1,note,Two.\n", "no 'text' among"),
        ("in.csv", b"text,text\nOne.,Two.\n", "2 columns are named 'text'"),
        ("in.tsv", b'text\n"Never again.\nIt is 15"\n', "quote on line 2"),
    ],
)
def test_unsupported_input_is_refused(tmp_path, name, content, message):
    (path := tmp_path / name).write_bytes(content)
    assert message in invoke_cli("batch", path, tmp_path / "o.csv").stderr
    assert list(tmp_path.iterdir()) == [path]
