"""A theorem that says nothing is proved, with a note."""

import pytest
from cli.running import PATIENCE
from prover.proofs import theorem_of

from cgtproof.api.judging import judge_theorem
from cgtproof.kernel.certificate import Certificate
from cgtproof.views import remarks, vacuity

DEFINITIONS = """
def even(n: int) = n mod 2 = 0
def twice(n: nat) = if n = 0 then 0 else twice(n - 1) + 2
"""


def is_vacuous(claim):
    theorem = theorem_of(claim, DEFINITIONS)
    certificate = Certificate("t", "proved", theorem.statement, (), "", theorem.definitions)
    return vacuity.is_vacuous(certificate)


@pytest.mark.parametrize(
    "claim",
    [
        "forall n in 5..1, n = 100",
        "forall n: nat, n > 3 and n < 2 -> n·↑ < 0",
        "forall n: nat, n < 0 -> n·↑ < 0",
        "forall n: nat, k in n+1..n, *k = 1",
        "forall G: game, x: number, x > 1 and G > x -> x < 1 -> G = 0",
        "forall n: int, even(n) and even(n + 1) -> n = 0",
        "(forall n in 1..0, n = 2) and (1 = 2 -> ↑ < 0)",
    ],
)
def test_hypotheses_that_arithmetic_rules_out(claim):
    assert is_vacuous(claim)


@pytest.mark.parametrize(
    "claim",
    [
        "true",
        "forall n: nat, n > 1000 -> n·↑ > 0",
        "forall x: number, 0 < x < 1/1024 -> x > ↑",
        "forall n: nat, n > 3 -> forall n: nat, n < 2 -> n·↑ >= 0",
        "forall n: nat, n > 3 and n < 2 -> false",
        "forall n: nat, 2^(2^(2^n)) > 100000 -> n > 0",
        "(forall n in 5..1, n = 100) and ↑ > 0",
    ],
)
def test_a_theorem_that_says_something(claim):
    assert not is_vacuous(claim)


def test_the_usual_theorem_needs_no_solver(monkeypatch):
    monkeypatch.delattr(vacuity, "Solver")
    assert not is_vacuous("forall n: nat, x, y: number, n >= 2 and x > y -> {x|y} + *n |> y")
    assert not is_vacuous("forall n: nat, twice(n) = 100 and n·↑ > 0 -> n = 50")


def test_the_note_is_in_the_message_and_never_costs_the_verdict(monkeypatch):
    theorem = theorem_of("forall n in 5..1, n = 100")
    result = judge_theorem(theorem, None, PATIENCE).result
    assert result.status == "proved"
    assert result.message == "Note: no values meet the hypotheses, so this says nothing."
    monkeypatch.setattr(remarks, "is_vacuous", None)
    assert judge_theorem(theorem, None, PATIENCE).result.status == "proved"
