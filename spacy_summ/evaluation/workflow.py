"""The steps of `spacy project run evaluate`. They run in the project directory."""

import json
import shutil
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..config import find_config, split_configs
from ..errors import SummarizerError
from ..pipeline.options import Budget
from ..text.auxiliary_texts import get_default_pipeline
from . import report as reporting
from .comparison import Comparison
from .corpora import compute_checksum, read_manifest
from .doc_conversion import convert_records, read_docs, write_docs
from .keyphrase_scoring import split_keyphrase_configs
from .question_budgets import TOKEN_BUDGETS, get_share_budgets
from .question_systems import add_source_scores, get_question_systems
from .records import write_records
from .systems import make_config_systems, read_peer_systems
from .tables import format_missing_corpora

MANIFEST_PATH = Path("corpus/manifest.json")
ASSETS_DIRECTORY = Path("assets")
PREPARED_DIRECTORY = Path("prepared")
PEERS_DIRECTORY = Path("peers")
RESULTS_DIRECTORY = Path("results")


def fetch_corpora(corpora: str, configs: str, keyphrase_configs: str) -> None:
    """Fetch the corpora, and write the checksums that decide whether later steps are skipped."""
    manifest = read_manifest(MANIFEST_PATH)
    test_corpora = [name for name, corpus in manifest.items() if "test" in corpus.splits]
    names = test_corpora if corpora == "all" else [name.strip() for name in corpora.split(",")]
    for name in set(names) - set(test_corpora):
        raise SummarizerError(
            f"no corpus {name!r} with a test split; use {', '.join(test_corpora)}"
        )
    available, missing = _locate_corpora(names)
    if corpora == "all" and len(available) > 1:
        available.pop("sample", None)  # only a fallback for when no other corpus is available
    available = available or _locate_corpora(["sample"])[0]
    state = {
        "available": available,
        "missing": missing,
        "manifest": compute_checksum([MANIFEST_PATH]),
    }

    package_directory = Path(__file__).parents[1]
    source_files = sorted(
        path
        for path in package_directory.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    )
    system_files = sorted(PEERS_DIRECTORY.glob("*.jsonl"))
    for config in split_configs(configs) + split_keyphrase_configs(keyphrase_configs):
        path = find_config(config)
        system_files += sorted(filter(Path.is_file, [path, *path.rglob("*")]))
    ASSETS_DIRECTORY.mkdir(exist_ok=True)
    for name, content in [
        ("corpora.json", json.dumps(state, indent=1)),
        ("code.sha256", compute_checksum(source_files)),
        ("systems.sha256", compute_checksum(system_files)),
    ]:
        path = ASSETS_DIRECTORY / name
        if not path.exists() or path.read_text() != content:
            _delete_results()
            path.write_text(content)
    print(*format_missing_corpora(missing), f"Corpora: {', '.join(available)}", sep="\n")


def _locate_corpora(names: list[str]) -> tuple[dict[str, Any], dict[str, str]]:
    """Return each available corpus's directory and checksum, and the error of each other one."""
    manifest, available, missing = read_manifest(MANIFEST_PATH), {}, {}
    for name in names:
        try:
            directory = manifest[name].fetch_directory(MANIFEST_PATH, ASSETS_DIRECTORY)
            available[name] = {
                "directory": str(directory),
                "sha256": compute_checksum(manifest[name].list_files(directory)),
            }
        except SummarizerError as error:
            missing[name] = str(error)
    return available, missing


def prepare_corpora(limit: int) -> None:
    """Write each test split as records and as a DocBin."""
    if limit < 0:
        raise SummarizerError(f"limit is {limit}, but should be a count of records, or 0 for all")
    _delete_results()
    shutil.rmtree(PREPARED_DIRECTORY, ignore_errors=True)
    PREPARED_DIRECTORY.mkdir()
    manifest = read_manifest(MANIFEST_PATH)
    state = _read_step_output(ASSETS_DIRECTORY / "corpora.json", "fetch")
    for name, location in tqdm(state["available"].items(), "Preparing", unit="corpus"):
        records = manifest[name].read_records(Path(location["directory"]), "test", limit or None)
        write_records(PREPARED_DIRECTORY / f"{name}.jsonl", records)
        write_docs(PREPARED_DIRECTORY / f"{name}.spacy", convert_records(records))
    (PREPARED_DIRECTORY / "corpora.json").write_text(json.dumps(state))


def score_systems(configs: str, keyphrase_configs: str, budget: str, baseline: str) -> None:
    """Run and score every system, and write scores.json."""
    _delete_results()
    manifest = read_manifest(MANIFEST_PATH)
    state = _read_step_output(PREPARED_DIRECTORY / "corpora.json", "prepare")
    systems = [*make_config_systems(configs), *read_peer_systems(PEERS_DIRECTORY)]
    comparison = Comparison(systems, split_keyphrase_configs(keyphrase_configs), baseline)
    question_systems = get_question_systems(systems, configs)
    for name in state["available"]:
        docs = read_docs(
            PREPARED_DIRECTORY / f"{name}.spacy", get_default_pipeline(manifest[name].lang).vocab
        )
        comparison.add_corpus(name, docs, parse_budgets(budget, manifest[name].budget))
        budgets = parse_budgets(budget, None)
        if manifest[name].genre == "retrieval":
            variants = [add_source_scores(s) for s in question_systems if s.kind == "config"]
            comparison.add_questions(
                name, docs, budgets or TOKEN_BUDGETS, question_systems + variants
            )
        else:
            share_budgets = get_share_budgets(manifest[name].lang)
            comparison.add_questions(name, docs, budgets or share_budgets, question_systems)
    reporting.write_scores(RESULTS_DIRECTORY, comparison.get_scores(state["missing"]))


def report_scores() -> None:
    """Print the tables, and write the CSV files and the HTML report."""
    scores = _read_step_output(RESULTS_DIRECTORY / "scores.json", "score")
    reporting.write_report(RESULTS_DIRECTORY, scores)
    print(reporting.format_for_terminal(scores))
    print("Written:", ", ".join(map(str, sorted(RESULTS_DIRECTORY.iterdir()))))


def parse_budgets(budgets: str, corpus_budget: str | None) -> list[Budget]:
    """Parse comma-separated budgets. "corpus" means `corpus_budget`, and is ignored if None."""
    parts = (corpus_budget if part.strip() == "corpus" else part for part in budgets.split(","))
    return list(dict.fromkeys(map(Budget.parse, filter(None, parts))))


def _delete_results() -> None:
    """Delete the output files, so that a failed step leaves no stale scores."""
    for name in reporting.OUTPUT_FILENAMES:
        (RESULTS_DIRECTORY / name).unlink(missing_ok=True)


def _read_step_output(path: Path, step: str) -> Any:
    if not path.exists():
        raise SummarizerError(f"no {path}, which {step} writes; use: spacy project run evaluate")
    return json.loads(path.read_bytes())
