"""`prove`, `eval` and `table`."""

import pytest
from cli.running import files_in, results, run, write


@pytest.mark.parametrize(
    ("claim", "status", "verdict"),
    [
        ("-1/2 - 1/2 = -1", 0, "proved"),
        ("--1 = 1", 0, "proved"),
        ("-↑ > 0", 1, "refuted"),
        ("-h = 0", 2, "error"),
    ],
)
def test_prove_takes_claims_that_start_with_a_minus_sign(tmp_path, claim, status, verdict):
    done = run(tmp_path, "prove", claim)
    assert (done.returncode, done.stdout.split()[0]) == (status, verdict)
    assert files_in(tmp_path) == []


def test_prove_with_an_import(tmp_path):
    write(tmp_path / "a.cgt", "def g(n: nat) = n·↑")
    status, (result,) = results(tmp_path, "prove", "forall n: nat, g(n) > 0", "--import", "a.cgt")
    assert (status, result["counterexample"]) == (1, {"n": "0"})
    assert result["message"].startswith("Read as: forall n: nat, g(n) > 0\nCounterexample: n = 0\n")


def test_eval(tmp_path):
    assert run(tmp_path, "eval", "-1 + {4|2}").stdout.splitlines() == [
        "value    {3 | 1}",
        "outcome  L: Left wins, whoever starts",
        "stops    left 3, right 1",
        "hot      temperature 1, mean 2",
    ]


def test_eval_draws_boards(tmp_path):
    text = 'cram(2, 1) + cram(".#")'
    lines = run(tmp_path, "eval", text).stdout.splitlines()
    assert lines[:4] == ["[.]  +  [. #]", "[.]", "", "value    *"]
    _, (result,) = results(tmp_path, "eval", text)
    assert result["drawing"] == lines[:2]
    assert result["boards"] == [{"ruleset": "cram", "rows": rows} for rows in ([".", "."], [".#"])]


def test_a_table_of_rectangles(tmp_path):
    _, rows = results(tmp_path, "table", "domineering(2, n)", "n=-1..2")
    assert [row.get("value", row["status"]) for row in rows] == ["error", "0", "1", "±1"]


def test_eval_of_a_deep_definition(tmp_path):
    write(tmp_path / "a.cgt", "def chain(n: nat) = {chain(n-1) if n > 0 |}")
    status, (result,) = results(tmp_path, "eval", "chain(5000)", "--import", "a.cgt")
    assert (status, result["value"], result["outcome"]) == (0, "5000", "L")


@pytest.mark.parametrize(
    ("text", "status", "verdict", "cause"),
    [
        ("1 + simplest(2, 1)", 2, "error", "<"),
        ("1/3", 2, "error", "dyadic"),
        ("forall n: nat, n >= 0", 1, "unknown", "infinitely many"),
    ],
)
def test_eval_without_an_answer(tmp_path, text, status, verdict, cause):
    code, (result,) = results(tmp_path, "eval", text)
    assert (code, result["status"]) == (status, verdict)
    assert cause in result["message"]


def test_eval_stops_at_the_time_limit(tmp_path):
    text = "forall a, b, c in 0..100000, a + b + c >= 0"
    status, (result,) = results(tmp_path, "eval", text, "--timeout", 0.2)
    assert (status, result["status"]) == (1, "unknown")
    assert "time" in result["message"]


def test_a_table_over_two_variables(tmp_path):
    done = run(tmp_path, "table", "n·↑ + *m", "n=-1..0", "m=0..1")
    assert [line.split() for line in done.stdout.splitlines()] == [
        ["n", "\\", "m", "0", "1"],
        ["-1", "↓", "↓*"],
        ["0", "0", "*"],
    ]
    assert done.returncode == 0


def test_a_table_of_several_expressions_with_an_unquoted_step(tmp_path):
    done = run(tmp_path, "table", "x", "2x", "x=0..1", "step", "1/2", "--csv")
    assert done.stdout.splitlines() == ["x,x,2x", "0,0,0", "1/2,1/2,1", "1,1,2"]


def test_guess(tmp_path):
    done = run(tmp_path, "guess", "n·↑ > *", "n")
    assert (done.returncode, done.stdout) == (0, "proved   forall n: nat, n·↑ > * <-> n >= 2\n")
    status, (result,) = results(tmp_path, "guess", "-n·↑ + *n > 0", "n=3..")
    assert (status, result["formula"], result["where"]) == (0, "false", "n >= 3")


def test_an_ill_defined_point_is_reported_and_the_others_are_calculated(tmp_path):
    status, rows = results(tmp_path, "table", "*(n-1)", "n=0..2")
    assert [(r["at"], r["status"], r.get("value")) for r in rows] == [
        ({"n": "0"}, "error", None),
        ({"n": "1"}, "calculated", "0"),
        ({"n": "2"}, "calculated", "*"),
    ]
    assert status == 2


@pytest.mark.parametrize(
    "call", [("prove", "1↑ > *"), ("prove", "1↑ < *"), ("eval", "1↑"), ("table", "1↑ + n", "n=0")]
)
def test_how_a_term_was_read_is_said_whatever_the_verdict(tmp_path, call):
    assert run(tmp_path, *call).stdout.count("`1↑` is read as 1 + ↑") == 1
    assert "is read as 1 + ↑" in str(results(tmp_path, *call)[1])


def test_a_stored_proof_is_told_how_it_was_read_too(tmp_path):
    write(tmp_path / "a.cgt", "theorem t: 3*2 < 4")
    for _ in range(2):
        assert "`3*2` is read as 3 + *2" in run(tmp_path, "check", "a.cgt").stdout


@pytest.mark.parametrize("value", ["2↑", "↑*2", "3*2", "4·↑*"])
def test_values_are_written_as_books_write_them(tmp_path, value):
    assert results(tmp_path, "eval", value)[1][0]["value"] == value
