"""Parameters that several commands share, and functions that process their values."""

from os.path import getsize, isfile
from pathlib import Path
from typing import Annotated, Any

import typer
from weasel.util import parse_config_overrides

from ...errors import SummarizerError
from ...io.reader import read
from ...pipeline.options import SummaryOptions

UNMATCHED_QUERY_NOTICE = "The query matched nothing: none of its words is in the text."

Files = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE...",
        help="Text, Markdown, HTML, PDF, DOCX, PPTX, EPUB, subtitles, mail, a URL, or - for stdin.",
    ),
]
Model = Annotated[str | None, typer.Option(help="A spaCy pipeline that preprocesses the text.")]
Seen = Annotated[list[str] | None, typer.Option(help="A file already read. May be repeated.")]
Lang = Annotated[str | None, typer.Option(help="A language tag, such as de.  [default: detected]")]
Configs = Annotated[
    str,
    typer.Option("--configs", "--config", help="Comma-separated shipped configs or paths."),
]
Sheet = Annotated[
    str | None, typer.Option(help="The XLSX sheet. [default: the first with the text column]")
]
Corpus = Annotated[
    Path,
    typer.Argument(help="JSON, CSV, XLSX, Parquet, or a directory with texts/ and summaries/."),
]
Columns = Annotated[list[str] | None, typer.Option(help="A column name. May be repeated.")]
RecordLang = Annotated[str, typer.Option(help="The language of records that specify none.")]
Encoding = Annotated[
    str | None,
    typer.Option(help="The encoding of text files, such as cp1252.  [default: detected]"),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, with offsets and scores.")]


def read_files(names: list[str], encoding: str | None) -> list[str]:
    return [read(name, encoding) for name in names]


def add_seen_files(
    options: SummaryOptions, names: list[str] | None, encoding: str | None
) -> SummaryOptions:
    """Return `options` with the texts of the files `names` as `seen`. Empty files are skipped."""
    texts = [read(name, encoding) for name in names or () if not isfile(name) or getsize(name)]
    return options.replace(seen=texts)


def split_overrides(args: list[str]) -> tuple[list[str], dict[str, Any]]:
    """Split `args` into file names and overrides such as `--components.scorer.damping 0.9`."""
    names: list[str] = []
    override_args: list[str] = []
    takes_value = False
    for arg in args:
        is_option = arg.startswith("--")
        if is_option and "." not in arg.partition("=")[0]:
            raise SummarizerError(f"no option {arg}; see --help")
        (override_args if is_option or takes_value else names).append(arg)
        takes_value = is_option and "=" not in arg
    return names, parse_config_overrides(override_args, env_var=None)
