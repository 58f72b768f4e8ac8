"""Who wins a closed sum, by search. One winning move is enough, so no canonical form is built.

Small summands are replaced by their values. What is learnt about a position carries over to all
that differ from it only in the number, ups and nimber.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from cgtproof.engine.budget import spend
from cgtproof.engine.estimates import mean, mobility, reading_cost
from cgtproof.engine.games import CanonicalGame, from_options, nus, total_is_nonnegative
from cgtproof.engine.terms import as_term
from cgtproof.kernel.boards import position_of
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.sums import (
    NOTHING,
    Atom,
    Atoms,
    Move,
    MoveGenerator,
    Sum,
    alone,
    at_least,
    inherits,
    simple_moves,
)
from cgtproof.kernel.terms import Term, subterms

# An atom, and 1 or −1 for it or its negative.
Signed = tuple[Atom, int]
# How many of Left's likeliest moves are looked up before any is searched.
MOST_LOOKUPS = 3


class Policy(NamedTuple):
    # A board of at most this size is replaced by its value.
    small: float = math.inf
    # A sum of at most this many different values is worked out, and a longer one is searched.
    exact: float = math.inf


class Step:
    """A move in an atom, with what it does to any position that holds the atom."""

    __slots__ = ("change", "gain", "move", "replaced")

    def __init__(self, move: Move, gain: float) -> None:
        self.move, self.gain = move, gain
        self.change: Sum | None = None
        self.replaced: list[Signed] = []


class Values:
    """The canonical forms of atoms. That of a board comes from those of its options' parts."""

    def __init__(self, generator: MoveGenerator, of_term: Callable[[Term], CanonicalGame]) -> None:
        self.generator, self._of_term = generator, of_term
        self.of: Callable[[Atom], CanonicalGame] = cache(self._value)

    def _value(self, atom: Atom) -> CanonicalGame:
        if not atom.ruleset:
            return self._of_term(atom.position)
        return from_options(*[self.options(atom, player) for player in (LEFT, RIGHT)])

    def options(self, atom: Atom, player: int) -> list[CanonicalGame]:
        count = len(self.generator.options(atom, player))
        values = [self.total(self.generator.option(atom, player, i)) for i in range(count)]
        spend(20 * count)  # only now, or work that is resumed would be charged again
        return values

    def summands(self, position: Sum) -> list[CanonicalGame]:
        games = [count * self.of(atom) for atom, count in position.summands()]
        return [*games, nus(position.number, position.ups, position.nimber)]

    def total(self, position: Sum) -> CanonicalGame:
        *games, simple = self.summands(position)
        return sum(games, simple)


class GameSearch:
    def __init__(self, values: Values, policy: Policy) -> None:
        self.generator, self._values, self._policy = values.generator, values, policy
        self.is_exact = policy == Policy()
        # By their atoms: positions that Left wins or loses moving second, and moving first.
        self._won: dict[Atoms, list[Sum]] = {NOTHING.atoms: [NOTHING]}
        self._lost: dict[Atoms, list[Sum]] = {}
        self._answered: dict[Atoms, list[tuple[Sum, Step]]] = {}
        self._unanswered: dict[Atoms, list[Sum]] = {}
        self._has_value: Callable[[Atom], bool] = cache(self._is_cheap)
        self._steps: Callable[[Atom, int, int], list[Step]] = cache(self._steps_in)
        self.surplus: Callable[[Atom, int], Sum] = cache(self._surplus)

    def wins(self, position: Sum, first: bool) -> bool:
        """Whether Left wins a position in which small summands have been replaced already."""
        return self._wins_first(position) if first else self._wins_second(position)

    def _wins_second(self, position: Sum) -> bool:
        if (known := self._recalled(position)) is not None:
            return known
        if (known := self._worked_out(position)) is not None:
            return known
        won = all(
            self._wins_first(self.after(position, step)) for step in self.steps(position, RIGHT)
        ) and all(map(self._wins_first, simple_moves(position, RIGHT)))
        (self._won if won else self._lost).setdefault(position.atoms, []).append(position)
        return won

    def _wins_first(self, position: Sum) -> bool:
        atoms = position.atoms
        if any(inherits(position, won, True) for won in self._won.get(atoms, ())):
            return True
        if any(at_least(lost, position) for lost in self._unanswered.get(atoms, ())):
            return False
        if self.answer(position) or any(map(self._wins_second, simple_moves(position, LEFT))):
            return True
        self._unanswered.setdefault(atoms, []).append(position)
        return False

    def answer(self, position: Sum) -> Step | None:
        """A winning move for Left in one of the atoms, if she has one."""
        for won, step in self._answered.get(position.atoms, ()):
            if at_least(position, won):
                return step
        steps = self.steps(position, LEFT)
        for wins, tried in ((self._recalled, steps[:MOST_LOOKUPS]), (self._wins_second, steps)):
            for step in tried:
                if wins(self.after(position, step)):
                    self._answered.setdefault(position.atoms, []).append((position, step))
                    return step
        return None

    def _recalled(self, position: Sum) -> bool | None:
        for won in self._won.get(position.atoms, ()):
            if at_least(position, won):
                return True
        for lost in self._lost.get(position.atoms, ()):
            if at_least(lost, position):
                return False
        return None

    def _worked_out(self, position: Sum) -> bool | None:
        """Whether the position is ≥ 0, where the values of its summands say so cheaply."""
        if not all(self._has_value(atom) for atom, _ in position.atoms):
            return None
        if len(position.atoms) <= self._policy.exact:
            return total_is_nonnegative(self._values.summands(position))
        low = high = position.number
        for atom, count in position.atoms:
            game = self._values.of(atom)
            right, left = (game.right_stop, game.left_stop)[:: 1 if count > 0 else -1]
            low, high = low + count * right, high + count * left
        return True if low > 0 else False if high < 0 else None

    def hardest(self, position: Sum) -> Sum:
        """The least position known to be ≥ 0 that covers this one: its strategy serves for more."""
        for won in self._won.get(position.atoms, ()):
            position = won if at_least(position, won) else position
        return position

    def steps(self, position: Sum, player: int) -> list[Step]:
        """The player's moves in the atoms, the likeliest first."""
        steps = []
        for atom, count in position.summands():
            steps += self._steps(atom, 1 if count > 0 else -1, player)
        spend(10 + len(steps))
        return steps if self.is_exact else sorted(steps, key=lambda step: -step.gain)

    def _steps_in(self, atom: Atom, sign: int, player: int) -> list[Step]:
        mover = player if sign > 0 else 1 - player
        before, after = self._estimates(atom, mover)
        gains = [x - before if mover == LEFT else before - x for x in after]
        return [Step((atom, sign, mover, index), gain) for index, gain in enumerate(gains)]

    def _estimates(self, atom: Atom, mover: int) -> tuple[float, list[float]]:
        """What an atom and its options seem to be worth."""
        options = self.generator.options(atom, mover)
        if self.is_exact or not (atom.ruleset or self._has_value(atom)):
            return 0, [0] * len(options)
        if not atom.ruleset:
            return mean(self._values.of(atom)), list(map(mean, self._values.options(atom, mover)))
        spend(len(options) * (10 + reading_cost(atom.ruleset, atom.position) // 8))
        return mobility(atom.ruleset, atom.position), [mobility(atom.ruleset, p) for p in options]

    def after(self, position: Sum, step: Step) -> Sum:
        spend(4)
        if step.change is None:
            atom, sign, mover, index = step.move
            spend(20 + (reading_cost(atom.ruleset, atom.position) if atom.ruleset else 0))
            option = NOTHING.plus(self.generator.option(atom, mover, index), sign)
            option, step.replaced = self.lowered(option)
            step.change = option.plus(alone(atom), -sign)
        return position.plus(step.change)

    def lowered(self, position: Sum) -> tuple[Sum, list[Signed]]:
        """The position with values for its small boards and its calls, and what they replace."""
        replaced = []
        for atom, count in position.summands():
            if self._is_replaced(atom):
                replaced.append((atom, 1 if count > 0 else -1))
                position = position.plus(self.surplus(*replaced[-1]), -abs(count))
        return position, replaced

    def _surplus(self, atom: Atom, sign: int) -> Sum:
        """The signed atom less its value."""
        value = self.generator.position(as_term(sign * self._values.of(atom)))
        return alone(atom, sign).plus(value, -1)

    def _is_replaced(self, atom: Atom) -> bool:
        is_named = bool(atom.ruleset) or atom.position.op == "call"
        return self.generator.arithmetic and is_named and self._has_value(atom)

    def _is_cheap(self, atom: Atom) -> bool:
        """Whether the atom's value is worth having."""
        if atom.ruleset:
            return atom.ruleset.size(atom.position) <= self._policy.small
        return all(size <= self._policy.small for size in board_sizes(atom.position))


def board_sizes(game: Term) -> list[int]:
    boards = [position_of(term) for term in subterms(game) if term.op == "board"]
    return [ruleset.size(position) for ruleset, position in boards]
