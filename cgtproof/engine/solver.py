"""Large closed sums: which way to decide them, and their stops."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from cgtproof.engine.budget import give_up_after, spent
from cgtproof.engine.games import CanonicalGame
from cgtproof.engine.search import GameSearch, Policy, Values
from cgtproof.kernel import dyadic
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.forms import LEFT
from cgtproof.kernel.sums import NOTHING, MoveGenerator, Sum
from cgtproof.kernel.terms import Term
from cgtproof.kernel.theory import Theory

BY_MOVES = Policy(small=6, exact=4)
BY_VALUES = Policy(exact=4)
# In the race between the two: the work that moves get first; the least that values then get for
# each unit of theirs; and how often parts must recur for values to get as much as moves.
HEAD_START = 200_000
LEAST_SHARE, EVEN_RECURRENCE = 1 / 24, 800
# Values that are numbers, ups and nimbers cost little to add.
EVEN_RECURRENCE_IF_SIMPLE = 20


class Stop(NamedTuple):
    value: Dyadic
    # Enough ups to outweigh the difference between the game and its stop.
    ups: int


class GameSolver:
    def __init__(self, theory: Theory, of_term: Callable[[Term], CanonicalGame]) -> None:
        self.values = Values(MoveGenerator(theory, arithmetic=True, ups=True), of_term)
        self.position = self.values.generator.position
        self._by_moves = GameSearch(self.values, BY_MOVES)
        self._by_values = GameSearch(self.values, BY_VALUES)
        # A race that is interrupted goes on where it left off.
        self._used: dict[tuple[Sum, bool], dict[GameSearch, float]] = {}
        self._verdicts: dict[tuple[Sum, bool], bool] = {}
        self.search_for: Callable[[Sum, bool], GameSearch] = cache(self._race)
        self.stop: Callable[[Sum, int], Stop] = cache(self._stop)

    def wins(self, position: Sum, first: bool) -> bool:
        """Whether Left wins. If she does, the search that says so has her strategy in hand."""
        if (position, first) not in self._verdicts:
            won = _decide(self.search_for(position, first), position, first)
            self._verdicts[position, first] = won
            self._verdicts[NOTHING.plus(position, -1), not first] = not won
        return self._verdicts[position, first]

    def _race(self, position: Sum, first: bool) -> GameSearch:
        """A search that has decided the position.

        Playing moves suits a board with many positions. Values suit one with few positions that
        combine in many ways, such as a sum of strips. Neither can be told from the look of it, so
        values get more of the work as the search by moves finds the same parts recurring.
        """
        moves, values = self._by_moves, self._by_values
        used = self._used.setdefault((position, first), {moves: 0, values: 0})
        while True:
            even = EVEN_RECURRENCE_IF_SIMPLE if moves.has_simple_values else EVEN_RECURRENCE
            share = LEAST_SHARE + moves.recurrence() / even
            search, before = values if used[values] < share * used[moves] else moves, spent()
            turn = max(HEAD_START, used[moves] / 4) * (share if search is values else 1)
            try:
                with give_up_after(turn):
                    _decide(search, position, first)
                    return search
            finally:
                used[search] += spent() - before

    def _stop(self, position: Sum, player: int) -> Stop:
        if player != LEFT:
            value, ups = self.stop(NOTHING.plus(position, -1), LEFT)
            return Stop(-value, ups)
        sizes = [
            a.ruleset.size(a.position) if a.ruleset else a.position.order[0]
            for a, _ in position.atoms
        ]
        ups = 2 + abs(position.ups) + sum(sizes)
        while (stop := self._left_stop(position, ups)) is None:
            ups *= 4
        return Stop(stop, ups)

    def _left_stop(self, position: Sum, ups: int) -> Dyadic | None:
        """Bisect. With too few ups the stop is never recognised, so the probes are counted."""
        low: Any = -math.inf
        high: Any = math.inf
        x: Dyadic = 0
        for _ in range(4 * ups):
            rest = position._replace(number=-x)
            if not self.wins(rest.plus(Sum(ups=ups)), first=True):
                high = x
            elif not self.wins(Sum(ups=ups).plus(rest, -1), first=False):
                low = x
            else:
                return dyadic.exact(x + position.number)
            x = _between(low, high)
        return None


def _decide(search: GameSearch, position: Sum, first: bool) -> bool:
    return search.wins(search.lowered(position)[0], first)


def _between(low: Any, high: Any) -> Dyadic:
    if high == math.inf or low == -math.inf:
        return 2 * low or 1 if high == math.inf else 2 * high or -1
    return dyadic.exact(Fraction(low + high, 2))
