"""Boards of every length: shapes found unaided, fitted sections, and periods."""

from itertools import product

import pytest
from prover.proofs import check, decide, theorem_of

from cgtproof.explain.proof import proof_lines
from cgtproof.prover import IllDefined, Tuning, Undecided
from cgtproof.prover.conjecture.piecewise import fit_piecewise, pieces, value_at
from cgtproof.prover.errors import Stuck
from cgtproof.prover.schedule import SCHEDULE

RULESETS = "import rulesets\n"
SLIDE = 'ruleset slide: left ".L" -> "L." right "R." -> ".R"\n'
KAYLES = """
def pins(n: nat) = {pins(k) + pins(n-t-k) for t in 1..2 for k in 0..n-t
                  | pins(k) + pins(n-t-k) for t in 1..2 for k in 0..n-t}
"""


@pytest.mark.parametrize(
    "claim",
    [
        'forall n: nat, push("."^n "L") = shove("." * n + "L")',
        'forall n: nat, x: number, push("."^n "L") + x > 0 <-> x > -n - 1',
        'forall n: int, n >= 1 -> push("."^(n-1) "L..") = n',
        'forall m, n: nat, slide("."^m "LR" "."^n) = m - n',
        'forall n: nat, toads_and_frogs("T." "TF"^n) = 1/2^n',
        'forall m, n: nat, hackenbush("L"^m "_" "R"^n) = m - n',
        'forall m, n: nat, hackenbush("L"^m "_"^n "L") = m + 1',
        "forall n: nat, domineering(1, n) + domineering(n, 1) = 0",
        "forall m, n: nat, cram(m, n) = cram(n, m)",
        "forall n: nat, token(n) > 0",
        'forall n: nat, exists m: nat, push("."^m "L") > push("."^n "L")',
        'exists n: nat, push("."^n "L") = 5',
        'not exists n: nat, push("."^n "L") = 0',
    ],
)
def test_families_of_boards_are_proved(claim):
    found = decide(claim, RULESETS + SLIDE + 'def token(n: nat) = push("."^n "L")')
    assert found.verdict == "proved"
    assert "shape_" not in "\n".join(proof_lines(found.certificate, "all"))


@pytest.mark.parametrize(
    ("claim", "values"),
    [
        ('forall m, n: nat, push("."^m "L" "."^n "R") = -(n + 1)', {"m": "0", "n": "0"}),
        ('forall n: nat, push("R"^n "L") = 2 - 1/2^n', {"n": "2"}),
        ('forall n: nat, push("."^n "L") < 50', {"n": "49"}),
        ("forall n: nat, cram(1, 4n + 1) = 0", {"n": "3"}),
        ('exists n: nat, push("."^n "L") = 0', {}),
    ],
)
def test_a_false_family_is_refuted_at_its_smallest_size(claim, values):
    found = decide(claim, RULESETS)
    assert (found.verdict, found.counterexample) == ("refuted", values)


def test_a_finite_range_is_proved_on_the_boards_themselves():
    found = decide('forall n in 0..3, shove("R"^n "L") > 0', RULESETS)
    assert (found.verdict, found.certificate.definitions) == ("proved", ())


def test_lemmas_about_one_word_may_each_bring_their_shapes():
    lemmas = """
    lemma a: forall n: nat, push("."^n "L") = n + 1
    lemma b: forall n: nat, push("."^n "L") > push("."^n "LR")
    """
    claim = 'forall n: nat, push("."^n "L") > push("."^n "LR") and push("."^n "L") >= n + 1'
    hints = 'using b proof have push("."^n "L") = n + 1 using a qed'
    assert decide(f"{claim} {hints}", RULESETS + lemmas).verdict == "proved"


def test_a_count_that_may_be_negative_is_undefined():
    with pytest.raises(IllDefined, match="undefined at n = 0"):
        decide('forall n: nat, push("."^(n-1) "L") = n', RULESETS)


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ('forall n: nat, shove("R"^n "L") > 0', r'keep growing, as in shove\("R"\^a "\." "R"\^b'),
        ('forall n: nat, konane("L" "R."^n) >= -n', "cannot be listed"),
        ("forall n: nat, domineering(2, n) < 100", "size by size"),
    ],
)
def test_where_shapes_do_not_close_the_reason_is_given(claim, reason):
    tuning = Tuning(sampling=((0, 6, 20_000),))
    with pytest.raises(Undecided, match=reason):
        check(theorem_of(claim, RULESETS), tuning=tuning)


@pytest.mark.parametrize(
    "claim",
    [
        'forall a: nat, a >= 1 -> toads_and_frogs("T"^a "...F") = 2a - 2 + *',
        'forall a: nat, a >= 1 -> toads_and_frogs("T"^a ".F") = {{a-2 | 1} | 0}',
        'forall a: nat, a >= 3 -> outcome(toads_and_frogs("T"^a "..F")) = L',
        'forall n: nat, x: number, push("."^n "L") + x >= 0 <-> x >= -n - 1',
    ],
)
def test_sections_alone_prove_families(claim):
    schedule = [row for row in SCHEDULE if row.name in ("shapes", "sections")]
    assert check(theorem_of(claim, RULESETS), schedule=schedule).verdict == "proved"


def test_sections_prove_nothing_that_fails_far_out():
    schedule = [row for row in SCHEDULE if row.name in ("shapes", "sections")]
    claim = 'forall a: nat, toads_and_frogs("T"^a "..") < 100000'
    with pytest.raises(Undecided):
        check(theorem_of(claim, RULESETS), 2, schedule=schedule)


@pytest.mark.parametrize(
    "function",
    [
        lambda a, b: 3 * a - b,
        lambda a, b: 7 if a == 1 else None if b == 0 else a,
        lambda a, b: min(a, b + 2),
    ],
)
def test_a_fit_holds_far_from_the_points_that_it_saw(function):
    fitted = fit_piecewise(
        lambda point: function(*point), 2, list(product(range(7), repeat=2)), 12, 1
    )
    points = [(a, b) for a in (0, 1, 2, 3, 50, 99) for b in (0, 1, 2, 48, 49, 200)]
    assert [value_at(fitted, point) for point in points] == [function(*p) for p in points]
    assert len(list(pieces(fitted))) < 20  # and so no table of the 49 points


def test_a_product_has_no_fit():
    with pytest.raises(Stuck):
        fit_piecewise(lambda point: point[0] * point[1], 2, [], 12, 1)


def test_a_users_own_heaps_that_split_are_periodic():
    game = "def d(n: nat) = {d(k) + d(n-1-k) for k in 0..n-1 | d(k) + d(n-1-k) for k in 0..n-1}"
    found = decide("forall n: nat, d(n + 3) = d(n + 1)", game)
    assert (found.verdict, found.method) == ("proved", "periodicity")


def test_a_period_is_not_claimed_before_it_starts():
    found = decide("forall n: nat, n >= 60 -> pins(n + 12) = pins(n)", KAYLES)
    assert (found.verdict, found.counterexample) == ("refuted", {"n": "70"})


def test_the_search_is_given_up_soon_after_the_shapes_fail_to_close():
    with pytest.raises(Undecided, match=r"given up.*keep growing"):
        check(
            theorem_of('forall n: nat, shove("R"^n "L") > 0', RULESETS),
            tuning=Tuning(sampling=((0, 6, 20_000), (50, 6, 20_000))),
        )
