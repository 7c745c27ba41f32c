"""Serialization of output records as bytes that can be appended to a file."""

import base64
import json
import math
from pathlib import Path
from typing import Any

from ...errors import SummarizerError, require_extra
from ...io.tables.csv_writer import format_csv
from ...io.tables.json_rows import JsonNumber
from ...io.tables.reader import DELIMITERS

type Records = list[dict[str, Any]]

_encode_json = json.JSONEncoder(ensure_ascii=False).encode


class TextFormat:
    """JSON Lines, or with a `delimiter` CSV or TSV."""

    def __init__(self, columns: list[str], header: list[str], delimiter: str | None) -> None:
        self._columns, self._header, self._delimiter = columns, header, delimiter

    def encode_header(self) -> bytes:
        if not self._delimiter:
            return b""
        # Excel reads the file as UTF-8 only if it has a byte order mark.
        return encode_text("\ufeff" + format_csv([self._header], self._delimiter))

    def encode_records(self, records: Records) -> bytes:
        if not self._delimiter:
            return encode_text("".join(format_json(record) + "\n" for record in records))
        rows = ([format_text(record.get(name)) for name in self._columns] for record in records)
        return encode_text(format_csv(rows, self._delimiter))


def check_output_suffix(path: Path) -> None:
    """Raise SummarizerError if the format of `path` cannot be written."""
    if is_parquet(path):
        with require_extra("files", "writing Parquet"):
            import pyarrow  # noqa: F401
    elif path.suffix.lower() not in (".jsonl", ".ndjson", ".xlsx", *DELIMITERS):
        raise SummarizerError(f"{path} should end in .jsonl, .csv, .tsv, .xlsx or .parquet")


def is_parquet(path: Path) -> bool:
    return path.suffix.lower() == ".parquet"


def is_xlsx(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def get_delimiter(path: Path) -> str | None:
    return DELIMITERS.get(path.suffix.lower())


def encode_text(text: str) -> bytes:
    """Encode `text` as UTF-8, with JSON escapes for lone surrogates."""
    return text.encode(errors="backslashreplace")


def format_text(value: Any) -> str | None:
    """Return `value` as the content of a text cell. Lists and objects become JSON."""
    if value is None:
        return None
    if isinstance(value, dict | list | tuple | JsonNumber):
        return format_json(value)
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def format_json(value: Any) -> str:
    """Return `value` as JSON. Input numbers keep their text; types outside JSON become strings."""
    if isinstance(value, dict):
        members = (f"{_encode_json(key)}: {format_json(item)}" for key, item in value.items())
        return "{" + ", ".join(members) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(format_json, value)) + "]"
    if isinstance(value, JsonNumber):
        return value.text
    if isinstance(value, float) and not math.isinf(value):
        return "null" if math.isnan(value) else _encode_json(value)
    return _encode_json(value if isinstance(value, int | None) else format_text(value))
