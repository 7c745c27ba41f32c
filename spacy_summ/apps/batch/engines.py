"""Execution of a job over chunks, in input order, with recovery from terminated workers."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Protocol

from ...errors import SummarizerError
from ..workers import create_process_pool
from .job import Job, Result
from .source import Chunk


class WorkerTerminatedError(Exception):
    """A worker process died during a task, typically because it ran out of memory."""


class Engine(Protocol):
    """Runs tasks in worker processes. It remains usable after a WorkerTerminatedError."""

    def map(self, job: Job, chunks: Iterator[Chunk]) -> Iterator[Result]:
        """Yield the result of each chunk in order, with bounded read-ahead."""

    def call[T](self, function: Callable[..., T], *args: object) -> T:
        """Return `function(*args)`, computed in a worker."""

    def close(self) -> None: ...


class LocalEngine:
    def __init__(self, process_count: int) -> None:
        if process_count > 1:
            # Each worker has one core, so threads within it would only compete.
            for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
                os.environ.setdefault(name, "1")
        self._process_count = process_count
        self._pool = create_process_pool(process_count)

    def map(self, job: Job, chunks: Iterator[Chunk]) -> Iterator[Result]:
        with self._restart_if_broken():
            yield from self._pool.map(job, chunks, buffersize=2 * self._process_count)

    def call[T](self, function: Callable[..., T], *args: object) -> T:
        with self._restart_if_broken():
            return self._pool.submit(function, *args).result()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    @contextmanager
    def _restart_if_broken(self) -> Iterator[None]:
        try:
            yield
        except BrokenProcessPool, MemoryError:
            self.close()
            self._pool = create_process_pool(self._process_count)
            raise WorkerTerminatedError from None


def run_chunks(engine: Engine, job: Job, chunks: Iterator[Chunk]) -> Iterator[Result]:
    """Yield the result of each chunk. A row that terminates its worker gets an error."""
    pending: deque[Chunk] = deque()

    def track_chunks() -> Iterator[Chunk]:
        for chunk in chunks:
            pending.append(chunk)
            yield chunk

    while True:
        try:
            for result in engine.map(job, track_chunks()):
                pending.popleft()
                yield result
            return
        except WorkerTerminatedError:
            while pending:
                yield _retry_chunk(engine, job, pending.popleft())


def _retry_chunk(engine: Engine, job: Job, chunk: Chunk) -> Result:
    """Run `chunk` as the only task, and then row by row if it still terminates its worker."""
    try:
        return engine.call(job, chunk)
    except WorkerTerminatedError:
        _check_worker(engine, job)
    if len(chunk.rows) == 1:
        error = "worker terminated, possibly out of memory; split the text"
        return job.make_result(chunk, [{"error": error}])
    results = [
        _retry_chunk(engine, job, Chunk([row], end))
        for end, row in enumerate(chunk.rows, chunk.start + 1)
    ]
    records = [record for result in results for record in result.records]
    errors = [error for result in results for error in result.errors]
    return Result(records, errors, chunk.end, chunk.checksum)


def _check_worker(engine: Engine, job: Job) -> None:
    try:
        engine.call(job.check_pipeline)
    except WorkerTerminatedError:
        raise SummarizerError(
            f"workers terminate on any text with config {job.config!r}, possibly out of memory;"
            " free memory and rerun to resume"
        ) from None
