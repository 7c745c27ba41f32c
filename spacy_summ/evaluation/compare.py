"""Side-by-side comparison of several configs on one input."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from spacy.language import Language

from ..api import summarize
from ..config import needs_download
from ..dispatch import get_pipeline
from ..errors import SummarizerError
from ..metrics.words import count_words
from ..pipeline.summary import Summary

type SummarizeFunction = Callable[[Language], Summary]


def compare_configs(
    texts: Sequence[str],
    configs: Sequence[str],
    summarize_texts: SummarizeFunction,
    lang: str | None = None,
) -> list[dict[str, Any]]:
    """Summarize one input with each config.

    Args:
        texts: The source texts, which are summarized together.
        configs: Config names or paths. Duplicates are ignored.
        summarize_texts: Returns the summary of `texts` by a config's pipeline.
        lang: As for `summarize`.

    Returns:
        One row per config: its summary as JSON, the length, the time from raw text in ms, and
        under "overlap" the fraction of its sentences that each config also selected. The row of a
        config that fails has only "config" and "error". If all fail, the first error is raised.
    """
    rows: list[dict[str, Any]] = []
    errors = []
    for config in dict.fromkeys(configs):
        try:
            rows.append(_run_config(texts, config, summarize_texts, lang))
        except Exception as error:  # a config can run any library's code
            errors.append(error)
            rows.append({"config": config, "error": _describe_error(error)})
    if errors and len(errors) == len(rows):
        raise errors[0]
    successful_rows = [row for row in rows if "summary" in row]
    selections = {
        row["config"]: {
            (sentence["source"], sentence["start"]) for sentence in row["summary"]["sentences"]
        }
        for row in successful_rows
    }
    for row, selection in zip(successful_rows, selections.values(), strict=True):
        row["overlap"] = {
            name: len(selection & other) / max(len(selection), 1)
            for name, other in selections.items()
        }
    return rows


def _run_config(
    texts: Sequence[str], config: str, summarize_texts: SummarizeFunction, lang: str | None
) -> dict[str, Any]:
    # Build the pipeline and fill its caches untimed. Pretrained models get a short text.
    pipeline = get_pipeline(texts, config, lang)
    summarize("Warm up." if needs_download(config) else texts, config=pipeline)
    start_time = time.perf_counter()
    summary = summarize_texts(pipeline).to_json()
    milliseconds = 1000 * (time.perf_counter() - start_time)
    text = summary.get("abstract", summary)["text"]
    lengths = {"words": count_words(text), "chars": len(text)}
    return {"config": config, "ms": milliseconds, **lengths, "summary": summary}


def _describe_error(error: Exception) -> str:
    message = " ".join(str(error).split())
    return message if isinstance(error, SummarizerError) else f"{type(error).__name__}: {message}"
