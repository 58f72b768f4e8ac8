"""Limits on search. Work is counted, so that only the final deadline depends on the clock."""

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
    busy_until: float | None = None  # in the thread's processor time, which is slow to read


_budget = _Budget()


def spend(work: int = 1) -> None:
    _budget.spent += work
    if _budget.spent > _budget.limit:
        raise OutOfWork
    if time.monotonic() > _budget.deadline:
        raise OutOfTime
    if _budget.busy_until is not None and time.thread_time() > _budget.busy_until:
        raise OutOfTime


def spent() -> int:
    return _budget.spent


def seconds_left() -> float:
    return _budget.deadline - time.monotonic()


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
    _budget.deadline = min(outer, time.monotonic() + seconds)
    try:
        yield
    finally:
        _budget.deadline = outer


@contextmanager
def effort(seconds: float) -> Iterator[None]:
    """A deadline in processor time, so that what is optional does not vanish on a busy machine."""
    outer = _budget.busy_until
    _budget.busy_until = min(outer or math.inf, time.thread_time() + seconds)
    try:
        yield
    finally:
        _budget.busy_until = outer


class Brake:
    """Lets another thread bring a block's deadline forward to now."""

    def __init__(self) -> None:
        self._is_pulled = False
        self._state: dict[str, float] = {}

    @contextmanager
    def fitted(self) -> Iterator[None]:
        with deadline(math.inf):
            self._state = vars(_budget)  # this thread's own
            try:
                if self._is_pulled:
                    raise OutOfTime
                yield
            finally:
                self._state = {}

    def pull(self) -> None:
        self._is_pulled = True
        self._state["deadline"] = -math.inf
