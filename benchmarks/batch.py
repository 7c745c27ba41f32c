"""Time `spacy-summ batch`, and measure the peak memory of its largest process.

    python -m benchmarks.batch NEWS.csv

The articles repeat, so each gets five unique words to keep the vocabulary growing.
"""

import json
import os
import random
import string
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import typer

from .inputs import read_articles


def write_articles(path: Path, articles: list[str], article_count: int) -> None:
    """Write `article_count` JSON lines, cycling through `articles`."""
    rng = random.Random(0)
    with path.open("w") as file:
        for index, article in enumerate(islice(cycle(articles), article_count)):
            unique_words = " ".join(
                "".join(rng.choices(string.ascii_lowercase, k=9)) for _ in range(5)
            )
            print(
                json.dumps({"id": index, "text": f"{article} So said {unique_words}."}), file=file
            )


def measure_batch(input_path: Path, processes: int) -> tuple[float, int]:
    """Return the wall-clock seconds and the peak resident memory in MB."""
    command = [
        "-m",
        "spacy_summ",
        "batch",
        input_path,
        input_path.with_name("out.jsonl"),
        "--overwrite",
    ]
    start_time = time.perf_counter()
    process = subprocess.Popen([sys.executable, *command, "--processes", str(processes)])
    _, status, usage = os.wait4(process.pid, 0)
    assert not status
    return time.perf_counter() - start_time, usage.ru_maxrss // 1024


def main(news_path: Path, count: int = 100_000) -> None:
    articles = read_articles(news_path)
    with tempfile.TemporaryDirectory() as directory:
        for article_count in (count // 10, count):
            write_articles(input_path := Path(directory, "in.jsonl"), articles, article_count)
            for processes in (1, 2):
                seconds, megabytes = measure_batch(input_path, processes)
                print(
                    f"{article_count:,} articles, {processes} processes:"
                    f" {seconds:.1f} s, {megabytes} MB"
                )


if __name__ == "__main__":
    typer.run(main)
