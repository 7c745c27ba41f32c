import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest

import support
from spacy_summ import summarize
from support.server import post_json, run_server, send_request
from support.texts import HARBOUR

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals"),
]

PROGRAM = ("-P", str(Path(support.__file__).with_name("faulty_server.py")))
LONG_TEXT = HARBOUR + " " * 100_000
NGINX_CONFIG = """
daemon off; master_process off; pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {upstream}; }} }}
}}
"""


@pytest.fixture(scope="module")
def log_path(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "stderr.log"


@pytest.fixture(scope="module")
def server(log_path):
    with (
        log_path.open("w") as log,
        run_server("--allow-host", "Summ.test", program=PROGRAM, stderr=log) as (url, _),
    ):
        yield url


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


def wait_for_pids(directory, count):
    wait_until(lambda: len(list(directory.iterdir())) >= count)
    return [int(path.name) for path in directory.iterdir()]


def unblock_requests(directory):
    for path in directory.iterdir():
        path.unlink()


@contextmanager
def start_blocking_requests(url, directory, count, text=LONG_TEXT):
    """Yield `count` connections whose requests block, and disconnect on exit."""
    body = json.dumps({"text": text, "title": "block", "query": str(directory)})
    with ExitStack() as stack:
        connections = [HTTPConnection(url[7:], timeout=60) for _ in range(count)]
        for connection in connections:
            stack.enter_context(closing(connection))
            connection.request("POST", "/api/summarize", body, {"Content-Type": "application/json"})
        yield connections


def assert_summarizes(url, text):
    assert post_json(url, "summarize", text=text).json() == summarize(text).to_json()


def test_disconnect_stops_running_and_queued_work(server, tmp_path):
    with start_blocking_requests(server, tmp_path, 2):
        pids = wait_for_pids(tmp_path, 2)
        with start_blocking_requests(server, tmp_path, 2):
            assert_summarizes(server, HARBOUR)
        assert_summarizes(server, HARBOUR)
    wait_until(lambda: not any(map(is_running, pids)))
    assert_summarizes(server, LONG_TEXT)
    assert len(list(tmp_path.iterdir())) == 2


def test_disconnect_does_not_affect_another_request(server, tmp_path):
    with start_blocking_requests(server, tmp_path, 1) as [connection]:
        [pid] = wait_for_pids(tmp_path, 1)
        with start_blocking_requests(server, tmp_path, 1):
            [abandoned_pid] = set(wait_for_pids(tmp_path, 2)) - {pid}
        wait_until(lambda: not is_running(abandoned_pid))
        unblock_requests(tmp_path)
        assert connection.getresponse().status == 200


def test_slow_small_requests_do_not_block_short_ones_and_complete(server, tmp_path):
    with (
        start_blocking_requests(server, tmp_path, 4, HARBOUR) as connections,
        ThreadPoolExecutor(4) as executor,
    ):
        wait_for_pids(tmp_path, 4)
        assert_summarizes(server, HARBOUR)
        futures = [executor.submit(connection.getresponse) for connection in connections]
        wait_until(lambda: unblock_requests(tmp_path) or all(f.done() for f in futures))
        assert [future.result().status for future in futures] == [200] * 4


@pytest.mark.parametrize(
    ("count", "text_length"), [(17, 100_001), (5, 45_000_000)], ids=["count", "bytes"]
)
def test_full_queue_returns_503(server, tmp_path, count, text_length):
    with (
        ThreadPoolExecutor(count) as executor,
        start_blocking_requests(server, tmp_path, count, "a" * text_length) as connections,
    ):
        futures = [executor.submit(connection.getresponse) for connection in connections]
        [future] = wait(futures, 60, FIRST_COMPLETED).done
        response = future.result()
        assert (response.status, response.getheader("Retry-After")) == (503, "5")
        assert "queue is full" in json.load(response)["detail"]
        assert_summarizes(server, HARBOUR)
        for connection in connections:
            connection.sock.shutdown(socket.SHUT_RDWR)
    assert_summarizes(server, HARBOUR)
    assert_summarizes(server, LONG_TEXT)


def test_worker_that_dies_while_idle_fails_no_request(server, tmp_path):
    with start_blocking_requests(server, tmp_path, 2) as connections:
        pids = wait_for_pids(tmp_path, 2)
        unblock_requests(tmp_path)
        assert [connection.getresponse().status for connection in connections] == [200, 200]
    for pid in pids:
        os.kill(pid, signal.SIGKILL)
    assert_summarizes(server, HARBOUR)


@pytest.mark.parametrize(
    ("fault", "status", "cause"),
    [
        ("exit", 500, "the worker terminated"),
        ("raise", 500, "unexpected KeyError"),
        ("import", 501, "PDF needs missing_package"),
    ],
)
def test_failure_returns_its_cause_and_logs_no_input(server, log_path, fault, status, cause):
    response = post_json(server, "summarize", text="Confidential.", title=fault)
    assert response.status_code == status
    assert cause in response.json()["detail"]
    assert "Confidential" not in log_path.read_text()
    assert_summarizes(server, HARBOUR)


def test_timeout_returns_504_and_stops_the_work(tmp_path):
    with run_server("--timeout", "2", program=PROGRAM) as (url, _):
        wait_until(lambda: post_json(url, "summarize", text=HARBOUR).ok)
        response = post_json(url, "summarize", text="A.", title="block", query=str(tmp_path))
        assert response.status_code == 504
        assert "time limit of 2 s" in response.json()["detail"]
        [pid] = wait_for_pids(tmp_path, 1)
        wait_until(lambda: not is_running(pid))


@pytest.mark.parametrize(
    ("send_signal", "signal_name"), [("killpg", "SIGINT"), ("kill", "SIGTERM")]
)
@pytest.mark.parametrize("start_method", ["spawn", "forkserver"])
def test_signal_stops_the_server_and_its_workers(
    tmp_path, monkeypatch, start_method, send_signal, signal_name
):
    monkeypatch.setenv("START_METHOD", start_method)
    with (
        run_server(program=PROGRAM, stderr=subprocess.PIPE, process_group=0) as (url, process),
        start_blocking_requests(url, tmp_path, 2) as connections,
    ):
        wait_for_pids(tmp_path, 2)
        # This replaces a worker, so that one is importing when the signal arrives.
        post_json(url, "summarize", text="A.", title="exit")
        for _ in range(2):
            getattr(os, send_signal)(process.pid, getattr(signal, signal_name))
            time.sleep(0.05)
        # The pipes close only when the workers have exited too.
        _, log = process.communicate(timeout=30)
        assert "Traceback" not in log and "Warning" not in log
        assert [connection.getresponse().status for connection in connections] == [503, 503]


@pytest.mark.parametrize(
    ("path", "media_type"),
    [("page.js", "text/javascript"), ("page.css", "text/css"), ("icon.svg", "image/svg+xml")],
)
def test_static_types_ignore_the_system_table(server, path, media_type):
    response = send_request("GET", f"{server}/static/{path}")
    assert response.headers["Content-Type"].split(";")[0] == media_type


def test_reverse_proxy_accepts_allowed_origins_and_cancels(server, nginx_path, tmp_path_factory):
    prefix, pid_directory = tmp_path_factory.mktemp("nginx"), tmp_path_factory.mktemp("pids")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    (prefix / "nginx.conf").write_text(NGINX_CONFIG.format(port=port, upstream=server))
    url = f"http://127.0.0.1:{port}"
    expected = dict.fromkeys([f"http://summ.test:{port}", "https://summ.test"], 200)
    expected |= dict.fromkeys(
        ["https://summ.test.other.test", "https://a.summ.test", "ftp://summ.test", "null", url], 403
    )

    def get_status(origin):
        headers = {"Host": f"summ.test:{port}", "Origin": origin}
        response = send_request(
            "POST", f"{url}/api/summarize", json={"text": "A."}, headers=headers
        )
        return response.status_code

    with subprocess.Popen([nginx_path, "-p", prefix, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            wait_until((prefix / "nginx.pid").exists)
            assert {origin: get_status(origin) for origin in expected} == expected
            with start_blocking_requests(url, pid_directory, 1):
                [pid] = wait_for_pids(pid_directory, 1)
            wait_until(lambda: not is_running(pid))
        finally:
            proxy.terminate()
