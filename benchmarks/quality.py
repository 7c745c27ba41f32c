"""Write the peers' summaries of the prepared records into peers/, for the score step.

    python -m benchmarks.quality

Every peer gets the same budget as the configs, which is filled with whole sentences in rank
order, skipping those that do not fit. Summaries already in peers/ are not recomputed.
"""

import re
import time
import warnings
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import product

import srsly
import typer
from tqdm import tqdm

from spacy_summ.evaluation.corpora import read_manifest
from spacy_summ.evaluation.records import Record, read_records
from spacy_summ.evaluation.workflow import (
    MANIFEST_PATH,
    PEERS_DIRECTORY,
    PREPARED_DIRECTORY,
    parse_budgets,
)
from spacy_summ.metrics.rouge import split_sentences
from spacy_summ.metrics.words import count_words
from spacy_summ.pipeline.options import Budget

from . import peers

# Sumy's KL-Sum takes time cubic in the sentences.
KLSUM_MAX_WORDS = 3000


def get_plain_text(record: Record) -> str:
    """Return the documents unwrapped, with blank lines between paragraphs."""
    paragraphs = re.split(r"\n\s*\n", "\n\n".join(record.documents))
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def measure_length(sentences: list[str], budget: Budget) -> int:
    text = " ".join(sentences)
    return {"words": count_words(text), "chars": len(text)}.get(budget.unit, len(sentences))


def fill_budget(ranking: list[str], text: str, budget: Budget) -> list[str]:
    """Select sentences in rank order while they fit `budget`, and return them in text order."""
    amount = max(1, int(budget.amount * len(ranking))) if budget.unit == "ratio" else budget.amount
    selected: list[str] = []
    for sentence in dict.fromkeys(" ".join(sentence.split()) for sentence in ranking):
        if measure_length([*selected, sentence], budget) <= amount:
            selected.append(sentence)
    return sorted(selected, key=text.find)


@lru_cache(maxsize=2)
def call_timed(function: Callable, *args) -> tuple:
    """Return the result and its CPU ms. Records with the same text reuse both."""
    start_time = time.process_time()
    return function(*args), 1000 * (time.process_time() - start_time)


def summarize_by_rank(rank: Callable, record: Record, budget: Budget) -> tuple[list[str], float]:
    text = get_plain_text(record)
    ranking, ms = call_timed(rank, text, record.language)
    return fill_budget(ranking, text, budget), ms


def parse_text(text: str):
    return peers.load_pytextrank_pipeline()(text, disable=["textrank"])


def run_pytextrank(record: Record, budget: Budget) -> tuple[list[str], float]:
    text = get_plain_text(record)
    doc, parsing_ms = call_timed(parse_text, text)
    start_time = time.process_time()
    factory = "biasedtextrank" if record.query else "textrank"
    peers.load_pytextrank_pipeline(factory).get_pipe(factory)(doc)
    if record.query:
        doc._.textrank.change_focus(record.query, bias=10.0, default_bias=0.0)
    ranking = peers.rank_with_pytextrank(doc)
    return fill_budget(ranking, text, budget), parsing_ms + 1000 * (
        time.process_time() - start_time
    )


def run_lede(record: Record, budget: Budget) -> tuple[list[str], float]:
    """Binary-search for the largest character limit at which lede stays within `budget`."""
    text = get_plain_text(record)
    amount = budget.amount
    if budget.unit == "ratio":
        amount = max(1, int(amount * len(split_sentences([text], record.language)[0])))
    best, ms, low = [], 0.0, 1
    high = {"chars": amount, "words": 10 * amount}.get(budget.unit, len(text))
    while low <= high:
        chars = (low + high) // 2
        summary, ms = call_timed(peers.summarize_with_lede, text, chars, record.query)
        sentences = split_sentences([summary], record.language)[0]
        if measure_length(sentences, budget) <= amount:
            best, low = sentences, chars + 1
        else:
            high = chars - 1
    return best, ms


def get_peer_systems(records: list[Record]) -> dict[str, Callable]:
    """Return the peers that support the language and length of `records`."""
    lang = records[0].language
    if lang not in peers.SUMY_LANGUAGES:
        return {"lede": run_lede}
    are_texts_short = all(
        count_words(get_plain_text(record)) <= KLSUM_MAX_WORDS for record in records
    )
    methods = [method for method in peers.SUMY_SUMMARIZERS if are_texts_short or method != "klsum"]
    return {
        **{
            f"sumy {method}": partial(summarize_by_rank, partial(peers.rank_with_sumy, method))
            for method in methods
        },
        "lede": run_lede,
        **(
            {"summa": partial(summarize_by_rank, peers.rank_with_summa)}
            if lang not in ("zh", "ja")
            else {}
        ),
        **({"pytextrank": run_pytextrank} if lang == "en" else {}),
    }


def write_peer_outputs(
    name: str, summarize: Callable, corpus: str, requests: list[tuple[Record, Budget]]
) -> None:
    """Append the output for each of `requests` that peers/`name`.jsonl does not have yet."""
    PEERS_DIRECTORY.mkdir(exist_ok=True)
    output_path = PEERS_DIRECTORY / f"{name}.jsonl"
    rows = srsly.read_jsonl(output_path) if output_path.exists() else []
    completed_keys = {(row["digest"], row["budget"]) for row in rows}
    pending_requests = [
        (record, budget)
        for record, budget in requests
        if (record.digest, str(budget)) not in completed_keys
    ]
    if pending_requests:
        summarize(*pending_requests[-1])  # loading is not timed
        call_timed.cache_clear()
    for record, budget in tqdm(pending_requests, f"{corpus}, {name}", mininterval=30):
        sentences, ms = summarize(record, budget)
        row = {"digest": record.digest, "budget": str(budget), "ms": ms}
        srsly.write_jsonl(output_path, [row | {"sentences": sentences}], True, False)


def main(budget: str = "corpus") -> None:
    warnings.simplefilter("ignore")
    manifest = read_manifest(MANIFEST_PATH)
    for path in sorted(PREPARED_DIRECTORY.glob("*.jsonl"), key=lambda path: path.stat().st_size):
        records = read_records(path)
        if not manifest[path.stem].budget:
            continue
        for name, summarize in get_peer_systems(records).items():
            budgets = parse_budgets(budget, manifest[path.stem].budget)
            write_peer_outputs(name, summarize, path.stem, list(product(records, budgets)))


if __name__ == "__main__":
    typer.run(main)
