"""Questions about a sum that are cheaper than its value: who wins it, and where play stops."""

from collections.abc import Sequence
from typing import NamedTuple

from cgtproof.engine.games import ZERO, CanonicalGame, total_is_nonnegative, with_same_stops
from cgtproof.engine.solver import GameSolver
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.sums import NOTHING, Sum
from cgtproof.kernel.terms import Term
from cgtproof.language.traversal import dependencies_first

# A sum of this many different forms is searched, and so is any game with a board in it.
LARGE = 7


class Added(NamedTuple):
    """Answers from the canonical forms of the summands."""

    games: list[CanonicalGame]

    def wins(self, player: int, first: bool) -> bool:
        # A player wins moving first unless the opponent wins moving second.
        for_left = (player == LEFT) != first
        return total_is_nonnegative([g if for_left else -g for g in self.games]) != first

    def stop(self, player: int) -> Dyadic:
        game = with_same_stops(self.games)
        return game.left_stop if player == LEFT else game.right_stop

    def is_number(self) -> bool:
        return sum(self.games, ZERO).number is not None


class Searched(NamedTuple):
    solver: GameSolver
    position: Sum

    def wins(self, player: int, first: bool) -> bool:
        return self.solver.wins(NOTHING.plus(self.position, 1 if player == LEFT else -1), first)

    def stop(self, player: int) -> Dyadic:
        return self.solver.stop(self.position, player).value

    def is_number(self) -> bool:
        stop = self.stop(LEFT)
        rest = Searched(self.solver, self.position.plus(Sum(-stop)))
        return stop == self.stop(RIGHT) and rest.wins(LEFT, False) and rest.wins(RIGHT, False)


Total = Added | Searched


def bulk(definitions: Definitions, game: Term) -> int:
    """How many different forms the game adds up, as far as can be seen without unfolding much."""

    def mentioned(term: Term) -> Sequence[Term]:
        return [*term.args, definitions.of(term).body] if term.op == "call" else term.args

    def added(term: Term) -> Sequence[Term]:
        if term.op == "call" and not definitions.is_recursive(term):
            return [definitions.unfold(term)]
        return term.args if term.op in ("sum", "negative", "times") else ()

    if any(term.op == "ruleset" for term in dependencies_first([game], mentioned)):
        return LARGE
    return sum(term.op == "form" for term in dependencies_first([game], added))
