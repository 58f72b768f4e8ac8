"""Terms have the values that the naive model gives them."""

import naive
import pytest
from engine.models import value

from cgtproof.engine import Calculator
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import INT, variable
from cgtproof.kernel.theory import Theory
from cgtproof.language import read_expression

DEFINITIONS = """
def heap(n: nat) = {heap(n-k) for k in 1..2 if k <= n | heap(n-k) for k in 1..2 if k <= n}
def even(n: nat) = n mod 2 = 0
def switch(G: game) = {G | -G}
"""
EXPRESSIONS = [
    "heap(n) + n·↓*",
    "if even(n) then switch(*n) else switch(n/2)",
    "ordinal_sum({-1|1}, n - 2)",
    "ordinal_sum(*n, ↑)",
    "{X + * for X in left(*n) | tiny(n)}",
    "LS(±n + {2|1}) - RS(±n) + birthday(n·↑)",
    "simplest(n/4, 2^n) + max(n, 2) // 2",
    "outcome(heap(n))",
    "outcome(n·↑*) >= outcome(*n)",
    "all_small({n|} - {n|}) or infinitesimal(n - 1 + ↑)",
    "exists G in day(1), G + * || n·↑",
    "n·↑* has canonical form {0 | (n-1)·↑}",
    "n·↑ === canonical(n·↑)",
    "is_number({n | 2}) <-> n·↑ <| *",
]


@pytest.mark.parametrize("text", EXPRESSIONS)
def test_value_at_each_point(text, tmp_path):
    (tmp_path / "library.cgt").write_text(DEFINITIONS)
    expression = read_expression(text, [tmp_path / "library.cgt"], {"n": INT})
    calculator = Calculator(Theory(Definitions(expression.definitions)))
    for n in range(5):
        point = {variable("n", INT): n}
        expected = naive.evaluate(expression.term, point, expression.definitions)
        expected = value(expected) if isinstance(expected, naive.Form) else expected
        assert calculator.value(expression.term, point) == expected


def test_an_infinite_quantifier_is_refused_and_not_sampled():
    with pytest.raises(Rejected, match="infinitely many"):
        Calculator().value(read_expression("forall n: nat, n·↑ >= 0").term)
