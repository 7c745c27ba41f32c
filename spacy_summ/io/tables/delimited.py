"""Parsing of CSV and TSV: the delimiter, the quoting convention and malformed rows."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from ...errors import SummarizerError
from ..reader import MAX_BYTES

#: Lines with their line ends, each with its number from 1.
type Lines = Iterator[tuple[int, str]]

# With one column, the header contains no delimiter, and a comma is part of the text.
_NO_DELIMITER = "\x1f"
_MAX_HEADER_LINES = 20
_QUOTED_CELL = r'"(?:[^"]|"")*+"'
_SPREADSHEET_CELL = rf'(?:{_QUOTED_CELL}|[^"\t]*+)'
_SPREADSHEET_ROW = re.compile(rf"{_SPREADSHEET_CELL}(?:\t{_SPREADSHEET_CELL})*+[\r\n]*")


class Dialect(NamedTuple):
    delimiter: str
    #: Whether a space follows each delimiter as padding, as in "id, text".
    is_padded: bool = False
    #: False for plain TSV, in which a quotation mark is an ordinary character.
    is_quoted: bool = True


class ParsedRow(NamedTuple):
    #: The physical lines that the row spans, with their numbers.
    lines: list[tuple[int, str]]
    cells: list[str]
    error: str | None = None


class RowParser:
    """Parses the rows of `lines`, starting with the header. `dialect` may change between rows."""

    def __init__(self, lines: Lines, is_tsv: bool) -> None:
        csv.field_size_limit(MAX_BYTES)
        self._lines = lines
        preamble = (pair for pair in lines if pair[1].strip(",;\t \r\n") and pair[1][:4] != "sep=")
        self._pending = deque(islice(preamble, 1))
        self._pending.extend(islice(lines, _MAX_HEADER_LINES))
        self.dialect = _infer_dialect("".join(line for _, line in self._pending), is_tsv)

    def __iter__(self) -> Iterator[ParsedRow]:
        while first_line := self._read_line():
            yield self._parse_row(first_line)

    def _read_line(self) -> tuple[int, str] | None:
        return self._pending.popleft() if self._pending else next(self._lines, None)

    def _parse_row(self, first_line: tuple[int, str]) -> ParsedRow:
        lines, (delimiter, is_padded, is_quoted) = [first_line], self.dialect

        def read_continuation_lines() -> Iterator[str]:
            while line := self._read_line():
                lines.append(line)
                yield line[1]

        error = None
        if is_quoted:
            source = chain([first_line[1]], read_continuation_lines())
            rows = csv.reader(source, delimiter=delimiter, skipinitialspace=is_padded, strict=True)
            try:
                return ParsedRow(lines, next(rows))
            except csv.Error as cause:
                error = f"{cause}; quote each text, and double the quotes inside it"
                # An unclosed quote consumes the following rows, so parse those again.
                self._pending.extendleft(reversed(lines[1:]))
        return ParsedRow([first_line], first_line[1].rstrip("\r\n").split(delimiter), error)


def detect_quoting(parser: RowParser) -> bool:
    """Return whether a TSV file uses CSV quoting, as spreadsheets do. Consumes `parser`.

    Raises:
        SummarizerError: If the number of rows depends on it and the file fits both conventions.
    """
    rows = iter(parser)
    header = next(rows, None)
    if header is None or (header.lines[0][1].startswith('"') and not header.error):
        return True
    counts: Counter[str] = Counter()
    ambiguous_line_number = None
    for row in rows:
        counts.update(_get_quoting_evidence(row, len(header.cells)))
        if counts["ambiguous"] and not ambiguous_line_number:
            ambiguous_line_number = row.lines[0][0]
    if counts["escaped"] or counts["literal"]:
        return counts["escaped"] > counts["literal"]
    if ambiguous_line_number:
        raise SummarizerError(
            f"the quote on line {ambiguous_line_number} may start a multiline cell or be part of"
            " the text; use the extension .csv for the former, or add an id column"
        )
    # Excel also quotes each cell that contains a comma.
    return bool(counts["quoted_comma"]) and not counts["unquoted_comma"]


def _get_quoting_evidence(row: ParsedRow, column_count: int) -> Iterator[str]:
    text = "".join(line for _, line in row.lines)
    if "," in re.sub(_QUOTED_CELL, "", text):
        yield "unquoted_comma"
    elif "," in text:
        yield "quoted_comma"
    if '"' not in text:
        return
    if row.error or not _SPREADSHEET_ROW.fullmatch(text):
        yield "literal"
    elif '""' in text:
        yield "escaped"
    elif len(row.lines) > 1 and column_count == 1:
        yield "ambiguous"
    elif len(row.lines) > 1:
        # A quote that opens in one complete row and closes in another is part of their texts.
        tab_counts = [line.count("\t") for _, line in (row.lines[0], row.lines[-1])]
        yield "literal" if min(tab_counts) >= column_count - 1 else "escaped"
    elif any("\t" in cell for cell in row.cells) and text.count("\t") >= column_count:
        yield "escaped"


def _infer_dialect(prefix: str, is_tsv: bool) -> Dialect:
    """Infer the delimiter and its padding from the header, with which `prefix` starts."""
    unquoted = re.sub(rf"(?<![^,;\t| ]){_QUOTED_CELL}", "_", prefix)
    header = re.split("[\r\n]", unquoted, maxsplit=1)[0]
    if is_tsv and "\t" in header:
        return Dialect("\t")
    delimiter = max(f"{_NO_DELIMITER},;\t|", key=header.count)
    if is_tsv and delimiter == _NO_DELIMITER:
        return Dialect("\t")
    return Dialect(delimiter, 0 < header.count(delimiter) == header.count(f"{delimiter} "))
