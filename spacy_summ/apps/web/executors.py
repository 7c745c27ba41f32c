"""Scheduling of tasks on worker processes, so that long tasks do not block short ones."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from starlette.exceptions import HTTPException

from ..workers import Worker

_SLOT_COUNT = 2  # of each lane
_MIN_WORKER_COUNT = 3
_MAX_SHORT_TASKS, _MAX_LONG_TASKS = 256, 16
# A short task that runs longer moves to the long lane. A cancelled task is not killed sooner,
# because spawning a replacement takes about as long.
_TIME_SLICE_SECONDS = 1
_SPARE_DELAY_SECONDS = 0.5
_logger = logging.getLogger(__name__)


class QueueFullError(HTTPException):
    """A limit on the queued requests is reached."""

    def __init__(self) -> None:
        super().__init__(503, "the server's queue is full; retry later", {"Retry-After": "5"})


class _Lane:
    """A bounded FIFO queue for `_SLOT_COUNT` concurrent tasks."""

    def __init__(self, max_task_count: int) -> None:
        self.task_count = 0  # queued or running
        self._max_task_count = max_task_count
        self._slots = asyncio.Semaphore(_SLOT_COUNT)

    @asynccontextmanager
    async def acquire_slot(self) -> AsyncIterator[None]:
        if self.task_count >= self._max_task_count:
            raise QueueFullError
        self.task_count += 1
        try:
            async with self._slots:
                yield
        finally:
            self.task_count -= 1


class TaskExecutor:
    """Runs tasks in two lanes, on shared workers that are started before they are needed."""

    def __init__(self, create_handler: Callable[[], Callable[[Any], Any]]) -> None:
        self._create_handler = create_handler
        self._short_lane, self._long_lane = _Lane(_MAX_SHORT_TASKS), _Lane(_MAX_LONG_TASKS)
        self._workers: set[Worker] = set()
        # Long tasks use the left end and short ones the right, so each lane reuses warm caches.
        self._idle_workers: deque[Worker] = deque()
        self._idle_count = asyncio.Semaphore(0)
        self._startup_tasks: set[asyncio.Task] = set()
        # One blocked thread for each worker, and for each that was just killed.
        self._thread_pool = ThreadPoolExecutor(4 * _SLOT_COUNT)
        self._is_closed = False
        self._start_missing_workers()

    async def run_task(self, argument: Any, is_long: bool) -> Any:
        """Return the handler's result for `argument`. Cancellation stops the work."""
        if not is_long:
            async with AsyncExitStack() as slot:
                await slot.enter_async_context(self._short_lane.acquire_slot())
                async with self._start_call(argument, is_long=False) as result:
                    await asyncio.wait([result], timeout=_TIME_SLICE_SECONDS)
                    if result.done():
                        return result.result()
                    if self._long_lane.task_count < _SLOT_COUNT:
                        async with self._acquire_long_slot():
                            await slot.aclose()
                            return await asyncio.shield(result)
            # The long lane had no free slot, so the task was killed and restarts from its queue.
        async with self._acquire_long_slot(), self._start_call(argument, is_long=True) as result:
            return await asyncio.shield(result)

    def close(self) -> None:
        """Kill all workers."""
        self._is_closed = True
        for task in self._startup_tasks:
            task.cancel()
        for worker in self._workers:
            worker.kill()
        self._thread_pool.shutdown(wait=False)

    @asynccontextmanager
    async def _acquire_long_slot(self) -> AsyncIterator[None]:
        async with self._long_lane.acquire_slot():
            # Deferred, because most long tasks finish before a spare worker would be ready.
            asyncio.get_running_loop().call_later(_SPARE_DELAY_SECONDS, self._start_missing_workers)
            yield

    @asynccontextmanager
    async def _start_call(self, argument: Any, is_long: bool) -> AsyncIterator[asyncio.Future]:
        """Yield the future result of a call. On exit, release its worker, or else replace it."""
        worker = await self._send_to_idle_worker(argument, is_long)
        loop = asyncio.get_running_loop()
        slice_end_time = loop.time() + _TIME_SLICE_SECONDS
        result = self._run_in_thread(worker.receive_result)
        try:
            yield result
        except EOFError, OSError:
            raise HTTPException(500, "the worker terminated, possibly out of memory") from None
        finally:
            try:
                if not result.done():
                    await asyncio.wait([result], timeout=max(0, slice_end_time - loop.time()))
            finally:
                if result.cancel() or result.exception():
                    self._replace_worker(worker)
                else:
                    self._add_idle_worker(worker, 0 if is_long else len(self._idle_workers))

    def _add_idle_worker(self, worker: Worker, index: int) -> None:
        self._idle_workers.insert(index, worker)
        self._idle_count.release()

    async def _send_to_idle_worker(self, argument: Any, is_long: bool) -> Worker:
        while True:
            if not self._idle_workers:
                self._start_missing_workers()
            await self._idle_count.acquire()
            worker = self._idle_workers.popleft() if is_long else self._idle_workers.pop()
            try:
                await self._run_in_thread(worker.send_argument, argument)
            except EOFError, OSError:  # it terminated while idle
                self._replace_worker(worker)
            except asyncio.CancelledError:
                self._replace_worker(worker)
                raise
            else:
                return worker

    def _replace_worker(self, worker: Worker) -> None:
        worker.kill()
        self._workers.remove(worker)
        # A request often follows a cancellation, and should not compete with the startup for CPU.
        delay = _SPARE_DELAY_SECONDS if self._idle_workers else 0
        asyncio.get_running_loop().call_later(delay, self._start_missing_workers)

    def _start_missing_workers(self) -> None:
        """Keep a worker for each running long task and for each slot of the short lane."""
        required_count = min(self._long_lane.task_count, _SLOT_COUNT) + _SLOT_COUNT
        while not self._is_closed and len(self._workers) < max(required_count, _MIN_WORKER_COUNT):
            self._workers.add(worker := Worker(self._create_handler))
            self._startup_tasks.add(task := asyncio.create_task(self._enqueue_when_ready(worker)))
            task.add_done_callback(self._startup_tasks.discard)

    async def _enqueue_when_ready(self, worker: Worker) -> None:
        try:
            await self._run_in_thread(worker.wait_until_ready)
        except EOFError, OSError:
            _logger.warning("A worker terminated during startup, and is replaced.")
            await asyncio.sleep(1)  # limits the restart rate
            self._replace_worker(worker)
        else:
            self._add_idle_worker(worker, len(self._idle_workers) // 2)

    def _run_in_thread(self, function: Callable[..., Any], *arguments: Any) -> asyncio.Future:
        return asyncio.get_running_loop().run_in_executor(self._thread_pool, function, *arguments)
