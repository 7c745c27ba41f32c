"""Orchestration of a batch: input, column names, engine, output and error report."""

import sqlite3
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, count, islice
from pathlib import Path

from tqdm import tqdm

from ...errors import SummarizerError
from ...io.render.terminal import sanitize_control_characters
from ...io.tables.header import find_column
from ...pipeline.runner import get_summary_components
from .engines import Engine, run_chunks
from .formats import TextFormat, check_output_suffix, get_delimiter, is_parquet, is_xlsx
from .job import Job, Result
from .output import CheckpointedWriter, get_output_paths
from .settings import find_changed_settings, get_settings
from .source import Chunk, Source

_TEXT_COLUMNS = ["text", "body", "content", "article", "document"]
# Starting a worker takes longer than processing fewer chunks.
_MIN_CHUNKS_FOR_POOL = 3
# A larger row runs in a worker, so that the main process survives if it exhausts memory.
_MAX_IN_PROCESS_ROW_SIZE = 250_000


def run_batch(
    job: Job,
    input_path: Path,
    output_path: Path,
    create_engine: Callable[[], Engine],
    *,
    allow_in_process: bool,
    keep_text: bool,
    overwrite: bool,
    sheet_name: str | None = None,
) -> int:
    """Write one record for each input row, report the failed rows, and return their count.

    Args:
        create_engine: Called only if rows remain to be processed in workers.
        allow_in_process: Whether a small input may be processed without an engine.
        keep_text: Whether to copy the text column to the output.
        overwrite: Whether to replace an existing output instead of resuming it.
        sheet_name: The sheet of an XLSX input.
    """
    output_paths = get_output_paths(output_path)
    if input_path.resolve() in [path.resolve() for path in output_paths]:
        raise SummarizerError(f"{input_path} is the input; name another output")
    check_output_suffix(output_path)
    get_summary_components(job.get_pipeline())
    try:
        with closing(CheckpointedWriter(output_path, overwrite)) as writer:
            v1_row_count = writer.stored_settings.v1_row_count if writer.stored_settings else 0
            text_columns = [job.columns["text"]] if "text" in job.columns else _TEXT_COLUMNS
            source = Source(
                input_path, output_paths, job.encoding, v1_row_count, text_columns, sheet_name
            )
            is_flat = bool(get_delimiter(output_path)) or is_xlsx(output_path)
            job = _resolve_columns(job, source, keep_text, is_flat)
            job = _start_writer(writer, job, source)
            chunks = _read_remaining_chunks(source, writer)
            is_small = source.max_row_size <= _MAX_IN_PROCESS_ROW_SIZE
            # A row may have killed an interrupted run, so its rerun reads texts only in workers.
            in_process = allow_in_process and is_small and not writer.was_interrupted
            with closing(_compute_results(job, chunks, create_engine, in_process)) as results:
                return _write_results(results, source, writer)
    except (OSError, sqlite3.Error) as error:
        if "locked" in str(error):
            raise SummarizerError(f"another run is writing {output_path}") from None
        raise SummarizerError(
            f"cannot write {output_path} ({getattr(error, 'strerror', None) or error});"
            " fix the cause and rerun to resume"
        ) from None


def _resolve_columns(job: Job, source: Source, keep_text: bool, is_flat: bool) -> Job:
    """Match the requested input columns, and give each result a column name that is unused."""
    if source.is_directory and job.columns:
        raise SummarizerError(f"{source.path} is a directory of files, which have no columns")
    candidates = {} if source.is_directory else {"text": _TEXT_COLUMNS}
    candidates |= {role: [name] for role, name in job.columns.items()}
    columns = {role: find_column(source.columns, names, role) for role, names in candidates.items()}
    carried = [name for name in source.columns if keep_text or name != columns.get("text")]
    used_names = {name.strip().lower() for name in source.columns}
    keys = ["summary"] + ["sentences"] * (not is_flat) + ["keyphrases"] * bool(job.keyphrases)
    keys += ["query_matched"] * (job.has_query and not is_flat)
    keys += ["lang"] * (not is_flat and columns.get("lang", "").lower() != "lang")
    if any(pipe.result_type == "abstract" for pipe in get_summary_components(job.get_pipeline())):
        keys += ["abstract", "unsupported"]
    names = {} if "id" in used_names else {"id": "id"}
    for key in [*keys, "error"]:
        variants = (f"{key}_{n}" if n > 1 else key for n in count(1))
        names[key] = next(name for name in variants if name not in used_names)
        if names[key] != key:
            print(f"The input has a column {key!r}; writing {names[key]!r}", file=sys.stderr)
    # The input checksum covers the encoding of a table.
    encoding = job.encoding if source.is_directory else None
    return replace(job, columns=columns, carried=carried, names=names, encoding=encoding)


def _start_writer(writer: CheckpointedWriter, job: Job, source: Source) -> Job:
    """Check `job` against a resumed run's settings, and return it with that run's columns."""
    delimiter = get_delimiter(writer.path)
    if stored := writer.stored_settings:
        if changed := find_changed_settings(stored, job):
            raise SummarizerError(
                f"{writer.path} is from a run with other settings ({', '.join(changed)});"
                " name another output, or add --overwrite"
            )
        if delimiter or is_xlsx(writer.path):  # the written rows have these columns
            job = replace(job, names=stored.job["names"])
    settings = get_settings(job)
    if stored:
        settings = stored._replace(job=settings.job, components=settings.components)
    header = [source.labels.get(name, name) for name in job.output_columns]
    if is_parquet(writer.path):
        from .parquet import ParquetFormat

        writer.start(ParquetFormat(job, source.path if source.is_parquet else None), settings)
    elif is_xlsx(writer.path):
        from .xlsx import XlsxFormat

        writer.start(XlsxFormat(job.output_columns, header, source.row_count), settings)
    else:
        writer.start(TextFormat(job.output_columns, header, delimiter), settings)
    return job


def _read_remaining_chunks(source: Source, writer: CheckpointedWriter) -> Iterator[Chunk]:
    checkpoint = writer.checkpoint
    chunks = source.read_chunks(checkpoint.row_count)
    skipped = next(chunks)
    is_same = (skipped.end, skipped.checksum) == (checkpoint.row_count, checkpoint.input_checksum)
    if not is_same or (writer.is_finalized and source.row_count > checkpoint.row_count):
        raise SummarizerError(
            f"{source.path} has changed since {writer.path} was started;"
            " name another output, or add --overwrite"
        )
    return chunks


def _compute_results(
    job: Job, chunks: Iterator[Chunk], create_engine: Callable[[], Engine], allow_in_process: bool
) -> Generator[Result]:
    first_chunks = list(islice(chunks, _MIN_CHUNKS_FOR_POOL))
    if allow_in_process and len(first_chunks) < _MIN_CHUNKS_FOR_POOL:
        yield from map(job, first_chunks)
    elif first_chunks:
        with closing(create_engine()) as engine:
            yield from run_chunks(engine, job, chain(first_chunks, chunks))


def _write_results(results: Iterator[Result], source: Source, writer: CheckpointedWriter) -> int:
    error_count = _report_errors(writer.read_errors())
    initial = writer.checkpoint.row_count
    with tqdm(total=source.row_count, initial=initial, unit=" records", disable=None) as progress:
        for result in results:
            writer.append(result)
            error_count += _report_errors(result.errors)
            progress.update(result.end - progress.n)
    writer.finalize()
    omitted_count = writer.stored_settings.v1_error_count if writer.stored_settings else 0
    total = source.row_count
    message = f"{writer.path} has {total - omitted_count:,} of {total:,} records"
    if error_count > omitted_count:
        message += f", {error_count - omitted_count:,} with an error"
    if omitted_count:
        message += "; add --overwrite to include those that version 0.1.0 omitted"
    print(message, file=sys.stderr)
    return error_count


def _report_errors(errors: list[str]) -> int:
    for error in errors:
        tqdm.write(sanitize_control_characters(f"Error: {error}"), sys.stderr)
    return len(errors)
