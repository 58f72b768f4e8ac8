"""Calls to the engine from a user's own thread, which Ctrl-C must leave ready for the next."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from cgtproof.engine.budget import Cancellation
from cgtproof.kernel.errors import LimitReached
from cgtproof.runtime.engine_lock import in_turn, locked
from cgtproof.stack import HAS_ONE_STACK

T = TypeVar("T")

# Work on games born by this day fits any thread's stack, whatever the recursion limit is.
_SHALLOW = 50


def calculate(job: Callable[[], T], depth: int | None = None) -> T:
    """`depth` bounds the length of play, if that is known. Starting a thread is the dearer way."""
    try:
        # A job that held the turn could queue for the one stack behind a job that wants the turn.
        if depth is not None and depth <= _SHALLOW and not HAS_ONE_STACK:
            with suppress(RecursionError):  # the caller may be near the limit already
                return locked(job)
        return _on_a_deep_stack(job)
    except LimitReached as error:
        raise OverflowError(str(error)) from None


def _on_a_deep_stack(job: Callable[[], T]) -> T:
    cancellation = Cancellation()

    def cancellable() -> T:
        with cancellation.watched(), suppress(RecursionError):
            return job()
        raise OverflowError("play in this game is too long to follow")

    try:
        return in_turn(cancellable)
    finally:
        cancellation.cancel()  # or work that nobody waits for would keep its turn
