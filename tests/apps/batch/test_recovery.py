"""`batch`: resuming, engines, and failures of rows, workers and the disk."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

import spacy_summ
from support import ROOT, invoke_cli, require_package
from support.table_files import BATCH_COMMAND, read_column, read_table, run_lead_batch, write_jsonl
from support.texts import HARBOUR, join_word_lists, make_word_lists

V1_SAMPLES = ROOT / "tests" / "released" / "v1" / "batch_interrupted"
FAULT_PLUGIN = """
import os
from spacy.language import Language

@Language.component("inject_fault")
def inject_fault(doc):
    if "Raise" in doc.text:
        raise MemoryError
    if "Exit" in doc.text or os.environ.get("EXIT_ON_ANY_TEXT"):
        os._exit(137)
    return doc
"""


@pytest.fixture(scope="module")
def large_batch(tmp_path_factory):
    """Six chunks with one bad record, and their output from one process."""
    directory = tmp_path_factory.mktemp("large_batch")
    rows = [
        {"id": n, "text": join_word_lists(make_word_lists(n, 3)) if n != 7 else 7}
        for n in range(5500)
    ]
    arguments = ["--config", "lexrank", "--sentences", "1", "--lang", "en"]
    invoke_cli(
        "batch",
        write_jsonl(directory / "in.jsonl", rows),
        directory / "out.jsonl",
        *arguments,
        "--processes",
        1,
    )
    return directory / "in.jsonl", arguments, (directory / "out.jsonl").read_bytes()


def test_existing_output_requires_overwrite(tmp_path):
    source, output = write_jsonl(tmp_path / "in.jsonl", [{"text": "One."}]), tmp_path / "o.jsonl"

    def assert_refused(cause, *options):
        before = output.read_bytes()
        assert cause in invoke_cli("batch", source, output, *options).stderr
        assert output.read_bytes() == before

    assert "is the input" in invoke_cli("batch", source, source, "--overwrite").stderr
    output.write_text("Existing.")
    assert_refused("exists")
    invoke_cli("batch", source, output, "--overwrite")
    assert_refused("other settings", "--words", 5)
    write_jsonl(source, [{"text": "Other."}])
    assert_refused("has changed")
    write_jsonl(source, [{"text": "One."}, {"text": "Two."}])
    invoke_cli("batch", source, output)
    assert [row["summary"] for row in read_table(output)] == ["One.", "Two."]
    output.write_bytes(output.read_bytes() + b"My note.")
    assert_refused("was changed")


def test_refused_run_releases_the_lock(tmp_path):
    source, output = write_jsonl(tmp_path / "in.jsonl", [{"text": "One."}]), tmp_path / "o.jsonl"
    invoke_cli("batch", source, output)
    # The result keeps the frames of the refused run alive.
    refused = invoke_cli("batch", source, output, "--words", 5)
    assert invoke_cli("batch", source, output).exit_code == 0
    assert "other settings" in refused.stderr


@pytest.mark.slow
def test_killed_run_resumes(large_batch, tmp_path):
    (source, arguments, expected), output = large_batch, tmp_path / "o.jsonl"
    command = [*BATCH_COMMAND, source, output, *arguments, "--processes"]
    with subprocess.Popen([*command, "1"]) as process:
        while not output.exists() and process.poll() is None:
            time.sleep(0.005)
        process.kill()
    assert len(output.read_bytes()) < len(expected)
    assert "line 8" in subprocess.run([*command, "2"], capture_output=True, text=True).stderr
    assert output.read_bytes() == expected


@pytest.mark.parametrize("size_fraction", [0.001, 0.1, 0.7])
@pytest.mark.slow
def test_run_resumes_after_a_full_disk(large_batch, tmp_path, size_fraction):
    resource = pytest.importorskip("resource")
    (source, arguments, expected), output = large_batch, tmp_path / "o.jsonl"
    limit = int(size_fraction * len(expected))
    failed = subprocess.run(
        [*BATCH_COMMAND, source, output, *arguments, "--processes", "1"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert failed.stderr.splitlines()[-1].startswith("Error: cannot write")
    invoke_cli("batch", source, output, *arguments, "--processes", 1)
    assert output.read_bytes() == expected


@pytest.mark.slow
def test_ray_gives_the_same_records(large_batch, tmp_path):
    require_package("ray")
    source, arguments, expected = large_batch
    command = [*BATCH_COMMAND, source, tmp_path / "o.jsonl", *arguments, "--engine", "ray"]
    environment = {name: value for name, value in os.environ.items() if name != "RAY_ADDRESS"}
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert "has 5,500 of 5,500 records, 1 with an error" in result.stderr
    assert (tmp_path / "o.jsonl").read_bytes() == expected


@pytest.mark.slow
def test_local_ray_listens_on_loopback_only():
    """`start_ray` relies on internals of Ray for this, so an upgrade must be checked."""
    require_package("ray")
    code = """
from spacy_summ.apps.batch.ray_engine import start_ray
start_ray(None, 1)
import psutil  # Ray bundles it
for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
    print(*(c.laddr.ip for c in process.net_connections() if c.status == "LISTEN"))
"""
    addresses = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert addresses
    assert {address.removeprefix("::ffff:") for address in addresses} <= {"127.0.0.1", "::1"}


@pytest.mark.slow
def test_ray_joins_a_running_cluster(large_batch, tmp_path):
    require_package("ray")
    source, arguments, expected = large_batch
    command = [*BATCH_COMMAND, source, tmp_path / "o.jsonl", *arguments, "--engine", "ray"]
    # The command inherits the settings that keep this cluster on loopback.
    cluster = """
import subprocess, sys
from spacy_summ.apps.batch.ray_engine import start_ray
address = start_ray(None, 2).get_runtime_context().gcs_address
subprocess.run([*sys.argv[1:], "--ray-address", address])
"""
    subprocess.run([sys.executable, "-c", cluster, *command], check=True, capture_output=True)
    assert (tmp_path / "o.jsonl").read_bytes() == expected


def test_failed_start_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    source = write_jsonl(tmp_path / "in.jsonl", [{"text": HARBOUR}])
    result = invoke_cli("batch", source, tmp_path / "out.jsonl", "--engine", "ray")
    assert 'pip install ".[ray]"' in result.stderr
    assert list(tmp_path.iterdir()) == [source]


@pytest.fixture
def run_with_faults(tmp_path):
    """A function that runs `batch` in a subprocess, with a component that fails on some texts."""
    (tmp_path / "fault_plugin.py").write_text(FAULT_PLUGIN)
    (metadata := tmp_path / "fault_plugin-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: fault_plugin\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(
        "[spacy_factories]\ninject_fault = fault_plugin:inject_fault\n"
    )
    (config := tmp_path / "faults.cfg").write_text(
        '[nlp]\nlang = "en"\npipeline = ["fault", "scorer"]\n[components]\n'
        '[components.fault]\nfactory = "inject_fault"\n'
        '[components.scorer]\nfactory = "lexrank_scorer"\n'
    )
    environment = {name: value for name, value in os.environ.items() if name != "RAY_ADDRESS"}
    environment["PYTHONPATH"] = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])

    def run_batch(texts, *options, **variables):
        path = write_jsonl(tmp_path / "in.jsonl", [{"text": text} for text in texts])
        command = [*BATCH_COMMAND, path, tmp_path / "o.jsonl", "--config", config, *options]
        return subprocess.run(command, env=environment | variables, capture_output=True, text=True)

    return run_batch


@pytest.mark.parametrize(
    "options", ["--processes 1", "--processes 2", "--engine ray --processes 2"]
)
@pytest.mark.slow
def test_row_that_exhausts_memory_is_named(run_with_faults, tmp_path, options):
    if "ray" in options:
        require_package("ray")
    texts = ["One.", "Exit.", "Raise.", "x" * 1_000_000 + " Raise.", "Five.", "Six."]
    result = run_with_faults(texts, *options.split())
    assert result.returncode == 1
    assert "line 2: worker terminated, possibly out of memory" in result.stderr
    assert "line 3: out of memory" in result.stderr
    assert "Traceback" not in result.stderr
    expected = ["One.", None, None, None, "Five.", "Six."]
    assert read_column(tmp_path / "o.jsonl", "summary") == expected
    assert read_column(tmp_path / "o.jsonl", "id") == [1, 2, 3, 4, 5, 6]


@pytest.mark.slow
def test_rerun_isolates_a_row_that_killed_the_main_process(run_with_faults, tmp_path):
    assert run_with_faults(["One.", "Exit.", "Three."]).returncode == 137
    assert "line 2: worker terminated" in run_with_faults(["One.", "Exit.", "Three."]).stderr
    assert read_column(tmp_path / "o.jsonl", "summary") == ["One.", None, "Three."]


@pytest.mark.slow
def test_worker_that_terminates_on_any_text_stops_the_run(run_with_faults, tmp_path):
    result = run_with_faults(["One."] * 2001, "--processes", "1", EXIT_ON_ANY_TEXT="1")
    assert "workers terminate on any text" in result.stderr
    assert not (tmp_path / "o.jsonl").exists()


def inject_failure(monkeypatch, should_fail, error_type=RuntimeError):
    """Make the last component of the config lead raise if `should_fail(texts)`."""
    component_type = type(spacy_summ.load("lead").pipeline[-1][1])
    annotate = component_type.annotate

    def annotate_or_raise(self, docs):
        if should_fail([doc.text for doc in docs]):
            raise error_type("injected")
        annotate(self, docs)

    monkeypatch.setattr(component_type, "annotate", annotate_or_raise)


@pytest.fixture
def three_rows(tmp_path):
    return write_jsonl(tmp_path / "in.jsonl", [{"text": t} for t in ("One.", "Bad.", "Three.")])


@pytest.mark.parametrize(
    "should_fail",
    [lambda texts: len(texts) > 1, lambda texts: len(texts) > 1 or "Bad." in texts, bool],
    ids=["any_batch", "any_batch_and_one_row", "any_text"],
)
def test_failure_that_no_row_explains_propagates(three_rows, monkeypatch, should_fail):
    inject_failure(monkeypatch, should_fail)
    with pytest.raises(RuntimeError, match="injected"):
        run_lead_batch(three_rows, "o.jsonl")


def test_failure_of_one_row_is_isolated(three_rows, monkeypatch):
    inject_failure(monkeypatch, lambda texts: "Bad." in texts)
    output = run_lead_batch(three_rows, "o.jsonl", exit_code=1)
    assert read_column(output, "summary") == ["One.", None, "Three."]
    assert read_column(output, "error") == [None, "RuntimeError('injected')", None]


def test_batch_too_large_for_memory_runs_row_by_row(three_rows, monkeypatch):
    inject_failure(monkeypatch, lambda texts: len(texts) > 1, MemoryError)
    output = run_lead_batch(three_rows, "o.jsonl")
    assert read_column(output, "summary") == ["One.", "Bad.", "Three."]


def test_parquet_is_synced_before_the_spool_is_deleted(three_rows, tmp_path, monkeypatch):
    synced_inodes = []

    def record_fsync(descriptor):
        if (tmp_path / "o.parquet.spool").exists():
            synced_inodes.append(os.fstat(descriptor).st_ino)

    monkeypatch.setattr(os, "fsync", record_fsync)
    assert run_lead_batch(three_rows, "o.parquet").stat().st_ino in synced_inodes
    assert not (tmp_path / "o.parquet.spool").exists()


@pytest.fixture
def v1_directory(tmp_path):
    """Runs that the first release stopped after 4 of 7 rows. It omitted the empty second row."""
    return shutil.copytree(V1_SAMPLES, tmp_path / "v1")


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "parquet"])
def test_version_1_journal_resumes(v1_directory, suffix):
    for _ in range(2):
        output = run_lead_batch(v1_directory / "input.csv", f"output.{suffix}", exit_code=1)
        assert read_column(output, "id") == ["1", "3", "4", "5", "6", "7"]
        assert read_column(output, "note") == ["indented", "c", "d", " indented", "f", "g"]
        assert read_column(output, "summary")[2:5] == [
            "Frost damaged the vines.",
            "The choir toured Norway.",
            "",
        ]
        assert all(None not in record for record in read_table(output))


def test_version_1_spool_regains_the_input_schema(files_extra, v1_directory):
    import pyarrow.parquet as pq

    input_table = pq.read_table(v1_directory / "input.parquet").take([0, 2, 3, 4, 5, 6])
    table = pq.read_table(
        run_lead_batch(v1_directory / "input.parquet", "typed.parquet", exit_code=1)
    )
    assert table.select(["id", "time"]).equals(input_table.drop_columns("text"))
    assert table["summary"].equals(input_table["text"])


@pytest.mark.parametrize(("damping", "exit_code"), [(0.85, 0), (0.5, 1)])
def test_setting_absent_from_the_journal_must_have_its_default(
    three_rows, tmp_path, damping, exit_code
):
    (config := tmp_path / "custom.cfg").write_text(
        '[nlp]\nlang = "en"\npipeline = ["scorer"]\n[components]\n'
        f'[components.scorer]\nfactory = "lexrank_scorer"\ndamping = {damping}\n'
    )
    arguments = ["batch", three_rows, tmp_path / "o.jsonl", "--config", config]
    invoke_cli(*arguments)
    with closing(sqlite3.connect(tmp_path / "o.jsonl.progress")) as journal, journal:
        settings = json.loads(journal.execute("SELECT job FROM progress").fetchone()[0])
        del settings["components"]["scorer"]["damping"], settings["job"]["encoding"]
        journal.execute("UPDATE progress SET job = ?", [json.dumps(settings)])
    result = invoke_cli(*arguments)
    assert result.exit_code == exit_code
    assert ("components.scorer.damping" in result.stderr) == bool(exit_code)


@pytest.mark.parametrize(
    "stored_options",
    [{"budget": ["words", 5], "query": "one"}, {"options": {"words": 5, "query": "one"}}],
    ids=["version_2", "options_absent"],
)
def test_options_of_an_earlier_journal_are_compared(three_rows, tmp_path, stored_options):
    arguments = ["batch", three_rows, tmp_path / "o.jsonl", "--words", 5, "--query", "one"]
    invoke_cli(*arguments)
    with closing(sqlite3.connect(tmp_path / "o.jsonl.progress")) as journal, journal:
        settings = json.loads(journal.execute("SELECT job FROM progress").fetchone()[0])
        del settings["job"]["options"]
        settings["job"] |= stored_options
        journal.execute("UPDATE progress SET job = ?", [json.dumps(settings)])
    assert "other settings (clauses)" in invoke_cli(*arguments, "--clauses").stderr
    assert "other settings (words)" in invoke_cli(*arguments, "--words", 6).stderr
    assert "other settings (query)" in invoke_cli(*arguments, "--query", "two").stderr
    assert invoke_cli(*arguments).exit_code == 0
