"""The notes that say how text was read."""

import re

import pytest

from cgtproof.kernel.terms import GAME, INT, NUMBER
from cgtproof.language import read_claim, read_expression, read_source, show


def read(text):
    return read_expression(text, variables={"n": INT, "x": NUMBER, "G": GAME})


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("1↑", "1 + ↑; the multiple is 1·↑"),
        ("-2vv", "-2 + ⇓; the multiple is -2·⇓"),
        ("x↑", "x + ↑"),
        ("↓3", "3·↓"),
        ("v3", "3·↓"),
        ("3*2", "3 + *2; the product is 3·2"),
        ("↑*n", "↑ + *n; the multiple is n·↑"),
        ("½↑*2", "½↑ + *2"),
        ("(n-5)·↓*", "((n-5)·↓) + *; the multiple is (n-5)·(↓*)"),
        ("2G*", "(2G) + *"),
        ("±1↑", "(±1) + ↑"),
        ("⧾2*", "(⧾2) + *"),
        ("2*-1", "(2 + *) - 1"),
        ("*n-1", "(*n) - 1"),
        ("1/2n", "(1/2)·n"),
        ("-1/2n", "(-1/2)·n"),
        ("n + n mod 2", "n + (n mod 2)"),
        ("n > 0 -> x > 0 <-> G > 0", "(n > 0 -> x > 0) <-> G > 0"),
    ],
)
def test_the_reading_is_given_and_is_true(text, reading):
    expression = read(text)
    assert expression.readings == (f"Note: `{text}` is read as {reading}.",)
    meant, *other = re.split("; the \\w+ is ", reading)
    assert read(meant).term is expression.term
    assert all(read(each).term is not expression.term for each in other)
    assert read(show(expression.term)).readings == ()


@pytest.mark.parametrize(
    "text",
    [
        "↑*",
        "*2",
        "⇓*",
        "1*",
        "x*",
        "-½↑*",
        "2n",
        "3·↑ + *",
        "tiny(2)*",
        "*n - 1",
        "1* - 1",
        "1 1/2",
    ],
)
def test_ordinary_notation_gets_no_note(text):
    assert read(text).readings == ()


def test_each_reading_is_given_once_and_only_a_few():
    assert len(read_claim("1↑ > * and 1↑ > 0 and 1↑* > 0").readings) == 1
    many = read_claim(" + ".join(f"{k}↑" for k in range(20)) + " > 0").readings
    assert many[5:] == ("Note: 15 more places could be read in another way.",)


def test_a_theorem_has_the_readings_of_the_definitions_that_it_reaches():
    *_, theorem = read_source("def a = 2↑ def b = a def other = 3↑ theorem t: b > 0")
    assert theorem.readings == ("Note: in `a`, `2↑` is read as 2 + ↑; the multiple is 2·↑.",)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("theorem t: forall k: nat, exists k: nat, k = 0", 1),
        ("theorem t: forall k: nat, {k, -k for k in 1..2 | } = 0", 1),
        ("def f(k: nat) = forall k: nat, k = 0 theorem t: f(0)", 1),
        ("def k = 1 theorem t: exists k: nat, k = 0", 1),
        ("def k(n: nat) = 1 theorem t: exists k: nat, k = 0", 0),
        ("theorem t: {k for k in 1..2 | k for k in 1..2} = 0", 0),
    ],
)
def test_a_variable_that_hides_another_name_is_pointed_out(text, count):
    assert ["`k` hides" in line for line in read_source(text)[-1].readings] == [True] * count
