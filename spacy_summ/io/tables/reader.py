"""Streaming reads of the rows of JSON, CSV, TSV, XLSX and Parquet files."""

import codecs
import io
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import SummarizerError, prefix_errors, require_extra
from ..encoding import detect_encoding, validate_encoding
from ..reader import MAX_BYTES
from .compression import measure_decompressed_size, open_decompressed
from .delimited import Lines, ParsedRow, RowParser, detect_quoting
from .header import MAX_HEADER_ROW, find_header_index, make_unique_names, match_column
from .json_rows import DECODER, decode_array

DELIMITERS = {".csv": ",", ".tsv": "\t"}

_SAMPLE_BYTES = 1 << 18
# Stands for invalid bytes in decoded text. No valid input decodes to a lone surrogate.
_INVALID_BYTES = "\udc80"
_ERROR_HANDLER = "spacy_summ.mark_invalid_bytes"
codecs.register_error(_ERROR_HANDLER, lambda error: (_INVALID_BYTES, error.end))

_HIDDEN_PREFIXES = (".", "~$", "Thumbs.db", "desktop.ini", "__MACOSX")
_ZIP_SIGNATURE = b"PK\x03\x04"
_UNSUPPORTED_SIGNATURES = {
    _ZIP_SIGNATURE: "the gzip file contains an XLSX or ZIP file; decompress it",
    b"\xd0\xcf\x11\xe0": "the file is an encrypted workbook or a legacy XLS file;"
    " save it as XLSX without a password",
    b"PAR1\x15": "a Parquet file must not be gzipped, and its name must end in .parquet",
}
# A byte order mark and whitespace, in any Unicode encoding.
_LEADING_BYTES = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


class Row(NamedTuple):
    #: Such as "reviews.csv, line 7".
    location: str
    #: For a malformed row, the fields that could be recovered.
    fields: dict[str, Any]
    #: Why the row is malformed.
    error: str | None = None


class TableReader:
    """An iterable over the rows of a file, in the format of its extension; by default JSON Lines.

    XLSX and gzip are recognized by their signatures, and a JSON array by its first line.

    Args:
        path: The file.
        encoding: The name of a Python codec. By default it is detected.
        v1_row_count: How many leading CSV or TSV rows to parse as version 1 batch journals counted
            them: always with quoting, without leading spaces, and skipping blank rows.
        text_columns: The possible names of the text column, which identify the header and sheet.
        sheet_name: The XLSX sheet to read. By default it is the first with a text column.
    """

    def __init__(
        self,
        path: Path,
        encoding: str | None = None,
        v1_row_count: int = 0,
        text_columns: Sequence[str] = (),
        sheet_name: str | None = None,
    ) -> None:
        self.path, self._v1_row_count, self._text_columns = path, v1_row_count, text_columns
        self._suffix = Path(path.name.lower().removesuffix(".gz")).suffix
        self.is_parquet = path.suffix.lower() == ".parquet"
        #: The header cell of each column name. They differ for an empty or a duplicate cell.
        #: Empty for JSON, which has no header.
        self.labels: dict[str, str] = {}
        encoding = encoding and validate_encoding(encoding)
        with prefix_errors(path):
            if path.exists() and not path.is_file():
                raise SummarizerError("a pipe can be read only once; save the table as a file")
            with path.open("rb") as file:
                self.is_workbook = file.read(4) == _ZIP_SIGNATURE and not self.is_parquet
            self.is_delimited = self._suffix in DELIMITERS and not self.is_workbook
            if sheet_name is not None and not self.is_workbook:
                raise SummarizerError("--sheet needs an XLSX file")
            if self.is_parquet:
                self._read_parquet_header()
            elif self.is_workbook:
                from .sheet import SheetTable

                self._sheet = SheetTable(path, text_columns, sheet_name)
                self.labels = make_unique_names(self._sheet.header)
            else:
                self._check_content()
                self._encoding = encoding or detect_encoding(_read_encoding_sample(path))
                if self.is_delimited:
                    self._read_header()
            self._text_column = match_column(list(self.labels), text_columns)
            self.check_unique(self._text_column)

    def __iter__(self) -> Iterator[Row]:
        with prefix_errors(self.path):
            if self.is_parquet:
                from .parquet import read_dicts

                for number, fields in enumerate(read_dicts(self.path), 1):
                    yield Row(f"{self.path}, row {number}", fields)
            elif self.is_workbook:
                yield from self._read_sheet_rows()
            elif self.is_delimited:
                yield from self._read_delimited_rows()
            elif self._detect_json_array():
                yield from self._read_json_array_rows()
            else:
                yield from self._read_json_rows()

    def check_unique(self, name: str | None) -> None:
        """Raise SummarizerError if several header cells are `name`."""
        _check_unique([label for label in self.labels.values() if label == name])

    def _read_parquet_header(self) -> None:
        with require_extra("files", "reading Parquet"):
            from .parquet import read_schema
        _check_unique(names := read_schema(self.path).names)
        self.labels = {name: name for name in names}

    def _read_sheet_rows(self) -> Iterator[Row]:
        for number, cells, error in self._sheet:
            fields = dict(zip(self.labels, cells, strict=True))
            if self._text_column and fields[self._text_column] is not None:
                fields[self._text_column] = str(fields[self._text_column])
            yield Row(f"{self.path}, sheet {self._sheet.name!r}, row {number}", fields, error)

    def _check_content(self) -> None:
        """Refuse a file that is not text, a corrupt gzip file and an oversized JSON array."""
        self._size = measure_decompressed_size(self.path)
        with open_decompressed(self.path) as file:
            prefix = file.read(_SAMPLE_BYTES)
        for signature, message in _UNSUPPORTED_SIGNATURES.items():
            if prefix.startswith(signature):
                raise SummarizerError(message)
        if prefix[257:263] in (b"ustar\0", b"ustar ") and b"\0" in prefix[:257]:
            raise SummarizerError("the file is a tar archive; extract the table")
        if self._suffix == ".xlsx":
            raise SummarizerError("the file is not an XLSX workbook; correct its extension")
        is_array = not self.is_delimited and prefix.lstrip(_LEADING_BYTES).startswith(b"[")
        if is_array and self._size > MAX_BYTES:
            raise SummarizerError(
                f"the JSON array exceeds the limit of {MAX_BYTES // 10**6} MB;"
                " convert it to JSON Lines, which has no limit"
            )

    def _open_text(self) -> io.TextIOWrapper:
        file: Any = open_decompressed(self.path)
        return io.TextIOWrapper(file, self._encoding, _ERROR_HANDLER, newline="")

    def _read_text(self) -> str:
        with self._open_text() as file:
            return file.read().removeprefix("\ufeff")

    def _read_lines(self) -> Lines:
        with self._open_text() as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_BYTES), ""), 1):
                if len(line) == MAX_BYTES:
                    raise SummarizerError(
                        f"line {number} is over the limit of {MAX_BYTES // 10**6} MB"
                    )
                yield number, line.removeprefix("\ufeff") if number == 1 else line

    def _get_encoding_error(self, text: str) -> str | None:
        if _INVALID_BYTES not in text:
            return None
        return (
            f"not valid {self._encoding.removesuffix('-sig').upper()};"
            " repair the line, or name the file's encoding with --encoding"
        )

    def _detect_json_array(self) -> bool:
        """Return whether the file is a JSON array, as opposed to JSON Lines.

        Raises:
            SummarizerError: If it is one JSON object that is not a JSON Lines record.
        """
        lines = filter(None, (line.strip() for _, line in self._read_lines()))
        first, second = next(lines, ""), next(lines, "")
        if re.match(r"\[\s*(\{|$)", first):
            return True
        if first.startswith("["):
            return self._suffix == ".json" and not (second and first.endswith("]"))
        if first.endswith("}") and (second or self._suffix != ".json"):
            return False
        if self._size > MAX_BYTES:
            is_object = first == "{"
        else:
            try:
                value = DECODER.decode(self._read_text())
            except ValueError, RecursionError:
                return False
            is_object = isinstance(value, dict) and (
                bool(second) or not match_column(list(value), self._text_columns or list(value))
            )
        if is_object:
            raise SummarizerError(
                "the file is one JSON object, not an array of records or JSON Lines;"
                " save the array that has the records, or name the text with --text-column"
            )
        return False

    def _read_json_array_rows(self) -> Iterator[Row]:
        for number, (value, source) in enumerate(decode_array(self._read_text()), 1):
            if error := self._get_encoding_error(source):
                value = DECODER.decode(source.replace(_INVALID_BYTES, "\ufffd"))
            if not isinstance(value, dict):
                value, error = {}, 'each item must be a JSON object, such as {"text": "..."}'
            yield Row(f"{self.path}, item {number}", value, error)

    def _read_json_rows(self) -> Iterator[Row]:
        for number, line in self._read_lines():
            # Concatenated files have a byte order mark on later lines too.
            if not (line := line.lstrip("\ufeff").strip()):
                continue
            fields, error = {}, self._get_encoding_error(line)
            try:
                value = DECODER.decode(line.replace(_INVALID_BYTES, "\ufffd"))
            except (ValueError, RecursionError) as cause:
                error = error or (
                    f"not JSON ({getattr(cause, 'msg', 'too large')});"
                    " put one object on each line, or use the extension .csv for a CSV file"
                )
            else:
                if isinstance(value, dict):
                    fields = value
                else:
                    error = "each line must be a JSON object"
            yield Row(f"{self.path}, line {number}", fields, error)

    def _make_parser(self) -> RowParser:
        lines = islice(self._read_lines(), self._title_line_count, None)
        return RowParser(lines, is_tsv=self._suffix == ".tsv")

    def _count_title_lines(self) -> int:
        lines = list(islice(self._read_lines(), MAX_HEADER_ROW))
        # A title need not contain the delimiter, so each line is parsed with its own dialect.
        parsers = (RowParser(iter([line]), self._suffix == ".tsv") for line in lines)
        rows = [[cell for row in parser for cell in row.cells] for parser in parsers]
        return find_header_index(rows, self._text_columns) or 0

    def _read_header(self) -> None:
        self._title_line_count = 0
        first_row = next(iter(self._make_parser()), None)
        if first_row and not match_column(first_row.cells, self._text_columns):
            self._title_line_count = self._count_title_lines()
        parser = self._make_parser()
        self._dialect = parser.dialect
        self._v1_dialect = parser.dialect._replace(is_padded=True)
        if self._dialect.delimiter == "\t":
            self._dialect = self._dialect._replace(is_quoted=detect_quoting(parser))
        if header := next(self._parse_rows(), None):
            if error := header.error or self._get_encoding_error("".join(header.cells)):
                raise SummarizerError(f"header on line {header.lines[0][0]}: {error}")
            self.labels = make_unique_names(header.cells)

    def _parse_rows(self) -> Iterator[ParsedRow]:
        """Yield the header and then each data row."""
        parser = self._make_parser()
        rows = iter(parser)
        if self._v1_row_count:
            parser.dialect = self._v1_dialect
            nonblank_rows = (row for row in rows if row.error or "".join(row.cells).strip())
            yield from islice(nonblank_rows, 1 + self._v1_row_count)
        parser.dialect = self._dialect
        for row in rows:
            # An empty line is a row only in a table with one column.
            line = row.lines[0][1]
            if len(self.labels) < 2 or len(row.cells) > 1 or line.strip(" \t\r\n\x1a"):
                yield row

    def _read_delimited_rows(self) -> Iterator[Row]:
        column_count = len(self.labels)
        for lines, cells, error in islice(self._parse_rows(), 1, None):
            if encoding_error := self._get_encoding_error("".join(cells)):
                cells = [cell.replace(_INVALID_BYTES, "\ufffd") for cell in cells]
            if not error and "".join(cells[column_count:]).strip():
                error = f"{len(cells)} cells for {column_count} columns; quote each text"
            fields = dict(zip(self.labels, cells + [""] * column_count, strict=False))
            yield Row(f"{self.path}, line {lines[0][0]}", fields, encoding_error or error)


def list_visible_files(directory: Path) -> list[Path]:
    """Return the sorted entries of `directory`, without hidden and system files."""
    names = sorted(os.listdir(directory))
    return [directory / name for name in names if not name.startswith(_HIDDEN_PREFIXES)]


def _check_unique(names: list[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise SummarizerError(f"{count} columns are named {name!r}; rename them")


def _read_encoding_sample(path: Path) -> bytes:
    """Return non-ASCII lines from evenly across the file, which may not fit in memory."""
    with open_decompressed(path) as file:
        if b"\0" in (prefix := file.read(_SAMPLE_BYTES)):
            return prefix  # UTF-16 and UTF-32 cannot be split at newline bytes
        file.seek(0)
        lines = iter(lambda: file.readline(MAX_BYTES), b"")
        sample: list[bytes] = []
        size, stride = 0, 1
        for index, line in enumerate(line for line in lines if not line.isascii()):
            if index % stride == 0:
                sample.append(line)
                size += len(line)
                if size > _SAMPLE_BYTES and len(sample) > 1:
                    sample, stride = sample[::2], 2 * stride
                    size = sum(map(len, sample))
    return b"".join(sample) or prefix
