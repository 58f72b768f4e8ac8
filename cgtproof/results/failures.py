"""Words for work that stopped without an answer."""

from concurrent.futures import BrokenExecutor

from cgtproof.kernel.errors import LimitReached


class Stopped(Exception):
    """A call in a worker process was cut short after this many seconds."""

    def __init__(self, reason: str, seconds: float) -> None:
        super().__init__(reason, seconds)
        self.reason, self.seconds = reason, seconds

    def __str__(self) -> str:
        return self.reason


class WorkerDied(Stopped):
    """Its process ended before it passed any limit."""


class WrongVersion(RuntimeError):
    """An executor's worker has another cgtproof than the caller. This ends the whole run."""


def describe(error: Exception) -> str:
    if isinstance(error, BrokenExecutor):
        return f"the executor gave no answer: {error}"
    if isinstance(error, Stopped):
        return error.reason
    if isinstance(error, LimitReached):
        return f"a limit was reached: {error}"
    if isinstance(error, RecursionError | MemoryError):
        return "the work ran out of stack or memory"
    return f"an internal error, which is a bug in cgtproof: {type(error).__name__}: {error}"


def is_limit(error: Exception) -> bool:
    """Whether it only cut the work short, and so says nothing against what was being checked."""
    return isinstance(error, Stopped | LimitReached | RecursionError | MemoryError)


def out_of_time(timeout: float) -> str:
    return f"stopped at the time limit of {timeout:g} s; --timeout allows longer"


def stalled(clock: float, timeout: float) -> str:
    return (
        f"stopped after {clock:.0f} s by the clock, in which the worker did not get its "
        f"{timeout:g} s of processor time; the machine may be overloaded, or a file may be stuck"
    )


def out_of_memory(memory: float) -> str:
    return f"stopped at the memory limit of {memory:,.0f} MiB; --memory allows more"
