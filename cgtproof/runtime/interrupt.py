"""Calls to the engine from a user's own thread, which Ctrl-C must leave ready for the next."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from cgtproof.engine.budget import Cancellation
from cgtproof.kernel.errors import LimitReached
from cgtproof.stack import with_deep_stack

T = TypeVar("T")

# Work on games born by this day fits any thread's stack, whatever the recursion limit is.
_SHALLOW = 50
# The engine's tables belong to the process, and two threads could make two objects for one value.
_engine_lock = threading.Lock()


def _renew_lock() -> None:
    global _engine_lock
    _engine_lock = threading.Lock()


if hasattr(os, "register_at_fork"):  # the lock's holder does not exist in a forked child
    os.register_at_fork(after_in_child=_renew_lock)


def calculate(job: Callable[[], T], depth: int | None = None) -> T:
    """`depth` bounds the length of play, if that is known. Starting a thread is the dearer way."""
    try:
        if depth is not None and depth <= _SHALLOW:
            with suppress(RecursionError), _engine_lock:  # the caller may be near the limit already
                return job()
        return _on_a_deep_stack(job)
    except LimitReached as error:
        raise OverflowError(str(error)) from None


def _on_a_deep_stack(job: Callable[[], T]) -> T:
    cancellation = Cancellation()

    def watched() -> T:
        with _engine_lock, cancellation.watched(), suppress(RecursionError):
            return job()
        raise OverflowError("play in this game is too long to follow")

    try:
        return with_deep_stack(watched)
    finally:
        cancellation.cancel()  # or work that nobody waits for would keep the lock
