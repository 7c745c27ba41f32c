"""The `compare` command."""

import json

import typer
from wasabi import table

from ...api import summarize_with_options
from ...config import split_configs
from ...evaluation.compare import compare_configs
from ...io.render.terminal import sanitize_control_characters
from ...pipeline.options import SummaryOptions
from ...text.whitespace import unwrap_lines
from . import parameters
from .summary_options import add_summary_options


@add_summary_options()
def compare_summaries(
    files: parameters.Files,
    options: SummaryOptions,
    seen: parameters.Seen = None,
    configs: parameters.Configs = "all",
    lang: parameters.Lang = None,
    encoding: parameters.Encoding = None,
    as_json: parameters.Json = False,
) -> None:
    """Run several configs on one text, and show which sentences they share."""
    config_names = split_configs(configs)
    texts = parameters.read_files(files, encoding)
    options = parameters.add_seen_files(options, seen, encoding)
    all_rows = compare_configs(
        texts, config_names, lambda nlp: summarize_with_options(texts, options, config=nlp), lang
    )
    rows = [row for row in all_rows if "summary" in row]
    for row in all_rows:
        if "error" in row:
            message = f"{row['config']} failed: {row['error']}"
            typer.echo(sanitize_control_characters(message), err=True)
    if rows[0]["summary"].get("query_matched") is False:
        typer.echo(parameters.UNMATCHED_QUERY_NOTICE, err=True)
    if as_json:
        print(json.dumps(all_rows, ensure_ascii=False))
        return
    configs_by_sentence: dict[tuple[int, int], list[str]] = {}
    sentence_texts = {}
    for row in rows:
        for sentence in row["summary"]["sentences"]:
            sentence_key = sentence["source"], sentence["start"]
            configs_by_sentence.setdefault(sentence_key, []).append(row["config"])
            sentence_texts[sentence_key] = sanitize_control_characters(
                unwrap_lines(sentence["text"])
            )
    sentence_numbers = {
        sentence_key: number for number, sentence_key in enumerate(sorted(configs_by_sentence), 1)
    }
    cells = [
        (
            row["config"],
            f"{row['ms']:.1f}",
            row["words"],
            row["chars"],
            " ".join(
                str(sentence_numbers[s["source"], s["start"]]) for s in row["summary"]["sentences"]
            ),
        )
        for row in rows
    ]
    header = ("config", "ms", "words", "chars", "sentences")
    print(table(cells, header, divider=True, aligns=("l", "r", "r", "r", "l"), max_col=60))
    for sentence_key, number in sentence_numbers.items():
        names = configs_by_sentence[sentence_key]
        print(f"{number}. {sentence_texts[sentence_key]}")
        print(f"   {len(names)} of {len(rows)}: {', '.join(names)}")
