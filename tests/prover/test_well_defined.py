"""Termination measures are found, and what has no meaning is reported with the reason."""

import pytest
from msgspec.structs import replace
from prover.proofs import HEAP, decide

from cgtproof.kernel.checker import verify
from cgtproof.kernel.errors import Rejected
from cgtproof.prover import IllDefined

# Each has its definitions, a true claim, and the least length that a measure can have.
ENDING = {
    "rising": ("def f(n: int) = {f(n+1) if n < 10 | }", "f(7) = 3", 1),
    "to zero from both sides": (
        "def f(n: int) = {f(n-1) if n > 0 | f(n+1) if n < 0}",
        "forall n: int, f(n) = n",
        1,
    ),
    "closing a gap": (
        "def f(a: int, b: int) = {f(a+1, b) if a < b | f(a, b-1) if a < b}",
        "forall a: int, f(a, a+1) = *",
        1,
    ),
    "lexicographic": (
        "def f(a: nat, b: nat) = {f(a, b-1) if b > 0, f(a-1, 2·a + 2·b) if a > 0 | }",
        "f(1, 0) = 3",
        2,
    ),
    "mutual": (
        "def f(n: nat) = {g(n-1) if n > 0 | }\ndef g(n: nat) = {f(n-1) if n > 0 | }",
        "forall n: nat, f(n) = n",
        1,
    ),
    "mutual, with a call that keeps its argument": (
        "def f(n: nat) = {g(n) | }\ndef g(n: nat) = {f(n-1) if n > 0 | }",
        "forall n: nat, g(n) = 2·n",
        1,
    ),
    "a number, in whole steps": ("def f(x: number) = {f(x - 1) if x > 0 | }", "f(5/2) = 3", 1),
    "a number, in small steps": ("def f(x: number) = {f(x - 1/4) if x > 0 | }", "f(1) = 4", 1),
}


@pytest.mark.parametrize(("definitions", "claim", "length"), ENDING.values(), ids=ENDING)
def test_a_measure_is_found_and_the_kernel_needs_it(definitions, claim, length):
    certificate = decide(claim, definitions).certificate
    assert certificate.verdict == "proved"
    assert all(len(d.measure) >= length for d in certificate.definitions)
    shortened = tuple(replace(d, measure=d.measure[:-1]) for d in certificate.definitions)
    with pytest.raises(Rejected):
        verify(replace(certificate, definitions=shortened))


@pytest.mark.parametrize(
    ("definitions", "call"),
    [
        ("def f(n: int) = {f(n-1) | }", "f(n − 1)"),
        ("def f(n: nat) = {f(n+1) if n > 0 | }", "f(n + 1)"),
        ("def f(n: nat) = {f(k) for k in 0..n | }", "f(k)"),
        ("def f(n: int) = {f(n-2) if n != 0 | }", "f(n − 2)"),
        ("def f(x: number) = {f(x/2) if x > 0 | }", "f(x/2)"),
        ("def f(n: nat) = {g(n+1) | }\ndef g(n: nat) = {f(n-1) if n > 0 | }", "(n "),
    ],
)
def test_an_endless_recursion_is_reported_with_its_call(definitions, call):
    with pytest.raises(IllDefined, match="is not shown to terminate") as failure:
        decide("f(2) >= 0", definitions)
    assert call in str(failure.value).partition("at the call")[2]


@pytest.mark.parametrize(
    ("claim", "place", "need", "guarded"),
    [
        (
            "forall n: nat, *(n-1) < 1",
            "n = 0",
            "not negative",
            "forall n: nat, n > 0 -> *(n-1) < 1",
        ),
        (
            "forall n: nat, heap(n-2, [1]) < 1",
            "n = 0",
            "its parameter n is a nat",
            "forall n: nat, n < 2 or heap(n-2, [1]) < 1",
        ),
        (
            "forall x: number, simplest(0, x) > 0",
            "x = 0",
            "needs a < b",
            "forall x: number, x > 0 -> simplest(0, x) > 0",
        ),
        (
            "forall j: int, (2^j)·↑ > 0",
            "j = -1",
            "an integer is needed",
            "forall j: int, j >= 0 -> (2^j)·↑ > 0",
        ),
    ],
)
def test_an_undefined_term_is_located_and_a_hypothesis_cures_it(claim, place, need, guarded):
    with pytest.raises(IllDefined, match=f"is undefined at {place}: .*{need}.*add a hypothesis"):
        decide(claim, HEAP)
    assert decide(guarded, HEAP).verdict == "proved"


def test_a_missing_guard_in_a_definition_is_reported():
    with pytest.raises(IllDefined, match=r"f\(n − 2\) is undefined at n = 1"):
        decide("f(2) = 1", "def f(n: nat) = {f(n-2) if n > 0 | }")


@pytest.mark.parametrize(
    ("definitions", "claim"),
    [
        ("def bad = *(-1)", "count(bad for k in 1..2) = 2"),
        ("def bad = *(-1)", "not bad in []"),
        ("def loop(G: game): int = loop(G) + 1", "count(loop(*) for k in 1..2) = 2"),
        ("def f(G: game): int = count(f(G) for k in 1..2)", "f(*) = 2"),
        ("", "forall n: nat, let X = *(n-1) in (n > 0 -> X = X) and count(X for k in 1..3) = 3"),
    ],
)
def test_a_term_whose_value_is_not_needed_must_still_have_one(definitions, claim):
    with pytest.raises(IllDefined):
        decide(claim, definitions)
