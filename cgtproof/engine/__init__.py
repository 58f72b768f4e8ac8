"""Concrete games, fast and untrusted: the calculator that the prover and the views consult."""

from cgtproof.engine.budget import OutOfTime, OutOfWork, allowance, deadline, give_up_after, spend
from cgtproof.engine.games import (
    ZERO,
    CanonicalGame,
    forget,
    from_options,
    nus,
    total_is_nonnegative,
    with_same_stops,
)
from cgtproof.engine.terms import as_term
from cgtproof.engine.values import Calculator, Point, Value, at

__all__ = [
    "ZERO",
    "Calculator",
    "CanonicalGame",
    "OutOfTime",
    "OutOfWork",
    "Point",
    "Value",
    "allowance",
    "as_term",
    "at",
    "deadline",
    "forget",
    "from_options",
    "give_up_after",
    "nus",
    "spend",
    "total_is_nonnegative",
    "with_same_stops",
]
