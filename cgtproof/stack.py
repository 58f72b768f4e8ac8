"""Room for deep recursion: a game's tree is as deep as its parameter is large."""

import _thread
import gc
import operator
import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial, wraps
from queue import SimpleQueue
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def _caps() -> list[int]:
    """Any `ulimit -v` and `ulimit -d`. All of a stack counts against them, touched or not."""
    if sys.platform == "win32":
        return []
    import resource

    caps = [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return [cap for cap in caps if cap > 0]


# Under a cap there is room for one deep stack only, so all callers queue for one thread.
HAS_ONE_STACK = bool(_caps())
_MOST_MIB = 255 if sys.platform == "win32" else 1024  # Python allows less than 256 on Windows
STACK_BYTES = min([_MOST_MIB, *[max(8, cap // 3 >> 20) for cap in _caps()]]) << 20
RECURSION_LIMIT = STACK_BYTES // 1024
# A call through C that counts twice in Python 3.11 counts three times in 3.12 and 3.13.
_C_RECURSION_LIMIT = RECURSION_LIMIT * 3 // 2
# A search keeps nearly all that it makes, so frequent collections would only walk it again.
COLLECT_AFTER = 200_000
_SHORT = 50


class _Process:
    """The stack size and the recursion limit belong to the process, so they change under a lock."""

    lock = threading.Lock()
    running = 0
    usual_limit = 0
    usual_thresholds = gc.get_threshold()
    queue: SimpleQueue[Callable[[], None]] | None = None  # of the one thread, once it has started


class _Thread(threading.local):
    is_deep = False


_this_thread = _Thread()


def _after_fork() -> None:
    """The lock's holder and the queue's thread do not exist in a forked child."""
    _Process.lock, _Process.queue = threading.Lock(), None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def _submit(job: Callable[[], None]) -> None:
    with _Process.lock:
        if not HAS_ONE_STACK:
            _start(job)
            return
        if _Process.queue is None:
            queue: SimpleQueue[Callable[[], None]] = SimpleQueue()
            _start(partial(_serve, queue))
            _Process.queue = queue
        _Process.queue.put(job)


def _serve(queue: SimpleQueue[Callable[[], None]]) -> None:
    while True:
        queue.get()()


def _start(job: Callable[[], None]) -> None:
    """Any thread started while the size is set would get as large a stack.

    So no other thread may run in between: the steps are C calls with no Python code among them.
    """
    usual = threading.stack_size()  # which also resets it
    steps = (
        partial(threading.stack_size, STACK_BYTES),
        partial(_thread.start_new_thread, job, ()),
        partial(threading.stack_size, usual),
    )
    try:
        list(map(operator.call, steps))
    finally:
        threading.stack_size(usual)


def _raise_c_limit() -> None:
    """CPython 3.12 and 3.13 count calls through C apart, against a small limit that has no setter.

    Such calls are everywhere: `cache`, `any`, comparing tuples, pickling. So this thread's own
    counter is set, in its `PyThreadState`, whose layout is fixed within a minor version.
    Python 3.11 has one limit for both kinds of call, and 3.14 measures the stack.
    """
    if sys.implementation.name != "cpython" or sys.version_info[:2] not in ((3, 12), (3, 13)):
        return
    from ctypes import POINTER, PYFUNCTYPE, c_int, c_void_p, pythonapi, sizeof

    # What precedes py_recursion_remaining in Include/cpython/pystate.h.
    pointers, integers = (3, 1) if sys.version_info[:2] == (3, 12) else (4, 3)
    py_remaining = pointers * sizeof(c_void_p) // sizeof(c_int) + integers
    py_limit, c_remaining = py_remaining + 1, py_remaining + 2
    state = PYFUNCTYPE(POINTER(c_int))(("PyThreadState_Get", pythonapi))()
    if state[py_limit] == sys.getrecursionlimit():  # write to no other layout
        state[c_remaining] = _C_RECURSION_LIMIT


@contextmanager
def _raised_limit() -> Iterator[None]:
    """The last thread to leave puts the limit back."""
    with _Process.lock:
        if not _Process.running:
            _Process.usual_limit = sys.getrecursionlimit()
            _Process.usual_thresholds = gc.get_threshold()
            sys.setrecursionlimit(RECURSION_LIMIT)
            gc.set_threshold(COLLECT_AFTER)
        _Process.running += 1
    try:
        yield
    finally:
        with _Process.lock:
            _Process.running -= 1
            if not _Process.running:
                sys.setrecursionlimit(_Process.usual_limit)
                gc.set_threshold(*_Process.usual_thresholds)


def with_deep_stack(job: Callable[[], T]) -> T:
    """Run `job` in a thread whose stack outlasts the recursion limit. Any thread may call this."""
    if _this_thread.is_deep:
        return job()
    result: Future[T] = Future()

    def run() -> None:
        _this_thread.is_deep = True
        try:
            with _raised_limit():
                _raise_c_limit()
                value = job()
            result.set_result(value)
        except BaseException as error:
            result.set_exception(error.with_traceback(None) if _deep(error) else error)

    _submit(run)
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
