"""The executors that a caller might pass."""

from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_all_start_methods, get_context

import pytest


class Inline(Executor):
    def submit(self, fn, /, *args, **kwargs):
        future = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


def processes(method, count=2):
    if method not in get_all_start_methods():
        pytest.skip(f"this system cannot {method}")
    return ProcessPoolExecutor(count, get_context(method))


EXECUTORS = {
    "inline": Inline,
    "threads": lambda: ThreadPoolExecutor(3),
    "fork": lambda: processes("fork"),
    "spawn": lambda: processes("spawn"),
}
