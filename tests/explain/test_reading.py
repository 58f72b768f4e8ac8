"""What a student finds in the proofs of shipped theorems."""

import re
from pathlib import Path

import pytest

import cgtproof
from cgtproof.store.lookup import locate

SHIPPED = Path(__file__).parents[2] / "certificates"
SCREEN = 24


def shown(name, depth=None):
    return cgtproof.load_certificate(locate(name, SHIPPED)).proof(depth)


def unwrapped(name, depth=None):
    return " ".join(shown(name, depth).split())


def cases(text):
    return dict(re.findall(r"(?m)^Case (\d+)\. (.*)", text))


@pytest.mark.parametrize(("name", "screens"), [("halves", 1), ("multiples_of_up", 2)])
def test_short_proofs_are_whole_and_fit(name, screens):
    text = shown(name)
    assert "Not shown" not in text
    assert len(text.split("\n")) <= screens * SCREEN
    assert max(map(len, text.split("\n"))) <= 100


def test_a_case_has_a_guard_and_its_side_condition_is_given_where_it_is_used():
    text = unwrapped("multiples_of_up")
    (number,) = re.findall(r"Case (\d+)\. k·↑ ≥ 0, for k ≥ 1\.", text)
    assert f"since k − 1 ≥ 1, this is case {number} again with k − 1 for k." in text


def test_a_conditional_option_is_told_as_a_move_to_one_of_its_branches():
    _, _, proof = unwrapped("push_adjacent", "all").partition("theorem")
    assert "Left answers pushes(r, b) to pushes(r − 1, b − 1)" in proof
    assert " then " not in proof


def test_a_move_in_a_power_of_two_is_worked_out():
    assert "step(" not in shown("dyadics/halving")


def test_stops_come_with_their_line_of_play():
    assert (
        "LS(exercise) = 2: with Left to start, best play runs as follows. Left moves to {4 | ±2}. "
        "Right moves to ±2. Left moves to 2. Play stops at this number."
    ) in unwrapped("exercise_stops")


def test_a_canonical_form_comes_with_its_reductions():
    text = unwrapped("first_canonical_forms")
    assert "Left's option ↑ reverses through Right's answer *, as * ≤ ↑*" in text
    assert "Right's option ↑ is dominated by 0." in text


def test_a_deduction_gives_its_lemmas_and_proves_them_a_level_down():
    outline, whole = shown("simplifying/dominated"), shown("simplifying/dominated", "all")
    assert re.search(r"(?m)^Lemma options_lie_around\.(.|\n)*by lemma options_lie_around", outline)
    assert "by the induction hypothesis" not in outline
    assert "by the induction hypothesis" in whole


def test_bookkeeping_is_hidden_unless_it_is_asked_for():
    assert "Bookkeeping" not in shown("games_add_as_numbers")
    assert "Bookkeeping" in shown("right_takes_over", "all")


def test_depth_adds_cases_and_keeps_their_numbers():
    texts = [shown("stops/switches", depth) for depth in (0, 1, "all")]
    first, second, whole = (cases(text).items() for text in texts)
    assert first < second < whole
    assert [int(number) for number, _ in whole] == list(range(1, len(whole) + 1))
    assert ["Not shown" in text for text in texts] == [True, True, False]


@pytest.mark.parametrize("depth", [-1, "deep", 1.5, True])
def test_a_bad_depth_is_refused(depth):
    with pytest.raises(ValueError, match="depth must be"):
        shown("halves", depth)


def test_boards_are_drawn():
    assert "[T . T F]  −  1/2" in shown("toads_and_frogs/a_half")
    assert re.search(r"Right +Left\n +→ +\[[.# ]{9}\] +→ +\[", shown("five_by_five"))


def test_a_refutation_says_where_and_why():
    text = cgtproof.prove("forall n: nat, n·↑ > 0").certificate.proof()
    assert "This is false at n = 0." in text
    assert "Why it fails:" in text
