"""Jobs run in processes that can be killed, so a time limit holds whatever a job does."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from typing import Generic, TypeVar

from cgtproof.cli.failures import describe, out_of_time
from cgtproof.stack import with_deep_stack

T = TypeVar("T")
# A job yields as it goes, so that what it has found survives if it is then stopped.
Job = Callable[[], Iterable[T]]

# How long past its own deadline a job may take to wind up, in seconds.
GRACE = 2.0
_TICK = 0.25
# Forking spares each worker the imports, but is safe only on Linux.
_PROCESSES = (
    multiprocessing.get_context("fork")
    if sys.platform == "linux"
    else multiprocessing.get_context("spawn")
)


@dataclass
class Run(Generic[T]):
    """What a job yielded, and why it stopped early, if it did."""

    index: int
    values: list[T] = field(default_factory=list)
    failure: str = ""
    seconds: float = 0.0


def run_jobs(
    jobs: Sequence[Job[T]],
    timeout: float,
    count: int = 1,
    waiting: Callable[[int], None] = lambda _: None,
) -> Generator[Run[T], None, None]:
    """Each job's run, in order. `waiting` is told now and then which job is holding it up."""
    pool = _Pool(jobs, timeout, count)
    try:
        for index in range(len(jobs)):
            since = time.monotonic()
            while index not in pool.finished:
                pool.advance()
                if time.monotonic() - since >= _TICK:
                    since = time.monotonic()
                    waiting(index)
            yield pool.finished.pop(index)
    finally:
        pool.close()


class _Pool(Generic[T]):
    def __init__(self, jobs: Sequence[Job[T]], timeout: float, count: int) -> None:
        self._jobs, self._timeout, self._count = jobs, timeout, count
        self._pending = deque(range(len(jobs)))
        self._workers: list[_Worker[T]] = []
        self.finished: dict[int, Run[T]] = {}

    def advance(self) -> None:
        self._hand_out()
        busy = [worker for worker in self._workers if worker.run]
        wait([worker.pipe for worker in busy], _TICK)
        for worker in busy:
            if run := worker.collect(self._timeout):
                self.finished[run.index] = run
        self._workers = [worker for worker in self._workers if not worker.pipe.closed]

    def _hand_out(self) -> None:
        idle = [worker for worker in self._workers if not worker.run]
        while self._pending and (idle or len(self._workers) < self._count):
            if not idle:
                self._workers.append(_Worker(self._jobs))
                idle.append(self._workers[-1])
            idle.pop().start(self._pending.popleft())

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()


class _Worker(Generic[T]):
    def __init__(self, jobs: Sequence[Job[T]]) -> None:
        self.pipe, far_end = _PROCESSES.Pipe()
        self.run: Run[T] | None = None
        self._started = 0.0
        self._process = _PROCESSES.Process(target=_serve, args=(jobs, far_end), daemon=True)
        self._process.start()
        far_end.close()

    def start(self, index: int) -> None:
        self.run, self._started = Run(index), time.monotonic()
        with suppress(OSError):  # a worker that has died is noticed by `collect`
            self.pipe.send(index)

    def collect(self, timeout: float) -> Run[T] | None:
        """Take in what has been sent. Return the run if it is over."""
        run = self.run
        if run is None:
            return None
        try:
            if not self._receive(run):
                if time.monotonic() < self._started + timeout + GRACE:
                    return None
                run.failure = out_of_time(timeout)
                self.kill()
        except (EOFError, OSError):
            self._process.join(GRACE)
            run.failure = f"the worker process died ({_fate(self._process.exitcode)})"
            self.kill()
        self.run, run.seconds = None, time.monotonic() - self._started
        return run

    def _receive(self, run: Run[T]) -> bool:
        """Whether the job's last word has come. A job that never pauses cannot hold us here."""
        until = time.monotonic() + _TICK
        while time.monotonic() < until and self.pipe.poll():
            last, content = self.pipe.recv()
            if last:
                run.failure = content
                return True
            run.values.append(content)
        return False

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _fate(status: int | None) -> str:
    if status is not None and status < 0:
        return f"signal {-status}; it may have run out of memory"
    return f"exit status {status}"


def _serve(jobs: Sequence[Job[T]], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, by killing us
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        with_deep_stack(lambda: _work(jobs, pipe))


def _work(jobs: Sequence[Job[T]], pipe: Connection) -> None:
    while True:
        job, failure = jobs[pipe.recv()], ""
        try:
            for value in job():
                pipe.send((False, value))
        except Exception as error:
            failure = describe(error)
        pipe.send((True, failure))


def _die_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers, so they watch for it."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
