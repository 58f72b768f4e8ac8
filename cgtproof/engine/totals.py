"""Questions about a sum that are cheaper than its value: who wins it, and where play stops."""

from typing import NamedTuple

from cgtproof.engine.games import ZERO, CanonicalGame, total_is_nonnegative, with_same_stops
from cgtproof.engine.solver import GameSolver
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.sums import NOTHING, Sum
from cgtproof.kernel.terms import Term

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
    if _has_board(definitions, game):
        return LARGE
    seen, pending = set(), [game]
    while pending:
        if (term := pending.pop()) not in seen:
            seen.add(term)
            if term.op in ("sum", "negative", "times"):
                pending += term.args
            elif term.op == "call" and not definitions.is_recursive(term):
                pending.append(definitions.unfold(term))
    return sum(term.op == "form" for term in seen)


def _has_board(definitions: Definitions, game: Term) -> bool:
    """In the game itself, or in a definition that it leads to."""
    seen, pending = {game}, [game]
    while pending:
        term = pending.pop()
        if term.op == "ruleset":
            return True
        bodies = [definitions.of(term).body] if term.op == "call" else []
        pending += (new := {*term.args, *bodies} - seen)
        seen |= new
    return False
