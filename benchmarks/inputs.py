"""The texts that the benchmarks run on."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from spacy_summ.evaluation.corpora import read_manifest
from spacy_summ.evaluation.records import Record
from spacy_summ.evaluation.workflow import ASSETS_DIRECTORY, MANIFEST_PATH


class Workload(NamedTuple):
    """The texts to time, and other texts to warm up with."""

    lang: str
    warmup_texts: list[str]
    texts: list[str]


def read_articles(path: Path) -> list[str]:
    """Return the "article" column of a CSV file."""
    with path.open(encoding="utf-8", newline="") as file:
        return [row["article"] for row in csv.DictReader(file)]


def read_test_records(name: str) -> list[Record]:
    """Return the test split of the manifest's corpus `name`."""
    corpus = read_manifest(MANIFEST_PATH)[name]
    return corpus.read_records(corpus.fetch_directory(MANIFEST_PATH, ASSETS_DIRECTORY), "test")


def read_workloads(book_path: Path) -> dict[str, Workload]:
    """Return workloads of each size and language, by name."""
    book_text = book_path.read_text("utf-8")

    def read_texts(name: str) -> list[str]:
        return ["\n\n".join(record.documents) for record in read_test_records(name)]

    def split_in_half(lang: str, texts: list[str]) -> Workload:
        return Workload(lang, texts[: len(texts) // 2], texts[len(texts) // 2 :])

    def make_single_text_workload(lang: str, text: str) -> Workload:
        # Long enough to start the server's worker process, and unrelated to the timed text.
        return Workload(lang, ["Imports are not timed. " * 5000], [text])

    news, german, chinese = read_texts("news"), read_texts("klexikon"), read_texts("vcsum")
    return {
        "tweet": split_in_half("en", [text[:240] for text in news]),
        "article": split_in_half("en", news),
        "paper": split_in_half("en", read_texts("plos")),
        "book": make_single_text_workload("en", book_text),
        "ten books": make_single_text_workload("en", book_text * 10),
        "de tweet": split_in_half("de", [text[:240] for text in german]),
        "de article": split_in_half("de", [text[:4000] for text in german]),
        "de book": make_single_text_workload("de", "\n\n".join(german)[: len(book_text)]),
        "zh tweet": split_in_half("zh", [text[:100] for text in chinese]),
        "zh article": split_in_half("zh", [text[:1200] for text in chinese]),
        "zh book": make_single_text_workload("zh", "\n\n".join(chinese)[: len(book_text) // 4]),
        "ja article": split_in_half("ja", read_texts("news_ja")),
        "th article": split_in_half("th", read_texts("news_sea_th")),
        "one sentence": make_single_text_workload(
            "en", ", ".join(re.findall(r"\w+ \w+", book_text.lower())) + "."
        ),
        "50,000 copies": make_single_text_workload(
            "en", "The same ferry leaves the harbour at noon. " * 50_000
        ),
    }
