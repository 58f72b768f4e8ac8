"""One thread at a time uses the engine, whose tables belong to the process.

Two threads could make two objects for one value. And a search's course depends on what the tables
hold, so taking turns gives each theorem the certificate that it would get alone.
"""

import os
import threading
from collections.abc import Callable
from typing import TypeVar

from cgtproof.stack import with_deep_stack

T = TypeVar("T")

_turn = threading.Lock()


def _renew_turn() -> None:
    global _turn
    _turn = threading.Lock()


if hasattr(os, "register_at_fork"):  # the lock's holder does not exist in a forked child
    os.register_at_fork(after_in_child=_renew_turn)


def locked(job: Callable[[], T]) -> T:
    with _turn:
        return job()


def in_turn(job: Callable[[], T]) -> T:
    """On a deep stack. The lock is held by the thread that works, which Ctrl-C does not stop."""
    return with_deep_stack(lambda: locked(job))
