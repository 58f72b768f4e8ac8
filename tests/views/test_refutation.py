"""The explanation of a false statement."""

import pytest

from cgtproof.kernel.certificate import Certificate
from cgtproof.language import read_claim, read_expression
from cgtproof.views import refutation


def explained(claim, *values):
    counterexample = tuple(read_expression(value).term for value in values)
    statement = read_claim(claim).statement
    certificate = Certificate("t", "refuted", statement, (), counterexample=counterexample)
    return refutation.opening(certificate) + refutation.reasons(certificate, 60)


def test_the_counterexample_both_sides_and_the_winning_move():
    assert explained("forall n: nat, n >= 1 -> 0 < n·↑*", "1") == [
        "Read as: forall n: nat, n ≥ 1 → 0 < n·↑*",
        "Counterexample: n = 1",
        "0 < 1·↑* is false.",
        "The left side is 0 and the right side is ↑*, so in fact 0 ∥ ↑*.",
        "In the game ↑*, Right wins moving first, by moving to 0.",
    ]


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("⇓ < * < ↑", "* < ↑ is false."),
        ("* + * < 0", "In the game 0, whoever moves first loses."),
        ("not ↑ > 0", "↑ > 0 is true."),
        ("↑ = *", "In the difference ↑ − *, Right wins moving first, by moving to * − *."),
        ("↑ = *", "In the difference ↑ − *, Left wins moving first, by moving to ↑."),
        ("LS({-1|1}) = -1", "The left side is 0 and the right side is -1."),
        ("outcome(*) = P", "The left side is N and the right side is P."),
        ("* + * ≅ 0", "Both sides have the value 0, but they are different forms."),
        ("↑* has canonical form {↑, * | 0}", "The canonical form is {0, * | 0}."),
        ("infinitesimal({1|0})", "Its left stop is 1, and its right stop is 0."),
        ("left_wins_second(*)", "Its outcome is N: whoever moves first wins."),
        ("0 = 0 and (forall k in 1..9, k·↑ < 5·↑)", "At k = 5, 5·↑ < 5·↑ is false."),
        ("(forall n: nat, n >= 0) and 1 = 2", "1 = 2 is false."),
        ("1 = 2 or ↑ < 0", "↑ < 0 is false."),
        ("↑ > 0 <-> * > 0", "* > 0 is false."),
    ],
)
def test_the_part_that_fails_is_named(claim, expected):
    assert expected in explained(claim)


def test_what_cannot_be_calculated_is_left_unexplained():
    assert explained("exists n: nat, n·↑ > 1") == ["Read as: exists n: nat, n·↑ > 1"]


def test_an_explanation_that_costs_too_much_is_cut_short():
    lines = explained("*1000000000000 = 0")
    assert "so in fact *1000000000000 ∥ 0" in lines[-1]
