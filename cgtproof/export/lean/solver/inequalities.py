"""Solves linear inequalities over integers and rationals, or shows why they have no solution.

This is Fourier–Motzkin elimination, with rounding where only integers remain. z3 would be
stronger, but its proofs are not ones that `Linear.lean` could check.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from cgtproof.export.lean.solver.oracle import Oracle
from cgtproof.kernel.terms import INT, Term

MAX_SPLITS = 24  # along one branch
MAX_ROWS = 2_000
NARROW = 64  # the widest interval that is split in place of a variable

Model = dict[Term, Fraction]


@dataclass(eq=False)
class LinearRow:
    """`constant` + Σ coefficient·atom is at least 0, or above it if `strict`."""

    terms: dict[Term, Fraction]
    constant: Fraction
    strict: bool = False
    # A sum of multiples of other rows, which a cut then rounds.
    kind: Literal["given", "sum", "cut"] = "given"
    parts: dict["LinearRow", Fraction] = field(default_factory=dict)

    @cached_property
    def direction(self) -> frozenset[tuple[Term, int]]:
        """For a row with whole coefficients."""
        return frozenset((x, c.numerator) for x, c in self.terms.items())

    def rest(self, model: Model, without: Term | None = None) -> Fraction:
        known = (c * model.get(x, 0) for x, c in self.terms.items() if x is not without)
        return sum(known, self.constant)

    def holds(self, model: Model) -> bool:
        return self.rest(model) > 0 if self.strict else self.rest(model) >= 0

    def opposite(self) -> "LinearRow":
        return LinearRow({x: -c for x, c in self.terms.items()}, -self.constant, not self.strict)

    def sources(self) -> dict["LinearRow", Fraction]:
        """The given rows and cuts that it is a sum of."""
        return self.parts if self.kind == "sum" else {self: Fraction(1)}


class Split(NamedTuple):
    """`yes` refutes the rows with `row` added, and `no` with its opposite."""

    row: LinearRow
    opposite: LinearRow
    yes: "Refutation"
    no: "Refutation"


Refutation = LinearRow | Split


class _TooHard(Exception):
    pass


def solve(rows: Sequence[LinearRow], near: Model) -> Refutation | Model:
    """Repairs the model where it fails. If that is too hard, the model comes back as it is."""
    atoms = {x for row in rows if not row.holds(near) for x in row.terms}
    while more := {x for row in rows if atoms & row.terms.keys() for x in row.terms} - atoms:
        atoms |= more
    try:
        outcome = _guided([r for r in rows if not r.terms or atoms & r.terms.keys()])
    except _TooHard:
        return near
    if not isinstance(outcome, dict):
        return outcome
    return {**near, **dict.fromkeys(atoms, Fraction(0)), **outcome}


def given(refutation: Refutation) -> set[LinearRow]:
    """The given rows that a refutation uses."""
    if isinstance(refutation, Split):
        return (given(refutation.yes) | given(refutation.no)) - set(refutation[:2])
    return set().union(*map(given, refutation.parts)) if refutation.parts else {refutation}


def _guided(rows: Sequence[LinearRow]) -> Refutation | Model:
    """Where elimination is too hard, z3 gives a model, or else the few rows that matter."""
    try:
        return _solve(rows, MAX_SPLITS)
    except _TooHard:
        oracle = Oracle()
        if core := oracle.core([oracle.inequality(r.terms, r.constant, r.strict) for r in rows]):
            return _solve([rows[place] for place in core], MAX_SPLITS)
        if model := oracle.model():
            return model
        raise


def _solve(rows: Sequence[LinearRow], splits: int) -> Refutation | Model:
    stages: list[tuple[Term, list[LinearRow]]] = []
    current = _tightest([], rows)
    while current:
        if false := next((row for row in current if not row.terms), None):
            return false
        x = _next_variable(current)
        stages.append((x, [row for row in current if x in row.terms]))
        current = _tightest([row for row in current if x not in row.terms], _without(current, x))
    model: Model = {}
    for x, bounds in reversed(stages):
        model[x] = _value(x, bounds, model)
        if x.sort is INT and model[x].denominator > 1:
            above = LinearRow({x: Fraction(1)}, Fraction(-math.ceil(model[x])))
            return _split(rows, _narrowest(stages) or above, splits)
    return model


def _split(rows: Sequence[LinearRow], row: LinearRow, splits: int) -> Refutation | Model:
    if not splits:
        raise _TooHard
    cases, refutations = (row.opposite(), row), []
    for case in cases:
        outcome = _solve([*rows, case], splits - 1)
        if isinstance(outcome, dict) or case not in given(outcome):
            return outcome
        refutations.append(outcome)
    return Split(row, cases[0], refutations[1], refutations[0])


def _narrowest(stages: Sequence[tuple[Term, list[LinearRow]]]) -> LinearRow | None:
    """Splitting a short interval ends in equations, where splitting a variable may never end."""
    rows = [row for _, bounds in stages for row in bounds if _is_whole(row)]
    intervals = [(low.constant + high.constant, low) for low, high in _opposite_bounds(rows)]
    narrow = [(width, low) for width, low in intervals if 0 < width <= NARROW]
    _, row = min(narrow, key=lambda interval: interval[0], default=(0, None))
    return row and LinearRow(row.terms, row.constant - 1)


def _opposite_bounds(rows: Sequence[LinearRow]) -> Iterator[tuple[LinearRow, LinearRow]]:
    by_terms = {row.direction: row for row in rows}
    for row in rows:
        if other := by_terms.get(frozenset((x, -c) for x, c in row.direction)):
            yield row, other


def _equations(rows: Sequence[LinearRow]) -> Iterator[tuple[LinearRow, LinearRow]]:
    return ((a, b) for a, b in _opposite_bounds(rows) if a.constant == -b.constant and not a.strict)


def _next_variable(rows: Sequence[LinearRow]) -> Term:
    """Rationals first, then whatever loses no integer points, and makes fewest rows."""
    signs = Counter((x, c.numerator > 0) for row in rows for x, c in row.terms.items())
    large = {(x, c > 0) for row in rows for x, c in row.direction if abs(c) != 1}
    solved = {x for row, _ in _equations(rows) for x, c in row.direction if abs(c) == 1}

    def cost(x: Term) -> tuple[bool, bool, bool, int]:
        is_inexact = (x, True) in large and (x, False) in large
        return x.sort is INT, x not in solved, is_inexact, signs[x, True] * signs[x, False]

    return min((x for x, _ in signs), key=cost)


def _without(rows: Sequence[LinearRow], x: Term) -> Iterator[LinearRow]:
    bounds = [row for row in rows if x in row.terms]
    lower, upper = ([row for row in bounds if (row.terms[x] > 0) == side] for side in (True, False))
    pairs = [(low, high) for low in lower for high in upper]
    equations = [pair for pair in _equations(lower + upper) if pair[0] in lower]
    if equations:
        low, high = min(equations, key=lambda pair: pair[0].terms[x])
        pairs = [pair for pair in pairs if pair[0] is low or pair[1] is high]
    if len(pairs) > MAX_ROWS:
        raise _TooHard
    yield from (_sum([(a, -b.terms[x]), (b, a.terms[x])]) for a, b in pairs)


def _sum(multiples: Sequence[tuple[LinearRow, Fraction]]) -> LinearRow:
    terms: dict[Term, Fraction] = {}
    parts: dict[LinearRow, Fraction] = {}
    for row, k in multiples:
        for x, c in row.terms.items():
            terms[x] = terms.get(x, 0) + k * c
        for source, c in row.sources().items():
            parts[source] = parts.get(source, 0) + k * c
    constant = sum((k * row.constant for row, k in multiples), Fraction(0))
    is_strict = any(row.strict for row, _ in multiples)
    return LinearRow({x: c for x, c in terms.items() if c}, constant, is_strict, "sum", parts)


def _tightest(kept: Iterable[LinearRow], rows: Iterable[LinearRow]) -> list[LinearRow]:
    """The strongest row in each direction, with coprime whole coefficients."""
    best = {row.direction: row for row in kept}
    for row in (_rounded(row) for row in rows if row.terms or not row.holds({})):
        old = best.setdefault(key := row.direction, row)
        if (row.constant, not row.strict) < (old.constant, not old.strict):
            best[key] = row
    return list(best.values())


def _rounded(row: LinearRow) -> LinearRow:
    coefficients = row.terms.values()
    scale = Fraction(
        math.lcm(*[c.denominator for c in coefficients]),
        math.gcd(*[c.numerator for c in coefficients]) or 1,
    )
    row = row if scale == 1 else _sum([(row, scale)])
    if not row.terms or not _is_whole(row) or (row.constant.denominator == 1 and not row.strict):
        return row
    constant = math.ceil(row.constant) - 1 if row.strict else math.floor(row.constant)
    return LinearRow(row.terms, Fraction(constant), False, "cut", row.sources())


def _is_whole(row: LinearRow) -> bool:
    return all(x.sort is INT for x in row.terms)


def _value(x: Term, bounds: Sequence[LinearRow], model: Model) -> Fraction:
    """A value within the bounds: a whole one near 0, if there is one."""
    limits = [(-row.rest(model, x) / row.terms[x], row.terms[x] > 0) for row in bounds]
    lows, highs = ([at for at, is_low in limits if is_low == side] for side in (True, False))
    near = [
        k + d for k in map(math.floor, [*sorted(lows)[-1:], *sorted(highs)[:1]]) for d in (-1, 0, 1)
    ]
    for value in map(Fraction, sorted([0, *near], key=abs)):
        if all(row.holds({**model, x: value}) for row in bounds):
            return value
    return (max(lows) + min(highs)) / 2
