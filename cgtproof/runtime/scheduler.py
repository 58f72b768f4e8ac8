"""Runs many errands on any executor, a few at a time, and gives their outcomes in order."""

import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar

T = TypeVar("T")
# An errand yields each call that it wants made, and is sent the result or thrown the failure.
# The rest of it runs in the caller's thread.
Errand = Generator[Callable[[], Any], Any, T]

_TICK = 0.25


def run_errands(
    errands: Iterable[Errand[T]], executor: Executor, width: int, waiting: Callable[[int], None]
) -> Generator[T, None, None]:
    """At most `width` calls are out at once. `waiting` is told which errand holds things up."""
    schedule: _Schedule[T] = _Schedule(executor)
    unstarted, index = enumerate(errands), 0
    since = time.monotonic()
    try:
        while True:
            if index in schedule.finished:
                yield schedule.finished.pop(index)
                index, since = index + 1, time.monotonic()
            elif len(schedule.out) < width and (entry := next(unstarted, None)):
                schedule.advance(*entry)
            elif not schedule.out:
                return
            else:
                schedule.collect()
                if time.monotonic() - since >= _TICK:
                    since = time.monotonic()
                    waiting(index)
    finally:
        for future in schedule.out:
            future.cancel()


class _Schedule(Generic[T]):
    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._done: SimpleQueue[Future[Any]] = SimpleQueue()
        self.out: dict[Future[Any], tuple[int, Errand[T]]] = {}
        self.finished: dict[int, T] = {}

    def collect(self) -> None:
        """Take in one call's result, if it comes soon."""
        try:
            future = self._done.get(timeout=_TICK)
        except Empty:
            return
        index, errand = self.out.pop(future)
        try:
            reply = future.result()
        except Exception as error:
            reply = error
        self.advance(index, errand, reply)

    def advance(self, index: int, errand: Errand[T], reply: object = None) -> None:
        try:
            call = errand.throw(reply) if isinstance(reply, Exception) else errand.send(reply)
        except StopIteration as end:
            self.finished[index] = end.value
            return
        try:
            future = self._executor.submit(call)
        except BrokenExecutor as error:  # the same as if it had broken a moment later
            self.advance(index, errand, error)
        else:
            self.out[future] = index, errand
            future.add_done_callback(self._done.put)
