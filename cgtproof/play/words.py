"""Matches the real boards of a game with the shapes in its certificate."""

from collections.abc import Callable
from functools import cache, reduce
from typing import Any

from cgtproof.kernel.boards import interpreter
from cgtproof.kernel.matching import parts_of
from cgtproof.kernel.rulesets import Ruleset
from cgtproof.kernel.sums import NOTHING, MoveGenerator, Sum
from cgtproof.kernel.terms import Term
from cgtproof.kernel.theory import Theory
from cgtproof.kernel.words import fixed


class ShapeReader(MoveGenerator):
    """Reads a shape as its board, and drops a board's dead ends as a shape's moves do."""

    def __init__(self, theory: Theory) -> None:
        super().__init__(theory, arithmetic=True, ups=True)
        # A long row has many positions, but few pieces between its walls.
        self._piece: Callable[[Ruleset[Any], str], Sum] = cache(self._trimmed)

    def _signed(self, game: Term, sign: int) -> Sum:
        if game.op == "call":
            game = self._theory.simplify(self._theory.definitions.word_of(game))
        return super()._signed(game, sign)

    def _split(self, ruleset: Ruleset[Any], position: Any) -> Sum:
        if "|" in position:
            return self._split_rows(ruleset, position)
        pieces = [self._piece(ruleset, piece) for piece in ruleset.parts(position)]
        return reduce(Sum.plus, pieces, NOTHING)

    def _trimmed(self, ruleset: Ruleset[Any], piece: str) -> Sum:
        parts = ["".join(f.cells for f in part) for part in parts_of(ruleset.term, fixed(piece))]
        return reduce(Sum.plus, [self._part(ruleset, part) for part in parts], NOTHING)

    def _split_rows(self, ruleset: Ruleset[Any], position: str) -> Sum:
        """A column is read as a row, if a symmetry turns it."""
        rows = position.split("|")
        for (is_transposed, _, across), swap, sign in interpreter(ruleset.term).symmetries:
            if is_transposed and len(rows[0]) == 1:
                row = "".join(rows)[::across].translate(swap)
                return NOTHING.plus(self._split(ruleset, row), sign)
        return super()._split(ruleset, position)
