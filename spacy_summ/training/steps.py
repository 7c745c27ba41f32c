"""The steps of `spacy project run train`. They run in the project directory."""

import random
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from spacy.cli.train import train
from spacy.util import is_package

from ..algorithms.fksvm import fit_fuzzy_svm
from ..config import CONFIG_DIRECTORY, load
from ..errors import require_extra
from ..evaluation.corpora import read_manifest
from ..evaluation.doc_conversion import convert_records, write_docs
from ..evaluation.keyphrase_scoring import TRAINED_CLASSIFIER_PATH
from ..evaluation.records import Record
from ..evaluation.scoring import score_corpus
from ..evaluation.systems import BASELINES, make_pipeline_system, read_peer_systems
from ..evaluation.tables import Table
from ..evaluation.workflow import MANIFEST_PATH, PEERS_DIRECTORY
from ..models.summarizer.inputs import make_context, make_labels
from ..models.summarizer.shipped import SHIPPED_RANKER_PATH, SHIPPED_WEIGHTS_PATH
from ..models.svm import SVM_PATH, compute_svm_features, serialize_svm
from ..pipeline.options import Budget
from .genre_mixture import read_split, sample_corpora
from .questions import add_variants, read_questions

_TRAINING_CONFIGS = CONFIG_DIRECTORY / "training"
_SUMMARIZER_STEPS = 2000
_RANKER_STEPS, _RANKER_BATCH_SIZE = 1200, 32
_SVM_DOCS_PER_GENRE = 120
_SVM_BEST_SENTENCES, _SVM_RANDOM_SENTENCES = 2, 4
_SVM_POSITIVE_THRESHOLD = 0.8


def train_summarizer(output: Path = SHIPPED_WEIGHTS_PATH, steps: int = _SUMMARIZER_STEPS) -> None:
    """Train learned_summarizer on every genre, and write its weights to `output`."""
    with _train_pipeline(steps) as pipeline_directory:
        output.write_bytes(_load_selector(pipeline_directory).to_bytes(exclude=["ranker"]))


def train_ranker(output: Path = SHIPPED_RANKER_PATH, steps: int = _RANKER_STEPS) -> None:
    """Train the query ranker of learned_summarizer, and write its weights to `output`."""
    overrides: dict[str, object] = {
        "training.max_steps": steps,
        "training.eval_frequency": steps,
        "training.patience": 0,
        "initialize.components.selector.start": "scratch",
    }
    splits = {"train": add_variants(read_questions("train")), "dev": read_questions("dev")}
    with TemporaryDirectory() as directory:
        for split, records in splits.items():
            path = overrides[f"paths.{split}"] = str(Path(directory, f"{split}.spacy"))
            write_docs(Path(path), convert_records(records[: steps * _RANKER_BATCH_SIZE]))
        train(_TRAINING_CONFIGS / "questions.cfg", directory, overrides=overrides)
        output.write_bytes(_load_selector(Path(directory, "model-last")).ranker.to_bytes())


def evaluate_transfer(steps: int = _SUMMARIZER_STEPS) -> None:
    """For each genre, train without it and print ROUGE-2 on its test splits."""
    corpora, rows = [c for c in read_manifest(MANIFEST_PATH).values() if c.budget], []
    for genre in dict.fromkeys(corpus.genre for corpus in corpora if "train" in corpus.splits):
        with _train_pipeline(steps, excluded_genre=genre) as pipeline_directory:
            system = make_pipeline_system("transfer", load(pipeline_directory))
        systems = [*BASELINES, system, *read_peer_systems(PEERS_DIRECTORY)]
        for corpus in corpora:
            if corpus.genre == genre and "test" in corpus.splits and corpus.budget:
                docs, budget = (
                    convert_records(read_split(corpus, "test")),
                    Budget.parse(corpus.budget),
                )
                table = score_corpus(corpus.name, docs, budget, systems, "lead", lambda: None)
                best: dict[str, float] = defaultdict(float)
                for row in table["rows"]:
                    group = row["system"] if row["kind"] == "baseline" else row["kind"]
                    best[group] = max(best[group], 100 * row["means"]["rouge2_f"])
                cells = (f"{best[g]:.1f}" if g in best else "" for g in ("config", "peer", "lead"))
                rows.append([genre, corpus.name, *cells])
    print(Table("ROUGE-2 F", ["left out", "corpus", "ours", "best peer", "lead"], rows))


def train_fksvm(output: Path = SVM_PATH) -> None:
    """Train the SVM on each text's best sentences and a few random ones."""
    with require_extra("train", "training the SVM"):
        import sklearn  # noqa: F401
    rng, points, labels = np.random.default_rng(0), [], []
    records_by_genre: dict[str, list[Record]] = defaultdict(list)
    for genre, records in sample_corpora("train"):
        records_by_genre[genre] += [record for record in records if not record.query]
    for records in records_by_genre.values():
        sample = random.Random(0).sample(records, min(len(records), _SVM_DOCS_PER_GENRE))
        for context in map(make_context, convert_records(sample)):
            targets = make_labels(context)[0].sentences
            best_rows = np.argsort(-targets)[:_SVM_BEST_SENTENCES]
            rows = [*best_rows, *rng.integers(len(targets), size=_SVM_RANDOM_SENTENCES)]
            points.append(compute_svm_features(context)[rows])
            labels.append(targets[rows] >= _SVM_POSITIVE_THRESHOLD)
    output.write_bytes(serialize_svm(fit_fuzzy_svm(np.concatenate(points), np.concatenate(labels))))


def train_keyphrases(output: Path = TRAINED_CLASSIFIER_PATH.parent, steps: int = 500) -> None:
    """Train keyphrase_classifier on Inspec: with tags, if en_core_web_sm is installed."""
    corpus = read_manifest(MANIFEST_PATH)["inspec"]
    overrides: dict[str, object] = {"training.max_steps": steps}
    output.mkdir(parents=True, exist_ok=True)
    for split in ("train", "dev"):
        path = overrides[f"paths.{split}"] = str(output / f"{split}.spacy")
        write_docs(Path(path), convert_records(read_split(corpus, split)))
    name = "keyphrases_en_core_web_sm" if is_package("en_core_web_sm") else "keyphrases"
    print(f"Training with configs/training/{name}.cfg")
    train(_TRAINING_CONFIGS / f"{name}.cfg", output, overrides=overrides)


def _load_selector(pipeline_directory: Path) -> Any:
    return load(pipeline_directory).get_pipe("selector")


@contextmanager
def _train_pipeline(steps: int, excluded_genre: str | None = None) -> Iterator[Path]:
    """Run `spacy train` with the config of the shipped weights, and yield the last pipeline."""
    overrides = {"training.max_steps": steps, "vars.excluded_genre": excluded_genre}
    with TemporaryDirectory() as directory:
        train(_TRAINING_CONFIGS / "shipped.cfg", directory, overrides=overrides)
        yield Path(directory, "model-last")
