"""Time spacy_summ beside sumy, summa, pytextrank and lede: one run, one core, CPU time.

    python -m benchmarks.speed NEWS.csv BOOK.txt

The times of spacy_summ and lede are the minimum over interleaved rounds, so that machine noise
affects both equally. spacy_summ starts each round with empty caches, warms up on 600 of the
articles, and is timed on the others.
"""

import gc
import resource
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import spacy
import typer
from wasabi import table

import spacy_summ
from spacy_summ.text.lexicon import get_lexicon

from . import peers
from .inputs import read_articles

CHAR_BUDGET, BOOK_WORD_BUDGET = 400, 150
WARMUP_COUNT = 600
SLOW_PEER_SAMPLE_SIZE = 40  # articles for pytextrank and sumy's KL-Sum
COMPONENTS = ["tfidf_scorer", "lexrank_scorer", "lsa_scorer", "klsum_selector", "mmr_dedup"]
INTERFACES = {
    "summarize": lambda nlp, texts: [spacy_summ.summarize(text, config=nlp).text for text in texts],
    "summarize_many": lambda nlp, texts: [
        s.text for s in spacy_summ.summarize_many(texts, config=nlp)
    ],
}


class Timer:
    """Records the minimum CPU time per item, in ms, of each named measurement."""

    def __init__(self) -> None:
        self.best_ms: dict[str, float] = defaultdict(lambda: float("inf"))

    def measure(self, name: str, function: Callable[[], object], item_count: int = 1) -> None:
        gc.collect()
        start_time = time.process_time()
        function()
        self.best_ms[name] = min(
            self.best_ms[name], (time.process_time() - start_time) * 1000 / item_count
        )

    def measure_each(self, name: str, function: Callable, items: list) -> None:
        function(items[0])
        self.measure(name, lambda: [function(item) for item in items], len(items))

    def print_report(self, title: str, baselines: list[str]) -> None:
        rows = [
            (name, f"{ms:.2f}", *(f"{self.best_ms[other] / ms:.2f}" for other in baselines))
            for name, ms in self.best_ms.items()
        ]
        header = (title, "ms", *(f"x {name}" for name in baselines))
        print(
            table(rows, header, divider=True, aligns=["l"] + ["r"] * (len(header) - 1), max_col=50)
        )


def load_uncached(config: str, lang: str = "en") -> spacy.Language:
    """Load a pipeline with an empty lexicon cache."""
    get_lexicon.cache_clear()
    return spacy_summ.load(config, lang=lang)


def read_summaries(docs) -> list[str]:
    return [doc._.summary.text for doc in docs]


def time_peers(timer: Timer, articles: list[str]) -> None:
    sample = articles[:SLOW_PEER_SAMPLE_SIZE]
    for method in peers.SUMY_SUMMARIZERS:
        texts = sample if method == "klsum" else articles
        timer.measure_each(f"sumy {method}", partial(peers.rank_with_sumy, method), texts)
    timer.measure_each("summa", peers.rank_with_summa, articles)
    nlp = peers.load_pytextrank_pipeline()
    timer.measure_each("pytextrank", lambda text: peers.rank_with_pytextrank(nlp(text)), sample)
    parsed_docs, rank = list(nlp.pipe(sample, disable=["textrank"])), nlp.get_pipe("textrank")
    timer.measure_each(
        "pytextrank, parsed Docs", lambda doc: peers.rank_with_pytextrank(rank(doc)), parsed_docs
    )


def time_config(timer: Timer, config: str, warmup_texts: list[str], timed_texts: list[str]) -> None:
    nlp = load_uncached(config)
    read_summaries(nlp.pipe(warmup_texts))
    timer.measure(
        f"{config}, nlp.pipe(texts)",
        lambda: read_summaries(nlp.pipe(timed_texts)),
        len(timed_texts),
    )
    for name, summarize_texts in INTERFACES.items() if config in ("default", "lexrank") else ():
        nlp = load_uncached(config)
        read_summaries(nlp.pipe(warmup_texts))
        timer.measure(
            f"{config}, {name}", partial(summarize_texts, nlp, timed_texts), len(timed_texts)
        )


def time_component(
    timer: Timer, factory: str, warmup_texts: list[str], timed_texts: list[str]
) -> None:
    """Time a component on Docs that have sentences, and scores if it requires them."""
    get_lexicon.cache_clear()
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    if nlp.get_factory_meta(factory).requires:
        nlp.add_pipe("lexrank_scorer")
    component = nlp.add_pipe(factory)
    read_summaries(nlp.pipe(warmup_texts))
    docs = list(nlp.pipe(timed_texts, disable=[factory]))
    timer.measure(f"{factory}, Docs", lambda: list(component.pipe(docs)), len(docs))
    timer.measure("reading doc._.summary.text", lambda: read_summaries(docs), len(docs))


def time_book(timer: Timer, config: str, name: str, text: str) -> None:
    nlp = load_uncached(config)
    nlp("Imports are not timed.")
    timer.measure(name, lambda: spacy_summ.summarize(text, words=BOOK_WORD_BUDGET, config=nlp).text)


def measure_ratio_scaling(config: str, text: str) -> float:
    """Return how many times as long a `ratio` of `text` takes as that of its first tenth."""
    timer = Timer()
    for name, part in [("tenth", text[: len(text) // 10])] * 2 + [("whole", text)]:
        nlp = load_uncached(config)
        timer.measure(name, partial(spacy_summ.summarize, part, ratio=0.2, config=nlp))
    return round(timer.best_ms["whole"] / timer.best_ms["tenth"], 1)


def time_graphs(book_text: str) -> Timer:
    timer = Timer()
    sentences = list(load_uncached("lead")(book_text).sents)[1000:2000]
    text = " ".join(" ".join(sentence.text for sentence in sentences).split())
    for method in ("lexrank", "textrank"):
        timer.measure(f"sumy {method}", partial(peers.rank_with_sumy, method, text))
        time_book(timer, method, method, text)
    return timer


def measure_peak_megabytes(config: str, book_path: Path) -> int:
    command = [
        "-m",
        "spacy_summ",
        "summarize",
        str(book_path),
        "--config",
        config,
        "--words",
        "150",
    ]
    # A child's peak memory starts at its parent's size, so a small process launches it.
    launcher = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        f"print(resource.getrusage({resource.RUSAGE_CHILDREN}).ru_maxrss)"
    )
    kilobytes = subprocess.check_output([sys.executable, "-c", launcher, sys.executable, *command])
    return int(kilobytes) // 1024


def time_entry_points() -> float:
    """Return the ms that loading the factory entry points adds to `spacy.blank()`."""
    code = (
        "import spacy, time; start = time.process_time();"
        "spacy.util.registry._entry_point_factories.get_all();"
        "print(1000 * (time.process_time() - start))"
    )
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(3))


def main(
    news_path: Annotated[Path, typer.Argument(help='A CSV file with an "article" column.')],
    book_path: Annotated[Path, typer.Argument(help="A long text file.")],
    configs: str = "default,tfidf,lexrank,lsa,klsum,textrank,luhn,edmundson,sumbasic",
    rounds: int = 3,
) -> None:
    articles = read_articles(news_path)
    warmup_texts, timed_texts = articles[:WARMUP_COUNT], articles[WARMUP_COUNT:]
    text, names = book_path.read_text(encoding="utf-8"), configs.split(",")
    article_timer, book_timer = Timer(), Timer()
    for round_number in range(rounds):
        article_timer.measure_each(
            "lede", partial(peers.summarize_with_lede, chars=CHAR_BUDGET), timed_texts
        )
        for config in names:
            time_config(article_timer, config, warmup_texts, timed_texts)
        for factory in COMPONENTS:
            time_component(article_timer, factory, warmup_texts, timed_texts)
        if round_number == 0:  # they take a minute, which averages out the noise
            time_peers(article_timer, timed_texts)
        book_timer.measure("lede", lambda: peers.summarize_with_lede(text, 6 * BOOK_WORD_BUDGET))
        for config in names:
            time_book(book_timer, config, config, text)
    scaling = {config: measure_ratio_scaling(config, "\n\n".join(articles)) for config in names}
    graph_timer = time_graphs(text)
    article_timer.print_report("An article", ["lede", "sumy lexrank"])
    book_timer.print_report("The book", ["lede"])
    graph_timer.print_report("1,000 sentences", ["sumy lexrank", "sumy textrank"])
    print(
        "Peak MB on the book:",
        {config: measure_peak_megabytes(config, book_path) for config in names},
    )
    print("Ten times the text, with ratio=0.2:", scaling)
    print(f"Added to spacy.blank(): {time_entry_points():.0f} ms")


if __name__ == "__main__":
    typer.run(main)
