"""An output file that survives a killed process or a full disk.

Each chunk is synced to the file and then checkpointed in the journal. A rerun verifies the file
against the last checkpoint, truncates it there, and resumes.
"""

import os
import re
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from ...errors import SummarizerError
from .formats import TextFormat, is_parquet, is_xlsx
from .job import Result
from .journal import Checkpoint, Journal, Settings

if TYPE_CHECKING:
    from .parquet import ParquetFormat
    from .xlsx import XlsxFormat


def get_output_paths(path: Path) -> list[Path]:
    """Return the output, its journal, SQLite's rollback file, the spool and the partial file."""
    suffixes = "", ".progress", ".progress-journal", ".spool", ".partial"
    return [path.with_name(path.name + suffix) for suffix in suffixes]


class CheckpointedWriter:
    """Locks the output `path`, and resumes from its journal unless `overwrite` is set.

    The partial file stages the first chunk and the final Parquet or XLSX file. In between it is
    empty, and marks a run in progress.
    """

    def __init__(self, path: Path, overwrite: bool) -> None:
        self.path, journal_path, _, spool_path, self._partial_path = get_output_paths(path)
        self._append_path = spool_path if is_parquet(path) or is_xlsx(path) else path
        if path.exists() and not path.is_file():
            raise SummarizerError(f"{path} is not a file; name another output")
        self.was_interrupted = self._partial_path.exists()
        if not overwrite and not journal_path.exists():
            self._raise_if_output_exists()
        path.parent.mkdir(parents=True, exist_ok=True)
        self.checkpoint = Checkpoint()
        #: None unless the run resumes an earlier one.
        self.stored_settings: Settings | None = None
        #: A finalized Parquet or XLSX file accepts no more records.
        self.is_finalized = False
        self._is_marker_needed = self.was_interrupted
        self._is_started = False
        self._journal = Journal(journal_path)
        try:
            if not overwrite:
                self._resume()
        except BaseException:
            self._journal.close()
            raise

    def start(
        self, output_format: TextFormat | ParquetFormat | XlsxFormat, settings: Settings
    ) -> None:
        self._format, self._settings = output_format, settings
        self._partial_path.touch()
        self._is_started = True

    def read_errors(self) -> list[str]:
        """Return the errors of the rows up to the checkpoint."""
        return self._journal.read_errors() if self.checkpoint.row_count else []

    def append(self, result: Result) -> None:
        previous = self.checkpoint
        is_first = not previous.row_count
        data = self._format.encode_header() * is_first + self._format.encode_records(result.records)
        self._is_marker_needed = True
        # The first chunk is renamed to the output after its checkpoint, so a journal exists.
        with open(self._partial_path if is_first else self._append_path, "r+b") as file:
            file.truncate(file.seek(previous.output_size))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        checkpoint = Checkpoint(
            result.end,
            result.checksum,
            previous.output_size + len(data),
            zlib.crc32(data, previous.output_checksum),
        )
        self._journal.save_checkpoint(
            self._settings, checkpoint, result.errors, clear_errors=is_first
        )
        self.checkpoint = checkpoint
        if is_first:
            self._partial_path.replace(self._append_path)
            self._partial_path.touch()

    def finalize(self) -> None:
        if not isinstance(self._format, TextFormat) and not self.is_finalized:
            v1_errors = self.read_errors()[: self._settings.v1_error_count]
            matches = (re.search(r", row (\d+): ", error) for error in v1_errors)
            omitted_rows = {int(match[1]) for match in matches if match}
            self._format.write_file(self._append_path, self._partial_path, omitted_rows)
            with self._partial_path.open("r+b") as file:
                os.fsync(file.fileno())
            checksum = _compute_checksum(self._partial_path, self._partial_path.stat().st_size)
            self.checkpoint = self.checkpoint._replace(final_checksum=checksum)
            self._journal.save_checkpoint(self._settings, self.checkpoint)
            self._partial_path.replace(self.path)
            _sync_directory(self.path.parent)
            self._append_path.unlink()
        self._partial_path.unlink(missing_ok=True)

    def close(self) -> None:
        # A run that failed before it wrote a chunk leaves no output file.
        if self._is_started and not (self._is_marker_needed and self.checkpoint.row_count):
            self._partial_path.unlink(missing_ok=True)
        self._journal.close()

    def _raise_if_output_exists(self) -> None:
        for path in (self.path, self._append_path, self._partial_path):
            if _has_data(path):
                raise SummarizerError(f"{path} exists; name another output, or add --overwrite")

    def _resume(self) -> None:
        if not (_has_data(self.path) or _has_data(self._append_path)):
            return
        if (state := self._journal.read_state()) is None:
            self._partial_path.unlink(missing_ok=True)
            return self._raise_if_output_exists()
        settings, checkpoint = state
        self.is_finalized = not self._append_path.exists()
        if self.is_finalized:
            checksum = _compute_checksum(self.path, self.path.stat().st_size)
            is_intact = checksum == checkpoint.final_checksum
        else:
            checksum = _compute_checksum(self._append_path, checkpoint.output_size)
            # Only an interrupted run leaves bytes after the checkpoint.
            is_intact = checksum == checkpoint.output_checksum and (
                self.was_interrupted or self._append_path.stat().st_size == checkpoint.output_size
            )
        if not is_intact:
            raise SummarizerError(
                f"{self.path} was changed after the last run; move it, or add --overwrite"
            )
        self.stored_settings, self.checkpoint = settings, checkpoint


def _has_data(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _compute_checksum(path: Path, size: int) -> int:
    """Return the CRC-32 of the first `size` bytes of `path`."""
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(min(size - file.tell(), 1 << 20)):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _sync_directory(directory: Path) -> None:
    """Make a rename in `directory` durable. Windows cannot open a directory."""
    if os.name == "posix":
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
