"""From a closed claim to the games whose winners make it true."""

from collections.abc import Callable, Iterator
from enum import IntEnum
from fractions import Fraction
from itertools import islice, product
from typing import Any, NamedTuple

from cgtproof.engine import at, nus
from cgtproof.kernel.build import UP, ZERO_GAME, difference, equal, le, multiple, not_, num
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.terms import GAME, RELATIONS, Term, literal, make, subterms
from cgtproof.language.operators import STOPS, WINS
from cgtproof.prover.sampling import Sampler

MOST_GAMES = 24
# How many cases of an inner `forall` are offered, out of how many are looked at.
CASES, LOOKED_AT = 2, 40
_WINS = dict(zip(WINS, product((LEFT, RIGHT), (True, False)), strict=True))
Numbers = tuple[Any, ...]


class WonGame(NamedTuple):
    """The winner wins the game, moving first or else second. `numbers` went into making it."""

    game: Term
    winner: int
    first: bool
    numbers: Numbers = ()

    def for_left(self) -> Term:
        return self.game if self.winner == LEFT else make("negative", self.game)


# Games of which any one would make the point.
Alternatives = list[WonGame]


class Backing(IntEnum):
    """What a certificate has for a game."""

    NOTHING = 0
    # A strategy that serves, though perhaps by a symmetry that exchanges the players.
    STRATEGY = 1
    CITATION = 2


class GameFinder:
    def __init__(
        self, sampler: Sampler, claim: Term, backing: Callable[[WonGame], Backing]
    ) -> None:
        self._sampler, self._simplify, self._backing = sampler, sampler.theory.simplify, backing
        relations = [t for t in subterms(claim) if t.op in RELATIONS and t.args[0].sort is GAME]
        self._as_written = {tuple(map(self._simplify, t.args)) for t in relations}

    def of(self, claim: Term, holds: bool = True, numbers: Numbers = ()) -> Iterator[Alternatives]:
        """The claim must have this truth value. `numbers` were put for its variables."""
        for some in self._of(claim, holds, numbers):
            yield [c._replace(numbers=tuple(dict.fromkeys((*numbers, *c.numbers)))) for c in some]

    def _of(self, claim: Term, holds: bool, numbers: Numbers) -> Iterator[Alternatives]:
        claim = self._simplify(claim)
        match claim.op, claim.args:
            case "not", (inner,):
                yield from self.of(inner, not holds, numbers)
            case "and" | "or", parts:
                if (claim.op == "and") == holds:
                    yield from (some for part in parts for some in self.of(part, holds, numbers))
                else:
                    yield from self._decisive(parts, holds, numbers)
            case "<->", parts:
                for part in parts:
                    yield from self.of(part, bool(self._sampler.value(part)), numbers)
            case "forall" | "exists", _:
                yield from self._cases(claim, holds, numbers)
            case "<=", (g, h) if g.sort is GAME:
                yield [self._comparison(claim if holds else not_(claim))]
            case op, (game,) if op in _WINS:
                player, first = _WINS[op]
                yield [WonGame(game, player if holds else 1 - player, first == holds)]
            case "is_number", (game,) if holds:
                yield from self.of(equal(game, num(literal(self._stop(game, LEFT)))))
            case "is_number" | "infinitesimal", (game,):
                yield from self._stops(*[make(stop, game) for stop in STOPS])
            case "has_canonical_form" | "===", (g, h) if g.sort is GAME and holds:
                yield from self.of(equal(g, h))
            case _:
                yield from self._stops(claim)

    def outcomes(self, claim: Term, numbers: Numbers) -> Iterator[Alternatives]:
        """Who wins each game that a claim mentions, for when it does not say that of any."""
        for game in dict.fromkeys(games_in(self._simplify(claim))):
            for side in (le(game, ZERO_GAME), le(ZERO_GAME, game)):
                yield from self.of(side, bool(self._sampler.value(side)), numbers)

    def _comparison(self, claim: Term, numbers: Numbers = ()) -> WonGame:
        """For `G <= H` or its negation. Both halves of an equality are played in one difference."""
        first = claim.op == "not"
        g, h = claim.args[0].args if first else claim.args
        winner, written = LEFT if first else RIGHT, self._as_written
        if (_is_simple(g), (h, g) in written, h) > (_is_simple(h), (g, h) in written, g):
            g, h, winner = h, g, 1 - winner
        return WonGame(g if h is ZERO_GAME else difference(g, h), winner, first, numbers)

    def _decisive(
        self, parts: tuple[Term, ...], holds: bool, numbers: Numbers
    ) -> list[Alternatives]:
        """For a part that settles a connective: the one that the certificate does most for.

        Of those alike it is the last, since a conclusion follows its hypotheses.
        """
        best: dict[Backing, list[Alternatives]] = {}
        for part in parts[::-1]:
            if Backing.CITATION not in best and self._sampler.value(part) == holds:
                found = list(islice(self.of(part, holds, numbers), MOST_GAMES))
                backings = [self._backing(won) for some in found for won in some]
                best.setdefault(max(backings, default=Backing.NOTHING), found)
        return best[max(best)] if best else []

    def _cases(self, claim: Term, holds: bool, numbers: Numbers) -> Iterator[Alternatives]:
        bound, _, body = claim.args
        every, found = (claim.op == "forall") == holds, 0
        for value in islice(self._sampler.likely(claim, {}), LOOKED_AT if every else None):
            case = at(body, {bound: value})
            if every or self._sampler.value(case) == holds:
                more = numbers if bound.sort is GAME else (*numbers, value)
                yield from (games := list(self.of(case, holds, more)))
                found += bool(games)
                if not every or found == CASES:
                    return

    def _stop(self, game: Term, player: int) -> Any:
        return self._sampler.total(game).stop(player)

    def _stops(self, *terms: Term) -> Iterator[Alternatives]:
        """A stop is pinned from both sides: by some ups, or by a small number."""
        for stop in [t for t in subterms(*terms) if t.op in STOPS and not t.free]:
            game, player = stop.args[0], STOPS.index(stop.op)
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


def games_in(claim: Term) -> list[Term]:
    """The closed games that a claim speaks of, in the order written."""
    terms = [term for term in subterms(claim) if term.sort is not GAME]
    return [game for term in terms for game in term.args if game.sort is GAME and not game.free]


def _is_inward(player: int, sign: int) -> bool:
    return (sign > 0) == (player == LEFT)


def _bounding(game: Term, bound: Term, player: int, sign: int) -> Term:
    claim = le(game, bound) if player == LEFT else le(bound, game)
    return claim if _is_inward(player, sign) else not_(claim)


def _is_simple(game: Term) -> tuple[bool, bool, bool]:
    has_board = any(term.op == "board" for term in subterms(game))
    return game is ZERO_GAME, not has_board, game.op == "num"
