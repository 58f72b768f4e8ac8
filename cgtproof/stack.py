"""Room for deep recursion: a game's tree is as deep as its parameter is large."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")

STACK_BYTES = 1 << 30  # reserved, and touched only as needed
RECURSION_LIMIT = 1_000_000


def with_deep_stack(job: Callable[[], T]) -> T:
    """Run `job` in a thread whose stack outlasts the recursion limit."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(job())
        except BaseException as error:
            result.set_exception(error.with_traceback(None) if _deep(error) else error)

    limit, size = sys.getrecursionlimit(), threading.stack_size(STACK_BYTES)
    sys.setrecursionlimit(RECURSION_LIMIT)
    try:
        threading.Thread(target=run, daemon=True).start()
        return result.result()
    finally:
        threading.stack_size(size)
        if result.done():
            sys.setrecursionlimit(limit)


def _deep(error: BaseException) -> bool:
    """Whether the traceback is too long to be worth carrying to another thread."""
    return isinstance(error, RecursionError | MemoryError)
