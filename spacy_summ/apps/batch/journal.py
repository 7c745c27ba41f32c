"""The SQLite journal of a batch: its settings, its last checkpoint and its row errors."""

import json
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import check_version
from ...pipeline.options import Budget, SummaryOptions

_VERSION = 3
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS progress
        (job TEXT, records INT, input_checksum INT, size INT, checksum INT, packed INT);
    CREATE TABLE IF NOT EXISTS errors (message TEXT);
"""


class Settings(NamedTuple):
    """Field names are stored keys."""

    job: dict[str, Any]
    components: dict[str, dict[str, Any]]
    #: The input rows that were processed under version 1, and how many of them failed.
    #: Version 1 wrote no output record for a failed row.
    v1_row_count: int = 0
    v1_error_count: int = 0


class Checkpoint(NamedTuple):
    #: The input rows that are done, and their checksum.
    row_count: int = 0
    input_checksum: int = 0
    #: The bytes of the output or spool that hold those rows, and their checksum.
    output_size: int = 0
    output_checksum: int = 0
    #: The checksum of the finalized Parquet or XLSX file.
    final_checksum: int | None = None


class Journal:
    """Holds an exclusive lock until it is closed, which excludes concurrent runs."""

    def __init__(self, path: Path) -> None:
        self._path, self._is_new = path, not path.exists()
        self._connection = sqlite3.connect(path, timeout=2)
        try:
            self._connection.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT"
            )
            [(version,)] = self._connection.execute("PRAGMA user_version")
            check_version(str(path), version, _VERSION)
            self._connection.executescript(_SCHEMA)
        except BaseException:
            self._connection.close()
            raise

    def read_state(self) -> tuple[Settings, Checkpoint] | None:
        row = self._connection.execute("SELECT * FROM progress").fetchone()
        if row is None:
            return None
        stored, checkpoint = json.loads(row[0]), Checkpoint(*row[1:])
        if isinstance(stored, list):  # version 1
            job, components = stored
            settings = Settings(job, components, checkpoint.row_count, len(self.read_errors()))
        else:
            settings = Settings(**stored)
        return settings._replace(job=_migrate_job(settings.job)), checkpoint

    def read_errors(self) -> list[str]:
        rows = self._connection.execute("SELECT message FROM errors ORDER BY rowid")
        return [message for (message,) in rows]

    def save_checkpoint(
        self,
        settings: Settings,
        checkpoint: Checkpoint,
        errors: Iterable[str] = (),
        *,
        clear_errors: bool = False,
    ) -> None:
        """Replace the state and append `errors`, in one transaction."""
        with self._connection as connection:
            connection.execute("DELETE FROM progress")
            connection.execute(
                "INSERT INTO progress VALUES (?, ?, ?, ?, ?, ?)",
                (json.dumps(settings._asdict()), *checkpoint),
            )
            if clear_errors:
                connection.execute("DELETE FROM errors")
            connection.executemany("INSERT INTO errors VALUES (?)", zip(errors))
            connection.execute(f"PRAGMA user_version = {_VERSION}")
        self._is_new = False

    def close(self) -> None:
        """Release the lock, and delete a new journal that has no checkpoint."""
        self._connection.close()
        if self._is_new:
            self._path.unlink()


def _migrate_job(job: dict[str, Any]) -> dict[str, Any]:
    """Replace the keys "budget" and "query" of versions 1 and 2 with "options"."""
    if "options" in job:
        return job
    job = dict(job)
    budget, query = job.pop("budget"), job.pop("query")
    options = Budget(*budget).to_options() if budget else SummaryOptions()
    return job | {"options": options.replace(query=query).model_dump(mode="json")}
