"""The `summarize` command."""

import json
from typing import Annotated, Any

import typer

from ... import api
from ...config import load, load_model
from ...dispatch import resolve_language
from ...errors import SummarizerError
from ...io.render.terminal import format_outline, sanitize_control_characters, to_ansi
from ...models.summarizer.explain import explain
from ...pipeline.components.base import SummaryComponent
from ...pipeline.highlighting import get_highlighted_text
from ...pipeline.options import SummaryOptions
from ...pipeline.summary import Summary, get_outline, render
from ...text.whitespace import unwrap_lines
from . import parameters
from .summary_options import add_summary_options


@add_summary_options()
def summarize_files(
    files: parameters.Files,
    options: SummaryOptions,
    seen: parameters.Seen = None,
    config: Annotated[str | None, typer.Option(help="A shipped config, or a .cfg file.")] = None,
    lang: parameters.Lang = None,
    encoding: parameters.Encoding = None,
    model: parameters.Model = None,
    as_json: parameters.Json = False,
    with_explanations: Annotated[
        bool, typer.Option("--explain", help="Explain each selected sentence.")
    ] = False,
    html: Annotated[
        bool, typer.Option("--html", help="Print a page with the summary marked in its text.")
    ] = False,
    highlight: Annotated[
        bool, typer.Option("--highlight", help="Print the text, with the summary in colour.")
    ] = False,
) -> None:
    """Print one summary of the files: three sentences, unless a budget is given.

    Override any setting of the config as in spaCy: --components.selector.trade_off 0.5
    """
    files, overrides = parameters.split_overrides(files)
    if as_json + html + highlight > 1 or (with_explanations and (html or highlight)):
        raise SummarizerError("--html and --highlight exclude other output formats")
    if not files:
        raise SummarizerError("name a file, or - for standard input")
    texts = parameters.read_files(files, encoding)
    nlp = load_model(model) if model else None
    if nlp and not config and any(isinstance(pipe, SummaryComponent) for _, pipe in nlp.pipeline):
        pipeline = load(nlp.path, overrides=overrides) if overrides else nlp
    else:
        config = config or "default"
        lang = nlp.lang if nlp else resolve_language(texts, config, lang)
        pipeline = load(config, lang=lang, overrides=overrides)
    options = parameters.add_seen_files(options, seen, encoding)
    summary = api.summarize_with_options(texts, options, config=pipeline, nlp=nlp)
    if notices := _list_notices(summary, options):
        typer.echo(" ".join(notices), err=True)
    if summary.abstract and (unsupported := summary.abstract.unsupported):
        typer.echo(
            sanitize_control_characters(f"Warning: not in the source: {', '.join(unsupported)}"),
            err=True,
        )
    if html or highlight:
        api.add_keyphrases([summary.doc])
        # ASCII output is valid in whichever encoding the shell redirects it.
        page = html and render(summary, page=True, names=files).encode("ascii", "xmlcharrefreplace")
        print(
            page.decode()
            if page
            else to_ansi(get_highlighted_text(summary.doc, summary.char_ranges))
        )
    else:
        _print_summary(summary, files, as_json, with_explanations)


def _list_notices(summary: Summary, options: SummaryOptions) -> list[str]:
    """Return the messages for an unmatched query and for an empty summary."""
    notices = [parameters.UNMATCHED_QUERY_NOTICE] if summary.query_matched is False else []
    if not summary and options.min_relevance:
        notices.append(f"Nothing is left at --min-relevance {options.min_relevance:g}.")
    elif not summary:
        notices.append("Nothing is left after the keywords, --seen and --exclude.")
    return notices


def _print_summary(
    summary: Summary, files: list[str], as_json: bool, with_explanations: bool
) -> None:
    result: dict[str, Any] = summary.to_json() | ({"sources": files} if len(files) > 1 else {})
    if with_explanations:
        result["explanations"] = explain(summary)
    if as_json:
        print(json.dumps(result, ensure_ascii=False))
    elif with_explanations:
        for explanation in result["explanations"]:
            print(sanitize_control_characters(unwrap_lines(explanation["text"])))
            for key in ("features", "concepts"):
                entries = (f"{name} {value}" for name, value in explanation[key].items())
                print(f"  {key}:", ", ".join(entries))
    else:
        print(format_outline(get_outline(summary)))
