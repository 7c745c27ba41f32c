"""Streaming reads of Parquet files. Importing this module requires the extra `files`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow.parquet import ParquetFile

from ...errors import SummarizerError

_BATCH_ROWS = 256


@contextmanager
def _open_file(path: Path) -> Iterator[ParquetFile]:
    try:
        with ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
            yield file
    except pa.ArrowException as error:
        raise SummarizerError(f"corrupt, or not a Parquet file ({error})") from None


def read_schema(path: Path) -> pa.Schema:
    with _open_file(path) as file:
        return file.schema_arrow


def read_batches(path: Path) -> Iterator[pa.RecordBatch]:
    with _open_file(path) as file:
        yield from file.iter_batches(_BATCH_ROWS, use_threads=False)


def read_dicts(path: Path) -> Iterator[dict[str, Any]]:
    """Yield each row as Python values by column name."""
    for batch in read_batches(path):
        names = batch.schema.names
        for values in zip(*map(_to_python, batch.columns), strict=True):
            yield dict(zip(names, values, strict=True))


def _to_python(array: pa.Array) -> list[Any]:
    try:
        return array.to_pylist()
    except ValueError, OverflowError:
        # `datetime` has no nanoseconds, and no year after 9999.
        return array.cast(_replace_temporal_types(array.type)).to_pylist()


def _replace_temporal_types(data_type: pa.DataType) -> pa.DataType:
    """Return `data_type` with string in place of each temporal type, at any depth."""
    if pa.types.is_struct(data_type):
        return pa.struct([(field.name, _replace_temporal_types(field.type)) for field in data_type])
    if pa.types.is_map(data_type):
        return pa.map_(*map(_replace_temporal_types, (data_type.key_type, data_type.item_type)))
    if data_type.num_fields == 1:
        return pa.large_list(_replace_temporal_types(data_type.value_type))
    return pa.string() if pa.types.is_temporal(data_type) else data_type
