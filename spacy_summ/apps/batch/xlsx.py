"""XLSX output. XLSX cannot be appended to, so chunks go to a spool with a JSON array per row."""

import datetime
import json
import math
import tempfile
from collections.abc import Iterator, Set
from decimal import Decimal
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ...errors import SummarizerError
from ...io.tables.json_rows import JsonNumber
from .formats import Records, encode_text, format_text

_MAX_ROWS, _MAX_COLUMNS, _MAX_CELL_LENGTH = 1_048_576, 16_384, 32_767
# Excel shows 15 significant digits, and its calendar is wrong before March 1900.
_MAX_INTEGER, _MIN_YEAR = 10**15 - 1, 1901
_NUMBER_FORMATS = {
    "date": "yyyy-mm-dd",
    "datetime": "yyyy-mm-dd hh:mm:ss",
    "time": "hh:mm:ss",
    "timedelta": "[h]:mm:ss",
}


class _ExactFloat(float):
    """XlsxWriter formats a number with 16 digits, and a double needs up to 17."""

    def __format__(self, specification: str) -> str:
        return repr(self)


class XlsxFormat:
    """One worksheet with `row_count` records of `columns`, below the cells of `header`."""

    def __init__(self, columns: list[str], header: list[str], row_count: int) -> None:
        _check_dimensions(row_count + 1, len(columns))
        self._columns, self._header = columns, header

    def encode_header(self) -> bytes:
        return b""

    def encode_records(self, records: Records) -> bytes:
        rows = ([_encode_cell(record.get(name)) for name in self._columns] for record in records)
        return "".join(json.dumps(row) + "\n" for row in rows).encode()

    def write_file(self, spool_path: Path, path: Path, omitted_rows: Set[int]) -> None:
        """Convert the spool to the workbook `path`. A long text continues in further columns."""
        header, widths = [], [1] * len(self._columns)
        for row in _read_spool(spool_path):
            widths = [max(width, len(parts)) for width, parts in zip(widths, row, strict=True)]
        for label, width in zip(self._header, widths, strict=True):
            header += [label, *(f"{label} (part {n})" for n in range(2, width + 1))]
        _check_dimensions(1, len(header))
        with tempfile.TemporaryDirectory() as temporary_directory:
            options = {"constant_memory": True, "use_zip64": True, "tmpdir": temporary_directory}
            workbook = Workbook(path, options)
            sheet = workbook.add_worksheet()
            formats = {
                key: workbook.add_format({"num_format": code})
                for key, code in _NUMBER_FORMATS.items()
            }
            sheet.set_column(0, len(header) - 1, 20)  # a narrower column shows a date as "###"
            sheet.freeze_panes(1, 0)
            for column, label in enumerate(header):
                _write_cell(sheet, 0, column, label, formats)
            for row_index, row in enumerate(_read_spool(spool_path), 1):
                first_column = 0
                for parts, width in zip(row, widths, strict=True):
                    for column, value in enumerate(parts, first_column):
                        _write_cell(sheet, row_index, column, value, formats)
                    first_column += width
            try:
                workbook.close()
            except FileCreateError as error:
                raise error.args[0] from None


def _check_dimensions(row_count: int, column_count: int) -> None:
    if row_count > _MAX_ROWS or column_count > _MAX_COLUMNS:
        raise SummarizerError(
            f"the output exceeds the XLSX limit of {_MAX_ROWS:,} rows or {_MAX_COLUMNS:,} columns;"
            " name a .csv, .jsonl or .parquet output"
        )


def _encode_cell(value: Any) -> list[Any]:
    """Return the cells that hold `value`. It becomes text if no other cell type represents it."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return []
    if isinstance(value, int | float | Decimal) and -_MAX_INTEGER <= value <= _MAX_INTEGER:
        source = value.text if isinstance(value, JsonNumber) else value
        if not isinstance(source, str | Decimal):
            return [value]
        if Decimal(source) == Decimal(repr(float(value))):
            return [float(value)]
    if (days := _get_serial_date(value)) is not None:
        return [[type(value).__name__.lower().replace("timestamp", "datetime"), days]]
    return list(_split_text(encode_text(format_text(value) or "").decode()))


def _get_serial_date(value: Any) -> float | None:
    """Return `value` in Excel's days, or None unless it is a date or time that Excel can show."""
    if getattr(value, "tzinfo", None) or getattr(value, "year", _MIN_YEAR) < _MIN_YEAR:
        return None
    epoch = datetime.datetime(1899, 12, 30)
    match value:
        case datetime.datetime():
            value -= epoch
        case datetime.date():
            value -= epoch.date()
        case datetime.time():
            value = datetime.datetime.combine(epoch, value) - epoch
    if not isinstance(value, datetime.timedelta) or value.days < 0 or value.microseconds % 1000:
        return None
    return value / datetime.timedelta(days=1)


def _split_text(text: str) -> Iterator[str]:
    """Yield the parts of `text` that fit a cell, whose limit is in UTF-16 code units."""
    start = 0
    while start < len(text):
        units = text[start : start + _MAX_CELL_LENGTH].encode("utf-16-le")
        part = units[: 2 * _MAX_CELL_LENGTH].decode("utf-16-le", errors="ignore")
        yield part
        start += len(part)


def _read_spool(path: Path) -> Iterator[list[list[Any]]]:
    with path.open("rb") as file:
        yield from map(json.loads, file)


def _write_cell(sheet: Any, row: int, column: int, value: Any, formats: dict[str, Any]) -> None:
    match value:
        case str() if value:
            sheet.write_string(row, column, value)
        case bool():
            sheet.write_boolean(row, column, value)
        case int():
            sheet.write_number(row, column, value)
        case float():
            sheet.write_number(row, column, _ExactFloat(value))
        case [key, days]:
            sheet.write_number(row, column, _ExactFloat(days), formats[key])
