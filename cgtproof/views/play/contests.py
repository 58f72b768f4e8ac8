"""From a closed claim to the games whose winners make it true."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from cgtproof.engine import at, nus
from cgtproof.kernel.build import UP, ZERO_GAME, difference, equal, le, multiple, not_, num
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.terms import GAME, RELATIONS, Term, literal, make, subterms
from cgtproof.prover.sampling import Sampler

# How many cases of an inner `forall` are offered, out of how many are looked at.
CASES, LOOKED_AT = 2, 40
_WINS = {
    f"{name}_wins_{turn}": (player, turn == "first")
    for player, name in ((LEFT, "left"), (RIGHT, "right"))
    for turn in ("first", "second")
}


class Contest(NamedTuple):
    """The winner wins the game, moving first or else second. `numbers` went into making it."""

    game: Term
    winner: int
    first: bool
    numbers: tuple[Any, ...] = ()

    def for_left(self) -> Term:
        return self.game if self.winner == LEFT else make("negative", self.game)


# Contests of which any one would make the point.
Alternatives = list[Contest]


class Contests:
    def __init__(self, sampler: Sampler, claim: Term) -> None:
        self._sampler, self._simplify = sampler, sampler.theory.simplify
        relations = [t for t in subterms(claim) if t.op in RELATIONS and t.args[0].sort is GAME]
        self._as_written = {tuple(map(self._simplify, t.args)) for t in relations}

    def of(self, claim: Term, holds: bool = True) -> Iterator[Alternatives]:
        """The claim must have this truth value."""
        claim = self._simplify(claim)
        match claim.op, claim.args:
            case "not", (inner,):
                yield from self.of(inner, not holds)
            case "and" | "or", parts:
                every = (claim.op == "and") == holds
                for part in parts if every else self._decisive(parts, holds):
                    yield from self.of(part, holds)
            case "<->", parts:
                for part in parts:
                    yield from self.of(part, bool(self._sampler.value(part)))
            case "forall" | "exists", _:
                yield from self._cases(claim, holds)
            case "<=", (g, h) if g.sort is GAME:
                yield [self._comparison(claim if holds else not_(claim))]
            case op, (game,) if op in _WINS:
                player, first = _WINS[op]
                yield [Contest(game, player if holds else 1 - player, first == holds)]
            case "is_number", (game,) if holds:
                yield from self.of(equal(game, num(literal(self._stop(game, LEFT)))))
            case "is_number" | "infinitesimal", (game,):
                yield from self._stops(make("LS", game), make("RS", game))
            case "has_canonical_form" | "===", (g, h) if g.sort is GAME and holds:
                yield from self.of(equal(g, h))
            case _:
                yield from self._stops(claim)

    def outcomes(self, claim: Term) -> Iterator[Alternatives]:
        """Who wins each game that a claim mentions, for when it does not say that of any."""
        terms = [t for t in subterms(self._simplify(claim)) if t.sort is not GAME]
        games = [g for t in terms for g in t.args if g.sort is GAME and not g.free]
        for game in dict.fromkeys(games):
            for side in (le(game, ZERO_GAME), le(ZERO_GAME, game)):
                yield from self.of(side, bool(self._sampler.value(side)))

    def _comparison(self, claim: Term, numbers: tuple[Any, ...] = ()) -> Contest:
        """For `G <= H` or its negation. Both halves of an equality are played in one difference."""
        first = claim.op == "not"
        g, h = claim.args[0].args if first else claim.args
        winner, written = LEFT if first else RIGHT, self._as_written
        if (_is_simple(g), (h, g) in written, h) > (_is_simple(h), (g, h) in written, g):
            g, h, winner = h, g, 1 - winner
        return Contest(g if h is ZERO_GAME else difference(g, h), winner, first, numbers)

    def _decisive(self, parts: tuple[Term, ...], holds: bool) -> list[Term]:
        """The last part that settles a connective, since a conclusion follows its hypotheses."""
        if len(parts) == 1:
            return list(parts)
        return list(islice((p for p in parts[::-1] if self._sampler.value(p) == holds), 1))

    def _cases(self, claim: Term, holds: bool) -> Iterator[Alternatives]:
        bound, _, body = claim.args
        every, found = (claim.op == "forall") == holds, 0
        for value in islice(self._sampler.likely(claim, {}), LOOKED_AT if every else None):
            case = at(body, {bound: value})
            if every or self._sampler.value(case) == holds:
                contests = list(self.of(case, holds))
                numbers = () if bound.sort is GAME else (value,)
                for some in contests:
                    yield [c._replace(numbers=(*c.numbers, *numbers)) for c in some]
                found += bool(contests)
                if not every or found == CASES:
                    return

    def _stop(self, game: Term, player: int) -> Any:
        return self._sampler.total(game).stop(player)

    def _stops(self, *terms: Term) -> Iterator[Alternatives]:
        """A stop is pinned from both sides: by some ups, or by a small number."""
        for stop in [t for t in subterms(*terms) if t.op in ("LS", "RS") and not t.free]:
            game, player = stop.args[0], LEFT if stop.op == "LS" else RIGHT
            x = self._stop(game, player)
            for sign in (1, -1):
                ups, y = sign * self._enough_ups(game, player, sign), x + Fraction(sign, 4)
                near = make("sum", num(literal(x)), multiple(literal(ups), UP))
                # A table gets its y as halfway between x and a supposed stop.
                bounds = ((near if ups else num(literal(x)), x), (num(literal(y)), 2 * y - x))
                yield [self._comparison(_bounding(game, b, player, sign), (v,)) for b, v in bounds]

    def _enough_ups(self, game: Term, player: int, sign: int) -> int:
        if self._sampler.needs_search(game):
            return self._sampler.solver.stop(self._sampler.solver.position(game), player).ups
        value, x, ups = self._sampler.value(game), self._stop(game, player), 0
        while True:
            near = nus(x, sign * ups)
            if (value <= near if player == LEFT else near <= value) == _is_inward(player, sign):
                return ups
            ups = 2 * ups or 1


def _is_inward(player: int, sign: int) -> bool:
    return (sign > 0) == (player == LEFT)


def _bounding(game: Term, bound: Term, player: int, sign: int) -> Term:
    claim = le(game, bound) if player == LEFT else le(bound, game)
    return claim if _is_inward(player, sign) else not_(claim)


def _is_simple(game: Term) -> tuple[bool, bool, bool]:
    has_board = any(term.op == "board" for term in subterms(game))
    return game is ZERO_GAME, not has_board, game.op == "num"
