"""Formulas are found from values alone, and none is invented."""

import subprocess
import sys

import pytest

from cgtproof.explain.conjectures import written
from cgtproof.kernel.terms import INT, variable
from cgtproof.language import read_claim, read_expression
from cgtproof.prover import Tuning, prove
from cgtproof.prover.conjecture.observations import Observations
from cgtproof.prover.conjecture.search import conjecture
from cgtproof.prover.context import Context
from cgtproof.stack import with_deep_stack

FAMILIES = """
def sub(n: nat, A: list, B: list) =
  {sub(n - k, A, B) for k in A if k <= n | sub(n - k, A, B) for k in B if k <= n}
def triangle(n: nat): int = if n = 0 then 0 else triangle(n - 1) + n
def fib(n: nat): int = if n < 2 then n else fib(n - 1) + fib(n - 2)
def log(n: nat): int = if n < 2 then 0 else 1 + log(n // 2)
"""
SHORT = Tuning(last_sides=(200, 18, 8))


def guessed(text, failures=(), **starts):
    def search():
        read = read_expression(text, (), dict.fromkeys(starts, INT), definitions=FAMILIES)
        corner = {variable(name, INT): low for name, low in starts.items()}
        seen = Observations(Context(read.definitions, SHORT), read.term, corner)
        found = conjecture(seen, failures)
        return found and written(text, found, corner)

    return with_deep_stack(search)


@pytest.mark.parametrize(
    ("text", "formula", "where"),
    [
        ("sub(n, [1, 2], [1, 2])", "*(n mod 3)", "true"),
        ("sub(n, [1, 3, 4], [1, 3, 4])", "[0, *, 0, *, *2, *3, *2][n mod 7]", "true"),
        ("sub(n, [1], [2, 3])", "(n - 5)·↓ + n·*", "n >= 5"),
        ("outcome(sub(n, [1, 2], [1, 2]))", "[P, N, N][n mod 3]", "true"),
        ("LS(n·{3 | 1})", "2n + (n mod 2)", "true"),
        ("{0 | 1/2^n}", "1/2^(n + 1)", "true"),
        ("3·2^n - n", "3·2^n - n", "true"),
        ("triangle(n)", "n/2 + (n·n)/2", "true"),
        ("(2n + 1) // 3", "(2n + 1) // 3", "true"),
        ("{n + 1 | 0} - 1", "{n | -1}", "true"),
        ("{0 | {0 | -n - 1}}", "{0 | {0 | -n - 1}}", "true"),
        ("*(n - 3)", "*(n - 3)", "n >= 3"),
        ("LS({5, n | -1})", "max(n, 5)", "true"),
        ("n·↑ > *", "n >= 2", "true"),
        ("sub(n, [1, 3, 4], [1, 3, 4]) = 0", "n mod 7 in [0, 2]", "true"),
        ("n·↑ + * || 0", "n <= 1", "true"),
        ("n·↑ >= 0", "true", "true"),
    ],
)
def test_a_formula_in_one_variable(text, formula, where):
    found = guessed(text, n=0)
    assert (found.formula, found.where) == (formula, where)
    assert read_claim(found.claim, definitions=FAMILIES)


@pytest.mark.parametrize(
    ("text", "formula", "where"),
    [
        ("m·↑ + n·(↑*)", "(m + n)·↑ + n·*", "true"),
        ("LS({m + 1 | 0} + {n + 1 | 0})", "max(m + 1, n + 1)", "true"),
        ("m + {0 | 1/2^n}", "m + 1/2^(n + 1)", "true"),
        ("(m + n) // 2", "(m + n) // 2", "true"),
        ("*(m - n)", "*(m - n)", "n <= m"),
        ("m·↑ > n·↑ + *", "m > n + 1", "true"),
        ("outcome(*m + *n)", "if m = n then P else N", "true"),
    ],
)
def test_a_formula_in_two_variables(text, formula, where):
    assert guessed(text, m=0, n=0)[1:] == (formula, where)


def test_a_formula_in_three_variables():
    assert guessed("{a + b + 1 | -c} + c", a=0, b=0, c=0).formula == "{a + b + c + 1 | 0}"


@pytest.mark.parametrize("text", ["fib(n)", "log(n)", "*(log(n))", "n = 2^log(n)"])
def test_no_pattern_is_invented(text):
    assert guessed(text, n=0) is None


def test_a_counterexample_is_reached_before_the_next_fit():
    assert guessed("min(n, 70)", n=0).formula == "n"
    assert guessed("min(n, 70)", [(71,)], n=0).formula == "min(n, 70)"
    assert guessed("min(n, 700)", [(701,)], n=0) is None


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("n·↑ # ups", "forall n: int, n >= -2 -> n·↑ = n·↑"),
        ("if n > 0 then 1 else 1", "forall n: int, n >= -2 -> (if n > 0 then 1 else 1) = 1"),
        ("n > 0 -> n > 1", "forall n: int, n >= -2 -> ((n > 0 -> n > 1) <-> n != 1)"),
    ],
)
def test_the_claim_keeps_the_meaning_of_the_expression(text, claim):
    assert guessed(text, n=-2).claim == claim


def test_a_claim_that_strategies_cannot_see_into_is_proved_by_its_values():
    claim = "forall n: nat, grundy(sub(n, [1, 2], [1, 2])) < 3"
    proof = with_deep_stack(lambda: prove(read_claim(claim, definitions=FAMILIES), 600))
    assert (proof.certificate.verdict, proof.method) == ("proved", "guessed values")


def test_sympy_is_not_loaded_before_it_is_needed():
    check = "import sys, cgtproof.api.guess, cgtproof.cli; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
