"""Chooses where calls run: in a pool of workers here, or on an executor that the caller gives."""

import threading
from collections.abc import Callable
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    InvalidStateError,
    ThreadPoolExecutor,
)
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

from cgtproof.runtime.options import Limits
from cgtproof.runtime.pool import WorkerPool, cores, run_shared

P = ParamSpec("P")
T = TypeVar("T")


class Local(partial[T]):
    """A call that must run on the caller's machine, whatever the executor."""


class LimitedExecutor(Executor):
    """A caller's executor, on which each call runs its work in a worker process of its own.

    It is for a `with` block, whose end stops the `Local` calls and leaves the executor open.
    """

    def __init__(self, executor: Executor, count: int, limits: Limits) -> None:
        self._executor, self._limits = executor, limits
        self._threads = ThreadPoolExecutor(min(count, cores()), "cgtproof")
        self._closed, self._cancelled = threading.Event(), threading.Event()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        from cgtproof.runtime import remote

        call = partial(fn, *args, **kwargs)
        if isinstance(fn, Local):
            return self._threads.submit(run_shared, call, self._limits, self._stop_if_closed)
        # A Dask client that loses its scheduler cancels its calls, and may never answer new ones.
        if self._cancelled.is_set():
            raise BrokenExecutor("it has cancelled an earlier call")
        request = remote.request(call, self._limits)
        try:
            sent = self._executor.submit(request)
        except Exception as error:  # each kind of executor has its own for having been closed
            raise BrokenExecutor(str(error)) from None
        sent.add_done_callback(self._note_cancellation)
        return _then(sent, remote.result_from)

    def _note_cancellation(self, sent: Future[Any]) -> None:
        if sent.cancelled():
            self._cancelled.set()

    def _stop_if_closed(self) -> None:
        if self._closed.is_set():
            raise CancelledError

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._closed.set()
        self._threads.shutdown(cancel_futures=True)


def _then(first: Future[Any], read: Callable[[Future[Any]], T]) -> Future[T]:
    """The future of `read(first)`. To cancel it cancels `first`."""
    second: Future[T] = Future()

    def settle(_: object) -> None:
        with suppress(InvalidStateError):  # it has been cancelled
            try:
                second.set_result(read(first))
            except Exception as error:
                second.set_exception(error)

    second.add_done_callback(lambda _: first.cancel())
    first.add_done_callback(settle)
    return second


def executor_for(stack: ExitStack, given: Executor | None, count: int, limits: Limits) -> Executor:
    """The caller's own, kept to the limits; or else a pool of `count`. The stack closes it."""
    if given is None:
        return stack.enter_context(WorkerPool(count, limits))
    return stack.enter_context(LimitedExecutor(given, count, limits))
