"""Thermographs, cooling and heating. The tests compare these with the library `hot`."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, reduce
from itertools import pairwise
from typing import NamedTuple

from cgtproof.engine.budget import spend
from cgtproof.engine.games import CanonicalGame, from_options, nus
from cgtproof.kernel import dyadic
from cgtproof.kernel.dyadic import Dyadic

# The corners (tax, stop) of a line, from the tax 0 up. Above the last, it is vertical.
Wall = tuple[tuple[Dyadic, Dyadic], ...]


class Thermograph(NamedTuple):
    temperature: Dyadic
    mean: Dyadic
    left: Wall
    right: Wall


def thermograph(game: CanonicalGame) -> Thermograph:
    return _thermographs()(game)


def _thermographs() -> Callable[[CanonicalGame], Thermograph]:
    """With a memory of its own, which goes when it does."""

    @cache
    def of(g: CanonicalGame) -> Thermograph:
        spend(10)
        if g.left_stop == g.right_stop:
            mast: Wall = ((0, g.left_stop),)
            tax = 0 if g.number is None else -dyadic.step(g.number)
            return Thermograph(tax, g.left_stop, mast, mast)
        lefts, rights = ([of(option) for option in side] for side in g.options)
        # Once every option is frozen, the scaffolds close in at the rate 2.
        top = max(0, *[each.temperature for each in lefts + rights]) + g.left_stop - g.right_stop
        left = _scaffold([each.right for each in lefts], top, -1, max)
        right = _scaffold([each.left for each in rights], top, 1, min)
        tax = next(t for t in _taxes(left, right) if _at(left, t) <= _at(right, t))
        return Thermograph(tax, _at(left, tax), _below(left, tax), _below(right, tax))

    return of


def _at(wall: Wall, tax: Dyadic) -> Dyadic:
    for (low, x), (high, y) in pairwise(wall):
        if tax <= high:
            return dyadic.exact(x + Fraction(y - x) / (high - low) * (tax - low))
    return wall[-1][1]


def _taxes(one: Wall, other: Wall) -> Iterator[Dyadic]:
    """In order, those at which either line turns, or the two cross."""
    turns = sorted({tax for tax, _ in one + other})
    for low, high in pairwise(turns):
        yield low
        before, after = (_at(one, tax) - _at(other, tax) for tax in (low, high))
        if before * after < 0:
            yield dyadic.exact(low + Fraction(before) / (before - after) * (high - low))
    yield turns[-1]


def _scaffold(
    walls: Iterable[Wall], top: Dyadic, sign: int, best: Callable[[Dyadic, Dyadic], Dyadic]
) -> Wall:
    def taxed(wall: Wall) -> Wall:
        return tuple((t, _at(wall, t) + sign * t) for t in sorted({top, *[t for t, _ in wall]}))

    def outer(one: Wall, other: Wall) -> Wall:
        return tuple((t, best(_at(one, t), _at(other, t))) for t in _taxes(one, other))

    return reduce(outer, map(taxed, walls))


def _below(wall: Wall, tax: Dyadic) -> Wall:
    """Up to a tax, and without the points at which it goes straight on."""
    points = [*[point for point in wall if point[0] < tax], (tax, _at(wall, tax))]
    corners = points[:1]
    for point, after in pairwise(points[1:]):
        (t0, x0), (t1, x1), (t2, x2) = corners[-1], point, after
        if (x1 - x0) * (t2 - t1) != (x2 - x1) * (t1 - t0):
            corners.append(point)
    return (*corners, *points[1:][-1:])


def _mapped(
    game: CanonicalGame,
    base: Callable[[CanonicalGame], CanonicalGame | None],
    shift: CanonicalGame,
) -> CanonicalGame:
    """{f(G^L) + shift | f(G^R) − shift}, down to the positions for which `base` gives f."""

    @cache
    def image(g: CanonicalGame) -> CanonicalGame:
        if (known := base(g)) is not None:
            return known
        return from_options([image(a) + shift for a in g.left], [image(b) - shift for b in g.right])

    return image(game)


def as_integer(game: CanonicalGame) -> int | None:
    return int(game.number) if game.number is not None and game.number.denominator == 1 else None


def cool(game: CanonicalGame, tax: Dyadic) -> CanonicalGame:
    graph_of = _thermographs()

    def frozen(g: CanonicalGame) -> CanonicalGame | None:
        graph = graph_of(g)
        return nus(graph.mean) if as_integer(g) is not None or tax > graph.temperature else None

    return _mapped(game, frozen, nus(-tax))


def heat(game: CanonicalGame, by: CanonicalGame) -> CanonicalGame:
    return _mapped(game, lambda g: None if g.number is None else g, by)


def overheat(game: CanonicalGame, unit: CanonicalGame, by: CanonicalGame) -> CanonicalGame:
    return _mapped(game, lambda g: None if (n := as_integer(g)) is None else n * unit, by)


def reduced(game: CanonicalGame) -> CanonicalGame:
    def without_star(g: CanonicalGame) -> CanonicalGame | None:
        return nus(g.nus[0]) if g.nus and g.nus[1:] in ((0, 0), (0, 1)) else None

    return _mapped(heat(game, nus(0, 0, 1)), without_star, nus())
