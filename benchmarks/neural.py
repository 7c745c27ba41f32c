"""Measure `semantic` and `hybrid` beside the default, and beside the rewriter's model alone.

    OMP_NUM_THREADS=1 python -m benchmarks.neural semantic
    OMP_NUM_THREADS=1 python -m benchmarks.neural hybrid

Run it from the project directory, with the extra "neural". Times are CPU time.
"""

import time
from collections.abc import Callable

from spacy.tokens import Doc

import spacy_summ
from spacy_summ.evaluation import tables
from spacy_summ.evaluation.corpora import read_manifest
from spacy_summ.evaluation.doc_conversion import convert_records
from spacy_summ.evaluation.scoring import score_corpus
from spacy_summ.evaluation.systems import BASELINES, System, SystemOutput, make_config_systems
from spacy_summ.evaluation.workflow import ASSETS_DIRECTORY, MANIFEST_PATH
from spacy_summ.io.console import make_app, run_app
from spacy_summ.metrics.rouge import split_sentences
from spacy_summ.models.neural.pretrained import get_seq2seq_model
from spacy_summ.pipeline.options import Budget

from .quality import fill_budget

MODEL_NAME = "facebook/bart-large-cnn"
TRUNCATED_BART_NAME = "BART on the start"


def generate_from_truncated_text(text: str) -> str:
    """Run the model with its default settings, on the text truncated to its input limit."""
    bart = get_seq2seq_model(MODEL_NAME)
    inputs = bart.tokenizer(
        " ".join(text.split()),
        truncation=True,
        max_length=bart.max_input_tokens,
        return_tensors="pt",
    )
    [output] = bart.model.generate(**inputs.to(bart.model.device))
    return bart.tokenizer.decode(output, skip_special_tokens=True)


def generate_from_extract(text: str) -> str:
    return spacy_summ.summarize(text, config="hybrid").abstract


def make_abstractive_system(name: str, generate: Callable[[str], str]) -> System:
    """Return a system that truncates the output of `generate` to the budget."""

    def summarize_doc(doc: Doc, budget: Budget) -> SystemOutput:
        get_seq2seq_model(MODEL_NAME)  # loading is not timed
        start_time = time.process_time()
        text = generate(doc.text)
        ms = 1000 * (time.process_time() - start_time)
        return SystemOutput(fill_budget(split_sentences([text], doc.lang_)[0], text, budget), ms)

    return System(name, "config", lambda docs, budget: [summarize_doc(doc, budget) for doc in docs])


def print_corpus_scores(name: str, limit: int | None, systems: list[System], baseline: str) -> None:
    corpus = read_manifest(MANIFEST_PATH)[name]
    docs = convert_records(
        corpus.read_records(corpus.fetch_directory(MANIFEST_PATH, ASSETS_DIRECTORY), "test", limit)
    )
    budget = Budget.parse(corpus.budget)
    result = score_corpus(name, docs, budget, [*BASELINES, *systems], baseline, int)
    print(tables.make_detail_table(result, baseline), flush=True)


def semantic() -> None:
    """Compare the `semantic` config with the lexical ones."""
    for name, baseline in (("qmsum", "query"), ("news", "default"), ("acl", "default")):
        print_corpus_scores(
            name, None, make_config_systems("default,lexrank,query,semantic"), baseline
        )


def hybrid(limit: int = 20) -> None:
    """Compare the `hybrid` config with the model alone, on `limit` records per corpus."""
    abstractive_systems = [
        make_abstractive_system(TRUNCATED_BART_NAME, generate_from_truncated_text),
        make_abstractive_system("hybrid, no budget", generate_from_extract),
    ]
    # The model accepts most news articles whole, so both systems would get the same input.
    for name, extra_systems in (("acl", abstractive_systems), ("news", abstractive_systems[:1])):
        print_corpus_scores(
            name, limit, make_config_systems("default,hybrid") + extra_systems, TRUNCATED_BART_NAME
        )


if __name__ == "__main__":
    run_app(make_app(__doc__, [semantic, hybrid]))
