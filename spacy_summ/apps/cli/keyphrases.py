"""The `keyphrases` command."""

import json
from typing import Annotated

import typer

from ... import api
from ...config import load_model, resolve_keyphrase_config
from ...dispatch import get_pipeline
from ...io.render.terminal import sanitize_control_characters
from . import parameters


def print_keyphrases(
    files: parameters.Files,
    n: Annotated[
        int | None, typer.Option("-n", "--n", help="The number of phrases.  [default: 10]")
    ] = None,
    config: Annotated[
        str, typer.Option(help="default, textrank, a .cfg file or a trained pipeline.")
    ] = "default",
    stop_words: Annotated[
        list[str] | None,
        typer.Option(help="Comma-separated words that no phrase may contain. May be repeated."),
    ] = None,
    min_words: Annotated[
        int | None, typer.Option(help="The minimum number of words in a phrase.  [default: 1]")
    ] = None,
    max_words: Annotated[
        int | None, typer.Option(help="The maximum number of words in a phrase.  [default: 6]")
    ] = None,
    lang: parameters.Lang = None,
    encoding: parameters.Encoding = None,
    model: parameters.Model = None,
    as_json: parameters.Json = False,
) -> None:
    """Print the keyphrases of the files, best first, one on each line."""
    nlp = load_model(model) if model else None
    texts = parameters.read_files(files, encoding)
    pipeline = get_pipeline(texts, resolve_keyphrase_config(config), None if nlp else lang, nlp)
    phrases = api.extract_keyphrases(
        texts,
        n,
        config=pipeline,
        nlp=nlp,
        stop_words=",".join(stop_words).split(",") if stop_words else None,
        min_words=min_words,
        max_words=max_words,
    ).to_json()
    if as_json:
        print(json.dumps(phrases, ensure_ascii=False))
    elif phrases:
        print(*(sanitize_control_characters(phrase["text"]) for phrase in phrases), sep="\n")
    else:
        typer.echo("The text has no noun phrases.", err=True)
