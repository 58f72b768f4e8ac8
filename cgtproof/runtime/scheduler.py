"""Runs many jobs on any executor, a few at a time, and gives their outcomes in order."""

import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar

from cgtproof.results.failures import WrongVersion

T = TypeVar("T")
# A job yields each call that it wants made, and is sent the result or thrown the failure.
# The rest of it runs in the caller's thread.
Calls = Generator[Callable[[], Any], Any, T]

_TICK = 0.25


def run_all(
    jobs: Iterable[Calls[T]], executor: Executor, width: int, waiting: Callable[[int], object]
) -> Generator[T, None, None]:
    """At most `width` calls are pending at once. `waiting` is told which job holds things up."""
    running: _Running[T] = _Running(executor)
    unstarted, index = enumerate(jobs), 0
    since = time.monotonic()
    try:
        while True:
            if index in running.finished:
                yield running.finished.pop(index)
                index, since = index + 1, time.monotonic()
            elif len(running.pending) < width and (entry := next(unstarted, None)):
                running.advance(*entry)
            elif not running.pending:
                return
            else:
                running.collect()
                if time.monotonic() - since >= _TICK:
                    since = time.monotonic()
                    waiting(index)
    finally:
        for future in running.pending:
            future.cancel()


class _Running(Generic[T]):
    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._done: SimpleQueue[Future[Any]] = SimpleQueue()
        self.pending: dict[Future[Any], tuple[int, Calls[T]]] = {}
        self.finished: dict[int, T] = {}

    def collect(self) -> None:
        """Take in one call's result, if it comes soon."""
        try:
            future = self._done.get(timeout=_TICK)
        except Empty:
            return
        index, job = self.pending.pop(future)
        try:
            reply = future.result()
        except WrongVersion:
            raise
        except Exception as error:
            reply = error
        self.advance(index, job, reply)

    def advance(self, index: int, job: Calls[T], reply: object = None) -> None:
        try:
            call = job.throw(reply) if isinstance(reply, Exception) else job.send(reply)
        except StopIteration as end:
            self.finished[index] = end.value
            return
        try:
            future = self._executor.submit(call)
        except BrokenExecutor as error:  # the same as if it had broken a moment later
            self.advance(index, job, error)
        else:
            self.pending[future] = index, job
            future.add_done_callback(self._done.put)
