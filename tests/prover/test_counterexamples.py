"""The search for counterexamples, beyond the first few samples."""

import pytest
from prover.proofs import decide, theorem_of

from cgtproof.prover.context import Context
from cgtproof.prover.counterexamples import Counterexamples
from cgtproof.prover.sampling import Sampler, opened


@pytest.mark.parametrize("domain", ["day(1)", "[0, *]", "left(↑)"])
def test_large_numbers_are_not_tried_for_games_from_a_finite_domain(domain):
    statement = opened(theorem_of(f"forall G in {domain}, G <= 5").statement)
    search = Counterexamples(Sampler(Context([]), []), statement)
    assert search.search(10, 1_000_000, far=True) is None
    assert search.passed


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("exists G: game, G + G = *", "proved"),
        ("exists G: game, 0 < G < tiny(7)", "proved"),
        ("forall G: game, infinitesimal(G) -> G < 10·↑", "refuted"),
        ("forall G, H: game, G > 0 and H > 0 -> G + H > tiny(3)", "refuted"),
    ],
)
def test_games_born_after_day_two_are_tried(claim, verdict):
    assert decide(claim).verdict == verdict


@pytest.mark.parametrize(
    "claim",
    [
        "forall G: game, GL in left(G), GLR in right(GL), GL <| GLR",
        "forall n: nat, m in 0..n-1, k in 0..m, k < n",
        "forall n: nat, m in 0..n-1, k in [m, 2m], k < 2n",
    ],
)
def test_a_true_claim_whose_domain_depends_on_one_that_may_be_empty(claim):
    assert decide(claim).verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "values"),
    [
        ("forall n: nat, m in 0..n-1, k in 0..m, k < 3", ["4", "3", "3"]),
        ("forall n: nat, m in 0..n-1, k in 0..m, k < 70", ["71", "70", "70"]),
        ("forall n: nat, m in 20..n, k in 0..m, *k != *25", ["25", "25", "25"]),
    ],
)
def test_a_counterexample_beyond_an_empty_domain(claim, values):
    assert list(decide(claim).counterexample.values()) == values


def test_a_domain_that_its_hypothesis_guards_is_passed_over_where_it_is_undefined():
    statement = opened(
        theorem_of("forall n in [9, 1], n <= 1 -> forall G in day(n), G <= 1").statement
    )
    search = Counterexamples(Sampler(Context([]), []), statement)
    assert search.search(10, 1_000_000, far=True) is None
    assert search.passed
