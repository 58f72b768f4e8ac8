"""A theorem that says nothing is proved, with a note."""

from random import Random

import pytest
from cli.running import PATIENCE
from prover.proofs import theorem_of

import cgtproof
from cgtproof.explain import remarks, vacuity
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.theory import Theory
from cgtproof.runtime.verdict import judge
from cgtproof.stack import with_deep_stack

DEFINITIONS = """
import rulesets
def even(n: int) = n mod 2 = 0
def twice(n: nat) = if n = 0 then 0 else twice(n - 1) + 2
"""


def is_vacuous(claim, definitions=DEFINITIONS):
    theorem = theorem_of(claim, definitions)
    certificate = Certificate("t", "proved", theorem.statement, (), "", theorem.definitions)
    return with_deep_stack(lambda: vacuity.is_vacuous(certificate))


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
        "forall a, b, c in 1..90, a + b + c > 270 -> a = 0",
        "forall n: nat, (n < 0 -> n = 1) and (forall k in n+1..n, k = 1)",
        "forall n: nat, (exists k in 0..n, k > n) -> n = 1",
        "(forall n: nat, n > 0) -> ↑ < 0",
        "twice(3) = 7 -> ↑ < 0",
        "forall x: number, 3x = 1 -> x = 7",
        "forall x: number, 1 <= 3x <= 1 -> x = 7",
        "forall x: number, 3x = 1 or 5x = 1/2 -> x = 7",
        "forall x: number, abs(3x) = 1 -> x = 7",
        "forall x, y: number, x + y = 1 and x = 2y -> x = 7",
        "forall x, y: number, 6x + 9y = 1 -> x = 7",
        "forall x: number, n: int, 3x = 3n + 1 -> x = 7",
        "forall X in left(0), X = 5",
        "forall X in left(1), Y in left(X), Y = 5",
        "forall G: game, X in left({ | G}), X = G",
        "forall n: nat, X in right(n), X = 5",
        "forall n: nat, n < 1 -> forall X in left(*n + *n), X = 5",
        "forall X in left(domineering(1, 2)), X = 5",
        "forall G in day(1), n: nat, G > 1 -> n = 5",
        "forall G in [0, *], n: nat, n > 2 and G > 0 -> n = 5",
        "forall n in 1..3, *n = 0 -> n = 5",
        "↑ < 0 -> 1 = 2",
        "forall G: game, G > 0 and * = 0 -> G = 5",
        "forall G: game, G > 0 -> G < 0 -> G = 5",
        "(forall G: game, G >= 0) -> 1 = 2",
        "forall n: nat, domineering(8, 8) = 0 and n < 0 -> n = 5",
    ],
)
def test_hypotheses_that_nothing_meets(claim):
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
        "forall x: number, 3x = 1 -> false",
        "forall x: number, 3x != 1",
        "forall x: number, 3x = 3/1024 -> x > 0",
        "forall x: number, 1 < 3x < 1 + 1/1024 -> x > 0",
        "forall x, y: number, 3x + 5y = 1/64 -> x != y",
        "forall x: number, n: int, 3x = n and n > 99 -> x > 0",
        "forall X in left(0), false",
        "forall X in left(1), X = 0",
        "forall G: game, X in left(G), Y in right(X), X <| Y",
        "forall X in left(*20), X = *19 -> forall X in left(X), X = *18 -> X != 0",
        "forall n: nat, X in left(*n + *n), n > 50 -> X != 0",
        "forall n: nat, twice(n) = 100 -> n = 50",
        "forall G: game, G > 100 -> G > 0",
        "(forall n: nat, n >= 0) -> ↑ > 0",
        "(exists n: nat, n = 20) and (exists n: nat, n = 30) -> ↑ > 0",
        "not (exists X in left(0), X = 5)",
    ],
)
def test_a_theorem_that_says_something(claim):
    assert not is_vacuous(claim)


@pytest.mark.parametrize(
    "hypothesis",
    [
        "domineering(8, 8) = 0",
        "domineering(60, 60) = 0",
        "*999999 = 0",
        "1000000·↑ < 0",
        "twice(1000000000) = 1",
        "(exists G, H in day(3), G > H + 9)",
        "(exists a, b, c in 1..900, *a + *b + *c > 0)",
    ],
)
def test_a_costly_hypothesis_is_given_up(hypothesis):
    assert not is_vacuous(f"{hypothesis} -> 1 = 2")


def random_hypothesis(random, games, numbers, depth):
    game, number = random.choice(games), random.choice(numbers)
    if depth == 0:
        relation = random.choice(["=", "<", ">=", "!="])
        return random.choice(
            [
                f"{game} {relation} {random.choice(games)}",
                f"{random.choice([1, 3, 6])}·{number} {relation} {random.choice(numbers)} + 1",
            ]
        )
    first, second = (random_hypothesis(random, games, numbers, depth - 1) for _ in range(2))
    if random.random() < 0.5:
        return f"({first}) {random.choice(['and', 'and', 'or', '->', '<->', 'and not'])} ({second})"
    domain = random.choice([f"left({game})", f"right({game} + *)", f"left({{{game} | }})"])
    inner = random_hypothesis(random, [*games, "X"], numbers, depth - 1)
    return f"{random.choice(['forall', 'exists'])} X in {domain}, {inner}"


def test_hypotheses_that_some_values_meet_get_no_note():
    random, noted = Random(0), 0
    evaluator = Theory(Definitions()).evaluator
    for _ in range(40):
        parts = [random_hypothesis(random, ["G", "*n", "0", "↑"], ["x", "n"], 2) for _ in range(2)]
        met = "({}) and ({})".format(*parts)
        if is_vacuous(f"forall G: game, n: nat, x: number, {met} -> G = 5", ""):
            noted += 1
            values = "G in day(1), n in 0..3, x in [-1, -1/2, 0, 1/2, 1, 2]"
            assert not evaluator.holds(theorem_of(f"exists {values}, {met}").statement), met
    assert noted > 3


def test_every_view_of_a_certificate_has_the_note():
    certificate = cgtproof.prove("forall x: number, 3x = 1 -> x = 7").certificate
    assert "so this says nothing." in certificate.proof()
    assert "so this says nothing." in certificate.latex()


def test_the_usual_theorem_needs_no_solver(monkeypatch):
    monkeypatch.delattr(vacuity, "has_no_dyadic_solution")
    assert not is_vacuous("forall n: nat, x, y: number, n >= 2 and x > y -> {x|y} + *n |> y")
    assert not is_vacuous("forall G, H: game, X in left(G), G <= H -> X <| H")


def test_the_note_is_in_the_message_and_never_costs_the_verdict(monkeypatch):
    theorem = theorem_of("forall n in 5..1, n = 100")
    result = judge(theorem, None, PATIENCE).result
    assert result.status == "proved"
    assert result.message == "Note: no values meet the hypotheses, so this says nothing."
    monkeypatch.setattr(remarks, "is_vacuous", None)
    assert judge(theorem, None, PATIENCE).result.status == "proved"
