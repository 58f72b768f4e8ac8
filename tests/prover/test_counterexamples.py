"""The search for counterexamples keeps each variable within its domain."""

import pytest
from prover.proofs import theorem_of

from cgtproof.prover.counterexamples import Counterexamples
from cgtproof.prover.sampling import Sampler, opened
from cgtproof.prover.workshop import Workshop


@pytest.mark.parametrize("domain", ["day(1)", "[0, *]", "left(↑)"])
def test_large_numbers_are_not_tried_for_games_from_a_finite_domain(domain):
    statement = opened(theorem_of(f"forall G in {domain}, G <= 5").statement)
    search = Counterexamples(Sampler(Workshop([]), []), statement)
    assert search.search(10, 1_000_000, far=True) is None
    assert search.passed
