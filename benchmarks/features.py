"""Time each feature beside the fastest other way to do its job: one run, one core, CPU time.

    python -m benchmarks.features FILE...

Each FILE is read and summarized by section. The other inputs are test splits of the manifest's
corpora, so run it from the project directory. A row is timed on the second half of its inputs.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import typer
from wasabi import table

import spacy_summ
from spacy_summ.evaluation.records import Record
from spacy_summ.integrations.langchain import SummaryCompressor
from spacy_summ.text.language_detection import detect_language

from . import peers
from .inputs import read_test_records

WORD_BUDGET = 60
MAX_RECORD_COUNT = 300
type Row = tuple[str, float, str, float]


def measure_ms(function: Callable, items: Sequence) -> float:
    """Return the ms per item of the second half of `items`, after a warm-up on the first."""
    half = len(items) // 2
    for item in items[:half]:
        function(item)
    start_time = time.process_time()
    for item in items[half:]:
        function(item)
    return 1000 * (time.process_time() - start_time) / (len(items) - half)


def read_texts(corpus: str) -> list[str]:
    return [record.documents[0] for record in read_test_records(corpus)[:MAX_RECORD_COUNT]]


def time_languages() -> Iterator[Row]:
    summarize = partial(spacy_summ.summarize, words=WORD_BUDGET)
    run_lede = partial(peers.summarize_with_lede, chars=6 * WORD_BUDGET)
    for name, corpus in [("English", "news"), ("Japanese", "news_ja"), ("Thai", "news_sea_th")]:
        texts = read_texts(corpus)
        summarize_ms = measure_ms(summarize, texts)
        yield f"An article in {name}", summarize_ms, "lede", measure_ms(run_lede, texts)
        yield f"Detecting {name}", measure_ms(detect_language, texts), "summarize", summarize_ms


def time_questions() -> Iterator[Row]:
    from langchain_core.documents import Document

    def answer(record: Record) -> str:
        return spacy_summ.summarize(record.documents, query=record.query, words=WORD_BUDGET).text

    def run_adapter(record: Record) -> object:
        return compressor.compress_documents(list(map(Document, record.documents)), record.query)

    def run_headroom(record: Record) -> str:
        return peers.compress_with_headroom("\n\n".join(record.documents), record.query, 0.1)

    compressor = SummaryCompressor(words=WORD_BUDGET)
    records = read_test_records("natural_questions")
    answer_ms = measure_ms(answer, records)
    yield "A question over ten passages", answer_ms, "headroom", measure_ms(run_headroom, records)
    adapter_ms = measure_ms(run_adapter, records)
    yield "The LangChain adapter", adapter_ms, "summarize", measure_ms(answer, records)


def extract_with_pdfium(path: Path) -> list[str]:
    import pypdfium2

    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def extract_with_trafilatura(path: Path) -> str | None:
    import trafilatura

    return trafilatura.extract(path.read_bytes())


def extract_with_python_docx(path: Path) -> list[str]:
    import docx

    return [paragraph.text for paragraph in docx.Document(str(path)).paragraphs]


def render_with_markdown_it(path: Path) -> str:
    from markdown_it import MarkdownIt

    return MarkdownIt().render(path.read_text("utf-8"))


#: By extension. They give plain text or markup, without typed blocks.
PEER_READERS = {
    ".pdf": ("pypdfium2", extract_with_pdfium),
    ".html": ("trafilatura", extract_with_trafilatura),
    ".docx": ("python-docx", extract_with_python_docx),
    ".md": ("markdown-it-py", render_with_markdown_it),
}


def time_file(path: Path) -> Iterator[Row]:
    texts = [spacy_summ.read(path)] * 2
    whole_ms = measure_ms(spacy_summ.summarize, texts)
    peer_name, peer = PEER_READERS.get(path.suffix, ("summarize", None))
    peer_ms = measure_ms(peer, [path] * 2) if peer else whole_ms
    yield f"Reading {path.name}", measure_ms(spacy_summ.read, [path] * 2), peer_name, peer_ms
    section_ms = measure_ms(partial(spacy_summ.summarize, per_section=True), texts)
    yield f"{path.name} by section", section_ms, "summarize", whole_ms


def main(files: list[Path]) -> None:
    rows = [*time_languages(), *time_questions(), *(r for path in files for r in time_file(path))]
    cells = [
        (name, f"{ms:.2f}", other, f"{other_ms:.2f}", f"{ms / other_ms:.2f}")
        for name, ms, other, other_ms in rows
    ]
    print(table(cells, ("Feature", "ms", "Beside", "ms", "ratio"), divider=True, max_col=50))


if __name__ == "__main__":
    typer.run(main)
