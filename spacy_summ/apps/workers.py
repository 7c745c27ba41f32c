"""Worker processes, which ignore SIGINT and exit with the parent process."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any


def create_process_pool(worker_count: int) -> ProcessPoolExecutor:
    """Return a pool of `worker_count` spawned processes."""
    return ProcessPoolExecutor(
        worker_count, multiprocessing.get_context("spawn"), _initialize_worker
    )


class Worker:
    """A process that calls the handler that `create_handler` returns, and can be killed mid-call.

    `ProcessPoolExecutor` cannot: it hangs if its worker is killed while writing a result.
    The start method is the platform's default: spawn on Windows and macOS, and else forkserver.
    The blocking methods raise EOFError or OSError if the process has terminated.
    """

    def __init__(self, create_handler: Callable[[], Callable[[Any], Any]]) -> None:
        self._connection, child_connection = multiprocessing.Pipe()
        self._process = multiprocessing.Process(
            target=_serve_calls, args=(child_connection, create_handler), daemon=True
        )
        with child_connection, _block_sigint():
            self._process.start()

    def wait_until_ready(self) -> None:
        """Block until the process has created its handler."""
        self._connection.recv()

    def send_argument(self, argument: Any) -> None:
        """Start a call, and block until the process acknowledges it."""
        self._connection.send(argument)
        self._connection.recv()

    def receive_result(self) -> Any:
        """Block until the current call returns."""
        return self._connection.recv()

    def kill(self) -> None:
        """Terminate the process, which unblocks the other methods."""
        self._process.kill()


@contextmanager
def _block_sigint() -> Iterator[None]:
    """Block SIGINT. A child inherits the mask, so Ctrl+C does not interrupt its imports."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it changes the mask
    previous_mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous_mask)


def _serve_calls(
    connection: Connection, create_handler: Callable[[], Callable[[Any], Any]]
) -> None:
    _initialize_worker()
    handler = create_handler()
    with suppress(EOFError, ConnectionError):  # the parent has exited
        connection.send(None)
        while True:
            argument = connection.recv()
            connection.send(None)
            connection.send(handler(argument))
            del argument


def _initialize_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Exit when the parent does. An orphaned worker would block on its task queue forever."""
    multiprocessing.parent_process().join()  # type: ignore[union-attr]
    os._exit(1)
