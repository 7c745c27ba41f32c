"""Time each config through each interface, on texts of each size, beside lede.

    python -m benchmarks.interfaces BOOK.txt [--configs all]

The texts are test splits of the manifest's corpora, so run it from the project directory. Each
cell has texts that its pipeline has not seen, after a warm-up on others of the same kind. Times
are wall-clock, since some interfaces span processes: keep the machine idle.
"""

import gc
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import typer
from wasabi import table

import spacy_summ
from spacy_summ.config import KEYPHRASE_PREFIX, split_configs

from . import peers
from .inputs import Workload, read_workloads
from .serving import run_server
from .speed import load_uncached

WORD_BUDGET = 60
Runner = Callable[[list[str]], object]


def measure_ms_per_text(runner: Runner, workload: Workload) -> float:
    runner(workload.warmup_texts)
    gc.collect()
    start_time = time.perf_counter()
    runner(workload.texts)
    return 1000 * (time.perf_counter() - start_time) / len(workload.texts)


def make_runner(function: Callable[[str], object]) -> Runner:
    return lambda texts: list(map(function, texts))


def iter_in_process_runners(config: str, lang: str) -> Iterator[tuple[str, Runner]]:
    is_keyphrase_config = config.startswith(KEYPHRASE_PREFIX)

    def read_result(doc) -> object:
        return doc._.keyphrases if is_keyphrase_config else doc._.summary.text

    nlp = load_uncached(config, lang)
    yield "nlp.pipe", lambda texts: list(map(read_result, nlp.pipe(texts)))
    nlp = load_uncached(config, lang)
    yield "nlp(text)", make_runner(lambda text: read_result(nlp(text)))
    nlp = load_uncached(config, lang)
    api_function = spacy_summ.extract_keyphrases if is_keyphrase_config else spacy_summ.summarize
    yield "function", make_runner(lambda text: str(api_function(text, config=nlp)))


def time_subprocess(*arguments: object) -> float:
    """Run Python with `arguments`, and return the wall-clock ms."""
    start_time = time.perf_counter()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
    return 1000 * (time.perf_counter() - start_time)


def time_external_interfaces(config: str, workload: Workload, directory: Path) -> dict[str, float]:
    """Return the ms of the command with start-up, and of batch and HTTP per text without it."""
    is_keyphrase_config = config.startswith(KEYPHRASE_PREFIX)
    options = ["--config", config, "--lang", workload.lang]
    command = "keyphrases" if is_keyphrase_config else "summarize"
    (directory / "text.txt").write_text(workload.texts[0], "utf-8")
    times = {
        "command": time_subprocess("-m", "spacy_summ", command, directory / "text.txt", *options)
    }

    def time_batch(texts: list[str]) -> float:
        (directory / "in.jsonl").write_text(
            "".join(json.dumps({"text": text}) + "\n" for text in texts)
        )
        files = directory / "in.jsonl", directory / "out.jsonl", "--overwrite", "--processes", 1
        return time_subprocess("-m", "spacy_summ", "batch", *files, *options)

    if not is_keyphrase_config:
        # Repeat the texts until they dominate the start-up time. Their words are then cached.
        repeated_texts = workload.texts * max(1, 3_000_000 // sum(map(len, workload.texts)))
        startup_ms = time_batch([workload.texts[0][:200]])
        times["batch"] = (time_batch(repeated_texts) - startup_ms) / len(repeated_texts)
    with run_server() as server:
        body = {"config": config.removeprefix(KEYPHRASE_PREFIX), "lang": workload.lang}
        times["HTTP"] = measure_ms_per_text(
            make_runner(lambda text: server.post(command, text=text, **body)), workload
        )
    return times


def print_startup_times(directory: Path) -> None:
    (directory / "text.txt").write_text("One sentence. Another one.")
    commands = {
        "import spacy, and a blank pipeline": ["-c", "import spacy; spacy.blank('en')"],
        "summarize": ["-m", "spacy_summ", "summarize", directory / "text.txt"],
        "summarize --config lexrank": [
            "-m",
            "spacy_summ",
            "summarize",
            directory / "text.txt",
            "--config",
            "lexrank",
        ],
        "keyphrases": ["-m", "spacy_summ", "keyphrases", directory / "text.txt"],
    }
    rounds = [[time_subprocess(*command) for command in commands.values()] for _ in range(7)]
    best_times = list(map(min, zip(*rounds, strict=True)))
    rows = [
        (name, f"{ms:.0f}", f"{ms / best_times[0]:.2f}")
        for name, ms in zip(commands, best_times, strict=True)
    ]
    print(table(rows, ("Start-up", "ms", "ratio"), divider=True, max_col=50))


def main(
    book_path: Path,
    configs: str = "default,lexrank,tfidf,keyphrases/default",
    outside: str = typer.Option(
        "default", help="Configs to time as a command, batch and HTTP too."
    ),
    kinds: str = typer.Option("", help="Comma-separated workload names; all by default."),
) -> None:
    workloads = read_workloads(book_path)
    selected = {name: workloads[name] for name in kinds.split(",")} if kinds else workloads
    rows: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as directory:
        for workload in selected.values():
            times = {
                "lede": measure_ms_per_text(
                    make_runner(partial(peers.summarize_with_lede, chars=6 * WORD_BUDGET)), workload
                )
            }
            for config in split_configs(configs):
                config_times = {
                    name: measure_ms_per_text(runner, workload)
                    for name, runner in iter_in_process_runners(config, workload.lang)
                }
                if config in outside.split(","):
                    config_times |= time_external_interfaces(config, workload, Path(directory))
                times |= {f"{config}, {name}": ms for name, ms in config_times.items()}
            for name, ms in times.items():
                rows.setdefault(name, []).append(f"{ms:.2f}" if ms < 10 else f"{ms:.0f}")
        cells = [(name, *row) for name, row in rows.items()]
        aligns = ["l"] + ["r"] * len(selected)
        print(
            table(
                cells,
                ("ms per text", *selected),
                divider=True,
                aligns=aligns,
                max_col=50,
                spacing=2,
            )
        )
        if outside:
            print_startup_times(Path(directory))


if __name__ == "__main__":
    typer.run(main)
