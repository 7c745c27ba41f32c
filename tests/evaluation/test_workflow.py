"""`spacy project run evaluate`, in a copy of the project whose corpora are local repositories."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_summ.evaluation.records import read_records
from support import ROOT
from support.evaluation import QUESTIONS
from support.table_files import write_jsonl
from support.texts import HARBOUR, VINEYARD

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("git"), reason="fetching needs git"),
]


def commit_files(repo, files):
    for name, content in files.items():
        (repo / name).parent.mkdir(parents=True, exist_ok=True)
        (repo / name).write_text(content)
    git = ["git", "-C", repo, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add", "--no-gpg-sign"]):
        subprocess.run([*git, *command], check=True)
    return subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()


@pytest.fixture
def project(tmp_path):
    repo, project = tmp_path / "owner" / "repo", tmp_path / "project"
    line = json.dumps({"text": HARBOUR, "summary": "A wall will shelter the fleet."}) + "\n"
    later_line = json.dumps({"text": VINEYARD, "summary": "Frost."}) + "\n"
    pinned_commit = commit_files(
        repo, {"data/a.jsonl": line, "other/big.txt": "not in the manifest"}
    )
    commit_files(repo, {"data/a.jsonl": line + later_line})
    shutil.copytree(ROOT / "corpus", project / "corpus")
    shutil.copy(ROOT / "project.yml", project)
    sample = json.loads((ROOT / "corpus" / "manifest.json").read_text())["sample"]
    local = sample | {"repo": repo.as_uri(), "commit": pinned_commit, "paths": ["data/*.jsonl"]}
    unreachable = local | {"repo": (tmp_path / "owner" / "unreachable").as_uri()}
    manifest = {"local": local, "unreachable": unreachable, "sample": sample}
    (project / "corpus" / "manifest.json").write_text(json.dumps(manifest))
    return project


def run_workflow(project, mirror="", **variables):
    args = [f"--vars.{name}={value}" for name, value in ({"configs": "lsa"} | variables).items()]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        [sys.executable, "-m", "spacy", "project", "run", "evaluate", ".", *args],
        cwd=project,
        env={**os.environ, "SPACY_SUMM_MIRROR": str(mirror), "PATH": path},
        capture_output=True,
        text=True,
    )


def read_result_keys(project):
    results = json.loads((project / "results" / "scores.json").read_text())["results"]
    return [(table["corpus"], table["budget"], table["records"]) for table in results]


def test_workflow_fetches_pinned_paths_skips_unchanged_steps_and_deletes_stale_results(project):
    (project / "my.cfg").write_text((ROOT / "configs" / "lsa.cfg").read_text())
    first_run = run_workflow(project, configs="my.cfg")
    assert "Left out: unreachable, because git could not fetch it" in first_run.stdout
    assert "Left out: unreachable" in (project / "results" / "report.html").read_text()
    assert read_result_keys(project) == [("local", "40 words", 1)]
    assert not (project / "assets" / "local" / "other").exists()

    second_output = run_workflow(project, configs="my.cfg").stdout
    assert "Skipping 'prepare'" in second_output
    assert "Skipping 'score'" in second_output
    assert "my.cfg" in second_output.partition("R-Lsum")[2]

    (project / "my.cfg").write_text("broken")
    assert run_workflow(project, configs="my.cfg").returncode
    assert not list((project / "results").iterdir())


def test_mirror_is_not_copied_and_multiple_budgets_are_plotted(project):
    run_workflow(project, mirror=project.parent, budget="20%,40%")
    assert read_result_keys(project) == [("local", "20%", 2), ("local", "40%", 2)]
    assert not (project / "assets" / "local").exists()
    assert "Quality against length" in (project / "results" / "report.html").read_text()


def test_evaluate_falls_back_to_sample_corpus(project):
    output = run_workflow(project, mirror=project / "missing", limit=3).stdout
    assert output.index("Left out: local") < output.index("prepare")
    assert read_result_keys(project) == [("sample", "40 words", 3)]


def test_questions_are_scored_with_peers_and_in_retriever_order(project):
    manifest_path = project / "corpus" / "manifest.json"
    entry = json.loads(manifest_path.read_text())["sample"] | {"budget": None, "paths": ["q.jsonl"]}
    manifest = {genre: entry | {"genre": genre} for genre in ("questions", "retrieval")}
    manifest_path.write_text(json.dumps(manifest))
    records = read_records(write_jsonl(project / "corpus" / "q.jsonl", QUESTIONS))
    (project / "peers").mkdir()
    output = {"budget": "250 chars", "sentences": ["In 1984."], "ms": 7}
    write_jsonl(project / "peers" / "peer.jsonl", [output | {"digest": r.digest} for r in records])

    assert "Answers kept (%) at 200 tokens" in run_workflow(project, configs="query").stdout
    assert read_result_keys(project) == []
    results = json.loads((project / "results" / "scores.json").read_text())["answers"]
    retention = {
        (result["corpus"], result["budget"]): {
            row["system"]: row["means"]["answer_retention"] for row in result["rows"]
        }
        for result in results
    }
    expected = {"truncation": 0.5, "bm25": 1, "query": 1}
    assert retention["questions", "10% of the characters"] == expected | {"peer": 0.5}
    assert retention["retrieval", "100 tokens"] == expected | {"query + source_scores": 1}
