"""The `batch` command."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ...config import is_neural, is_shipped
from ...errors import SummarizerError
from ...io.encoding import validate_encoding
from ...pipeline.options import SummaryOptions
from . import parameters
from .summary_options import add_summary_options


@add_summary_options(exclude=("seen", "pin", "exclude", "source_scores"))
def summarize_batch(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="IN", help="A directory, or a JSON, CSV, TSV, XLSX or Parquet file."
        ),
    ],
    output: Annotated[
        Path, typer.Argument(metavar="OUT", help=".jsonl, .csv, .tsv, .xlsx or .parquet")
    ],
    options: SummaryOptions,
    keyphrases: Annotated[int, typer.Option(min=0, help="Add this many keyphrases.")] = 0,
    config: Annotated[str, typer.Option(help="A shipped config, or a path.")] = "default",
    lang: parameters.Lang = None,
    encoding: parameters.Encoding = None,
    text_column: Annotated[str | None, typer.Option(help="[default: text]")] = None,
    title_column: Annotated[str | None, typer.Option(help="Each record's title.")] = None,
    query_column: Annotated[str | None, typer.Option(help="Each record's query.")] = None,
    lang_column: Annotated[str | None, typer.Option(help="Each record's language tag.")] = None,
    keep_text: Annotated[bool, typer.Option("--keep-text", help="Copy the text too.")] = False,
    processes: Annotated[int | None, typer.Option(min=1, help="[default: CPU count, to 8]")] = None,
    engine: Annotated[str, typer.Option(help="local or ray.")] = "local",
    ray_address: Annotated[
        str | None, typer.Option(envvar="RAY_ADDRESS", help="The address of a Ray cluster.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace OUT.")] = False,
    sheet: parameters.Sheet = None,
) -> None:
    """Summarize each file of a directory, or each record of a table.

    Rerun the same command to resume an interrupted run.
    """
    # The other commands start faster without these imports.
    from ..batch.engines import Engine, LocalEngine
    from ..batch.job import Job
    from ..batch.ray_engine import RayEngine
    from ..batch.runner import run_batch

    # A neural model uses all cores in one process.
    processes = processes or (1 if is_neural(config) else min(os.process_cpu_count() or 1, 8))
    engines: dict[str, Callable[[], Engine]] = {
        "local": partial(LocalEngine, processes),
        "ray": partial(RayEngine, processes, ray_address),
    }
    if engine not in engines:
        raise SummarizerError(f"no engine {engine!r}; use local or ray")
    if engine == "ray" and source.is_dir():
        source = source.resolve()  # Ray workers have another working directory
    columns = {
        "text": text_column,
        "title": title_column,
        "query": query_column,
        "lang": lang_column,
    }
    job = Job(
        config=config
        if is_shipped(config) or not Path(config).exists()
        else os.path.abspath(config),
        lang=lang,
        options=options,
        keyphrases=keyphrases,
        columns={role: name for role, name in columns.items() if name},
        encoding=encoding and validate_encoding(encoding),
    )
    if options.min_relevance and not job.has_query:
        raise SummarizerError("--min-relevance needs --query or --query-column")
    error_count = run_batch(
        job,
        source,
        output,
        engines[engine],
        allow_in_process=engine == "local",
        keep_text=keep_text,
        overwrite=overwrite,
        sheet_name=sheet,
    )
    if error_count:
        raise typer.Exit(1)
