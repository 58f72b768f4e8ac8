"""Atomic weights and Norton products. The tests compare these with the library `small`."""

from functools import cache
from itertools import count

from cgtproof.engine.games import ZERO, CanonicalGame, from_options, nus
from cgtproof.engine.temperature import as_integer

_TWO = nus(2)


def is_all_small(game: CanonicalGame) -> bool:
    @cache
    def holds(g: CanonicalGame) -> bool:
        return g.nus[0] == 0 if g.nus else all(map(holds, g.left | g.right))

    return holds(game)


def atomic_weight(game: CanonicalGame) -> CanonicalGame:
    """Of an all-small game."""

    @cache
    def weight(g: CanonicalGame) -> CanonicalGame:
        if g.nus:
            return nus(g.nus[1])
        lefts, rights = [weight(a) - _TWO for a in g.left], [weight(b) + _TWO for b in g.right]
        plain, remote = from_options(lefts, rights), nus(0, 0, g.top_nimber + 1)
        if (n := as_integer(plain)) is None:
            return plain
        if g >= remote:
            return nus(next(k for k in count(n) if any(b <= nus(k + 1) for b in rights)))
        if g <= remote:
            return nus(next(k for k in count(n, -1) if any(a >= nus(k - 1) for a in lefts)))
        return ZERO

    return weight(game)


def norton(game: CanonicalGame, unit: CanonicalGame) -> CanonicalGame:
    """For a positive unit."""
    steps = [*unit.left, *[unit + unit - option for option in unit.right]]

    @cache
    def product(g: CanonicalGame) -> CanonicalGame:
        if (n := as_integer(g)) is not None:
            return n * unit
        return from_options(
            [product(a) + step for a in g.left for step in steps],
            [product(b) - step for b in g.right for step in steps],
        )

    return product(game)
