"""Measure the peak memory of one process over a million short texts, each with a new word.

python -m benchmarks.memory NEWS.csv
"""

import resource
from collections.abc import Callable, Iterator
from itertools import count, cycle, islice
from pathlib import Path

import typer

import spacy_summ

from .inputs import read_articles

CHUNK_SIZE = 1000


def make_memory_zone_runner() -> Callable[[list[str]], None]:
    nlp = spacy_summ.load("default")
    nlp.add_pipe("keyphrase_ranker")

    def process_texts(texts: list[str]) -> None:
        with nlp.memory_zone():
            assert all(doc._.summary.text for doc in nlp.pipe(texts))

    return process_texts


def summarize_each(texts: list[str]) -> None:
    assert all(spacy_summ.summarize(text, config="lexrank").text for text in texts)


def generate_tweets(articles: list[str]) -> Iterator[str]:
    return (f"{text[:240]} @user{index}" for index, text in zip(count(), cycle(articles)))


def main(
    news_path: Path,
    texts: int = 1_000_000,
    function: bool = typer.Option(False, help="Through summarize(), not in memory zones."),
) -> None:
    process_texts = summarize_each if function else make_memory_zone_runner()
    stream = generate_tweets(read_articles(news_path))
    for text_count in range(CHUNK_SIZE, texts + 1, CHUNK_SIZE):
        process_texts(list(islice(stream, CHUNK_SIZE)))
        if text_count % (texts // 5) == 0:
            peak_megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
            print(f"{text_count:,} texts: at most {peak_megabytes} MB", flush=True)


if __name__ == "__main__":
    typer.run(main)
