"""Executors whose calls keep to limits on time and memory, whatever they do.

A call that passes a limit or loses its process raises `Stopped`, and the others go on.
"""

import os
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from cgtproof.runtime.options import Limits
from cgtproof.runtime.worker import Worker

P = ParamSpec("P")
T = TypeVar("T")

# How long the shared workers wait for another call, in seconds.
_IDLE = 5.0


class Workers:
    """Gives each call a worker to itself, and keeps those that are fit for another."""

    def __init__(self, count: int = 0, low_priority: bool = False) -> None:
        self._low_priority = low_priority
        self._lock = threading.Lock()
        self._is_killed = False
        self._busy: set[Worker] = set()
        self._idle: list[Worker] = []
        try:
            # All at once, since they can be forked only before there are threads.
            self._idle.extend(self._new() for _ in range(count))
        except BaseException:
            self.close_idle()
            raise

    def _new(self) -> Worker:
        worker = Worker()
        if self._low_priority:
            worker.lower_priority()
        return worker

    def run(
        self, call: Callable[[], T], limits: Limits, waiting: Callable[[], object] = lambda: None
    ) -> T:
        with self._lock:
            if self._is_killed:
                raise CancelledError
            self._busy.add(worker := self._idle.pop() if self._idle else self._new())
        try:
            return worker.run(call, limits, waiting)
        finally:
            with self._lock:
                self._busy.remove(worker)
                if worker.is_alive:
                    self._idle.append(worker)

    def close_idle(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop().close()

    def kill(self) -> None:
        """Abandon the calls that are running, and refuse any more."""
        with self._lock:
            self._is_killed = True
            for worker in self._busy:
                worker.kill()


class WorkerPool(Executor):
    """The default executor, for a `with` block. Leaving it by an exception kills the workers."""

    def __init__(self, count: int, limits: Limits) -> None:
        self._workers, self._limits = Workers(count), limits
        self._threads = ThreadPoolExecutor(count, "cgtproof")

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._threads.submit(self._workers.run, partial(fn, *args, **kwargs), self._limits)

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if error is not None:
            self._workers.kill()
        self._threads.shutdown(cancel_futures=error is not None)
        self._workers.close_idle()


# By process, since a forked one must not use its parent's.
_shared: dict[int, Workers] = {}
_expiries: dict[int, threading.Timer] = {}


def run_shared(
    call: Callable[[], T], limits: Limits, waiting: Callable[[], object] = lambda: None
) -> T:
    """In one of the workers that this whole process shares, and keeps for a while."""
    workers = _shared.setdefault(os.getpid(), Workers())
    try:
        return workers.run(call, limits, waiting)
    finally:
        expiry = threading.Timer(_IDLE, workers.close_idle)
        expiry.daemon = True
        expiry.start()
        if earlier := _expiries.get(os.getpid()):
            earlier.cancel()
        _expiries[os.getpid()] = expiry


def cores() -> int:
    """How many this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
