"""The explanation of a false statement."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtproof.explain import refutation
from cgtproof.explain.statement import written_form
from cgtproof.kernel.build import form, num, same
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.terms import make
from cgtproof.kernel.theory import Theory
from cgtproof.language import read_claim, read_expression


def explained(claim, *values):
    counterexample = tuple(read_expression(value).term for value in values)
    statement = read_claim(claim).statement
    certificate = Certificate("t", "refuted", statement, (), counterexample=counterexample)
    return refutation.opening(certificate) + refutation.reasons(certificate, 60)


def test_the_counterexample_both_sides_and_the_winning_move():
    assert explained("forall n: nat, n >= 1 -> 0 < n·↑*", "1") == [
        "Read as: forall n: nat, n ≥ 1 → 0 < n·↑ + *",
        "Counterexample: n = 1",
        "0 < 1·↑ + * is false.",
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
        ("exists G in day(2), G + G = *", "For every G in day(2), G + G = * is false."),
        ("exists G in day(2), G + G = *", "At G = 0, 0 + 0 = * is false."),
        ("exists n: nat, n·↑ > 1", "For every n in nat, n·↑ > 1 is false."),
        ("exists G: game, G > G", "At G = 0, 0 > 0 is false."),
        ("exists n in 5..1, n = n", "There is no n in 5..1."),
        ("not (forall n in 1..3, n·↑ > 0)", "For every n in 1..3, n·↑ > 0 is true."),
        ("↑ > 0 <-> * > 0", "* > 0 is false."),
    ],
)
def test_the_part_that_fails_is_named(claim, expected):
    assert expected in explained(claim)


def test_the_statement_is_printed_so_that_it_cannot_be_misread():
    assert explained("↑ + ↑ = 2↑")[0] == "Read as: ⇑ = 2 + ↑"
    assert explained("forall n: nat, (n-5)·↓* + * > 0")[0].endswith("(n − 5)·↓ + * + * > 0")


def test_what_cannot_be_calculated_is_left_unexplained():
    assert explained("not (exists n: nat, n·↑ > *)") == ["Read as: not (exists n: nat, n·↑ > *)"]


def test_an_explanation_that_costs_too_much_is_cut_short():
    lines = explained("*1000000000000 = 0")
    assert "so in fact *1000000000000 ∥ 0" in lines[-1]


@pytest.mark.parametrize(
    ("claim", "value", "expected"),
    [
        ("G = 0 -> all_small(G)", "{|*}", "G is not in canonical form; its value is 0."),
        ("G = 0 -> all_small(G)", "{|*}", "The hypothesis holds: { | *} = 0."),
        ("all_small(G)", "{|*}", "In it, Right can move and Left cannot."),
        ("all_small(G)", "{1|0}", "In its position 1, Left can move and Right cannot."),
        ("exists X in right(G), X = X", "{0|}", "In {0 | }, Right has no move."),
        ("exists X in left(G), X > 0", "*2", "In *2, Left can move to 0, *."),
        ("exists X in left(G), X > 0", "*2", "At X = *, * > 0 is false."),
        ("not (forall X in left(G), X = 0)", "*", "At X = 0, 0 = 0 is true."),
        ("1 in left(G)", "↑", "In ↑, Left can move to 0."),
    ],
)
def test_a_claim_about_forms_is_explained_by_the_form(claim, value, expected):
    assert expected in explained(f"forall G: game, {claim}", value)


@pytest.mark.parametrize("value", ["{0|*}", "{1|0}", "{0|1}", "↑*"])
def test_only_a_form_that_could_be_simpler_is_called_not_canonical(value):
    lines = explained("forall G: game, G = 5", value)
    assert lines[2].endswith("= 5 is false.")


LEAVES = [read_expression(text).term for text in ("*0", "*", "*2", "↑", "↓", "{|}")]
LEAVES += [num(read_expression(text).term) for text in ("0", "1", "-1", "1/2")]
FORMS = st.recursive(
    st.sampled_from(LEAVES),
    lambda games: st.one_of(
        st.builds(form, st.lists(games, max_size=2), st.lists(games, max_size=2)),
        st.builds(make, st.just("sum"), games, games),
        st.builds(make, st.just("negative"), games),
    ),
    max_leaves=5,
)


@settings(max_examples=300)
@given(FORMS)
def test_a_counterexample_reads_back_as_the_same_form(game):
    read_back = read_claim(f"({written_form(game)}) ≅ 0").statement.args[0]
    assert Theory(Definitions()).evaluator.holds(same(read_back, game))
