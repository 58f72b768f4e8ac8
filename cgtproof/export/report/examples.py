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
from cgtproof.export.report.graphs import Graph
from cgtproof.export.report.positions import Json, Positions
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
# A game with this many positions is long enough to be the one that a page opens with.
_INTERESTING = 4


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
    graphs: dict[int, Graph] = field(default_factory=dict)
    trees: list[Json] = field(default_factory=list)
    stops: list[Stops] = field(default_factory=list)

    def values(self) -> list[str]:
        return [printable(written_form(as_literal(value))) for value in self.point.values()]


class WorkedExamples:
    """The certificate must have been verified. `budget` is shared by all its graphs."""

    def __init__(self, certificate: Certificate, outline: Outline, budget: int) -> None:
        self._playable = Playable(certificate)
        self._tidy, self._words = outline.tidy, Messages(outline.tidy, outline.numbers)
        self._positions, self._calculator = (
            Positions(outline.tidy),
            Calculator(self._playable.theory),
        )
        self._tree, self._stops = cache(self._grown), cache(self._calculated)
        self.variables = [printable(show(x)) for x in self._playable.variables]
        self.each: list[WorkedExample] = []
        with _if_cheap():
            for point in self._playable.examples(POINTS):
                self.each.append(self._example(point))
        self._expand(budget)

    def as_json(self) -> Json:
        """`start` is the point and the game to open with: Left's, as the proof has them."""
        sizes = {
            (i, j): (min(len(graph), _INTERESTING), graph.winner == LEFT)
            for i, example in enumerate(self.each)
            for j, graph in example.graphs.items()
        }
        return {
            "variables": self.variables,
            "start": max(sizes, key=sizes.__getitem__, default=(0, 0)),
            "points": list(map(self._point, self.each)),
            "positions": self._positions.table,
        }

    def _example(self, point: Point) -> WorkedExample:
        example = WorkedExample(point, self._playable.claim_at(point))
        with _if_cheap():
            example.games = self._playable.games(point)
        for index, won in enumerate(example.games or ()):
            with _if_cheap():
                match, start = self._playable.begin(won)
                example.graphs[index] = Graph(match, start, self._positions, self._words)
        games = games_in(example.claim) or [c.game for c in example.games or ()]
        asked = [t.args[0] for t in subterms(example.claim) if t.op in STOPS]
        for game in list(dict.fromkeys(games))[:MOST_DRAWN]:
            with _if_cheap():
                example.trees += filter(None, [self._tree(game)])
                stops = self._stops(game)
                if stops and (game in asked or stops.left != stops.right):
                    example.stops.append(stops)
        return example

    def _expand(self, budget: int) -> None:
        """Each graph has an equal share of what remains, and then those that used it all."""
        graphs = [graph for example in self.each for graph in example.graphs.values()]
        for _ in range(2):
            unfinished = []
            for index, graph in enumerate(graphs):
                before = graph.work
                share = max(1, budget // (len(graphs) - index))
                with _if_cheap():
                    graph.expand(before + share)
                    unfinished += [graph] * (graph.work >= before + share)
                budget -= graph.work - before
            graphs = unfinished if budget > 0 else []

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
            self._won_game(won, example.graphs.get(index))
            for index, won in enumerate(example.games or ())
        ]
        return {
            "values": example.values(),
            "claim": printable(show(example.claim)),
            "contests": None if example.games is None else games,
            "trees": example.trees,
        }

    def _won_game(self, won: WonGame, graph: Graph | None) -> Json:
        game = printable(show(self._tidy.game(won.game)))
        heading: Json = {"game": game, "winner": won.winner, "first": won.first}
        return heading if graph is None else {**heading, **graph.as_json()}


def _is_number(position: Summands) -> bool:
    return all(summand.game.op == "num" for summand, _ in position)


def _branches(tree: Tree) -> Json:
    sides = [list(map(_branches, side)) for side in (tree.left, tree.right)]
    return {"position": int(tree.label), "sides": sides, "cut": tree.is_cut}
