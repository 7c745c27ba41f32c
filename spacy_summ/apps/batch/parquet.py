"""Parquet output. Parquet cannot be appended to, so chunks go to a spool of Arrow IPC streams.

Columns of a Parquet input bypass the spool: they are joined to the results as Arrow data.
"""

import datetime
from collections.abc import Iterable, Iterator, Set
from itertools import groupby
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from ...io.tables.parquet import read_batches, read_schema
from .formats import Records, encode_text, format_text
from .job import Job

_CONVERSION_ERRORS = (pa.ArrowException, OverflowError, UnicodeError, TypeError)
# Arrow would convert True to 1.0, a number to a date, and a datetime to its date.
_UNMIXABLE_TYPES = {bool, datetime.date, datetime.datetime, datetime.time, datetime.timedelta}
_TEXT_RESULT_KEYS = ("summary", "abstract", "error")


class ParquetFormat:
    """The output of `job` as Parquet. `input_path` is the input if that is Parquet too."""

    def __init__(self, job: Job, input_path: Path | None) -> None:
        self._columns, self._input_path = job.output_columns, input_path
        self._joined_columns = job.carried if input_path else []
        self._spooled_columns = [n for n in self._columns if n not in self._joined_columns]
        self._text_columns = {job.names.get(key) for key in _TEXT_RESULT_KEYS}

    def encode_header(self) -> bytes:
        return b""

    def encode_records(self, records: Records) -> bytes:
        table = pa.table(
            {
                name: _infer_array([record.get(name) for record in records])
                for name in self._spooled_columns
            }
        )
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, table.schema) as stream:
            stream.write_table(table)
        return sink.getvalue().to_pybytes()

    def write_file(self, spool_path: Path, path: Path, omitted_rows: Set[int]) -> None:
        """Convert the spool to the Parquet file `path`.

        Args:
            omitted_rows: Numbers of the input rows that a version 1 spool has no record for.
        """
        fields = self._unify_fields(spool_path)
        metadata = None
        if self._input_path:
            input_schema = read_schema(self._input_path)
            fields |= {name: input_schema.field(name) for name in self._joined_columns}
            metadata = input_schema.metadata
            input_tables = _read_input_tables(self._input_path, omitted_rows)
        schema = pa.schema([fields[name] for name in self._columns], metadata)
        remainder: list[pa.Table] = []
        with ParquetWriter(path, schema) as writer:
            for table in filter(len, _read_spool(spool_path)):
                arrays = {n: _cast_column(table, n, fields[n].type) for n in self._spooled_columns}
                if self._joined_columns:
                    while sum(map(len, remainder)) < len(table):
                        remainder.append(next(input_tables))
                    rows = pa.concat_tables(remainder)
                    arrays |= {name: rows[name][: len(table)] for name in self._joined_columns}
                    remainder = [rows[len(table) :]]
                writer.write_table(pa.table([arrays[n] for n in self._columns], schema=schema))

    def _unify_fields(self, spool_path: Path) -> dict[str, pa.Field]:
        """Give each spooled column a type that holds every chunk without loss, or else string."""
        schemas = dict.fromkeys(table.schema for table in _read_spool(spool_path))
        types = {
            name: pa.string() if name in self._text_columns else _unify_type(schemas, name)
            for name in self._spooled_columns
        }
        for table in _read_spool(spool_path) if len(schemas) > 1 else ():
            for name, data_type in types.items():
                try:
                    _cast_column(table, name, data_type)
                except _CONVERSION_ERRORS:  # such as an integer that a double would round
                    types[name] = pa.string()
        return {name: pa.field(name, data_type) for name, data_type in types.items()}


def _unify_type(schemas: Iterable[pa.Schema], name: str) -> pa.DataType:
    projections = [pa.schema([schema.field(name)]) for schema in schemas if name in schema.names]
    try:
        data_type = pa.unify_schemas(projections, promote_options="permissive").field(0).type
    except _CONVERSION_ERRORS:
        return pa.string()
    return pa.string() if _has_empty_struct(data_type) else data_type


def _read_spool(path: Path) -> Iterator[pa.Table]:
    with pa.OSFile(str(path)) as file:
        while file.tell() < file.size():
            yield pa.ipc.open_stream(file).read_all()


def _read_input_tables(path: Path, omitted_rows: Set[int]) -> Iterator[pa.Table]:
    first_number = 1
    for batch in read_batches(path):
        numbers = range(first_number, first_number + len(batch))
        for is_omitted, group in groupby(numbers, omitted_rows.__contains__):
            if not is_omitted:
                run = list(group)
                yield pa.table(batch.slice(run[0] - first_number, len(run)))
        first_number += len(batch)


def _infer_array(values: list[Any]) -> pa.Array:
    """Return `values` as an array of their common type, or as text if they have none."""
    types = set(map(type, values)) - {type(None)}
    if len(types) > 1 and types & _UNMIXABLE_TYPES:
        return _make_text_array(values)
    try:
        return pa.array(values)
    except _CONVERSION_ERRORS:
        return _make_text_array(values)


def _make_text_array(values: list[Any]) -> pa.Array:
    return pa.array([text and encode_text(text) for text in map(format_text, values)], pa.string())


def _cast_column(table: pa.Table, name: str, data_type: pa.DataType) -> pa.Array:
    if name not in table.schema.names:
        return pa.nulls(len(table), data_type)
    if data_type == pa.string() and table[name].type != data_type:
        return _make_text_array(table[name].to_pylist())
    return table[name].cast(data_type)


def _has_empty_struct(data_type: pa.DataType) -> bool:
    """Whether `data_type` contains a struct without fields, which Parquet cannot store."""
    children = [data_type.field(index).type for index in range(data_type.num_fields)]
    return any(map(_has_empty_struct, children)) if children else pa.types.is_struct(data_type)
