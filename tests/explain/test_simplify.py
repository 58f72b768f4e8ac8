"""Guards and positions are rewritten for readers without changing what they mean."""

from fractions import Fraction
from itertools import product

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtproof.explain.guards import Guards
from cgtproof.explain.simplify import Tidier
from cgtproof.kernel.build import TRUE
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.terms import INT, NUMBER, variable
from cgtproof.kernel.theory import Theory
from cgtproof.language import read_expression, show
from cgtproof.language.print.arithmetic import readable

SORTS = {"m": INT, "n": INT, "x": NUMBER}
THEORY = Theory(Definitions())
TIDY = Tidier(THEORY)
GUARDS = Guards(THEORY, TIDY)


def read(text):
    return read_expression(text, (), SORTS).term


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 - n <= 0", "n ≥ 1"),
        ("not n <= 0", "n ≥ 1"),
        ("not x <= 0", "x > 0"),
        ("0 = n - 1 - m", "m = n - 1"),
        ("n mod 3 != 1", "n mod 3 ≠ 1"),
        ("m + 1 <= n", "m < n"),
        ("(n + 1) mod 3 = 0", "n mod 3 = 2"),
        ("x - 2^(-n)", "x - 1/2^n"),
        ("m·2^(-n)", "m/2^n"),
        ("-1 + n - 2m", "n - 2·m - 1"),
    ],
)
def test_arithmetic_reads_as_people_write_it(text, expected):
    assert show(TIDY.term(read(text))) == show(read(expected))


def test_what_is_subtracted_comes_last():
    assert show(TIDY.position(read("* + (-n)·↑ + {1|0}"))) == show(read("{1|0} + * - n·↑"))


small = st.integers(-3, 3)


@settings(max_examples=120)
@given(st.tuples(*[small] * 5), st.sampled_from(["<=", "<", ">=", ">", "=", "!="]), small, small)
def test_a_tidied_comparison_means_the_same(coefficients, relation, n, halves):
    text = "({})·n + ({})·x + ({})·((n + 1) mod 3) + ({})·(n // 2) + ({})/2".format(*coefficients)
    claim = read(f"{text} {relation} 0")
    point = {variable("n", INT): n, variable("x", NUMBER): Fraction(halves, 2)}
    assert naive.evaluate(TIDY.term(claim), point) == naive.evaluate(claim, point)


@pytest.mark.parametrize("text", ["n <= m", "n + n <= 0", "n + 1 + 2", "2·(n - m) + 1 < x"])
def test_arithmetic_that_is_not_in_normal_form_is_left_as_written(text):
    assert readable(read(text)) is read(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("n >= 0 and n >= 2", "n ≥ 2"),
        ("m <= n and n <= m + 3 and n != m + 1 and n != m + 2", "m = n - 3 or m = n"),
        ("x >= 0 and x <= 2 and x != 1", "x ≥ 0 and x ≤ 2 and x ≠ 1"),
        ("m < n and n = m + 1 or m < n and m <= n - 2", "n > m"),
        ("(if n = 2 then 0 else 1) = 0", "n = 2"),
    ],
)
def test_a_guard_says_no_more_than_it_must(text, expected):
    assert show(GUARDS.needed(TRUE, read(text))) == show(read(expected))


bound = st.builds(
    "{} {} {}".format,
    st.sampled_from(["n", "n - m", "m - n", "2·n", "(n + 1) mod 3", "(if m < n then 0 else 2)"]),
    st.sampled_from(["<=", "<", ">=", ">", "=", "!="]),
    small,
)


@settings(max_examples=40)
@given(st.sampled_from(["n", "n - m", "m - n"]), st.lists(small), st.lists(bound, max_size=2))
def test_a_tidied_guard_means_the_same(form, gaps, more):
    claim = read(" and ".join([f"-1 <= {form} < 3", *[f"{form} != {k}" for k in gaps], *more]))
    tidied = GUARDS.needed(TRUE, claim)
    for m, n in product(range(-4, 5), repeat=2):
        point = {variable("m", INT): m, variable("n", INT): n}
        assert naive.evaluate(tidied, point) == naive.evaluate(claim, point)
