"""The corpus manifest, and fetching the files of its corpora."""

import hashlib
import json
import os
import shutil
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ..errors import SummarizerError
from .corpus_readers import READERS
from .question_readers import QUESTION_READERS
from .records import Record, read_records

_FETCH_TIMEOUT_SECONDS = 900


@dataclass(frozen=True)
class Corpus:
    """One entry of corpus/manifest.json."""

    name: str
    genre: str
    lang: str
    #: None for a corpus of keyphrases or of questions.
    budget: str | None
    splits: list[str]
    how_split: str
    #: None for files in the manifest's directory.
    repo: str | None
    commit: str | None
    paths: list[str]
    licence: str
    credit: str

    def list_files(self, directory: Path) -> list[Path]:
        """Return the files under `directory` that match `paths`, recursing into directories."""
        files = []
        for pattern in self.paths:
            matches = [
                path for match in directory.glob(pattern) for path in [match, *match.rglob("*")]
            ]
            if not (matching_files := sorted(filter(Path.is_file, matches), key=Path.as_posix)):
                raise SummarizerError(f"{directory} has no {pattern}")
            files += matching_files
        return files

    def read_records(self, directory: Path, split: str, limit: int | None = None) -> list[Record]:
        """Read the first `limit` records of `split` from the corpus files in `directory`."""
        files = self.list_files(directory)
        if self.name in QUESTION_READERS:
            rows = QUESTION_READERS[self.name](files, split)
        elif self.name in READERS:
            rows = (row for row_split, row in READERS[self.name](files) if row_split == split)
        else:
            records = [record for path in files for record in read_records(path, lang=self.lang)]
            return records[:limit]
        return [Record(**fields, language=self.lang) for fields in islice(rows, limit)]

    def fetch_directory(self, manifest_path: Path, assets_directory: Path) -> Path:
        """Return the directory with the corpus files, fetching them if necessary.

        It is the manifest's directory for a corpus without `repo`, a subdirectory of
        $SPACY_SUMM_MIRROR if that is set, and otherwise a checkout under `assets_directory`.
        """
        if self.repo is None or self.commit is None:
            return manifest_path.parent
        relative_path = Path(*self.repo.split("/")[-2:])
        if mirror := os.environ.get("SPACY_SUMM_MIRROR"):
            return Path(mirror) / relative_path
        # By name, because corpora that share a repository check out different paths.
        directory = assets_directory / self.name
        expected_stamp = json.dumps([self.commit, self.paths])
        stamp_path = directory / "fetched.json"
        if not (stamp_path.exists() and stamp_path.read_text() == expected_stamp):
            shutil.rmtree(directory, ignore_errors=True)
            _checkout_paths(self.repo, self.commit, self.paths, directory)
            stamp_path.write_text(expected_stamp)
        return directory


def read_manifest(path: Path) -> dict[str, Corpus]:
    """Return the manifest's corpora by name."""
    if not path.is_file():
        raise SummarizerError(f"no {path}; run this from the project directory")
    return {name: Corpus(name, **entry) for name, entry in json.loads(path.read_bytes()).items()}


def compute_checksum(files: Iterable[Path]) -> str:
    """Return the SHA-256 hash of the names and contents of `files`."""
    digest = hashlib.sha256()
    for path in files:
        digest.update(path.name.encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()


def _checkout_paths(repo: str, commit: str, paths: list[str], directory: Path) -> None:
    """Make a sparse checkout of `paths`. Git verifies them against the commit hash."""
    directory.mkdir(parents=True)
    for command in (
        ["init", "-q"],
        ["config", "core.autocrlf", "false"],
        ["remote", "add", "origin", repo],
        ["sparse-checkout", "set", "--no-cone", *(f"/{path}" for path in paths)],
        ["fetch", "-q", "--depth=1", "--filter=blob:none", "origin", commit],
        ["checkout", "-q", commit],
    ):
        try:
            subprocess.run(
                ["git", "-C", directory, *command],
                env={**os.environ, "GIT_TERMINAL_PROMPT": "0"},
                capture_output=True,
                text=True,
                check=True,
                timeout=_FETCH_TIMEOUT_SECONDS,
            )
        except subprocess.CalledProcessError as error:
            reason = error.stderr.strip().partition("\n")[0]
            raise SummarizerError(f"git could not fetch it ({reason})") from None
        except (OSError, subprocess.TimeoutExpired) as error:
            raise SummarizerError(f"git could not be run ({error})") from None
