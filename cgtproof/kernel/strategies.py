"""Finite strategies: closed positions, checked by generating their moves. No solver is asked."""

from collections.abc import Sequence

from cgtproof.kernel.certificate import Play
from cgtproof.kernel.errors import require
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.sums import (
    NOTHING,
    Atom,
    Atoms,
    Move,
    MoveGenerator,
    Sum,
    alone,
    inherits,
    simple_moves,
)


class WonPositions:
    """What the rows of one strategy have shown so far."""

    def __init__(self, generator: MoveGenerator) -> None:
        self.generator = generator
        # Positions that are ≥ 0, by their atoms.
        self._won: dict[Atoms, list[Sum]] = {NOTHING.atoms: [NOTHING]}
        # For an atom and a sign: what it is at least, less itself.
        self._losses: dict[tuple[Atom, int], Sum] = {}

    def take(self, row: Play) -> bool:
        """Whether Left wins the row. If she does, later rows may rest on it."""
        written = self.generator.position(row.game)
        position = self.lowered(written)
        if self.covering(position, row.first) is None:
            cases = [position] if row.first else self.after_right(position)
            require(len(row.replies) in (0, len(cases)), "a row has the wrong number of replies")
            if not all(self.landing(c, row.replies[i : i + 1]) for i, c in enumerate(cases)):
                return False
            if not row.first:
                self._won.setdefault(position.atoms, []).append(position)
        if row.replaces is not None:
            atoms = self.generator.position(row.replaces).atoms
            require(
                self.generator.arithmetic and not row.first, "this row cannot replace a summand"
            )
            require([abs(count) for _, count in atoms] == [1], "only one atom can be replaced")
            self._losses[next(iter(atoms))] = NOTHING.plus(written, -1)
        return True

    def covering(self, position: Sum, first: bool) -> Sum | None:
        """A position already won that shows, with no more play, that Left wins this one."""
        for won in self._won.get(position.atoms, ()):
            if inherits(position, won, first):
                return won
        return None

    def landing(self, position: Sum, hints: Sequence[int | None]) -> tuple[Move | None, Sum] | None:
        """How Left wins moving first: her move in an atom, if she needs one, and what covers it."""
        if won := self.covering(position, True):
            return None, won
        for index, move in enumerate(self.generator.moves(position, LEFT)):
            is_tried = not hints or index in hints
            if is_tried and (won := self.covering(self.after(position, move), False)):
                return move, won
        return None

    def after_right(self, position: Sum) -> list[Sum]:
        in_atoms = [self.after(position, move) for move in self.generator.moves(position, RIGHT)]
        return [*in_atoms, *simple_moves(position, RIGHT)]

    def after(self, position: Sum, move: Move) -> Sum:
        atom, sign, mover, index = move
        option = self.generator.option(atom, mover, index)
        option = self.lowered(option if sign > 0 else NOTHING.plus(option, -1))
        return position.plus(alone(atom), -sign).plus(option)

    def lowered(self, position: Sum) -> Sum:
        """The position with its summands replaced, which makes it no better for Left."""
        for atom, count in position.atoms:
            if loss := self._losses.get((atom, 1 if count > 0 else -1)):
                position = position.plus(loss, abs(count))
        return position
