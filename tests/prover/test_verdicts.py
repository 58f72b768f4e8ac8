"""True claims are proved, and false ones are refuted at the smallest counterexample."""

from fractions import Fraction

import naive
import pytest
from prover.proofs import HEAP, check, decide, theorems_in, unquantified

TRUE, FALSE = theorems_in("true.cgt"), theorems_in("false.cgt")
# Where one counterexample is smaller than all others.
SMALLEST = {
    "wrong_period": {"n": "0"},
    "pattern_breaks_late": {"n": "5000"},
    "successor_of_any_integer": {"n": "-2"},
    "a_third": {},
    "numbers_are_integers": {"x": "1/2"},
    "up_beats_every_star": {"n": "1"},
    "fractions_with_any_numerator": {"m": "0", "j": "1"},
}
EARLY_NUMBERS = [Fraction(k, 4) for k in range(-12, 13)]


def birthday(x):
    return naive.height(naive.number(x))


@pytest.mark.parametrize("name", TRUE)
def test_true_claims_are_proved(name):
    assert check(TRUE[name]).verdict == "proved"


@pytest.mark.parametrize("name", SMALLEST)
def test_false_claims_fail_at_the_smallest_counterexample(name):
    found = check(FALSE[name])
    assert (found.verdict, found.counterexample) == ("refuted", SMALLEST[name])


@pytest.mark.parametrize("name", [name for name in FALSE if name not in SMALLEST])
def test_no_number_in_a_counterexample_can_be_replaced_by_an_earlier_one(name):
    found = check(FALSE[name])
    assert found.verdict == "refuted"
    names, body = unquantified(FALSE[name].statement)
    point = dict(zip(names, map(naive.evaluate, found.certificate.counterexample), strict=True))
    assert not naive.evaluate(body, point)
    for x, value in point.items():
        earlier = [y for y in EARLY_NUMBERS if birthday(y) < birthday(value)]
        assert all(naive.evaluate(body, {**point, x: y}) for y in earlier)


@pytest.mark.parametrize(
    ("claim", "counterexample"),
    [
        ("forall n: nat, n·↑ < 5000·↑", {"n": "5000"}),
        ("forall n: int, n·↑ != 777·↓", {"n": "-777"}),
        ("forall n: nat, n >= 37 -> heap(n, [1, 2]) != 0", {"n": "39"}),
        ("forall x: number, x > 0 -> x + ↓ > 1/2^(20)", {"x": "1/1048576"}),
        ("forall x: number, x + * != 1/2^(20) + *", {"x": "1/1048576"}),
        ("forall j: nat, {0 | 1/2^j} > 1/2^(20)", {"j": "19"}),
    ],
)
def test_counterexamples_far_out_are_found(claim, counterexample):
    found = decide(claim, HEAP)
    assert (found.verdict, found.counterexample) == ("refuted", counterexample)


@pytest.mark.parametrize(
    ("claim", "scope"),
    [
        ("forall n: int, n·↑ = {0 | (n-1)·↑*}", "exactly when n ≥ 1"),
        ("forall n: int, n·↑* > 0", "exactly when n ≥ 2"),
        ("forall x: number, x + ↑ > 0", "exactly when x ≥ 0"),
        ("forall n: nat, heap(n, [1, 2]) = 0", "exactly when n mod 3 = 0"),
        ("forall n: nat, heap(n+1, [1, 2]) = heap(n, [1, 2])", "for no values"),
    ],
)
def test_a_refutation_says_where_the_claim_holds(claim, scope):
    found = decide(claim, HEAP)
    assert (found.verdict, found.note) == ("refuted", f"it holds {scope}")


def test_no_scope_is_guessed_from_samples_that_miss_an_exception():
    found = decide("forall n: nat, n·↑ > 0 and n·↑ != 4923·↑")
    assert found.counterexample == {"n": "0"}
    assert found.note != "it holds exactly when n ≥ 1"


@pytest.mark.parametrize(
    ("huge", "general"),
    [
        ("2147483647·↑ > *", "forall n: int, n >= 2 -> n·↑ > *"),
        (f"{10**40}·↑* > 0", "forall n: int, n >= 2 -> n·↑* > 0"),
        ("*1000000000 + ↑ > 0", "forall n: nat, n >= 2 -> *n + ↑ > 0"),
        ("1000000·tiny(2) < ↑", "forall n: nat, n·tiny(2) < ↑"),
        ("heap(1000000000, [1, 2]) = *", "forall n: nat, n mod 3 = 1 -> heap(n, [1, 2]) = *"),
    ],
)
def test_a_huge_literal_costs_what_a_variable_costs(huge, general):
    case, family = decide(huge, HEAP), decide(general, HEAP)
    assert case.verdict == family.verdict == "proved"
    assert len(case.data) < 2 * len(family.data)


def test_a_false_claim_about_a_huge_heap_is_refuted_briefly():
    found = decide("heap(1000000000, [1, 2]) = 0", HEAP)
    assert found.verdict == "refuted"
    assert len(found.data) < 20_000


@pytest.mark.parametrize(
    "claim",
    [
        "forall m: nat, n: int, (if n > 0 then *m else n·↑) < 1",
        "forall m: nat, (if m // 2 > 0 then *(min(m, 2)) else (m mod 3)·↑) <| *",
    ],
)
def test_a_choice_between_families_of_games(claim):
    assert decide(claim).verdict == "proved"


def test_a_stop_is_not_guessed_to_be_the_simplest_number_in_an_empty_interval():
    claim = "forall x: number, x = 0 or x = 1 -> is_number({0 | x}) -> {0 | x} = 1/2"
    assert decide(claim).verdict == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        "forall x: number, x > 1/2 -> x > {0 | 1}",
        "forall x: number, x > 2 -> {x | {1 |}} + {x | {1 |}} = x + 2",
        "forall x: number, n: nat, x > 0 -> x + n·↑ + {0 | 1} > 1/2",
        "forall x: number, n: nat, x + n·{0 | 1} > 0 <-> x > -n/2",
        "forall x: number, n: nat, x > n + 1 -> x > {n |}",
        "forall x: number, x + {2 | 0} + {2 | 0} > 0 <-> x > -2",
    ],
)
def test_forms_that_equal_a_number_are_compared_with_every_number(claim):
    assert decide(claim).verdict == "proved"
