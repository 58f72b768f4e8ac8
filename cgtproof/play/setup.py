"""A certificate as something to play against: its variables, its games, and their strategies."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import islice, product
from typing import Any

from cgtproof.engine import Point, at, give_up_after
from cgtproof.explain.strategies import AnnotatedRows
from cgtproof.kernel.build import member
from cgtproof.kernel.certificate import Certificate, Deduction, Entry, Part, Played
from cgtproof.kernel.checker import conclusion
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.errors import LimitReached
from cgtproof.kernel.sums import MoveGenerator, Sum
from cgtproof.kernel.terms import GAME, INT, NUMBER, Term, subterms, variable
from cgtproof.language import show
from cgtproof.language.operators import STOPS
from cgtproof.language.traversal import replaced
from cgtproof.play.finite_strategy import FiniteFollower
from cgtproof.play.games import MOST_GAMES, Backing, GameFinder, WonGame
from cgtproof.play.match import Match, State
from cgtproof.play.position import summands_of
from cgtproof.play.strategy import PlayedAnswer
from cgtproof.play.table_strategy import RowFollower
from cgtproof.prover.context import Context
from cgtproof.prover.finite.strategies import Win
from cgtproof.prover.sampling import Sampler, constants_in, opened

# The most rows in a strategy that the engine finds on the spot.
ENGINE_ROOM = 50_000
SAMPLES, SAMPLING_WORK = 400, 1_000_000
MOST_TRIALS = 256


class Playable:
    """The certificate must have been verified. A refutation is played at its counterexample."""

    def __init__(self, certificate: Certificate) -> None:
        self._context = Context(certificate.definitions)
        self.theory = self._context.theory
        self._sampler = Sampler(self._context, constants_in([certificate.statement]))
        self._rows = RowFollower(certificate, self._context.calculator)
        self.common = self._rows.common
        statement = opened(conclusion(certificate))
        # Each variable with its domain, in order. A domain may mention earlier variables.
        self.variables = statement.domains
        self._statement = statement.without_implications() if self.variables else statement
        steps = [step for step in certificate.steps if isinstance(step, Deduction)]
        cited = [i for step in steps for i in step.instances if isinstance(i, Played | Entry)]
        self._entries = [_without_stops(i) for i in cited if isinstance(i, Entry)]
        self._played = [i for i in cited if isinstance(i, Played)]
        self._closed: Callable[[], Mapping[tuple[Sum, bool], int]] = cache(self._closed_rows)
        self._as_written = MoveGenerator(self.theory, arithmetic=False).position
        self._cited: Callable[[], set[tuple[Sum, bool]]] = cache(self._cited_games)

    def objection(self, point: Point) -> Term | None:
        """A hypothesis that fails at this point, among those whose variables all have values."""
        domains = [member(x, d) for x, d in self.variables.items() if d.op in ("nat", "range")]
        for claim in (*domains, *self._statement.hypotheses):
            if claim.free <= point.keys() and not self._sampler.value(claim, point):
                return claim
        return None

    def examples(self, most: int, given: Point | None = None) -> list[Point]:
        """Values that meet the hypotheses and agree with those given, the simplest first."""
        given = given or {}
        domains = {x: at(domain, given) for x, domain in self.variables.items() if x not in given}
        found: dict[tuple[Any, ...], Point] = {}
        with give_up_after(SAMPLING_WORK):
            for rest in self._sampler.assignments(domains, SAMPLES):
                if self.objection(point := {**given, **rest}) is None:
                    found.setdefault(tuple(point.values()), point)
                if len(found) == most:
                    break
        return list(found.values())

    def exclusions(self, most: int) -> Iterator[tuple[Point, Term]]:
        """The simplest values that fail a hypothesis, each with that hypothesis."""
        for point in islice(self._sampler.assignments(self.variables, most), 2 * most):
            if objection := self.objection(point):
                yield point, objection

    def claim_at(self, point: Point) -> Term:
        return at(self._statement.conclusion, point)

    def games(self, point: Point) -> list[WonGame]:
        """The games that show the claim at a point to which there is no objection."""
        claim = self.claim_at(point)
        numbers = tuple(value for x, value in point.items() if x.sort is not GAME)
        finder = GameFinder(self._sampler, claim, self._backing)
        found = list(islice(finder.of(claim, True, numbers), MOST_GAMES))
        found = found or list(islice(finder.outcomes(claim, numbers), MOST_GAMES))
        chosen: dict[tuple[Any, ...], WonGame] = {}
        for some in found:
            backed = filter(self._certified, some) if len(some) > 1 else iter(some)
            won = next(backed, some[0])
            chosen.setdefault(won[:3], won)
        return list(chosen.values())

    def begin(self, won: WonGame) -> tuple[Match, State]:
        match = Match(self.theory, self.common, won.winner)
        position = summands_of(self.theory, won.game)
        return match, match.start(position, self.opening(won), won.first)

    def opening(self, won: WonGame) -> PlayedAnswer:
        """The certificate's strategy if it has one for this game, and otherwise the engine's."""
        return self._certified(won) or self._found(won)

    def _backing(self, won: WonGame) -> Backing:
        if not self._certified(won):
            return Backing.NOTHING
        is_cited = (self._as_written(won.for_left()), won.first) in self._cited()
        return Backing.CITATION if is_cited else Backing.STRATEGY

    def _cited_games(self) -> set[tuple[Sum, bool]]:
        games = [game_to_win(played.claim) for played in self._played]
        return {(self._as_written(game), first) for game, first in games}

    def _certified(self, won: WonGame) -> PlayedAnswer | None:
        position = self.common.position(won.for_left())
        if (row := self._closed().get((position, won.first))) is not None:
            return self._rows.follow([Part(row)], {})
        for entry in self._entries:
            game, first = game_to_win(entry.claim)
            for point in _trials(game, won.numbers) if first == won.first else ():
                is_it = self.common.position(at(game, point)) == position
                if is_it and self._rows.covers(entry, point):
                    return self._rows.follow(entry.parts, point)
        return None

    def _closed_rows(self) -> Mapping[tuple[Sum, bool], int]:
        games = [(*game_to_win(played.claim), played.row) for played in self._played]
        return {(self.common.position(game), first): row for game, first, row in games}

    def _found(self, won: WonGame) -> PlayedAnswer:
        finite, game = self._context.finite, self.theory.simplify(won.for_left())
        if not (win := finite.find(Win(game, won.first, True), ENGINE_ROOM)):
            raise LimitReached(f"{show(won.game)} is too large for the engine to play")
        steps, numbers = finite.steps([win])
        rows = AnnotatedRows(self.theory, steps, self._context.calculator.solver.values.generator)
        return FiniteFollower(rows, self.common, is_certified=False).start(numbers[win])


def _without_stops(entry: Entry) -> Entry:
    """A proof may suppose a stop to be other than it is, so here each becomes a variable."""
    stops = [term for term in subterms(entry.claim) if term.op in STOPS]
    names = {stop: variable(f"stop {index}", NUMBER) for index, stop in enumerate(stops)}
    parts = [Part(p.row, tuple((x, replaced(v, names)) for x, v in p.values)) for p in entry.parts]
    return Entry(replaced(entry.claim, names), tuple(parts))


def _trials(game: Term, numbers: tuple[Any, ...]) -> Iterator[Point]:
    """A deduction may name its variables as it likes, so each is tried at each known number."""
    names = sorted(game.free)
    choices = [[v for v in dict.fromkeys(numbers) if _suits(x, v)] for x in names]
    for values in islice(product(*choices), MOST_TRIALS):
        yield dict(zip(names, values, strict=True))


def _suits(x: Term, value: Any) -> bool:
    return x.sort is not GAME and (x.sort is not INT or value.denominator == 1)
