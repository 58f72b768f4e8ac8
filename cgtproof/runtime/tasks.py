"""The calls that an executor is given. They take and return only what pickles flat."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from cgtproof.language import Def, Theorem
from cgtproof.results.failures import describe
from cgtproof.results.results import result_of
from cgtproof.runtime import verdict
from cgtproof.runtime.engine_lock import in_turn
from cgtproof.runtime.transport import Ticket
from cgtproof.runtime.verdict import Judgement, Refutation

T = TypeVar("T")


def judge(ticket: Ticket, stem: Path | None, timeout: float) -> tuple[Judgement, float] | None:
    """A judgement and its seconds; or None if this process lacks the ticket's declaration."""
    return in_turn(lambda: _judge(ticket, stem, timeout))


def stale_suffix(ticket: Ticket, stem: Path) -> str | None:
    """None if this process lacks the ticket's theorem."""

    def answer() -> str | None:
        theorem = ticket.redeem()
        return verdict.stale_suffix(theorem, stem) if isinstance(theorem, Theorem) else None

    return in_turn(answer)


def explain(refutation: Refutation, seconds: float) -> tuple[str, float]:
    """A refutation's full message, and the seconds that it took."""
    return in_turn(lambda: _timed(lambda: verdict.explained(refutation, seconds)))


def _judge(ticket: Ticket, stem: Path | None, timeout: float) -> tuple[Judgement, float] | None:
    declaration = ticket.redeem()
    if declaration is None:
        return None

    def judgement() -> Judgement:
        try:
            if isinstance(declaration, Def):
                return verdict.judge_definition(declaration, timeout)
            return verdict.judge_theorem(declaration, stem, timeout)
        except Exception as error:
            return Judgement(result_of(declaration, "unknown", describe(error)))

    return _timed(judgement)


def _timed(job: Callable[[], T]) -> tuple[T, float]:
    started = time.thread_time()
    return job(), time.thread_time() - started
