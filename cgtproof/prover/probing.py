"""Asks the engine which conditions a region is missing: a slope, a period or a threshold."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from cgtproof.engine import ZERO, Point
from cgtproof.kernel.build import ONE
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.polynomials import Polynomial
from cgtproof.kernel.positions import Position
from cgtproof.kernel.terms import INT, Term
from cgtproof.prover.regions import Region
from cgtproof.prover.workshop import Workshop

LONG_SCAN = 340
SHORT_SCAN = 20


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
    rise = sum(2 * steps[x] * plane[x] for x in variables)
    if height({x: base[x] + 2 * steps[x] for x in variables}) != start + rise:
        return None
    return {**plane, ONE: start - sum(plane[x] * base[x] for x in variables)}


def stop_plane(shop: Workshop, position: Position, first: bool, point: Point) -> Polynomial | None:
    """The stop that decides the position, as a linear function near the point."""

    def stop(where: Point) -> Dyadic:
        *games, number = shop.summands(position, where)
        total = sum(games, ZERO)
        return number.left_stop + (total.left_stop if first else total.right_stop)

    return tangent(stop, sorted(point), point)


def ultimate_period(answers: Sequence[object]) -> tuple[int, int] | None:
    """The least period, and where it starts, that fills at least the last half of a sequence."""
    for period in range(1, len(answers) // 5 + 1):
        start = len(answers) - period
        while start and answers[start - 1] == answers[start - 1 + period]:
            start -= 1
        if start <= len(answers) // 2:
            return period, start
    return None


def learn_periods(shop: Workshop, position: Position, first: bool, region: Region) -> None:
    """Scan a short way along each integer variable."""
    origin = region.losing[-1]
    for x in [x for x in region.variables if x.sort is INT]:
        line = [{**origin, x: origin[x] + t} for t in range(SHORT_SCAN)]
        if found := ultimate_period([shop.wins(position, first, point) for point in line]):
            region.vocabulary.add_modulus(found[0])


def learn_line(shop: Workshop, position: Position, first: bool, region: Region) -> bool:
    """Scan a long way along the line through the region's first points, if there is one."""
    if len(region.points) < 2 or any(x.sort is not INT for x in region.variables):
        return False
    p, q = region.points[:2]
    lead = max(region.variables, key=lambda x: (p[x] != q[x], -p[x]))
    unit = math.gcd(*[p[x] - q[x] for x in p]) * (1 if p[lead] > q[lead] else -1)
    direction = {x: (p[x] - q[x]) // unit for x in p}
    back = p[lead] // direction[lead]
    line = [{x: p[x] + (t - back) * direction[x] for x in p} for t in range(LONG_SCAN)]
    if found := ultimate_period([shop.wins(position, first, point) for point in line]):
        period, start = found
        region.vocabulary.add_modulus(period * direction[lead])
        region.vocabulary.hint({lead: 1, ONE: -line[start][lead]}, again=True)
    return True
