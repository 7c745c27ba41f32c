"""The table of an XLSX workbook: its sheet, its header and its rows."""

import logging
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from ...errors import SummarizerError
from .header import MAX_HEADER_ROW, find_header_index, match_column
from .workbook import SheetRow, Workbook

_MAX_CELLS, _MAX_BLANK_ROWS = 50_000_000, 100_000


class SheetTable:
    """The table on the sheet `sheet_name`, or by default on the first with a text column."""

    def __init__(self, path: Path, text_columns: Sequence[str], sheet_name: str | None) -> None:
        self._workbook = Workbook(path)
        names = list(self._workbook.sheet_paths)
        if sheet_name is not None:
            if not (match := match_column(names, [sheet_name])):
                raise SummarizerError(f"no sheet {sheet_name!r} among {_format_names(names)}")
            names = [match]
        headers = {name: row for name in names if (row := self._find_header(name, text_columns))}
        if not headers:
            raise SummarizerError("the sheet has no rows")
        matching = (n for n, row in headers.items() if match_column(_get_texts(row), text_columns))
        self.name = next(matching, next(iter(headers)))
        self._header_row = headers.pop(self.name)
        if headers:
            logging.getLogger(__name__).warning(
                f"Warning: {path}: reading the sheet {self.name!r}, and not"
                f" {_format_names(list(headers))}; select another with --sheet"
            )
        self._column_numbers = self._measure_columns()
        self.header = [str(self._header_row.values.get(n, "")) for n in self._column_numbers]

    def __iter__(self) -> Iterator[tuple[int, list[Any], str | None]]:
        """Yield the number, cells and error of each row, up to the last one that has a value."""
        previous_number = self._header_row.number
        for number, values, error in self._read_data_rows():
            for blank_number in range(previous_number + 1, number):
                yield blank_number, [None] * len(self.header), None
            yield number, [values.get(column) for column in self._column_numbers], error
            previous_number = number

    def _read_data_rows(self) -> Iterator[SheetRow]:
        rows = self._workbook.read_rows(self.name)
        return (row for row in rows if row.number > self._header_row.number)

    def _find_header(self, sheet_name: str, text_columns: Sequence[str]) -> SheetRow | None:
        rows: list[SheetRow] = []
        for row in islice(self._workbook.read_rows(sheet_name), MAX_HEADER_ROW):
            if rows and row.number > rows[-1].number + 1:
                rows.append(SheetRow(row.number - 1, {}))
            rows.append(row)
        index = find_header_index(list(map(_get_texts, rows)), text_columns)
        if index is None:  # the error for the missing column then lists the probable header
            return max(rows, key=lambda row: len(row.values), default=None)
        return rows[index]

    def _measure_columns(self) -> range:
        """Return the numbers of the used columns. The declared dimension is often wrong."""
        columns = self._header_row.values
        first, last = min(columns), max(columns)
        for filled_count, (number, values, _) in enumerate(self._read_data_rows(), 1):
            first, last = min(first, *values), max(last, *values)
            row_count = number - self._header_row.number
            is_sparse = row_count - filled_count > _MAX_BLANK_ROWS
            if is_sparse or row_count * (last - first + 1) > _MAX_CELLS:
                raise SummarizerError(
                    f"at row {number:,}, the sheet {self.name!r} exceeds the limit of"
                    f" {_MAX_CELLS:,} cells or {_MAX_BLANK_ROWS:,} blank rows;"
                    " delete any cells outside the table, or save it as CSV"
                )
        return range(first, last + 1)


def _get_texts(row: SheetRow) -> list[str]:
    return [str(row.values.get(n, "")) for n in range(1, max(row.values, default=0) + 1)]


def _format_names(names: list[str]) -> str:
    return ", ".join(map(repr, names))
