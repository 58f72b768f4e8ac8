"""Asks the engine which conditions a region is missing: a slope, a period or a threshold."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from cgtproof.engine import Point, with_same_stops
from cgtproof.kernel.build import ONE
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.polynomials import Polynomial
from cgtproof.kernel.positions import Position
from cgtproof.kernel.terms import INT, Term
from cgtproof.prover.conjecture.periods import ultimate_period
from cgtproof.prover.conjecture.regions import Region
from cgtproof.prover.context import Context


def tangent(
    height: Callable[[Point], Dyadic], variables: Sequence[Term], point: Point
) -> Polynomial | None:
    """The linear function that agrees with `height` near the point, if there is one."""
    # Off the point a little, so as not to sit on a ridge between two linear pieces.
    base = {
        x: point[x] + (0 if x.sort is INT else Fraction(1, 1 << (24 + 2 * i)))
        for i, x in enumerate(variables)
    }
    steps = {x: 2 if x.sort is INT else Fraction(1, 1 << 60) for x in variables}
    start = height(base)
    plane: Polynomial = {
        x: Fraction(height({**base, x: base[x] + steps[x]}) - start) / steps[x] for x in variables
    }
    for times in (2, 3, 5):
        rise = sum(times * steps[x] * plane[x] for x in variables)
        if height({x: base[x] + times * steps[x] for x in variables}) != start + rise:
            return None
    return {**plane, ONE: start - sum(plane[x] * base[x] for x in variables)}


def stop_plane(
    context: Context, position: Position, first: bool, point: Point
) -> Polynomial | None:
    """The stop that decides the position, as a linear function near the point."""

    def stop(where: Point) -> Dyadic:
        total = with_same_stops(context.summands(position, where))
        return total.left_stop if first else total.right_stop

    return tangent(stop, sorted(point), point)


def learn_periods(
    wins: Callable[[Point], bool], region: Region, length: int, from_zero: bool
) -> set[int]:
    """Scan lines through a losing point, and teach the region their periods.

    A scan `from_zero` also teaches it where they begin.
    """
    origin, moduli = region.losing[-1], set()
    for direction in _directions(region):
        lead = max(direction, key=lambda x: (direction[x] > 0, -origin[x]))
        back = max(0, origin[lead] // direction[lead]) if from_zero else 0
        line = [
            {**origin, **{x: origin[x] + (t - back) * d for x, d in direction.items()}}
            for t in range(length)
        ]
        if found := ultimate_period(list(map(wins, line))):
            period, start = found
            moduli.add(period * direction[lead] if period > 1 else 1)
            if from_zero:
                region.predicates.hint({lead: 1, ONE: -line[start][lead]}, again=True)
    for modulus in moduli:
        region.predicates.add_modulus(modulus)
    return moduli


def _directions(region: Region) -> list[dict[Term, int]]:
    """The one direction in which the region's points lie, or else each integer's own."""
    names, (first, *rest) = [x for x in region.variables if x.sort is INT], region.points
    found = set()
    for point in rest:
        gaps = [point[x] - first[x] for x in names]
        if any(gaps):
            unit = math.gcd(*gaps) * (1 if next(filter(None, gaps)) > 0 else -1)
            found.add(tuple(gap // unit for gap in gaps))
    if len(found) == 1:
        return [dict(zip(names, found.pop(), strict=True))]
    return [{x: 1} for x in names if min(p[x] for p in region.points) >= 0]
