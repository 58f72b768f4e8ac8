"""`check` on true, false and faulty theorem files."""

import re
from pathlib import Path

import pytest
from cli.running import DATA, HALVES, files_in, results, run, statuses, write

from cgtproof.language import read_expression


def names_in(path):
    return re.findall(r"(?m)^theorem (\w+)", path.read_text(encoding="utf-8"))


def test_true_statements_are_proved_and_their_certificates_verify(tmp_path):
    path = DATA / "core" / "true.cgt"
    status, found = results(tmp_path, "check", path)
    assert statuses(found) == [(name, "proved") for name in names_in(path)]
    assert status == 0
    status, verified = results(tmp_path, "verify", "certificates")
    assert status == 0
    assert sorted(r["file"] for r in verified) == sorted(r["certificate"] for r in found)


def test_false_statements_are_refuted_with_counterexamples(tmp_path):
    path = DATA / "core" / "false.cgt"
    status, found = results(tmp_path, "check", path, "--jobs", 3)
    assert statuses(found) == [(name, "refuted") for name in names_in(path)]
    assert status == 1
    examples = {r["name"]: r["counterexample"] for r in found}
    assert examples["from_zero"] == {"n": "0"}
    assert examples["wrong_only_far_out"] == {"n": "1000"}
    assert examples["midpoint"] == {}
    assert list(examples["total_order"]) == ["G", "H"]
    assert not any(read_expression(v).term.free for e in examples.values() for v in e.values())
    status, verified = results(tmp_path, "verify", "certificates")
    assert (status, {r["status"] for r in verified}) == (0, {"refuted"})


def test_files_as_people_type_and_save_them(tmp_path):
    status, found = results(tmp_path, "check", DATA / "typed")
    assert statuses(found) == [("ups", "proved"), ("halves", "proved")] * 8
    assert status == 0
    assert len(files_in(tmp_path / "certificates")) == 16


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    return results(tmp_path_factory.mktemp("errors"), "check", DATA / "errors")


@pytest.mark.parametrize("path", sorted((DATA / "errors").iterdir()), ids=lambda path: path.stem)
def test_an_error_names_its_cause_and_place(errors, path):
    status, found = errors
    cause = re.search(r" /(.*)/\n", path.read_text(encoding="utf-8"))[1]
    own = [r for r in found if Path(r["file"]) == path and r["status"] == "error"]
    assert any(r["line"] == 2 and re.search(cause, r["message"], re.I) for r in own), own
    assert all(r["column"] >= 1 for r in own)
    assert status == 2


def test_an_error_shows_the_line_a_caret_and_the_fix_and_the_rest_is_checked(tmp_path):
    write(tmp_path / "a.cgt", "theorem product: 2 * 3 = 6\n" + HALVES)
    done = run(tmp_path, "check", "a.cgt")
    lines = done.stdout.splitlines()
    assert lines[0].split() == ["error", "product"]
    assert "a.cgt:1:18:" in lines[1]
    assert lines[3].index("^") == lines[2].index("2 * 3")
    assert "2·3" in lines[4]
    assert lines[5].split()[:2] == ["proved", "halves"]
    assert lines[-1].startswith("1 proved, 1 error in ")
    assert done.returncode == 2


def test_only_a_bad_definition_has_a_result_and_its_users_are_errors(tmp_path):
    write(
        tmp_path / "a.cgt",
        "def half = {0|1}\ndef on = {on|}\ntheorem big: on > 0\ntheorem small: half < 1\n",
    )
    _, found = results(tmp_path, "check", "a.cgt")
    assert statuses(found) == [("on", "error"), ("big", "error"), ("small", "proved")]


def test_a_lemma_brings_its_definitions(tmp_path):
    text = "def half = {0|1}\nlemma a: half + half = 1\ntheorem b: {0|1} + {0|1} = 1 using a"
    write(tmp_path / "a.cgt", text)
    assert statuses(results(tmp_path, "check", "a.cgt")[1]) == [("a", "proved"), ("b", "proved")]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["check", "missing.cgt"], "missing.cgt"),
        (["check", "."], "no theorem files"),
        (["verify", "."], "no certificates"),
        (["check", ".", "--timeout", "nan"], "positive number"),
        (["check", ".", "--jobs", "0"], "--jobs"),
        (["check", ".", "--memory", "0"], "number of MiB"),
        (["table", "n", "n=a..b"], "n=0..20"),
        (["table", "n", "n=3..1"], "n=1..3"),
        (["table", "n", "n=1..2", "n=3"], "two ranges"),
        (["table", "n", "n=0..99999999999999999999"], "at most"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(tmp_path, args, cause):
    done = run(tmp_path, *args)
    assert done.returncode == 2
    assert cause in done.stderr


def test_version(tmp_path):
    assert re.fullmatch(r"cgtproof \d+\.\d+\.\d+\n", run(tmp_path, "--version").stdout)
