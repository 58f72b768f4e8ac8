"""Room for deep recursion: a game's tree is as deep as its parameter is large."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def _stack_bytes() -> int:
    """It is touched only as needed, but all of it counts against `ulimit -v` and `ulimit -d`."""
    if sys.platform == "win32":
        return 255 << 20  # Python allows less than 256 MiB there
    import resource

    caps = [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return min([1024, *[max(8, cap // 3 >> 20) for cap in caps if cap > 0]]) << 20


STACK_BYTES = _stack_bytes()
RECURSION_LIMIT = STACK_BYTES // 1024
# A search keeps nearly all that it makes, so frequent collections would only walk it again.
COLLECT_AFTER = 200_000
_SHORT = 50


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


def on_deep_stack(function: Callable[P, T]) -> Callable[P, T]:
    """`with_deep_stack`, as a decorator."""

    @wraps(function)
    def deep(*args: P.args, **kwargs: P.kwargs) -> T:
        return with_deep_stack(lambda: function(*args, **kwargs))

    return deep


def with_room_for(height: int, job: Callable[[], T]) -> T:
    """For a walk over a tree of this height. Most are too short to be worth a thread."""
    if height <= _SHORT:
        with suppress(RecursionError):  # the caller may be near the limit already
            return job()
    return with_deep_stack(job)


def _deep(error: BaseException) -> bool:
    """Whether the traceback is too long to be worth carrying to another thread."""
    return isinstance(error, RecursionError | MemoryError)
