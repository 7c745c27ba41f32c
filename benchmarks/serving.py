"""Load-test `spacy-summ serve` on loopback: 20 clients, long and abandoned requests, Ctrl+C.

python -m benchmarks.serving NEWS.csv BOOK.txt
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import typer

import spacy_summ

from .inputs import read_articles

CLIENT_COUNT, REQUEST_COUNT = 20, 2000
# Long enough for the workers to start, and for a request to be running.
STARTUP_SECONDS, ABANDON_SECONDS = 10, 2


class Server:
    """A client of a server subprocess, with one connection per thread."""

    def __init__(self, process: subprocess.Popen) -> None:
        self.pid, self.address = process.pid, process.stdout.readline().split()[2][7:]
        self.process, self._local = process, threading.local()

    def start_request(self, connection: HTTPConnection, path: str, **body) -> None:
        headers = {"Content-Type": "application/json"}
        connection.request("POST", f"/api/{path}", json.dumps(body).encode(), headers)

    def post(self, path: str, **body) -> dict:
        if not hasattr(self._local, "connection"):
            self._local.connection = HTTPConnection(self.address)
        self.start_request(self._local.connection, path, **body)
        response = self._local.connection.getresponse()
        assert response.status == 200, response.read()
        return json.load(response)

    def reconnect(self) -> None:
        """Discard the connections, which the server closes when they are idle."""
        self._local = threading.local()

    def get_resident_megabytes(self) -> int:
        """Return the sum over the server's processes, which counts shared pages repeatedly."""
        table = subprocess.check_output(["ps", "-A", "-o", "pgid=,rss="], text=True)
        rows = map(str.split, table.splitlines())
        return sum(int(kilobytes) for group, kilobytes in rows if int(group) == self.pid) // 1024


@contextmanager
def run_server() -> Iterator[Server]:
    command = [sys.executable, "-m", "spacy_summ", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, process_group=0) as process:
        try:
            yield Server(process)
        finally:
            process.terminate()


@contextmanager
def run_two_long_requests(server: Server, text: str) -> Iterator[None]:
    """Start two comparisons of `text`, and disconnect on exit."""
    connections = [HTTPConnection(server.address) for _ in range(2)]
    for connection in connections:
        server.start_request(connection, "compare", text=text)
    time.sleep(ABANDON_SECONDS)
    yield
    for connection in connections:
        connection.close()


def measure_latency(server: Server, text: str) -> float:
    server.reconnect()
    start_time = time.perf_counter()
    server.post("summarize", text=text)
    return time.perf_counter() - start_time


def measure_cancellation(article: str, book: str) -> None:
    """Print the latencies right after two abandoned 4 MB requests, and the time of Ctrl+C."""
    long_text = (book * (4_000_000 // len(book) + 1))[:4_000_000]
    texts = {"An article": article, "A 200 kB text": long_text[:200_000]}
    with run_server() as server:
        time.sleep(STARTUP_SECONDS)
        measure_latency(server, article)
        print(f"Idle: {server.get_resident_megabytes()} MB")
        usual = {
            name: median(measure_latency(server, text) for _ in range(9))
            for name, text in texts.items()
        }
        ratios: dict[str, list[float]] = {name: [] for name in texts}
        for _ in range(3):
            with run_two_long_requests(server, long_text):
                pass
            for name, text in texts.items():
                ratios[name].append(measure_latency(server, text) / usual[name])
            time.sleep(STARTUP_SECONDS)
        for name, values in ratios.items():
            print(
                f"{name} after two abandoned requests: {', '.join(f'{v:.1f}' for v in values)}"
                f" times the usual {1000 * usual[name]:.0f} ms"
            )
        with run_two_long_requests(server, long_text):
            start_time = time.perf_counter()
            os.killpg(server.pid, signal.SIGINT)
            server.process.communicate()  # the workers also hold its stdout
            print(f"Ctrl+C during two requests: {time.perf_counter() - start_time:.1f} s")


def main(news_path: Path, book_path: Path) -> None:
    articles = read_articles(news_path)
    jobs = [(articles[index % len(articles)], 30 + index % 97) for index in range(REQUEST_COUNT)]
    expected = [spacy_summ.summarize(text, words=words).to_json() for text, words in jobs]
    with run_server() as server, ThreadPoolExecutor(CLIENT_COUNT) as clients:

        def request_summary(job: tuple[str, int]) -> dict:
            return server.post("summarize", text=job[0], words=job[1])

        for _ in range(3):
            start_time = time.perf_counter()
            correct_count = sum(
                actual == reference
                for actual, reference in zip(
                    clients.map(request_summary, jobs), expected, strict=True
                )
            )
            rate = REQUEST_COUNT / (time.perf_counter() - start_time)
            print(
                f"{correct_count} of {REQUEST_COUNT} correct, {rate:.0f} per second,"
                f" {server.get_resident_megabytes()} MB"
            )
        for name, copies in (("the book", 1), ("ten books", 10)):
            latencies = []
            book_future = clients.submit(
                request_summary, (book_path.read_text("utf-8") * copies, 150)
            )
            while not book_future.done():
                start_time = time.perf_counter()
                request_summary(jobs[len(latencies) % REQUEST_COUNT])
                latencies.append(1000 * (time.perf_counter() - start_time))
            assert book_future.result()["text"]
            print(
                f"During {name}: median {median(latencies):.0f} ms, longest {max(latencies):.0f} ms"
            )
            server.reconnect()
    measure_cancellation(articles[0], book_path.read_text("utf-8"))


if __name__ == "__main__":
    typer.run(main)
