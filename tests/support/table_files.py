"""Writers and readers of table files for the batch tests, independent of the package."""

import csv
import json
import sys

from support import invoke_cli, require_package

BATCH_COMMAND = [sys.executable, "-m", "spacy_summ", "batch"]


def write_jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def write_table(path, rows):
    if path.suffix == ".jsonl":
        return write_jsonl(path, rows)
    if path.suffix == ".parquet":
        require_package("pyarrow")
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), path)
        return path
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, get_dialect(path)).writerows([rows[0], *(row.values() for row in rows)])
    return path


def read_table(path):
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in path.read_bytes().splitlines()]
    if path.suffix == ".parquet":
        import pyarrow.parquet

        return pyarrow.parquet.read_table(path).to_pylist()
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, dialect=get_dialect(path)))


def read_column(path, name):
    return [row.get(name) for row in read_table(path)]


def get_dialect(path):
    return "excel-tab" if path.suffix == ".tsv" else "excel"


def run_lead_batch(input_path, output_name, *options, exit_code=0):
    """Run `batch` with the config lead, and return the path of the output."""
    output_path = input_path.with_name(output_name)
    if output_path.suffix == ".parquet":
        require_package("pyarrow")
    result = invoke_cli("batch", input_path, output_path, "--config", "lead", *options)
    assert result.exit_code == exit_code, result.stderr
    return output_path
