"""Room for deep recursion: a game's tree is as deep as its parameter is large."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

STACK_BYTES = 1 << 30  # reserved, and touched only as needed
RECURSION_LIMIT = 1_000_000
# A search keeps nearly all that it makes, so frequent collections would only walk it again.
COLLECT_AFTER = 200_000


class _DeepThread(threading.Thread):
    """The stack size and the recursion limit belong to the process, so they change under a lock."""

    lock = threading.Lock()
    running = 0
    usual_limit = 0
    usual_thresholds = gc.get_threshold()

    def start(self) -> None:
        with self.lock:
            size = threading.stack_size(STACK_BYTES)
            try:
                super().start()
            finally:
                threading.stack_size(size)

    def run(self) -> None:
        with _raised_limit():
            super().run()


@contextmanager
def _raised_limit() -> Iterator[None]:
    """The last thread to leave puts the limit back."""
    with _DeepThread.lock:
        if not _DeepThread.running:
            _DeepThread.usual_limit = sys.getrecursionlimit()
            _DeepThread.usual_thresholds = gc.get_threshold()
            sys.setrecursionlimit(RECURSION_LIMIT)
            gc.set_threshold(COLLECT_AFTER)
        _DeepThread.running += 1
    try:
        yield
    finally:
        with _DeepThread.lock:
            _DeepThread.running -= 1
            if not _DeepThread.running:
                sys.setrecursionlimit(_DeepThread.usual_limit)
                gc.set_threshold(*_DeepThread.usual_thresholds)


if hasattr(os, "register_at_fork"):  # the lock's holder does not exist in a forked child
    os.register_at_fork(after_in_child=lambda: setattr(_DeepThread, "lock", threading.Lock()))


def with_deep_stack(job: Callable[[], T]) -> T:
    """Run `job` in a thread whose stack outlasts the recursion limit. Any thread may call this."""
    if isinstance(threading.current_thread(), _DeepThread):
        return job()
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(job())
        except BaseException as error:
            result.set_exception(error.with_traceback(None) if _deep(error) else error)

    thread = _DeepThread(target=run, daemon=True)
    thread.start()
    thread.join()
    return result.result()


def _deep(error: BaseException) -> bool:
    """Whether the traceback is too long to be worth carrying to another thread."""
    return isinstance(error, RecursionError | MemoryError)
