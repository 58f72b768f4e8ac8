"""From a term to a conjecture: calculate values, fit some, and test the fit on the others."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import permutations
from math import isfinite
from operator import ge
from typing import NamedTuple

from cgtproof.engine import OutOfTime, deadline, give_up_after
from cgtproof.engine.budget import seconds_left
from cgtproof.kernel.build import and_, iff, implies, le
from cgtproof.kernel.errors import LimitReached
from cgtproof.kernel.terms import CLAIM, NUMBER, OUTCOME, Term, fits, literal, make
from cgtproof.language.print.arithmetic import readable
from cgtproof.prover.conjecture import values
from cgtproof.prover.conjecture.conditions import condition, outcome_formula
from cgtproof.prover.conjecture.numbers import Axes, envelope
from cgtproof.prover.conjecture.observations import Coordinates, Observations

MOST_VARIABLES = 3
_FEWEST = 6  # values of a lone variable; with more, one fewer for each


class Conjecture(NamedTuple):
    """That the term is the formula, wherever the variables are at least `lows` and `needs` hold."""

    term: Term
    formula: Term
    lows: Mapping[Term, int]
    needs: tuple[Term, ...]  # for the term to be defined

    @property
    def claim(self) -> Term:
        same = iff if self.term.sort is CLAIM else lambda a, b: make("=", a, b)
        return implies(self.where, same(self.term, self.formula))

    @property
    def where(self) -> Term:
        return and_(*[le(literal(low), x) for x, low in self.lows.items()], *self.needs)


def conjecture(seen: Observations, failures: Sequence[Coordinates] = ()) -> Conjecture | None:
    """The first that survives its test, as ever more values are calculated.

    The table reaches each of the `failures` of earlier conjectures before any fit is tried.
    """
    context, size = seen.context, len(seen.variables) - 1
    first, last = context.tuning.first_sides[size], context.tuning.last_sides[size]
    gaps = [x - start for place in failures for x, start in zip(place, seen.corner, strict=True)]
    least = max(_FEWEST - size, max(gaps, default=0) + 1)
    side, fitted, work = first, 0, context.tuning.observation_work
    reserve = seconds_left() / 5 if isfinite(seconds_left()) else 0  # for the last fit
    can_grow = least <= last
    while can_grow:
        can_grow = False
        with suppress(OutOfTime, LimitReached, RecursionError), deadline(seconds_left() - reserve):
            with give_up_after(work):
                seen.grow(side)
            can_grow = seen.side < last
        if seen.side > fitted and seen.side >= least:
            with give_up_after(context.tuning.fitting_work, LimitReached):
                if found := _fitted(seen):
                    return found
        fitted, side, work = seen.side, min(last, max(side, seen.side * 3 // 2)), 2 * work
    return None


def _fitted(seen: Observations) -> Conjecture | None:
    """Early values are often exceptions, so the fit is to the middle ones."""
    axes, side = Axes(seen.context, seen.variables), seen.side
    low = side * 3 // 8 if len(seen.variables) == 1 else side // 4
    high = side - max(2, side // 4)
    tested = seen.between(low, side)
    if not seen.between(low, high) or len(tested) == len(seen.between(low, high)):
        return None
    found = [
        Conjecture(seen.term, formula, *_extent(seen, formula, low))
        for formula in _formulas(seen, axes, low, high)
        if formula and all(seen.agrees(formula, place) for place in tested)
    ]
    return min(found, key=lambda each: sum(each.lows.values()), default=None)


def _formulas(seen: Observations, axes: Axes, low: int, high: int) -> Iterator[Term | None]:
    middle, sort = seen.between(low, high), seen.term.sort
    if sort in (CLAIM, OUTCOME):
        # A condition on one variable lists its early exceptions, and a list of outcomes has none.
        fit, is_line = condition if sort is CLAIM else outcome_formula, len(seen.variables) == 1
        if not (is_line and sort is OUTCOME):
            yield fit(axes, seen.between(0, high))
        if not (is_line and sort is CLAIM):
            yield fit(axes, middle)
    else:
        yield (found := values.formula(axes, middle))
        if found and fits(seen.term, NUMBER):
            yield envelope(axes, seen.between(0, high))


def _extent(
    seen: Observations, formula: Term, low: int
) -> tuple[dict[Term, int], tuple[Term, ...]]:
    """How far down the formula holds, and what keeps the term defined there."""
    wrong = [place for place in seen.values if not seen.agrees(formula, place)]

    def lowered(order: Sequence[int]) -> list[int]:
        lows = [start + low for start in seen.corner]
        for i in order:
            beside = [p for p in wrong if all(x >= lows[j] for j, x in enumerate(p) if j != i)]
            lows[i] = max([seen.corner[i], *[place[i] + 1 for place in beside]])
        return lows

    lowest = min(map(lowered, permutations(range(len(seen.corner)))), key=sum)
    lows = dict(zip(seen.variables, lowest, strict=True))
    gaps = [seen.point(p) for p in seen.undefined if all(map(ge, p, lowest))]
    needs = [n for n in seen.needs(seen.term) if not all(seen.context.value(n, p) for p in gaps)]
    return lows, tuple(readable(seen.context.simplify(need)) for need in needs)
