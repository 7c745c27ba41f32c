"""The evaluation record format, and readers of a user's corpus."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, Field, ValidationError, field_validator, model_validator

from ..errors import SummarizerError, check_version, prefix_errors
from ..io.reader import read
from ..io.tables.header import find_column
from ..io.tables.reader import Row, TableReader, list_visible_files
from ..text.tokenizer import replace_surrogates

_VERSION = 1
_TEXT_COLUMNS = ["text", "documents"]


class Record(BaseModel, coerce_numbers_to_str=True):
    """One evaluation example. docs/evaluation.md describes the fields."""

    version: int = _VERSION
    id: str
    documents: list[str]
    references: list[str] = []
    query: str | None = None
    title: str | None = None
    keyphrases: list[str] = []
    answers: list[str] = []
    language: str = "en"
    extracts: list[list[int | str]] = Field(default_factory=list)

    @field_validator("documents", "references", mode="before")
    @classmethod
    def _validate_texts(cls, value: Any) -> Any:
        texts = value if isinstance(value, list) else [] if value is None else [value]
        if not all(isinstance(text, str) for text in texts):
            raise ValueError("must be a string or a list of strings")
        return [replace_surrogates(text) for text in texts if text.strip()]

    @field_validator("keyphrases", mode="before")
    @classmethod
    def _validate_keyphrases(cls, value: Any) -> Any:
        if isinstance(value, str):
            value = re.split("[;\n]" if ";" in value else "[,\n]", value)
        return [phrase.strip() for phrase in cls._validate_texts(value)]

    @field_validator("answers", mode="before")
    @classmethod
    def _validate_answers(cls, value: Any) -> Any:
        if isinstance(value, dict):  # SQuAD has a dict of lists, or a list of dicts
            value = value.get("text", value)
        items = value if isinstance(value, list) else [] if value is None else [value]
        items = [item.get("text", item) if isinstance(item, dict) else item for item in items]
        texts = [str(item) if isinstance(item, int | float) else item for item in items]
        return [answer.strip() for answer in cls._validate_texts(texts)]

    @model_validator(mode="after")
    def _require_text(self) -> Self:
        if not self.documents:
            raise ValueError("documents has no text")
        if not (self.references or self.keyphrases or (self.query and self.answers)):
            raise ValueError(
                f"{'references or answers' if self.query else 'references'} has no text"
            )
        return self

    @property
    def digest(self) -> str:
        """A hash of the fields that a summarizer receives."""
        inputs = json.dumps([self.documents, self.query, self.title, self.language])
        return hashlib.sha256(inputs.encode()).hexdigest()[:16]


class Columns(NamedTuple):
    """The names of the text and reference columns. Empty sequences select the default names."""

    text: Sequence[str] = ()
    reference: Sequence[str] = ()

    def find_names(self, fields: dict[str, Any]) -> tuple[list[str], list[str]]:
        """Return the keys of `fields` that hold the texts and the references."""

        def find_columns(requested: Sequence[str], defaults: list[str], option: str) -> list[str]:
            candidate_lists = [[name] for name in requested] or [defaults]
            return [find_column(list(fields), names, option) for names in candidate_lists]

        text = find_columns(self.text, _TEXT_COLUMNS, "text")
        other_labels = ["keyphrases", "answers"]
        references = find_columns(
            self.reference, ["reference", "references", "summary", *other_labels], "reference"
        )
        if self.reference:  # a column of summaries can have the name "answers"
            other_labels.remove("answers")
        return text, [name for name in references if name.strip().lower() not in other_labels]


def read_records(
    path: Path,
    columns: Columns = Columns(),  # noqa: B008
    lang: str = "en",
    encoding: str | None = None,
    sheet_name: str | None = None,
) -> list[Record]:
    """Read a corpus. Rows whose cells are all blank are skipped.

    Args:
        path: A JSON, CSV, TSV, XLSX or Parquet file, or a directory with texts/ and summaries/.
        columns: The names of the text and reference columns.
        lang: The language of the records that name none.
        encoding: The encoding of text files. By default it is detected.
        sheet_name: The XLSX sheet. By default it is the first with the text column.

    Raises:
        SummarizerError: If a record is malformed. The message names its location.
    """
    text_columns = columns.text[:1] or _TEXT_COLUMNS
    table = None if path.is_dir() else TableReader(path, encoding, 0, text_columns, sheet_name)
    rows = table or _read_directory_rows(path, encoding)
    has_text_cells = table and (table.is_delimited or table.is_workbook)
    records: list[Record] = []
    for location, fields, error in rows:
        with prefix_errors(location):
            defaults = {"id": len(records), "language": lang}
            if error:
                if fields:  # a wrong header, such as a title row, causes errors in every row
                    columns.find_names(fields)
                raise SummarizerError(error)
            if fields and all(map(_is_blank, fields.values())):
                continue
            if table and has_text_cells:
                fields = {name: "" if cell is None else str(cell) for name, cell in fields.items()}
                for name in chain(*columns.find_names(fields)):
                    table.check_unique(name)
            # These fields need JSON values; spreadsheet columns with their names are unrelated.
            ignored_keys = ("version", "extracts") if has_text_cells else ()
            records.append(_parse_record(fields, columns, defaults, ignored_keys))
    if not records:
        raise SummarizerError(f"{path} has no records")
    return records


def write_records(path: Path, records: Iterable[Record]) -> None:
    """Write records as JSON Lines."""
    path.write_text("".join(record.model_dump_json() + "\n" for record in records), "utf-8")


def _is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _parse_record(
    fields: dict[str, Any], columns: Columns, defaults: dict[str, Any], ignored_keys: Sequence[str]
) -> Record:
    texts = [[fields[name] for name in names] for names in columns.find_names(fields)]
    documents, references = (
        values[0] if len(values) == 1 else [value for value in values if value is not None]
        for values in texts
    )
    values = {
        key: value
        for name, value in fields.items()
        if (key := name.strip().lower()) not in ignored_keys and not _is_blank(value)
    }
    if isinstance(language := values.get("language"), str):
        values["language"] = language.strip()
    has_other_labels = references or "keyphrases" in values
    if "query" not in values and values.pop("answers", None) and not has_other_labels:
        raise SummarizerError("answers needs a query; put the question in the field 'query'")
    if isinstance(answers := values.get("answers"), str):
        values["answers"] = _parse_answers(answers)
    try:
        record = Record.model_validate(
            defaults | values | {"documents": documents, "references": references}
        )
    except ValidationError as error:
        details = error.errors()[0]
        message = details["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise SummarizerError(" ".join([*map(str, details["loc"][:1]), message])) from None
    check_version("this record", record.version, _VERSION)
    return record


def _parse_answers(cell: str) -> list[Any]:
    """Parse a JSON array, or one answer per line. An answer can contain commas and semicolons."""
    with suppress(ValueError):
        if isinstance(answers := json.loads(cell), list):
            return answers
    return cell.splitlines()


def _read_directory_rows(path: Path, encoding: str | None) -> Iterator[Row]:
    text_directory, summary_directory = path / "texts", path / "summaries"
    if not (text_directory.is_dir() and summary_directory.is_dir()):
        raise SummarizerError(f"{path} needs the two directories texts and summaries")
    texts = _index_by_id(list_visible_files(text_directory))
    summaries: dict[str, list[Path]] = {record_id: [] for record_id in texts}
    for entry in list_visible_files(summary_directory):
        candidates = (entry.name, entry.stem, Path(entry.stem).stem)
        record_id = next((name for name in candidates if name in texts), None)
        if record_id is None:
            similar = [name for name, text in texts.items() if text.stem in candidates]
            raise SummarizerError(
                f"{entry} is ambiguous between the texts {' and '.join(similar)};"
                f" name it after one, such as {similar[0]}.txt"
                if similar
                else f"{entry} matches no text in {text_directory}; give them the same stem"
            )
        summaries[record_id] += _list_files(entry)
    for record_id, entry in texts.items():
        if not summaries[record_id]:
            raise SummarizerError(
                f"{entry} has no summary; add {summary_directory / record_id}.txt"
            )
        documents, references = (
            [read(file, encoding) for file in files]
            for files in (_list_files(entry), summaries[record_id])
        )
        yield Row(str(entry), {"id": record_id, "documents": documents, "references": references})


def _index_by_id(entries: list[Path]) -> dict[str, Path]:
    """Key each entry by its stem, or by its full name if the stem is not unique."""
    stems = [entry.name if entry.is_dir() else entry.stem for entry in entries]
    counts = Counter(stems) + Counter(
        entry.name for entry, stem in zip(entries, stems, strict=True) if entry.name != stem
    )
    return {
        stem if counts[stem] == 1 else entry.name: entry
        for stem, entry in zip(stems, entries, strict=True)
    }


def _list_files(entry: Path) -> list[Path]:
    return list_visible_files(entry) if entry.is_dir() else [entry]
