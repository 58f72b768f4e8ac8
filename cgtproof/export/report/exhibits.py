"""What a page shows beside the proof, at a few values of the variables: games, trees and stops.

None of it is part of the proof, so whatever costs too much is left out, and the page says so.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from cgtproof.engine import Calculator, OutOfTime, OutOfWork, Point, allowance, deadline
from cgtproof.explain.outline import Outline
from cgtproof.explain.statement import written_form
from cgtproof.explain.trees import Tree, grow
from cgtproof.export.report.graphs import Graph
from cgtproof.export.report.positions import Json, Positions
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.terms import GAME, Term, make, subterms
from cgtproof.language import show
from cgtproof.language.errors import printable
from cgtproof.play.contests import Contest
from cgtproof.play.messages import Wording
from cgtproof.play.position import Pieces, pieces_of, real_moves
from cgtproof.play.setup import Arena
from cgtproof.prover.context import as_literal

POINTS = 12
MOST_GAMES = 4  # whose trees and stops are drawn
TREE_NODES, TREE_MOVES = 25, 4
# The engine's work for one contest, and for one pair of stops.
_PLAY_WORK, _STOP_WORK = 3_000_000, 20_000
# A game with this many positions is long enough to be the one that a page opens with.
_INTERESTING = 4


class Stops(NamedTuple):
    game: Term
    left: Dyadic
    right: Dyadic


@dataclass
class Exhibit:
    """The theorem at one point. `contests` is None if they could not be listed."""

    point: Point
    claim: Term
    contests: list[Contest] | None = None
    graphs: dict[int, Graph] = field(default_factory=dict)
    trees: list[Json] = field(default_factory=list)
    stops: list[Stops] = field(default_factory=list)

    def values(self) -> list[str]:
        return [printable(written_form(as_literal(value))) for value in self.point.values()]


class Exhibits:
    """The certificate must have been verified. `budget` is shared by all its graphs."""

    def __init__(self, certificate: Certificate, outline: Outline, budget: int) -> None:
        self._arena = Arena(certificate)
        self._tidy, self._words = outline.tidy, Wording(outline.tidy, outline.numbers)
        self._positions, self._calculator = Positions(outline.tidy), Calculator(self._arena.theory)
        self._tree, self._stops = cache(self._grown), cache(self._calculated)
        self.variables = [printable(show(x)) for x in self._arena.variables]
        self.each: list[Exhibit] = []
        with _if_cheap():
            for point in self._arena.examples(POINTS):
                self.each.append(self._exhibit(point))
        self._expand(budget)

    def as_json(self) -> Json:
        """`start` is the point and the contest to open with: Left's, as the proof tells them."""
        sizes = {
            (i, j): (min(len(graph), _INTERESTING), graph.winner == LEFT)
            for i, exhibit in enumerate(self.each)
            for j, graph in exhibit.graphs.items()
        }
        return {
            "variables": self.variables,
            "start": max(sizes, key=sizes.__getitem__, default=(0, 0)),
            "points": list(map(self._point, self.each)),
            "positions": self._positions.table,
        }

    def _exhibit(self, point: Point) -> Exhibit:
        exhibit = Exhibit(point, self._arena.claim_at(point))
        with _if_cheap():
            exhibit.contests = self._arena.contests(point)
        for index, contest in enumerate(exhibit.contests or ()):
            with _if_cheap():
                match, start = self._arena.begin(contest)
                exhibit.graphs[index] = Graph(match, start, self._positions, self._words)
        games = _games_in(exhibit.claim) or [c.game for c in exhibit.contests or ()]
        asked = [t.args[0] for t in subterms(exhibit.claim) if t.op in ("LS", "RS")]
        for game in list(dict.fromkeys(games))[:MOST_GAMES]:
            with _if_cheap():
                exhibit.trees += filter(None, [self._tree(game)])
                stops = self._stops(game)
                if stops and (game in asked or stops.left != stops.right):
                    exhibit.stops.append(stops)
        return exhibit

    def _expand(self, budget: int) -> None:
        """Each graph has an equal share of what remains, and then those that used it all."""
        graphs = [graph for exhibit in self.each for graph in exhibit.graphs.values()]
        for _ in range(2):
            hungry = []
            for index, graph in enumerate(graphs):
                before = graph.work
                share = max(1, budget // (len(graphs) - index))
                with _if_cheap():
                    graph.expand(before + share)
                    hungry += [graph] * (graph.work >= before + share)
                budget -= graph.work - before
            graphs = hungry if budget > 0 else []

    def _grown(self, game: Term) -> Json | None:
        theory = self._arena.theory
        root = pieces_of(theory, game)

        def options(position: Pieces) -> tuple[list[Pieces], list[Pieces]]:
            if _is_number(position) and not _is_number(root):  # where the books stop too
                return [], []
            left, right = (real_moves(theory, position, player) for player in (LEFT, RIGHT))
            return [move.after for move in left], [move.after for move in right]

        def label(position: Pieces) -> str:
            return str(self._positions.number(position))

        tree = grow(root, label, options, TREE_NODES, TREE_MOVES)
        if not (tree.left or tree.right):
            return None
        return {"caption": printable(show(game)), "root": _branches(tree)}

    def _calculated(self, game: Term) -> Stops | None:
        with suppress(OutOfWork), allowance(_STOP_WORK):
            left, right = (self._calculator.value(make(stop, game)) for stop in ("LS", "RS"))
            return Stops(game, left, right)
        return None

    def _point(self, exhibit: Exhibit) -> Json:
        contests = [
            self._contest(contest, exhibit.graphs.get(index))
            for index, contest in enumerate(exhibit.contests or ())
        ]
        return {
            "values": exhibit.values(),
            "claim": printable(show(exhibit.claim)),
            "contests": None if exhibit.contests is None else contests,
            "trees": exhibit.trees,
        }

    def _contest(self, contest: Contest, graph: Graph | None) -> Json:
        game = printable(show(self._tidy.game(contest.game)))
        heading: Json = {"game": game, "winner": contest.winner, "first": contest.first}
        return heading if graph is None else {**heading, **graph.as_json()}


@contextmanager
def _if_cheap() -> Iterator[None]:
    """The clock is only for work that the engine does not count."""
    failures = OutOfTime, OutOfWork, Rejected, RecursionError
    with suppress(*failures), deadline(60), allowance(_PLAY_WORK):
        yield


def _games_in(claim: Term) -> list[Term]:
    """The closed games that a claim speaks of, in the order written."""
    terms = [term for term in subterms(claim) if term.sort is not GAME]
    return [game for term in terms for game in term.args if game.sort is GAME and not game.free]


def _is_number(position: Pieces) -> bool:
    return all(piece.game.op == "num" for piece, _ in position)


def _branches(tree: Tree) -> Json:
    sides = [list(map(_branches, side)) for side in (tree.left, tree.right)]
    return {"position": int(tree.label), "sides": sides, "cut": tree.is_cut}
