"""Theorems that use the libraries impartial, hot and small, and definitions with clauses."""

import pytest
from prover.proofs import check, theorem_of

from cgtproof.prover.errors import IllDefined

LIBRARIES = "import impartial import hot import small "


@pytest.mark.parametrize(
    "claim",
    [
        "forall a, b: nat, *a + *b = *(a xor b)",
        "forall G: game, impartial(G) -> G + G = 0",
        "forall G, H: game, impartial(G) ∧ impartial(H) → grundy(G + H) = grundy(G) ⊕ grundy(H)",
        "forall x: number, x > 0 -> temperature({x | {0 | -x}}) = 3x/4",
        "forall x, y: number, x > y -> 2·mean({x | y}) = x + y",
        "forall n: nat, min(2k for k in n..n + 5) = 2n",
        "forall G, H: game, mean(G + H) - mean(H) = mean(G)",
        "forall G: game, all_small(G) and aw(G) >= 3 -> G > 0",
        "forall G, H: game, norton(G + H, ⇑) = norton(G, ⇑) + norton(H, ⇑)",
        "forall n: nat, impartial(*n)",
        "forall n, m: nat, m >= 1 -> n mod m < m",
        'grundy(octal("0.07", 6)) = 3 and misere_outcome(* + *) = N',
    ],
)
def test_what_is_true_is_proved(claim):
    assert check(theorem_of(claim, LIBRARIES)).verdict == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        "forall a, b: nat, a xor b = a + b",
        "forall x: number, temperature({x | 0}) = x/2",
        "forall G: game, all_small(G) and aw(G) >= 1 -> G > 0",
        "forall n: nat, sum(k for k in 0..n) < 10",
    ],
)
def test_what_is_false_is_refuted(claim):
    assert check(theorem_of(claim, LIBRARIES)).verdict == "refuted"


def test_a_shipped_proof_is_not_used_where_a_user_has_taken_one_of_its_names():
    claim = "forall G: game, impartial(G) -> exists n: nat, G = *n"
    theorem = theorem_of(claim, "import impartial def is_nimber(G: game) = G > 0")
    assert check(theorem).verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "definitions", "message"),
    [
        ("atomic_weight(1) = 0", LIBRARIES, "requires all_small"),
        ("grundy(↑) = 2", LIBRARIES, "requires is_nimber"),
        ("cool(*, -1) = 0", LIBRARIES, "requires t > -1"),
        ("left_wall(1/2, -3/4) = 0", LIBRARIES, "requires t ≥ 0"),
        ("norton(1, *) = *", LIBRARIES, "requires U > 0"),
        ("forall n: nat, up_nth(n) > 0", LIBRARIES, "undefined at n = 0"),
        ("forall n: nat, [1, 2][n] > 0", "", "undefined at n = 2"),
        ("forall n: nat, 1 mod n < 2", "", "divisor must be positive"),
        ("count(*(k) for k in -1..0) = 2", "", "nimber needs"),
        ("f(1) = 0", "def f(n: nat) = 0 requires f(n) = 0", "cannot use it in turn"),
        ("f(1) = 0", "def f(n: nat) = {f(n - 1) if n > 0 | } decreasing -n", "not shown to fall"),
        ("f(1) = 0", "def f(n: nat) = {g(n) | } decreasing n def g(n: nat) = f(n)", "decreasing"),
    ],
)
def test_a_term_outside_its_domain_gets_no_verdict(claim, definitions, message):
    with pytest.raises(IllDefined, match=message):
        check(theorem_of(claim, definitions))
