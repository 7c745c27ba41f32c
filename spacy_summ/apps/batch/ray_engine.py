"""The Ray engine. No other module imports Ray or depends on its internals."""

import logging
import os
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import batched
from typing import Any
from unittest import mock

from ...errors import SummarizerError, require_extra
from .engines import WorkerTerminatedError
from .job import Job, Result
from .source import Chunk

_CHUNKS_PER_CPU = 16


class RayEngine:
    """Ray's own retries are disabled: it would retry a task that kills its worker forever."""

    def __init__(self, process_count: int, address: str | None) -> None:
        self._ray = start_ray(address, process_count)
        self._remote_call = self._ray.remote(max_retries=0)(lambda function, args: function(*args))
        context = self._ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = False
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)

    def map(self, job: Job, chunks: Iterator[Chunk]) -> Iterator[Result]:
        def run_chunk(row: dict[str, bytes]) -> dict[str, bytes]:
            return {"result": pickle.dumps(job(pickle.loads(row["chunk"])))}

        window_size = _CHUNKS_PER_CPU * max(int(self._ray.cluster_resources().get("CPU", 1)), 1)
        items = ({"chunk": pickle.dumps(chunk)} for chunk in chunks)
        # Ray reuses its workers from one window to the next, and each caches its pipeline.
        for window in batched(items, window_size, strict=False):
            dataset = self._ray.data.from_items(list(window), override_num_blocks=len(window))
            with self._translate_errors():
                for row in dataset.map(run_chunk, max_retries=0).iter_rows():
                    yield pickle.loads(row["result"])

    def call[T](self, function: Callable[..., T], *args: object) -> T:
        with self._translate_errors():
            return self._ray.get(self._remote_call.remote(function, args))

    def close(self) -> None:
        self._ray.shutdown()

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        errors = self._ray.exceptions
        try:
            yield
        except (
            errors.WorkerCrashedError,
            errors.OutOfMemoryError,
            errors.NodeDiedError,
            errors.ObjectLostError,
            MemoryError,
        ):
            raise WorkerTerminatedError from None


def start_ray(address: str | None, process_count: int) -> Any:
    """Connect to `address`, or start a local cluster that uses only loopback connections."""
    if not address:
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    with require_extra("ray", "--engine ray"):
        import ray
        import ray.data
    if address:
        try:
            ray.init(address, logging_level=logging.ERROR)
        except (ConnectionError, ValueError) as error:
            raise SummarizerError(f"no Ray cluster at {address} ({error})") from None
        return ray
    # Even with the dashboard and usage reports off, the API server queries the cloud providers'
    # metadata endpoints. Ray has no setting for that, and Ray Data does not need the server.
    with mock.patch("ray._private.node.Node.start_api_server"):
        ray.init(
            "local", num_cpus=process_count, include_dashboard=False, logging_level=logging.ERROR
        )
    return ray
