"""Values as terms."""

from functools import cache, partial, reduce

from cgtproof.engine.games import CanonicalGame
from cgtproof.kernel import build
from cgtproof.kernel.terms import Term, literal, make


@cache
def as_term(game: CanonicalGame) -> Term:
    """A term with the game's value: its canonical form, with x + n·↑ + *m written as a sum."""
    if not game.nus:
        return build.form(*[sorted(map(as_term, side)) for side in game.options])
    x, ups, star = game.nus
    summands = [build.num(literal(x))] if x or not (ups or star) else []
    arrow = build.UP if ups > 0 else make("negative", build.UP)
    add = partial(make, "sum")
    if ups:
        # A few arrows are a sum, which is how ⇑ and ↑↑↑ are written.
        few = abs(ups) <= 3
        summands.append(
            reduce(add, [arrow] * abs(ups)) if few else make("times", literal(abs(ups)), arrow)
        )
    summands += [make("nim", literal(star))] if star else []
    return reduce(add, summands)
