"""Limits on search. Work is counted, so that only the final deadline depends on the machine.

Deadlines are in the thread's processor time, so that other programs do not change a verdict.
"""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class OutOfTime(Exception):
    """The deadline has passed."""


class OutOfWork(Exception):
    """An allowance of work is used up."""


class _Budget(threading.local):
    spent = 0
    limit = math.inf
    deadline = math.inf
    # Processor time is slow to read, and cannot reach the deadline before the clock reaches this.
    due = math.inf
    is_cancelled = False


_budget = _Budget()
# Refused work counts for at most this, or later allowances would be lost in the total's rounding.
_MOST_REFUSED = 1 << 32


def spend(work: int = 1) -> None:
    _budget.spent += work
    if _budget.spent > _budget.limit:
        _budget.spent -= max(0, work - _MOST_REFUSED)
        raise OutOfWork
    if _budget.is_cancelled or (time.monotonic() >= _budget.due and not _has_time()):
        raise OutOfTime


def _has_time() -> bool:
    left = seconds_left()
    _budget.due = time.monotonic() + left
    return left > 0


def spent() -> int:
    return _budget.spent


def seconds_left() -> float:
    return _budget.deadline - time.thread_time()


@contextmanager
def allowance(work: float) -> Iterator[None]:
    """Raise `OutOfWork` within the block once it has spent this much."""
    outer = _budget.limit
    _budget.limit = min(outer, _budget.spent + work)
    try:
        yield
    finally:
        _budget.limit = outer


@contextmanager
def give_up_after(work: float, *failures: type[Exception]) -> Iterator[None]:
    """Leave the block quietly once it has spent this much, or at one of these failures."""
    expected: tuple[type[Exception], ...] = (OutOfWork,)
    expected += failures
    try:
        with allowance(work):
            yield
    except expected:
        spend(0)  # an outer allowance that is used up too belongs to the caller


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """Raise `OutOfTime` within the block once it has run this long."""
    outer = _budget.deadline
    _budget.deadline = min(outer, time.thread_time() + seconds)
    _budget.due = min(_budget.due, time.monotonic() + seconds)
    try:
        yield
    finally:
        _budget.deadline = outer


class Cancellation:
    """Lets another thread bring a block's deadline forward to now."""

    def __init__(self) -> None:
        self._is_cancelled = False
        self._state: dict[str, object] = {}

    @contextmanager
    def watched(self) -> Iterator[None]:
        self._state = vars(_budget)  # this thread's own
        try:
            if self._is_cancelled:
                raise OutOfTime
            yield
        finally:
            self._state = {}
            _budget.is_cancelled = False

    def cancel(self) -> None:
        self._is_cancelled = True
        self._state["is_cancelled"] = True
