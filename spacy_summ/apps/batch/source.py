"""The input of a batch: a directory or a table, divided into chunks of rows."""

import os
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...errors import SummarizerError, prefix_errors
from ...io.tables.reader import Row, TableReader, list_visible_files

# A chunk is about half a second of work. It is the unit of checkpoints and of worker tasks.
_MAX_CHUNK_SIZE, _MAX_CHUNK_ROWS = 1_000_000, 1000


class Chunk(NamedTuple):
    rows: list[Row]
    #: The number of input rows up to the end of the chunk, and their checksum.
    end: int
    checksum: int = 0

    @property
    def start(self) -> int:
        return self.end - len(self.rows)


class Source:
    """Scans `path` once for its columns and its row count, before any output is written.

    Args:
        path: A table or a directory.
        excluded_paths: Files in the directory that are not input.
        encoding: As for `TableReader`.
        v1_row_count: As for `TableReader`.
        text_columns: As for `TableReader`.
        sheet_name: As for `TableReader`.
    """

    def __init__(
        self,
        path: Path,
        excluded_paths: Sequence[Path],
        encoding: str | None,
        v1_row_count: int,
        text_columns: Sequence[str],
        sheet_name: str | None,
    ) -> None:
        self.path, self._v1_row_count = path, v1_row_count
        self._excluded_paths = {excluded.resolve() for excluded in excluded_paths}
        self.is_directory = path.is_dir()
        self._table = (
            None
            if self.is_directory
            else TableReader(path, encoding, v1_row_count, text_columns, sheet_name)
        )
        self.is_parquet = bool(self._table and self._table.is_parquet)
        self.labels = self._table.labels if self._table else {}
        names: dict[str, object] = {}
        self.row_count, message = 0, f"{path} has no records"
        #: In characters, or in bytes for a file.
        self.max_row_size = 0
        for row in self.read_rows():
            if row.error and not self.row_count:
                message = f"{row.location}: {row.error}"
            names.update(row.fields)
            self.row_count += 1
            self.max_row_size = max(self.max_row_size, self._get_text_size(row))
        if not names:
            raise SummarizerError(message)
        self.columns = list(names)

    def read_rows(self) -> Iterator[Row]:
        if self._table:
            return iter(self._table)
        return (
            Row(str(file), {"id": file.relative_to(self.path).as_posix()})
            for file in self._walk_files(self.path, ())
        )

    def read_chunks(self, skip_count: int) -> Iterator[Chunk]:
        """Yield an empty chunk with the checksum of the first `skip_count` rows, then the rest."""
        rows: list[Row] = []
        number = checksum = size = 0
        if not skip_count:
            yield Chunk([], 0)
        for number, row in enumerate(self.read_rows(), 1):
            fingerprint = self._get_fingerprint(row)
            # Version 1 checksums omit the fields of malformed rows.
            if not (row.error and number <= self._v1_row_count):
                checksum = zlib.crc32(fingerprint, checksum)
            if number > skip_count:
                rows.append(row)
                size += self._get_text_size(row) if self.is_directory else len(fingerprint)
            if number == skip_count or size >= _MAX_CHUNK_SIZE or len(rows) >= _MAX_CHUNK_ROWS:
                yield Chunk(rows, number, checksum)
                rows, size = [], 0
        if rows or number < skip_count:
            yield Chunk(rows, number, checksum)

    def _walk_files(self, directory: Path, ancestors: tuple[Path, ...]) -> Iterator[Path]:
        with prefix_errors(directory):
            entries, resolved = list_visible_files(directory), directory.resolve()
        for entry in entries if resolved not in ancestors else ():
            if entry.is_dir():
                yield from self._walk_files(entry, (*ancestors, resolved))
            elif resolved / entry.name not in self._excluded_paths:
                yield entry

    def _is_file(self, row: Row) -> bool:
        return self.is_directory and os.path.isfile(row.location)

    def _get_text_size(self, row: Row) -> int:
        if self._is_file(row):
            return os.path.getsize(row.location)
        return sum(len(value) for value in row.fields.values() if isinstance(value, str))

    def _get_fingerprint(self, row: Row) -> bytes:
        """Return bytes that change when `row` does. Stored checksums depend on this format."""
        content = "\0".join(map(str, [*row.fields, *row.fields.values()]))
        if self._is_file(row):
            status = os.stat(row.location)
            return f"{content!a} {status.st_size} {status.st_mtime_ns}".encode()
        return content.encode(errors="surrogatepass")
