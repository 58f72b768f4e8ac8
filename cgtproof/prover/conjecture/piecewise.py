"""Fits a function of natural numbers that is affine in each of some cases.

A case is a cone: a least point, plus any multiples of some directions. It is split where the
multiple of one direction is 0, or where that of one overtakes another's.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from operator import mul
from typing import NamedTuple

from cgtproof.prover.errors import Stuck

Values = tuple[int, ...]
# None where the function has no value.
Oracle = Callable[[Values], int | None]


class Affine(NamedTuple):
    constant: int
    slopes: Values

    def at(self, point: Values) -> int:
        return self.constant + sum(map(mul, self.slopes, point))

    def plus(self, other: "Affine", copies: int) -> "Affine":
        return Affine(
            self.constant + copies * other.constant, _sum(self.slopes, other.slopes, copies)
        )

    def less_one(self) -> "Affine":
        return self._replace(constant=self.constant - 1)


class CaseSplit(NamedTuple):
    test: Affine
    at_most_zero: "Piecewise"
    positive: "Piecewise"


Piecewise = CaseSplit | Affine | None


def value_at(function: Piecewise, point: Values) -> int | None:
    while isinstance(function, CaseSplit):
        function = function.positive if function.test.at(point) > 0 else function.at_most_zero
    return function and function.at(point)


def pieces(function: Piecewise) -> Iterator[Affine]:
    if isinstance(function, CaseSplit):
        yield from (*pieces(function.at_most_zero), *pieces(function.positive))
    elif function:
        yield function


class _Cone(NamedTuple):
    """Each direction, with the formula for how many times a point of the cone has taken it."""

    corner: Values
    directions: dict[Values, Affine]

    def peeled(self, d: Values) -> tuple[Affine, "_Cone", "_Cone"]:
        others, steps = {e: t for e, t in self.directions.items() if e != d}, self.directions[d]
        further = _Cone(_sum(self.corner, d), self.directions | {d: steps.less_one()})
        return steps, _Cone(self.corner, others), further

    def halved(self, d: Values, e: Values) -> tuple[Affine, "_Cone", "_Cone"]:
        others = {f: t for f, t in self.directions.items() if f not in (d, e)}
        s, t, both = self.directions[d], self.directions[e], _sum(d, e)
        more_e = _Cone(self.corner, others | {e: t.plus(s, -1), both: s})
        more_d = _Cone(_sum(self.corner, d), others | {d: s.plus(t, -1).less_one(), both: t})
        return s.plus(t, -1), more_e, more_d


def fit_piecewise(
    oracle: Oracle, size: int, known: Sequence[Values], limit: int, unit: int
) -> Piecewise:
    """It agrees with the oracle at the known points, and near the corner of each case.

    Slopes are multiples of `unit`. Raises `Stuck` if cases go on beyond `limit`.
    """
    fitter, axes = (
        _Fitter(oracle, limit, unit),
        [tuple(int(i == j) for j in range(size)) for i in range(size)],
    )
    return fitter.fit(_Cone((0,) * size, {axis: Affine(0, axis) for axis in axes}), known)


class _Fitter(NamedTuple):
    oracle: Oracle
    limit: int
    unit: int

    def fit(self, cone: _Cone, known: Sequence[Values]) -> Piecewise:
        guess, wrong = self._guess(cone, known)
        if not wrong:
            return guess
        if max(map(max, [cone.corner, *cone.directions])) > self.limit:
            raise Stuck("the values that play reaches are not affine in any few cases")
        suspects = [d for d, t in cone.directions.items() if any(t.at(p) for p in wrong)]
        best = min(suspects, key=lambda d: self._rank(cone, d))
        pairs = [(best, d) for d in suspects if d != best and self._bends(cone.corner, best, d)]
        test, low, high = cone.halved(*pairs[0]) if pairs else cone.peeled(best)
        return CaseSplit(
            test,
            self.fit(low, [point for point in known if test.at(point) <= 0]),
            self.fit(high, [point for point in known if test.at(point) > 0]),
        )

    def _guess(
        self, cone: _Cone, known: Sequence[Values] = ()
    ) -> tuple[Affine | None, list[Values]]:
        """A formula for the cone, and some points at which it is wrong."""
        corner, guess = cone.corner, None
        steps = {d: _sum(corner, d) for d in cone.directions}
        if (base := self.oracle(corner)) is not None:
            guess = Affine(base, (0,) * len(corner))
            for d, multiple in cone.directions.items():
                rise = (self.oracle(steps[d]) or 0) - base
                guess = guess if rise % self.unit else guess.plus(multiple, rise)
        tests = [*steps.values(), *[_sum(point, d) for d, point in steps.items()]]
        tests += [_sum(steps[d], e) for d, e in combinations(steps, 2)]
        return guess, [p for p in (*tests, *known) if value_at(guess, p) != self.oracle(p)]

    def _rank(self, cone: _Cone, d: Values) -> tuple[int, ...]:
        """First, a direction whose first step is an exception however far the others go."""
        far = cone.corner
        for other in cone.directions.keys() - {d}:
            far = _sum(far, other, 2)
        multiple = cone.directions[d]
        is_regular = not self._guess(_Cone(far, {d: multiple}))[1]
        return is_regular, -multiple.constant, len(self._guess(cone.peeled(d)[2])[1])

    def _bends(self, corner: Values, d: Values, e: Values) -> bool:
        """Whether the function has a crease along d + e, which no number of peelings would pass."""

        def is_creased(start: Values) -> bool:
            square = [
                self.oracle(p) or 0
                for p in (start, _sum(start, d), _sum(start, e), _sum(_sum(start, d), e))
            ]
            return square[0] + square[3] != square[1] + square[2]

        return all(is_creased(_sum(corner, _sum(d, e), k)) for k in (0, 1, 2, 3))


def _sum(point: Values, direction: Values, copies: int = 1) -> Values:
    return tuple([p + copies * d for p, d in zip(point, direction, strict=True)])
