"""The search for counterexamples, beyond the first few samples."""

import pytest
from prover.proofs import decide, theorem_of

from cgtproof.prover.counterexamples import Counterexamples
from cgtproof.prover.sampling import Sampler, opened
from cgtproof.prover.workshop import Workshop


@pytest.mark.parametrize("domain", ["day(1)", "[0, *]", "left(↑)"])
def test_large_numbers_are_not_tried_for_games_from_a_finite_domain(domain):
    statement = opened(theorem_of(f"forall G in {domain}, G <= 5").statement)
    search = Counterexamples(Sampler(Workshop([]), []), statement)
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
