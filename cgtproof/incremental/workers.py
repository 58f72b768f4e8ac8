"""Workers for an event loop: a call can be cancelled, and no worker is kept for long."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from cgtproof.results.failures import Stopped
from cgtproof.runtime.options import TIMEOUT, Limits
from cgtproof.runtime.pool import Workers
from cgtproof.runtime.scheduler import Calls

T = TypeVar("T")

# A worker keeps every term that it has seen, so the workers are replaced after this many calls.
CALLS_BEFORE_REPLACEMENT = 200


class AsyncWorkers:
    """Runs `count` calls at once. `prepare` runs in a new worker before the old ones are closed."""

    def __init__(
        self, count: int, prepare: Callable[[], object], low_priority: bool = False
    ) -> None:
        self._threads = ThreadPoolExecutor(count, "cgtproof")
        self._replacer = ThreadPoolExecutor(1, "cgtproof")
        self._new = partial(Workers, low_priority=low_priority)
        self._workers, self._prepare, self._calls = self._new(), prepare, 0

    async def run(self, call: Callable[[], T], limits: Limits) -> T:
        """Raises what the call raises, or `Stopped`. To cancel it kills its worker."""
        self._calls += 1
        if self._calls % CALLS_BEFORE_REPLACEMENT == 0:
            self._replacer.submit(self._replace)
        abandoned = threading.Event()
        try:
            return await asyncio.wrap_future(
                self._threads.submit(self._run, call, limits, abandoned)
            )
        finally:
            abandoned.set()

    async def complete(self, calls: Calls[T], limits: Limits) -> T:
        """Make each call that a job yields."""
        reply: object = None
        while True:
            try:
                call = calls.throw(reply) if isinstance(reply, Exception) else calls.send(reply)
            except StopIteration as end:
                outcome: T = end.value
                return outcome
            try:
                reply = await self.run(call, limits)
            except Exception as error:
                reply = error

    def _run(self, call: Callable[[], T], limits: Limits, abandoned: threading.Event) -> T:
        workers = self._workers
        try:
            return workers.run(call, limits, partial(_stop_if, abandoned))
        finally:
            if workers is not self._workers:
                workers.close_idle()

    def _replace(self) -> None:
        new = self._new()
        with suppress(Stopped):  # the next call starts another
            new.run(self._prepare, Limits(TIMEOUT))
        old, self._workers = self._workers, new
        old.close_idle()

    def close(self) -> None:
        self._replacer.shutdown(cancel_futures=True)
        self._workers.kill()
        self._threads.shutdown(cancel_futures=True)
        self._workers.close_idle()


def _stop_if(abandoned: threading.Event) -> None:
    if abandoned.is_set():
        raise CancelledError
