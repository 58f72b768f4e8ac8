"""Periods of sequences."""

from collections.abc import Sequence


def ultimate_period(answers: Sequence[object]) -> tuple[int, int] | None:
    """The least period, and where it starts, that fills at least the last half of a sequence."""
    for period in range(1, len(answers) // 4 + 1):
        start = len(answers) - period
        while start and answers[start - 1] == answers[start - 1 + period]:
            start -= 1
        if start <= len(answers) // 2:
            return period, start
    return None


def exact_period(answers: Sequence[object]) -> int | None:
    """The least period of a whole sequence, if the sequence holds two such periods."""
    periods = range(1, len(answers) // 2 + 1)
    return next((p for p in periods if answers[p:] == answers[:-p]), None)
