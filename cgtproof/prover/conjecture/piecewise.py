"""Fits a function of natural numbers that is affine once each is either fixed or large."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from cgtproof.prover.errors import Stuck

Values = tuple[int, ...]
# None where the function has no value.
Oracle = Callable[[Values], int | None]


class Affine(NamedTuple):
    constant: int
    slopes: Values

    def at(self, point: Sequence[int]) -> int:
        return self.constant + sum([s * v for s, v in zip(self.slopes, point, strict=True) if s])


class CaseSplit(NamedTuple):
    """The variable of this index is either `value` or greater."""

    variable: int
    value: int
    equal: "Piecewise"
    greater: "Piecewise"


Piecewise = CaseSplit | Affine | None


def value_at(function: Piecewise, point: Sequence[int]) -> int | None:
    while isinstance(function, CaseSplit):
        function = (
            function.equal if point[function.variable] == function.value else function.greater
        )
    return function and function.at(point)


def pieces(function: Piecewise) -> Iterator[Affine]:
    if isinstance(function, CaseSplit):
        yield from (*pieces(function.equal), *pieces(function.greater))
    elif function:
        yield function


def fit_piecewise(
    oracle: Oracle, size: int, known: Sequence[Values], limit: int, unit: int
) -> Piecewise:
    """It agrees with the oracle at the known points, and near the corner of each case.

    Slopes are multiples of `unit`. Raises `Stuck` if a variable beyond `limit` still needs cases.
    """

    def fit(corner: Values, free: Values, inside: Sequence[Values]) -> Piecewise:
        guess, wrong = _guess(oracle, corner, free, unit, inside)
        if not wrong:
            return guess

        def rank(i: int) -> tuple[int, ...]:
            """First, a variable whose least value is an exception however large the others are."""
            far = tuple(c + 2 * (j in free and j != i) for j, c in enumerate(corner))
            is_regular = not _guess(oracle, far, (i,), unit)[1]
            return is_regular, corner[i], len(_guess(oracle, _shifted(corner, i), free, unit)[1])

        suspects = [i for i in free if any(point[i] > corner[i] for point in wrong)]
        if corner[i := min(suspects, key=rank)] > limit:
            raise Stuck("the values are not affine in any few cases")
        equal = fit(corner, _without(free, i), [p for p in inside if p[i] == corner[i]])
        greater = fit(_shifted(corner, i), free, [p for p in inside if p[i] > corner[i]])
        return CaseSplit(i, corner[i], equal, greater)

    return fit((0,) * size, tuple(range(size)), known)


def _guess(
    oracle: Oracle, corner: Values, free: Values, unit: int, known: Sequence[Values] = ()
) -> tuple[Affine | None, list[Values]]:
    """A formula for the case with this least point, and some points at which it is wrong."""
    steps = {i: _shifted(corner, i) for i in free}
    guess = None
    if (base := oracle(corner)) is not None:
        rises = [(oracle(steps[i]) or 0) - base if i in free else 0 for i in range(len(corner))]
        slope = Affine(0, tuple(0 if rise % unit else rise for rise in rises))
        guess = slope._replace(constant=base - slope.at(corner))
    tests = [*steps.values(), *[_shifted(steps[i], i) for i in free]]
    tests += [_shifted(steps[i], j) for i, j in combinations(free, 2)]
    return guess, [point for point in (*tests, *known) if value_at(guess, point) != oracle(point)]


def _shifted(point: Values, index: int) -> Values:
    return (*point[:index], point[index] + 1, *point[index + 1 :])


def _without(indices: Values, index: int) -> Values:
    return tuple(i for i in indices if i != index)
