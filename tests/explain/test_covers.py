"""Long conditions give way to short ones that mean the same."""

import pytest

from cgtproof.explain.covers import listed, shortened
from cgtproof.kernel.build import TRUE
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.smt import Solver
from cgtproof.kernel.terms import INT, NUMBER
from cgtproof.kernel.theory import Theory
from cgtproof.language import read_expression, show


def claim(text):
    return read_expression(text, variables={"n": INT, "k": INT, "x": NUMBER}).term


@pytest.mark.parametrize(
    ("long", "short"),
    [
        ("n <= 10 and n >= 5 or n >= 11", "n ≥ 5"),
        ("n >= 0 and n <= 40 and k <= n or n >= 41 and k <= n", "n ≥ 0 and k ≤ n"),
        ("x <= 0 and n = 1 or x <= 0 and n <= 0", "n ≤ 1 and x ≤ 0"),
        ("n >= 0 and n != 900", "n ≥ 0 and n ≠ 900"),
    ],
)
def test_shortening(long, short):
    assert show(shortened(Theory(Definitions()), Solver(), TRUE, claim(long))) == short


def test_exceptions_are_listed():
    exceptions = claim("k >= 0 and n != 1 and n != 2 and n != 5")
    assert show(listed(exceptions)) == "k ≥ 0 and not n in [1, 2, 5]"
