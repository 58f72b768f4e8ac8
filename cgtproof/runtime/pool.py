"""The default executor. Unlike the standard library's, it survives a call that hangs or dies."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from cgtproof.runtime.options import MEMORY
from cgtproof.runtime.worker import GRACE, Worker

P = ParamSpec("P")
T = TypeVar("T")


class WorkerPool(Executor):
    """A call that passes a limit or loses its process raises `Stopped`, and others go on.

    A thread waits on each busy worker. Leaving a `with` block by an exception kills them all.
    """

    def __init__(
        self, count: int, timeout: float, memory: float = MEMORY, grace: float = GRACE
    ) -> None:
        self._timeout, self._memory, self._grace = timeout, memory, grace
        self._threads = ThreadPoolExecutor(count, "cgtproof")
        self._lock = threading.Lock()
        self._is_killed = False
        self._busy: set[Worker] = set()
        self._idle: list[Worker] = []
        try:
            # All at once, since they can be forked only before there are threads.
            self._idle.extend(Worker(memory) for _ in range(count))
        except BaseException:
            self.kill()
            raise

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._threads.submit(self._call, partial(fn, *args, **kwargs))

    def _call(self, call: Callable[[], T]) -> T:
        worker = self._take()
        try:
            return worker.run(call, self._timeout, grace=self._grace)
        finally:
            if not worker.is_fit:
                worker.close()
            with self._lock:
                self._busy.remove(worker)
                if worker.is_alive:
                    self._idle.append(worker)

    def _take(self) -> Worker:
        with self._lock:
            if self._is_killed:
                raise CancelledError
            worker = self._idle.pop() if self._idle else Worker(self._memory)
            self._busy.add(worker)
            return worker

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._threads.shutdown(wait=False, cancel_futures=cancel_futures)
        if wait:
            self._wind_up()
        else:
            threading.Thread(target=self._wind_up).start()

    def _wind_up(self) -> None:
        self._threads.shutdown()
        with self._lock:
            while self._idle:
                self._idle.pop().close()

    def kill(self) -> None:
        """Shut down at once, abandoning the calls that are running."""
        with self._lock:
            self._is_killed = True
            for worker in self._busy:
                worker.kill()
        self.shutdown(cancel_futures=True)

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if error is None:
            self.shutdown()
        else:
            self.kill()


def cores() -> int:
    """How many this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
