"""The solver of inequalities agrees with z3, so a proof that exists is not missed."""

from fractions import Fraction

import z3
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtproof.export.lean.solver.inequalities import LinearRow, solve
from cgtproof.kernel.terms import INT, NUMBER, variable

ATOMS = {
    variable("a", INT): z3.Int("a"),
    variable("b", INT): z3.Int("b"),
    variable("x", NUMBER): z3.Real("x"),
}
small = st.integers(-4, 4)


def row(coefficients, constant, strict):
    terms = {atom: Fraction(c) for atom, c in zip(ATOMS, coefficients, strict=True) if c}
    return LinearRow(terms, Fraction(constant, 2), strict)


def has_solution(rows):
    solver = z3.Solver()
    for each in rows:
        total = z3.RealVal(each.constant) + sum(int(c) * ATOMS[x] for x, c in each.terms.items())
        solver.add(total > 0 if each.strict else total >= 0)
    return solver.check() == z3.sat


@settings(max_examples=200)
@given(st.lists(st.builds(row, st.tuples(small, small, small), small, st.booleans()), max_size=6))
def test_a_model_or_a_refutation(rows):
    box = [row([sign * (i == j) for j in range(3)], 20, False) for i in (0, 1) for sign in (1, -1)]
    outcome = solve(rows + box, {})
    assert isinstance(outcome, dict) == has_solution(rows + box)
    if isinstance(outcome, dict):
        assert all(each.holds(outcome) for each in rows)
        assert all(value.denominator == 1 for x, value in outcome.items() if x.sort is INT)
