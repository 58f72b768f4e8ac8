"""`guess` and `table`, from Python."""

import csv
import io
from fractions import Fraction

import pytest

import cgtproof
from cgtproof.api import guess as guessing

TAKE = "def take(n: nat) = {take(n-k) for k in 1..2 if k <= n | take(n-k) for k in 1..2 if k <= n}"
FIB = "def fib(n: nat): int = if n < 2 then n else fib(n - 1) + fib(n - 2)"


def test_a_proved_guess_has_a_certificate_for_its_claim():
    found = cgtproof.guess("take(n)", "n", definitions=TAKE, timeout=None)
    assert (found.status, found.formula, found.where) == ("proved", "*(n mod 3)", "true")
    assert found.claim == "forall n: nat, take(n) = *(n mod 3)"
    assert "take(n) = *(n mod 3)" in found.certificate.statement()
    assert "*(n mod 3)" in found._repr_html_()


def test_the_values_of_heaps_that_split():
    found = cgtproof.guess('octal("0.75", n)', "n", timeout=None)
    assert (found.status, found.method) == ("proved", "periodicity")
    assert (found.formula, found.where) == ("*(2 - (n mod 2))", "n >= 1")


def test_a_refuted_guess_gives_way_to_a_better_one():
    assert cgtproof.guess("min(n, 100)", "n", timeout=None).formula == "min(n, 100)"


def test_a_refuted_guess_is_never_reported_as_a_conjecture():
    found = cgtproof.guess("min(n, 5000)", "n", timeout=None)
    assert (found.status, found.claim) == ("unknown", None)
    assert "fails at n = 5001" in found.message


def test_a_guess_with_no_proof_is_called_a_conjecture(monkeypatch):
    undecided = cgtproof.Result("claim", "unknown", "<claim>", 1, 1, message="time ran out")
    monkeypatch.setattr(guessing, "prove", lambda *_, **__: undecided)
    found = cgtproof.guess("n·↑ > *", "n", timeout=None)
    assert (found.status, found.formula, found.certificate) == ("unknown", "n >= 2", None)
    assert "conjecture" in found.message
    assert "n from 0 to 53" in found.message


def test_with_no_pattern_the_values_are_shown():
    found = cgtproof.guess("fib(n)", "n", definitions=FIB, timeout=None)
    assert (found.status, found.claim, found.formula, found.where) == ("unknown", None, None, None)
    assert "0, 1, 1, 2, 3, 5, 8" in found.message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("↑", "does not depend on `n`"),
        ("n +", "expression"),
        ("*(-n - 1)", "undefined"),
        ("forall m: nat, m·↑ >= n·↓", "infinitely many"),
    ],
)
def test_a_faulty_expression_is_a_result(text, cause):
    found = cgtproof.guess(text, "n", timeout=None)
    assert (found.status, found.claim) == ("error", None)
    assert cause in found.details()


@pytest.mark.parametrize("variables", [(), ("n", "n"), ("n=0..5",), ("mod",), ("a", "b", "c", "n")])
def test_faulty_variables_raise(variables):
    with pytest.raises(ValueError, match=r"variable|ranges"):
        cgtproof.guess("n", *variables)


def column(text, *ranges, **options):
    return [row[text] for row in cgtproof.table(text, *ranges, timeout=None, **options).rows]


@pytest.mark.parametrize(
    ("text", "written", "values"),
    [
        ("{x | 1}", "x=0..1 step 1/2", ["1/2", "3/4", "1*"]),
        ("2x", "x = −0.5 .. 0 step 0.25", ["-1", "-1/2", "0"]),
        ("G + G", "G=day(1)", ["0", "-2", "2", "0"]),
        ("-G", "G=[↑, *2]", ["↓", "*2"]),
        ("G", "G=left(*2)", ["0", "*"]),
        ("hackenbush(w)", 'w=["LR", "LLR"]', ["1/2", "3/2"]),
        ('hackenbush("L" w)', 'w=words("LR", 1)', ["2", "1/2"]),
        ('push("."^n "L")', "n=0..1", ["1", "2"]),
    ],
)
def test_the_kinds_of_range(text, written, values):
    assert sorted(column(text, written)) == sorted(values)


def test_a_range_may_be_python_values_or_call_a_definition():
    assert column("G + x", G=[cgtproof.parse("↑*")], x=[Fraction(1, 2)]) == ["1/2↑*"]
    assert column("G + *", "G=[take(4)]", definitions=TAKE) == ["0"]


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("x=0..1 step 1/3", "dyadic"),
        ("x=0..1 step 0", "positive"),
        ("x=left(0)", "empty"),
        ("x=↑", r"x=\[↑\]"),
        ('x=words("LR", 40)', "at most"),
        ("x=", "not a range"),
    ],
)
def test_a_faulty_range_raises(written, cause):
    with pytest.raises(ValueError, match=cause):
        cgtproof.table("x", written)


def test_a_period_is_marked_for_each_expression_that_has_one():
    found = cgtproof.table("take(n)", "n", "min(n, 3)", "n=0..12", definitions=TAKE, timeout=None)
    assert found.periods == {"take(n)": (3, "0"), "min(n, 3)": (1, "3")}
    assert "From n = 0, these values of take(n) have period 3." in str(found)


def test_users_text_stays_text():
    text = "+-n # <b>&\\input{x}%"
    found = cgtproof.table(text, "-n/2", "n=1..2", timeout=None)
    rows = list(csv.reader(io.StringIO(found.csv())))
    assert rows == [["n", f"({text})", "(-n/2)"], ["1", "±1", "(-1/2)"], ["2", "±2", "-1"]]
    assert "\\input" not in found.latex()
    assert "<b>" not in found._repr_html_()
