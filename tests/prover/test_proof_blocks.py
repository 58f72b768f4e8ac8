"""Hints, proof blocks and lemmas."""

import pytest
from cli.running import write
from prover.proofs import check, decide

from cgtproof.language import load, read_source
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
        "The rest is proved.",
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


@pytest.mark.parametrize(
    "claim",
    [
        "forall G: game, G > 0 -> G + G |> 0\nproof\n suppose G + G <= 0\n have G <= -G\nqed",
        "forall G: game, G = G proof cases case G <= 0; case G |> 0; hence G <= G qed",
        "forall G: game, G = G\nproof cases\ncase G <= 0\nobtain H: game such that H = G\n"
        "case G |> 0\nobtain H: game such that H = -G\nhave H <| 0\nqed",
        "forall G: game, G |> 0 -> exists A in left(G), A >= 0\n"
        "proof obtain least A in left(G) such that A >= 0 qed",
        "forall case, hence: game, case <= hence -> case <=\nhence proof have case <=\nhence qed",
        "forall G: game, G = G proof obtain least: game such that least = G qed",
    ],
)
def test_suppositions_cases_and_least_values(claim):
    assert decide(claim).verdict == "proved"


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ("hence true", "no `suppose` or `cases`"),
        ("case G = 0", "no `cases`"),
        ("cases\nhave true", "expected `case`"),
        ("obtain least x: number such that x > 0", "no least"),
        ("suppose true\nobtain H: game such that H = G\nhence H = G", "`H`"),
    ],
)
def test_a_faulty_block_is_an_error(block, message):
    (fault,) = read_source(f"theorem t: forall G: game, G = G\nproof\n{block}\nqed")
    assert message in fault.error.message


def test_what_is_supposed_does_not_outlast_its_block():
    block = "proof\nsuppose G = 0\nhence G <= 0\nhave G <= 0\nqed"
    assert "The step is false at G = " in failure_of(f"forall G: game, G = G\n{block}")


def test_cases_that_do_not_cover_everything_are_a_false_step():
    block = "proof\ncases\ncase G <= 0\ncase G >= 0\nhence G <= 0 or G >= 0\nqed"
    assert "The step is false at G = *" in failure_of(f"forall G: game, G = G\n{block}")


def test_each_step_has_its_own_verdict():
    block = "proof\nhave birthday(G + G) <= birthday(G)·2 + 1\nhave G >= 0\nhave G <= G\nqed"
    message = failure_of(f"forall G: game, G = G\n{block}")
    assert "the step on line 5 is not shown" in message
    assert "Also, the step on line 4 is not shown.\nThe rest is proved." in message


def test_a_theorem_does_not_hide_the_librarys_of_the_same_name():
    before = f"{LIBRARY}theorem order_is_dense: 0 = 0"
    assert (
        decide("forall G, H: game, G < H -> exists K: game, G < K < H", before).verdict == "proved"
    )
