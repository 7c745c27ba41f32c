"""Summarization of one chunk. Every engine calls the same `Job`."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language

from ...api import add_keyphrases
from ...config import get_cached_pipeline
from ...dispatch import Request, summarize_requests
from ...errors import MissingDependencyError, SummarizerError
from ...io.reader import read
from ...io.tables.reader import Row
from ...pipeline.components.base import split_batches
from ...pipeline.keyphrases import Keyphrases
from ...pipeline.options import SummaryOptions
from ...pipeline.summary import Summary
from .source import Chunk

#: Result values by key, such as "summary"; for a failed row, only "error".
type Outcome = dict[str, Any]

_EMPTY_OUTCOME: Outcome = {
    **dict.fromkeys(["summary", "abstract"], ""),
    **dict.fromkeys(["sentences", "keyphrases", "unsupported"], ()),
}
_MAX_BLANK_FILE_BYTES = 4096


class Result(NamedTuple):
    #: One output record for each row of the chunk.
    records: list[dict[str, Any]]
    errors: list[str]
    #: As in the chunk.
    end: int
    checksum: int


@dataclass(frozen=True)
class Job:
    """Plain data that workers receive and journals store. Field names are stored keys."""

    config: str
    lang: str | None
    #: The options for every row. A row's query and title take precedence.
    options: SummaryOptions
    keyphrases: int
    #: The input columns of "text", "query", "title" and "lang". Without "text", a row is a file.
    columns: dict[str, str] = field(default_factory=dict)
    #: The input columns that are copied to the output.
    carried: list[str] = field(default_factory=list)
    #: The output column of each result key.
    names: dict[str, str] = field(default_factory=dict)
    #: The encoding of the files in an input directory.
    encoding: str | None = None

    @property
    def output_columns(self) -> list[str]:
        generated_id = ["id"] if "id" in self.names else []
        return list(dict.fromkeys([*generated_id, *self.carried, *self.names.values()]))

    @property
    def has_query(self) -> bool:
        return bool(self.options.query) or "query" in self.columns

    def get_pipeline(self) -> Language:
        return get_cached_pipeline(self.config, self.lang)

    def read_text(self, row: Row) -> str:
        """Return the text of `row`, or "" if it is missing or blank."""
        if row.error:
            raise SummarizerError(row.error)
        if "text" not in self.columns:
            path = Path(row.location)
            return "" if _is_blank_file(path) else read(path, self.encoding)
        text = row.fields.get(name := self.columns["text"])
        if not isinstance(text, str | None):
            raise SummarizerError(f"{name!r} must be a string, not {text!r:.40}")
        return text if text and not text.isspace() else ""

    def __call__(self, chunk: Chunk) -> Result:
        """Summarize `chunk`. An exception that no single row causes propagates."""
        self.get_pipeline()
        outcomes: dict[int, Outcome] = {}
        inputs: dict[int, tuple[str, Row]] = {}
        for index, row in enumerate(chunk.rows):
            try:
                if text := self.read_text(row):
                    inputs[index] = text, row
                else:
                    outcomes[index] = _EMPTY_OUTCOME
            except Exception as error:
                outcomes[index] = _make_error_outcome(error)
        outcomes.update(zip(inputs, self._summarize_or_isolate(list(inputs.values())), strict=True))
        return self.make_result(chunk, [outcomes[index] for index in range(len(chunk.rows))])

    def make_result(self, chunk: Chunk, outcomes: list[Outcome]) -> Result:
        """Combine each row of `chunk` with its outcome into an output record."""
        records, errors = [], []
        pairs = zip(chunk.rows, outcomes, strict=True)
        for number, (row, outcome) in enumerate(pairs, chunk.start + 1):
            record: dict[str, Any] = {"id": number} if "id" in self.names else {}
            record |= {name: row.fields[name] for name in self.carried if name in row.fields}
            record |= {
                name: outcome.get(key)
                for key, name in self.names.items()
                if key not in ("id", "error") and (key != "query_matched" or key in outcome)
            }
            if "error" in outcome:
                cause = outcome["error"].removeprefix(f"{row.location}: ")
                errors.append(f"{row.location}: {cause}".encode(errors="replace").decode())
                if "error" in self.names:
                    record[self.names["error"]] = cause
            records.append(record)
        return Result(records, errors, chunk.end, chunk.checksum)

    def _summarize_or_isolate(self, inputs: list[tuple[str, Row]]) -> list[Outcome]:
        """Summarize `inputs` together, or one at a time to find those that raise."""
        try:
            return self._summarize(inputs)
        except Exception as error:
            is_out_of_memory = isinstance(error, MemoryError)
        # Outside the handler, the traceback no longer keeps the failed batch in memory.
        outcomes = []
        for pair in inputs:
            try:
                outcomes += self._summarize([pair])
            except Exception as error:
                outcomes.append(_make_error_outcome(error))
        valid_inputs = [
            pair for pair, outcome in zip(inputs, outcomes, strict=True) if "error" not in outcome
        ]
        if not valid_inputs:
            self.check_pipeline()
        elif not is_out_of_memory:
            # Without the failed rows the batch must succeed, or else the batched path is broken.
            with suppress(MemoryError):
                self._summarize(valid_inputs)
        return outcomes

    def check_pipeline(self) -> None:
        """Summarize a trivial text, so that a failure that is independent of the input raises."""
        fields = {self.columns["query"]: "test"} if "query" in self.columns else {}
        self._summarize([("This is a test.", Row("", fields))])

    def _summarize(self, inputs: list[tuple[str, Row]]) -> list[Outcome]:
        requests = [self._make_request(text, row) for text, row in inputs]
        summaries = summarize_requests(requests, self.config)
        if self.keyphrases:
            docs = sorted((summary.doc for summary in summaries), key=lambda doc: doc.lang_)
            for batch in split_batches(docs, len(docs)):
                add_keyphrases(batch, self.keyphrases)
        return list(map(self._get_outcome, summaries))

    def _make_request(self, text: str, row: Row) -> Request:
        values = {
            # A spreadsheet stores a title such as 1984 as a number.
            name: value if isinstance(value, list | dict | bytes) else str(value)
            for name, column in self.columns.items()
            if name != "text" and (value := row.fields.get(column))
        }
        lang = str(values.pop("lang", "")).strip() or self.lang
        return Request([text], self.options.replace(**values) if values else self.options, lang)

    def _get_outcome(self, result: Summary) -> Outcome:
        doc, summary = result.doc, result.to_json()
        outcome = summary | {"summary": summary["text"]}
        if abstract := summary.get("abstract"):
            unsupported = [span["text"] for span in abstract["unsupported"]]
            outcome |= {"abstract": abstract["text"], "unsupported": unsupported}
        if self.keyphrases:
            outcome["keyphrases"] = [phrase["text"] for phrase in Keyphrases(doc).to_json()]
        return outcome


def _make_error_outcome(error: Exception) -> Outcome:
    """Describe a row's `error`. A missing dependency is re-raised, as no row causes it."""
    if isinstance(error, MissingDependencyError):
        raise error
    if isinstance(error, MemoryError):
        return {"error": "out of memory; split the text"}
    return {"error": str(error) if isinstance(error, SummarizerError) else repr(error)}


def _is_blank_file(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size > _MAX_BLANK_FILE_BYTES:
        return False
    return not path.read_bytes().removeprefix(b"\xef\xbb\xbf").strip()
