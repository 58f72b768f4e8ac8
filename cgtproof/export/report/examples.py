"""What a page shows beside the proof, at a few values of the variables: games, trees and stops.

None of it is part of the proof, so whatever costs too much is left out, and the page says so.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

from cgtproof.engine import Calculator, OutOfWork, Point, allowance
from cgtproof.explain.outline import Outline
from cgtproof.explain.refutation import if_cheap
from cgtproof.explain.statement import written_form
from cgtproof.explain.trees import Tree, grow
from cgtproof.export.report.positions import Json, Positions
from cgtproof.export.report.strategies import Strategies
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.terms import Term, make, subterms
from cgtproof.language import show
from cgtproof.language.errors import printable
from cgtproof.language.operators import STOPS
from cgtproof.play.games import WonGame, games_in
from cgtproof.play.messages import Messages
from cgtproof.play.position import Summands, real_moves, summands_of
from cgtproof.play.setup import Playable
from cgtproof.prover.context import as_literal

POINTS = 12
MOST_DRAWN = 4  # whose trees and stops are drawn
TREE_NODES, TREE_MOVES = 25, 4
# The engine's work for one game, and for one pair of stops.
_PLAY_WORK, _STOP_WORK = 3_000_000, 20_000
_if_cheap = partial(if_cheap, _PLAY_WORK, seconds=60)
# A page opens with a game that has this many moves, if it has one.
_INTERESTING = 3
# The values after the first share this fraction of a page's room.
_LATER_SHARE = 30


class Stops(NamedTuple):
    game: Term
    left: Dyadic
    right: Dyadic


@dataclass
class WorkedExample:
    """The theorem at one point. `games` is None if they could not be listed."""

    point: Point
    claim: Term
    games: list[WonGame] | None = None
    starts: dict[int, Json] = field(default_factory=dict)  # of the games that the page holds
    trees: list[Json] = field(default_factory=list)
    stops: list[Stops] = field(default_factory=list)

    def is_whole(self) -> bool:
        return self.games is not None and len(self.starts) == len(self.games)


class WorkedExamples:
    """The certificate must have been verified. `room` is how many moves its games may list."""

    def __init__(self, certificate: Certificate, outline: Outline, room: int) -> None:
        self._playable = Playable(certificate)
        self._tidy, words = outline.tidy, Messages(outline.tidy, outline.numbers)
        self._strategies = Strategies(self._playable, outline.tidy, words, room)
        self._positions, self._calculator = (
            Positions(outline.tidy),
            Calculator(self._playable.theory),
        )
        self._tree, self._stops = cache(self._grown), cache(self._calculated)
        self.variables = [printable(show(x)) for x in self._playable.variables]
        self.each: list[WorkedExample] = []
        self._excluded: list[list[object]] = []  # values, and the hypothesis that they fail
        with _if_cheap():
            for point in self._playable.examples(POINTS):
                example = self._example(point)
                if example.is_whole() or not self.each:
                    self.each.append(example)
                if not example.is_whole():  # and those after it are larger
                    break
                self._strategies.limit(room // _LATER_SHARE)
            for point, objection in self._playable.exclusions(POINTS):
                self._excluded.append([_values(point), printable(show(objection))])

    def as_json(self) -> Json:
        """`start` is the point and the game to open with: Left's, as the proof has them."""
        sizes = {
            (i, j): (min(self._moves(won), _INTERESTING), won.winner == LEFT)
            for i, example in enumerate(self.each)
            for j, won in enumerate(example.games or ())
            if j in example.starts
        }
        return {
            "variables": self.variables,
            "start": max(sizes, key=sizes.__getitem__, default=(0, 0)),
            "points": list(map(self._point, self.each)),
            "positions": self._positions.table,
            "types": [
                x.sort.value if d.op != "nat" else "nat"
                for x, d in self._playable.variables.items()
            ],
            "excluded": self._excluded,
            "strategies": self._strategies.as_json(),
        }

    def _moves(self, won: WonGame) -> int:
        theory = self._playable.theory
        return len(real_moves(theory, summands_of(theory, won.game), 1 - won.winner))

    def _example(self, point: Point) -> WorkedExample:
        example = WorkedExample(point, self._playable.claim_at(point))
        with _if_cheap():
            example.games = self._playable.games(point)
        for index, won in enumerate(example.games or ()):
            with _if_cheap():
                example.starts[index] = self._strategies.add(won)
        games = games_in(example.claim) or [c.game for c in example.games or ()]
        asked = [t.args[0] for t in subterms(example.claim) if t.op in STOPS]
        for game in list(dict.fromkeys(games))[:MOST_DRAWN]:
            with _if_cheap():
                example.trees += filter(None, [self._tree(game)])
                stops = self._stops(game)
                if stops and (game in asked or stops.left != stops.right):
                    example.stops.append(stops)
        return example

    def _grown(self, game: Term) -> Json | None:
        theory = self._playable.theory
        root = summands_of(theory, game)

        def options(position: Summands) -> tuple[list[Summands], list[Summands]]:
            if _is_number(position) and not _is_number(root):  # where the books stop too
                return [], []
            left, right = (real_moves(theory, position, player) for player in (LEFT, RIGHT))
            return [move.after for move in left], [move.after for move in right]

        def label(position: Summands) -> str:
            return str(self._positions.number(position))

        tree = grow(root, label, options, TREE_NODES, TREE_MOVES)
        if not (tree.left or tree.right):
            return None
        return {"caption": printable(show(game)), "root": _branches(tree)}

    def _calculated(self, game: Term) -> Stops | None:
        with suppress(OutOfWork), allowance(_STOP_WORK):
            left, right = (self._calculator.value(make(stop, game)) for stop in STOPS)
            return Stops(game, left, right)
        return None

    def _point(self, example: WorkedExample) -> Json:
        games = [
            self._won_game(won, example.starts.get(index, {}))
            for index, won in enumerate(example.games or ())
        ]
        return {
            "values": _values(example.point),
            "claim": printable(show(example.claim)),
            "contests": None if example.games is None else games,
            "trees": example.trees,
        }

    def _won_game(self, won: WonGame, start: Json) -> Json:
        game = printable(show(self._tidy.game(won.game)))
        return {"game": game, "winner": won.winner, "first": won.first, **start}


def _values(point: Point) -> list[str]:
    return [printable(written_form(as_literal(value))) for value in point.values()]


def _is_number(position: Summands) -> bool:
    return all(summand.game.op == "num" for summand, _ in position)


def _branches(tree: Tree) -> Json:
    sides = [list(map(_branches, side)) for side in (tree.left, tree.right)]
    return {"position": int(tree.label), "sides": sides, "cut": tree.is_cut}
