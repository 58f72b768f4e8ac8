"""Games, positions and moves in words and drawings, for a terminal."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from cgtproof.explain.boards import WIDTH, drawing, grid, side_by_side
from cgtproof.explain.form_facts import PLAYERS
from cgtproof.explain.simplify import Tidier
from cgtproof.kernel.terms import Term
from cgtproof.language import show
from cgtproof.play.games import WonGame
from cgtproof.play.match import Reason
from cgtproof.play.position import RealMove, Summands, as_sum

_ENGINE = {
    "mirror": "engine: it mirrors yours, as G − G = 0",
    "arithmetic": "engine: by arithmetic on numbers, ups and nimbers",
    "engine": "engine: the certificate has no strategy of its own for this game",
}


class Messages:
    def __init__(self, tidy: Tidier, cases: Mapping[int, int]) -> None:
        """`cases` has the number under which `show` prints each row."""
        self._tidy, self._cases = tidy, cases

    def claim(self, won: WonGame) -> str:
        turn = "first" if won.first else "second"
        return f"{PLAYERS[won.winner]} wins {show(self._tidy.game(won.game))}, moving {turn}"

    def position(self, position: Summands) -> list[str]:
        game = self._term(position)
        if picture := drawing(game, WIDTH - 2):
            return ["Position:", *[f"  {line}" for line in picture]]
        return [f"Position: {show(game)}"]

    def moves(self, moves: Sequence[RealMove]) -> list[str]:
        """Moves on a board of several rows are drawn."""
        lines: list[str] = []
        groups = [list(g) for _, g in groupby(enumerate(moves, 1), lambda pair: pair[1].summand)]
        for group in groups:
            summand = group[0][1].summand
            if summand.game.op != "board" or "|" not in summand.game.name:
                lines += [f"{number:3}  {self.move(move)}" for number, move in group]
                continue
            grids = [grid(move.option[0][0].game) for _, move in group]
            picture = side_by_side(grids, [str(number) for number, _ in group], width=WIDTH - 2)
            lines += [f"  in {show(summand.term())}, to:"] * (len(groups) > 1)
            lines += [f"  {line}".rstrip() for line in picture]
        return ["Your moves:", *lines] if lines else []

    def move(self, move: RealMove) -> str:
        summand, option = (show(self._term(p)) for p in (((move.summand, 1),), move.option))
        return f"{summand} to {option}"

    def reason(self, reason: Reason) -> str:
        if reason.kind != "certificate":
            return _ENGINE[reason.kind]
        number = None if reason.row is None else self._cases.get(reason.row)
        return f"case {number}" if number else "certificate"

    def _term(self, position: Summands) -> Term:
        return self._tidy.game(as_sum(position))
