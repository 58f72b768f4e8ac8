"""Strategies and the engine's search see a position only through its `Ruleset`."""

import pytest

from cgtproof.engine import Calculator, nus
from cgtproof.kernel.build import ZERO_GAME
from cgtproof.kernel.sums import Atom, alone


class Kayles:
    """A position is a tuple of rows of pins, and no text."""

    term = ZERO_GAME

    def options(self, rows, _player):
        return [
            (*rows[:i], kept, pins - hit - kept, *rows[i + 1 :])
            for i, pins in enumerate(rows)
            for hit in (1, 2)
            for kept in range(pins - hit + 1)
        ]

    def parts(self, rows):
        return [(pins,) for pins in rows if pins]

    def standard(self, rows):
        return rows, 0

    def size(self, rows):
        return sum(rows)


@pytest.mark.parametrize(("pins", "nimber"), list(enumerate([1, 2, 3, 1, 4, 3, 2, 1, 4, 2], 1)))
def test_a_ruleset_that_is_no_grid_is_valued_and_searched(pins, nimber):
    solver, row = Calculator().solver, alone(Atom(Kayles(), (pins,), True))
    assert solver.values.total(row) is nus(0, 0, nimber)
    assert solver.wins(row._replace(nimber=nimber), first=False)
    assert not solver.wins(row._replace(nimber=nimber ^ 1), first=False)
