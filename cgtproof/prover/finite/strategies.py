"""Winning strategies for closed positions. The engine says which moves win."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from cgtproof.engine import Calculator, OutOfWork, spend
from cgtproof.engine.search import GameSearch, Policy, Values, board_sizes
from cgtproof.kernel.certificate import Strategy
from cgtproof.kernel.sums import MoveGenerator
from cgtproof.kernel.terms import Term, subterms
from cgtproof.prover.finite.extract import Extraction, StrategyNode, TooLarge
from cgtproof.prover.tuning import DEFAULT_TUNING, Tuning


class Win(NamedTuple):
    """Left wins this closed game, moving first or else second."""

    game: Term
    first: bool
    arithmetic: bool


class FiniteStrategies:
    def __init__(self, calculator: Calculator, tuning: Tuning = DEFAULT_TUNING) -> None:
        self._calculator, self._tuning = calculator, tuning
        self._exact: Callable[[bool], GameSearch] = cache(self._exact_search)
        self._extractions: dict[GameSearch, Extraction] = {}
        self._found: dict[Win, tuple[Extraction, StrategyNode]] = {}
        self._failed: dict[Win, float] = {}

    def by_moves_if_small(self, game: Term, first: bool, max_rows: float) -> Win | None:
        most = self._tuning.small_moves
        win = self.find(Win(game, first, False), most) if self._is_small(game) else None
        return win or self.find(Win(game, first, True), max_rows)

    def _is_small(self, game: Term) -> bool:
        parts = list(subterms(self._calculator.theory.simplify(game)))
        cells = sum(board_sizes(parts[0]))
        if self._calculator.needs_search(game) and not 0 < cells <= self._tuning.small_boards:
            return False
        if (
            math.prod(1 + t.args[0].value for t in parts if t.op == "nim")
            > self._tuning.small_moves
        ):
            return False
        return all(
            abs(t.value.numerator) <= self._tuning.small_number and t.value.denominator <= 1 << 12
            for t in parts
        )

    def may_need_table(self, game: Term) -> bool:
        """A table saves rows by treating multiples and recursions alike, but not boards."""
        if not self._calculator.needs_search(game):
            return True
        atoms = self._calculator.solver.position(game).atoms
        return any(abs(count) > self._tuning.many_copies for _, count in atoms)

    def find(self, win: Win, max_rows: float) -> Win | None:
        """`win`, which must be true, once it has a strategy of at most `max_rows` new rows."""
        if win in self._found:
            return win
        if self._failed.get(win, -1) >= max_rows:
            return None
        try:
            search = self._search_for(win)
            if search not in self._extractions:
                self._extractions[search] = Extraction(search)
            extraction = self._extractions[search]
            extraction.rows_left = max_rows
            self._found[win] = extraction, extraction.claim(win.game, win.first)
        except (TooLarge, OutOfWork):
            spend(0)  # an allowance that is still exhausted belongs to the caller
            self._failed[win] = max_rows
            return None
        return win

    def _search_for(self, win: Win) -> GameSearch:
        if not win.arithmetic or not self._calculator.needs_search(win.game):
            return self._exact(win.arithmetic)
        solver = self._calculator.solver
        return solver.search_for(solver.position(win.game), win.first)

    def _exact_search(self, arithmetic: bool) -> GameSearch:
        """For a small game, where ups are played out, and canonical forms find the neatest move."""
        generator = MoveGenerator(self._calculator.theory, arithmetic)
        return GameSearch(Values(generator, self._calculator.value), Policy())

    def steps(self, wins: Iterable[Win]) -> tuple[list[Strategy], dict[Win, int]]:
        """The strategies for `wins`, and the row of each."""
        found = {win: self._found[win] for win in sorted(wins, key=lambda win: win.arithmetic)}
        steps: list[Strategy] = []
        numbers: dict[StrategyNode, int] = {}
        for extraction in dict.fromkeys(extraction for extraction, _ in found.values()):
            nodes = list(extraction.nodes(d for e, d in found.values() if e is extraction))
            numbers |= {node: number for number, node in enumerate(nodes, len(numbers))}
            generator = extraction.search.generator
            rows = tuple(node.row() for node in nodes)
            steps.append(Strategy(rows, generator.arithmetic, generator.ups))
        return steps, {win: numbers[node] for win, (_, node) in found.items()}
