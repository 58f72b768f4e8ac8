"""A process that can be killed, so that limits on time and memory hold whatever a call does."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NoReturn, TypeVar

import psutil

from cgtproof.api import pickling
from cgtproof.api.failures import Stopped, out_of_memory, out_of_time
from cgtproof.api.options import MEMORY
from cgtproof.stack import with_deep_stack

T = TypeVar("T")

# How long past its own deadline a call may take to wind up, in seconds.
GRACE = 2.0
_TICK = 0.1
# Forking spares each worker the imports and the theorems, but is safe only on Linux.
_PROCESSES = (
    multiprocessing.get_context("fork")
    if sys.platform == "linux"
    else multiprocessing.get_context("spawn")
)
# Held to start or reap a process. One forked in between would keep another's pipe open.
_lifecycle = threading.Lock()


class Worker:
    """Serves one thread at a time, though any may `kill` it.

    It may grow by `memory` MiB. That is watched from outside: a limit that made allocations fail
    would leave z3 and the engine's tables half updated, and not every system has one.
    """

    def __init__(self, memory: float = MEMORY) -> None:
        with _lifecycle:
            self._pipe, far_end = _PROCESSES.Pipe()
            self._process = _PROCESSES.Process(target=_serve, args=(far_end,), daemon=True)
            self._process.start()
            far_end.close()
        self.is_alive = True
        self._memory = memory
        self._inherited = self._resident()  # a forked process starts with its parent's pages

    def _resident(self) -> float:
        try:
            return int(psutil.Process(self._process.pid).memory_info().rss) / (1 << 20)
        except psutil.Error:  # it has died, which reading will find
            return 0.0

    def has_used(self, share: float) -> bool:
        """Whether it holds more than this share of the memory that it may."""
        return self._resident() - self._inherited > share * self._memory

    def run(
        self,
        job: Callable[[], Iterable[T]],
        timeout: float,
        waiting: Callable[[], None] = lambda: None,
        grace: float | None = None,
    ) -> Iterator[T]:
        """What the job yields, as it comes. Raises what the job raises, or `Stopped`."""
        started, grace = time.monotonic(), GRACE if grace is None else grace
        with suppress(OSError):  # a worker that has died is noticed below
            self._pipe.send_bytes(pickling.dumps(job))
        while True:
            while not self._has_word(started, timeout, grace):
                waiting()
            is_last, content = self._receive(started)
            if not is_last:
                yield content
            elif content is None:
                return
            else:
                raise content

    def _has_word(self, started: float, timeout: float, grace: float) -> bool:
        if time.monotonic() > started + timeout + grace:
            self._stop(started, out_of_time(timeout))
        if self.has_used(1):
            self._stop(started, out_of_memory(self._memory))
        try:
            return self._pipe.poll(_TICK)
        except OSError:  # how Windows reports the death that reading will find
            return True

    def _receive(self, started: float) -> Any:
        try:
            return self._pipe.recv()
        except (EOFError, OSError):
            self.kill()
            self._stop(started, f"the worker process died ({_fate(self._process.exitcode)})")

    def _stop(self, started: float, reason: str) -> NoReturn:
        self.close()
        raise Stopped(reason, time.monotonic() - started) from None

    def kill(self) -> None:
        with _lifecycle:
            self.is_alive = False
            self._process.kill()
            self._process.join()

    def close(self) -> None:
        self.kill()
        self._pipe.close()


def _fate(status: int | None) -> str:
    if status is not None and status < 0:
        return f"signal {-status}; it may have run out of memory"
    return f"exit status {status}"


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, by killing us
    threading.Thread(target=_die_with_parent, daemon=True).start()
    gc.freeze()  # or each full collection would walk, and so copy, all that was inherited
    with suppress(EOFError, OSError):
        with_deep_stack(lambda: _work(pipe))


def _work(pipe: Connection) -> None:
    while True:
        job = pipe.recv()
        try:
            for value in job():
                pipe.send_bytes(pickling.dumps((False, value)))
        except Exception as error:
            pipe.send((True, error))
        else:
            pipe.send((True, None))


def _die_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers, so they watch for it."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
