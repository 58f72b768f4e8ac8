"""Claims about boards that take more than one finite strategy."""

import pytest
from prover.proofs import decide

from cgtproof.explain.axioms import basis
from cgtproof.kernel.certificate import Table

IMPORT = "import rulesets"


@pytest.mark.parametrize(
    "claim",
    [
        "forall n: nat, n >= 2 -> n·domineering(2, 3) > 0",
        "forall n: int, n·domineering(3, 4) <= 0 <-> n >= 0",
        "forall x: number, LS(domineering(2, 3) + x) = x + 2",
        "forall x: number, x > 2 -> {x | 0} - domineering(2, 3) |> 0",
        '1000·domineering(2, 3) + 1001·clobber("LLR") > 700',
    ],
)
def test_a_board_gives_way_to_its_value(claim):
    assert decide(claim, IMPORT).verdict == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        "forall x: number, x || domineering(2, 3) <-> -1/2 <= x <= 2",
        "forall x: number, domineering(4, 4) + x > 0 <-> x > 0",
        "forall x, y: number, x > y + 4 -> x > y + ±1 + ±2 + ±3 + ±4 + ±5 + ±6 + ±7",
    ],
)
def test_a_large_game_is_compared_with_every_number_by_its_stops(claim):
    checked = decide(claim, IMPORT)
    assert checked.verdict == "proved"
    assert not any(isinstance(step, Table) for step in checked.certificate.steps)


def test_the_stop_itself_is_a_case_of_its_own():
    checked = decide("forall x: number, x >= 2 -> x > domineering(2, 3)", IMPORT)
    assert (checked.verdict, checked.counterexample) == ("refuted", {"x": "2"})


def test_a_board_is_shown_to_be_all_small_by_the_evaluator_unless_a_hint_forbids_it():
    def rules(hint):
        certificate = decide(f'all_small(clobber("LRL")) {hint}', IMPORT).certificate
        return {rule.name for rule in basis(certificate).of_kind("derived")}

    assert (rules(""), rules("by play")) == ({"evaluate"}, {"all_small"})
