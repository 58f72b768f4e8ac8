"""A process that can be killed, so that limits on time and memory hold whatever a call does."""

import gc
import math
import os
import pickle
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar, cast

import psutil

from cgtproof.results.failures import Stopped, WorkerDied, out_of_memory, out_of_time, stalled
from cgtproof.runtime import pickling, processes
from cgtproof.runtime.options import GRACE, Limits
from cgtproof.stack import with_deep_stack

T = TypeVar("T")

# A call that gets no processor time is stopped once the clock has run this many times as long.
CLOCK_FACTOR = 10
_TICK = 0.1
# A worker that keeps this share of its memory is replaced, so the next call is not charged for it.
_MOST_KEPT = 0.25
# Any lower, and on a busy machine a call would pass the clock's limit. Only Windows has classes.
_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5)


class _Channel:
    """Messages to and from another process. A thread reads them, since not all pipes can poll."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes], on_end: Callable[[], object]):
        self._incoming, self._outgoing, self._on_end = incoming, outgoing, on_end
        self._received: SimpleQueue[bytes] = SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)

    def _read(self) -> None:
        with suppress(Exception):  # the other process has gone, perhaps in mid-message
            while True:
                self._received.put(pickle.load(self._incoming))
        self._received.put(b"")
        self._on_end()

    def send(self, message: object) -> None:
        data = pickling.dumps(message)
        with suppress(OSError):  # `receive` finds that the other process has gone
            pickle.dump(data, self._outgoing)
            self._outgoing.flush()

    def receive(self, timeout: float | None = None) -> Any:
        """Raises `Empty` or `EOFError`."""
        if not self._reader.ident:  # no sooner, so that a pool's other workers can be forked
            self._reader.start()
        if not (data := self._received.get(timeout=timeout)):
            raise EOFError
        return pickle.loads(data)

    def close(self) -> None:
        """For when the other process is dead."""
        if self._reader.ident:
            self._reader.join()
        self._incoming.close()
        with suppress(OSError):
            self._outgoing.close()


class Worker:
    """Serves one thread at a time, though any may `kill` it.

    Memory is watched from outside: a limit that made allocations fail
    would leave z3 and the engine's tables half updated, and not every system has one.
    """

    def __init__(self) -> None:
        self._process = processes.start(serve)
        self._channel = _Channel(self._process.replies, self._process.requests, lambda: None)
        self._lock = threading.Lock()
        self._exit_status: int | None = None
        self._inherited = _resident(self._process.pid)  # a fork starts with its parent's pages

    @property
    def is_alive(self) -> bool:
        return self._exit_status is None

    def lower_priority(self) -> None:
        with suppress(psutil.Error):  # it may be lower already
            psutil.Process(self._process.pid).nice(_LOW_PRIORITY)

    def _grown(self) -> float:
        return _resident(self._process.pid) - self._inherited

    def run(
        self,
        job: Callable[[], T],
        limits: Limits,
        waiting: Callable[[], object] = lambda: None,
        listen: Callable[[Any], object] = lambda _: None,
    ) -> T:
        """Raises what the job raises, or `Stopped`. Afterwards it may no longer be alive.

        Time counts from when it has loaded the job. `listen` is given whatever the job passes to
        `tell` or `ask`, and each answer starts the time anew.
        """
        try:
            kind, content = self._watch(job, limits, waiting, listen)
        except BaseException:
            self.close()
            raise
        if self._grown() > _MOST_KEPT * limits.memory:
            self.close()
        if kind == "raised":
            raise content
        return cast(T, content)

    def _watch(
        self,
        job: object,
        limits: Limits,
        waiting: Callable[[], object],
        listen: Callable[[Any], object],
    ) -> tuple[str, Any]:
        self._channel.send(job)
        started = looked = time.monotonic()
        ticks, since = 0, math.inf
        while True:
            try:
                kind, content, now = self._channel.receive(_TICK)
            except Empty:
                kind, content, now = "", None, _processor_time(self._process.pid)
            except EOFError:
                reason = f"the worker process died ({_fate(self.kill())})"
                raise WorkerDied(reason, time.monotonic() - started) from None
            if kind == "started":
                ticks, since = 0, now
            if now - since > limits.timeout + limits.grace:
                reason = out_of_time(limits.timeout)
                break
            if kind in ("returned", "raised"):
                return kind, content
            if kind == "told":
                listen(content)
            elif kind == "asked":
                self._channel.send(listen(content))
            if not kind or time.monotonic() - looked >= _TICK:
                # Ticks are counted, so that a command that was suspended is not charged for it.
                ticks, looked = ticks + 1, time.monotonic()
                if reason := self._passed_limit(limits, ticks * _TICK):
                    break
                waiting()
        raise Stopped(reason, time.monotonic() - started)

    def _passed_limit(self, limits: Limits, clock: float) -> str:
        if clock > CLOCK_FACTOR * (limits.timeout + GRACE):
            return stalled(clock, limits.timeout)
        return out_of_memory(limits.memory) if self._grown() > limits.memory else ""

    def kill(self) -> int:
        """Gives the exit status."""
        with self._lock:
            if self._exit_status is None:
                self._exit_status = self._process.kill()
            return self._exit_status

    def close(self) -> None:
        self.kill()
        self._channel.close()


def _resident(pid: int) -> float:
    with suppress(psutil.Error):  # it has died, which reading will find
        return int(psutil.Process(pid).memory_info().rss) / (1 << 20)
    return 0.0


def _processor_time(pid: int) -> float:
    with suppress(psutil.Error):
        return float(sum(psutil.Process(pid).cpu_times()[:2]))
    return 0.0


def _fate(status: int) -> str:
    if status < 0:
        return f"signal {-status}; it may have run out of memory"
    return f"exit status {status}"


# The rest runs in the worker.

_caller: _Channel


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    global _caller
    # A parent that is killed outright cannot stop its workers, but their pipes do close.
    _caller = _Channel(requests, replies, lambda: os._exit(1))
    gc.freeze()  # or each full collection would walk, and so copy, all that was inherited
    with_deep_stack(_work)


def _work() -> None:
    while True:
        try:
            _reply("returned", _next_request()())
        except Exception as error:
            _reply("raised", error)


def _reply(kind: str, content: object = None) -> None:
    _caller.send((kind, content, time.process_time()))


def _next_request() -> Any:
    request = _caller.receive()
    _reply("started")
    return request


def tell(message: object) -> None:
    """From a job to its caller's `listen`."""
    _reply("told", message)


def ask(question: object) -> Any:
    """`tell`, and wait for what `listen` returns."""
    _reply("asked", question)
    return _next_request()
