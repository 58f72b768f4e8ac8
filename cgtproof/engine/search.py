"""Who wins a closed sum, by search. One winning move is enough, so no canonical form is built.

Small summands are replaced by their values. What is learnt about a position carries over to all
that differ from it only in the number, ups and nimber.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from cgtproof.engine.budget import spend
from cgtproof.engine.estimates import MOVE, mean, prospects, reading_cost
from cgtproof.engine.games import CanonicalGame, from_options, nus, total_is_nonnegative
from cgtproof.engine.mirror import Mirrors, mirrors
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
_gain = attrgetter("gain")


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
        # By their atoms: positions that are ≥ 0, and those that Left wins moving first.
        self._won: dict[Atoms, list[Sum]] = {NOTHING.atoms: [NOTHING]}
        self._answered: dict[Atoms, list[tuple[Sum, Step | None]]] = {}
        self._has_value: Callable[[Atom], bool] = cache(self._is_cheap)
        self._steps: Callable[[Atom, int, int], list[Step]] = cache(self._steps_in)
        self._gains: Callable[[Atom, int], list[float]] = cache(self._estimated_gains)
        self._is_replaced: Callable[[Atom], bool] = cache(self._has_replacement)
        self._mirrors = Mirrors()
        self._visits = self._visited_atoms = 0
        self.has_simple_values = True  # whether all so far are numbers, ups and nimbers
        self.surplus: Callable[[Atom, int], Sum] = cache(self._surplus)

    def wins(self, position: Sum, first: bool) -> bool:
        """Whether Left wins a position in which small summands have been replaced already."""
        return not self._wins_second(negative(position)) if first else self._wins_second(position)

    def _wins_second(self, position: Sum) -> bool:
        """Right's moves are tried as Left's in the negative, so that one search serves both."""
        if self._is_known_won(position):
            return True
        if (known := self._worked_out(position)) is not None:
            return known
        if self._mirrors.is_mirrored(position):
            for step in self.steps(position, RIGHT):
                self._wins_first(self.after(position, step), may_mirror=True)
        if self._wins_first(negative(position)):
            return False
        self._won.setdefault(position.atoms, []).append(position)
        return True

    def _wins_first(self, position: Sum, may_mirror: bool = False) -> bool:
        atoms = position.atoms
        for won, _ in self._answered.get(atoms, ()):
            if at_least(position, won):
                return True
        for won in self._won.get(atoms, ()):
            if inherits(position, won, True):
                return True
        step = self._winning_step(position, may_mirror)
        if step or any(map(self._wins_second, simple_moves(position, LEFT))):
            self._answered.setdefault(atoms, []).append((position, step))
            return True
        return False

    def answer(self, position: Sum) -> Step | None:
        """A winning move for Left in an atom. If she wins, None means that she needs none."""
        for won, step in self._answered.get(position.atoms, ()):
            if step and at_least(position, won):
                return step
        if any(map(self._is_known_won, simple_moves(position, LEFT))):
            return None
        return self._winning_step(position, False)

    def _winning_step(self, position: Sum, may_mirror: bool) -> Step | None:
        self._visits += 1
        steps = self.steps(position, LEFT)
        may_mirror = may_mirror or self._mirrors.is_one_symmetric_board(position)
        if may_mirror and (mirroring := self._mirroring(position, steps)):
            return mirroring
        likely = {}
        for step in steps[:MOST_LOOKUPS]:
            likely[step] = self.after(position, step)
            if self._is_known_won(likely[step]):
                return step
        for step in steps:
            if self._wins_second(likely.get(step) or self.after(position, step)):
                return step
        return None

    def _mirroring(self, position: Sum, steps: list[Step]) -> Step | None:
        """A winning move to a mirrored position. One that splits nothing off is seen soonest."""

        def looks_symmetric(step: Step) -> bool:
            atom, _, mover, index = step.move
            spend(10)
            return bool(mirrors(atom.ruleset, self.generator.options(atom, mover)[index]))

        for step in chain(filter(looks_symmetric, steps), steps):
            after = self.after(position, step)
            if self._mirrors.is_mirrored(after) and self._wins_second(after):
                return step
        return None

    def _is_known_won(self, position: Sum) -> bool:
        known = self._won.get(position.atoms)
        return known is not None and any(at_least(position, won) for won in known)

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

    def recurrence(self) -> float:
        """In how many of the positions searched so far an atom has been played, on average."""
        return (1 + self._visits) / (1 + self._visited_atoms)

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
        return steps if self.is_exact else sorted(steps, key=_gain, reverse=True)

    def _steps_in(self, atom: Atom, sign: int, player: int) -> list[Step]:
        mover = player if sign > 0 else 1 - player
        gains = self._gains(atom, mover)
        return [Step((atom, sign, mover, index), gain) for index, gain in enumerate(gains)]

    def _estimated_gains(self, atom: Atom, mover: int) -> list[float]:
        """What each of a player's moves in an atom seems to be worth to that player."""
        self._visited_atoms += 1
        options = self.generator.options(atom, mover)
        if self.is_exact or not options or not (atom.ruleset or self._has_value(atom)):
            return [0] * len(options)
        worths: Sequence[float]
        if atom.ruleset:
            spend(len(options) * (3 + reading_cost(atom.ruleset, atom.position) // 16))
            worths = prospects(atom.ruleset, [atom.position, *options], mover)
        else:
            games = [self._values.of(atom), *self._values.options(atom, mover)]
            worths = [(MOVE if mover == LEFT else -MOVE) * mean(game) for game in games]
        return [worth - worths[0] for worth in worths[1:]]

    def after(self, position: Sum, step: Step) -> Sum:
        spend(4)
        if step.change is None:
            atom, sign, mover, index = step.move
            spend(20 + (reading_cost(atom.ruleset, atom.position) if atom.ruleset else 0))
            option = self.generator.option(atom, mover, index)
            option, step.replaced = self.lowered(option if sign > 0 else negative(option))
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
        value = self._values.of(atom)
        # In a search, a value and its negative are one atom, so that negation keeps to the tables.
        ways = [sign] if self.is_exact else [1, -1]
        term, way = min((as_term(way * value), way) for way in ways)
        position = self.generator.position(term)
        self.has_simple_values &= not position.atoms
        return alone(atom, sign).plus(position, -sign * way)

    def _has_replacement(self, atom: Atom) -> bool:
        is_named = bool(atom.ruleset) or atom.position.op == "call"
        return self.generator.arithmetic and is_named and self._has_value(atom)

    def _is_cheap(self, atom: Atom) -> bool:
        """Whether the atom's value is worth having."""
        if atom.ruleset:
            return atom.ruleset.size(atom.position) <= self._policy.small
        return all(size <= self._policy.small for size in board_sizes(atom.position))


def negative(position: Sum) -> Sum:
    atoms = frozenset([(atom, count if atom.paired else -count) for atom, count in position.atoms])
    return Sum(-position.number, -position.ups, position.nimber, atoms)


def board_sizes(game: Term) -> list[int]:
    boards = [position_of(term) for term in subterms(game) if term.op == "board"]
    return [ruleset.size(position) for ruleset, position in boards]
