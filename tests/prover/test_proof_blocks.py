"""Hints, proof blocks and lemmas."""

import pytest
from cli.running import write
from prover.proofs import check, decide

from cgtproof.language import load
from cgtproof.prover.errors import Undecided

LIBRARY = "import foundations\n"
SWAPPED = """
def swapped(G: game) = {swapped(GR) for GR in right(G) | swapped(GL) for GL in left(G)}
"""


def failure_of(claim, before=""):
    with pytest.raises(Undecided) as failure:
        decide(claim, before)
    return str(failure.value)


@pytest.mark.parametrize(
    "claim",
    [
        "forall G: game, G = G proof qed",
        "forall x: number, x > 0 -> ↑ < x proof have ↑ < x/2; have x/2 < x qed",
        "forall x, y: number, x < y -> exists z: number, x < z < y "
        "proof obtain z: number such that 2z = x + y qed",
        "forall G: game, G + * != G proof obtain H: game such that H = G + *; have H || G qed",
        "forall G: game, G > 0 -> forall GR in right(G), exists A in left(GR), A >= 0 "
        "proof have GR |> 0; obtain A in left(GR) such that A >= 0 qed",
        "forall G: game, swapped(G) + G = 0 by induction on G "
        "proof have forall GL in left(G), swapped(GL) + GL = 0 qed",
    ],
)
def test_blocks_are_proved(claim):
    assert decide(claim, LIBRARY + SWAPPED).verdict == "proved"


def test_a_false_step_shows_its_goal_its_facts_and_a_counterexample():
    claim = "forall G: game, G >= 0 -> G + 1 > 0\nproof\nhave G > -1\nhave G > 0\nqed"
    assert failure_of(claim).splitlines() == [
        "the step on line 5 is not shown",
        "Goal: G > 0",
        "Facts in scope:",
        "  G ≥ 0",
        "  G > -1",
        "The step is false at G = 0.",
    ]


def test_nothing_is_obtained_that_need_not_exist():
    message = failure_of("forall G: game, G >= G proof obtain A in left(G) such that A <| G qed")
    assert "Goal: exists A in left(G), A ⧏ G" in message
    assert "The step is false at G = 0." in message


def test_a_false_theorem_is_refuted_whatever_its_steps_say():
    assert decide("forall G: game, G + G >= G proof have G >= 0 qed").verdict == "refuted"


@pytest.mark.parametrize(
    ("lemma", "state"),
    [
        ("forall G: game, G >= 0", "false"),
        ("forall G: game, G + 1 > G proof have G >= 0 qed", "not proved"),
    ],
)
@pytest.mark.parametrize(
    "claim",
    [
        "forall G: game, G <= G using shaky",
        "forall G: game, G <= G using shaky(G)",
        "forall G: game, G <= G proof have G - G = 0 using shaky qed",
        "1 > 0 using shaky",
    ],
)
def test_a_theorem_is_no_better_than_a_lemma_that_it_names(claim, lemma, state):
    assert f"it rests on `shaky`, which is {state}" in failure_of(claim, f"lemma shaky: {lemma}")


def test_a_false_lemma_spoils_a_theorem_through_another():
    before = "lemma wrong: forall G: game, G >= 0\nlemma middle: forall G: game, G = G using wrong"
    assert "it rests on `middle`" in failure_of("forall G: game, G <= G using middle", before)


def test_a_false_theorem_that_is_not_named_is_passed_over():
    before = f"{LIBRARY}theorem wrong: forall G: game, LS(G) = RS(G)"
    assert decide("forall G: game, LS(G) + 1 > RS(G)", before).verdict == "proved"
    assert decide("forall G: game, LS(G) <= RS(G)", before).verdict == "refuted"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("theorem t: forall G: game, swapped(swapped(G)) = G using negates", "proved"),
        ("theorem t: forall G: game, swapped(G) + G = 0 using negates(G)", "proved"),
        ("theorem t: forall G: game, G - G = 0 using negates(G)", "proved"),
        # The lemma is about the imported definition, and not about one that hides it.
        (
            "def swapped(G: game) = G\ntheorem t: forall G: game, swapped(G) = -G using negates",
            "refuted",
        ),
    ],
)
def test_an_imported_lemma_brings_its_definitions(tmp_path, text, verdict):
    write(tmp_path / "lemmas.cgt", f"{SWAPPED}lemma negates: forall G: game, swapped(G) = -G")
    theorem = load(write(tmp_path / "main.cgt", f'import "lemmas.cgt"\n{text}'))[-1]
    assert check(theorem).verdict == verdict
