"""What `verify` gives a reader who trusts neither the certificate's author nor z3."""

import cvc5
import pytest
from cli.running import REPOSITORY, UPS, results, run, write

import cgtproof
from cgtproof.kernel import smt
from cgtproof.language import Theorem, load, read_source, source

DOMINOES = 'left ".|." -> "#|#" right ".." -> "##"'
SWAPPED = 'left ".." -> "##" right ".|." -> "#|#"'


def answer_of_cvc5(script):
    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "query")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, symbols)
    return output.strip()


def statement_in(text):
    return read_source(text)[-1].statement


def test_each_shipped_theorem_has_a_certificate_whose_queries_cvc5_agrees_with(tmp_path):
    theorems = {
        f"{path.stem}/{theorem.name}.json": source(
            theorem.statement, theorem.definitions, theorem.name, theorem.title
        )
        for path in (REPOSITORY / "theorems").glob("*.cgt")
        for theorem in load(path)
        if isinstance(theorem, Theorem)
    }
    status, found = results(REPOSITORY / "certificates", "verify", ".", "--dump-smt", tmp_path)
    assert status == 0
    assert {r["status"] for r in found} == {"proved"}
    assert {r["file"].removesuffix(".gz"): statement_in(r["source"]) for r in found} == {
        file: statement_in(text) for file, text in theorems.items()
    }
    scripts = {path.read_text() for path in tmp_path.glob("*.smt2")}
    assert len(scripts) > 100
    assert {answer_of_cvc5(script) for script in scripts} == {"unsat"}


def test_the_replay_can_tell_a_satisfiable_query():
    script = cgtproof.prove("forall n: nat, n + 1 > 0").certificate.smt_queries()[0]
    lines = [line for line in script.split("\n") if not line.startswith(("(assert", "(set-info"))]
    assert answer_of_cvc5("\n".join(lines)) == "sat"


def test_a_limit_of_z3_is_reported_as_a_limit(tmp_path, monkeypatch):
    [result] = cgtproof.check(write(tmp_path / "a.cgt", UPS), certificates=tmp_path)
    monkeypatch.setattr(smt.Solver.__init__, "__defaults__", (1,))
    verification = cgtproof.verify(result.path)
    assert (verification.status, verification.limit) == ("rejected", True)
    assert verification.message.startswith("a limit was reached")


@pytest.mark.parametrize(
    "claim",
    [
        "forall n: int, n < 0 -> 2·(n // 2) <= n and 0 <= n mod 3 < 3",
        "forall n: int, n = -7 -> n // 2 = -4 and n mod 2 = 1",
        "forall x: number, x = -5/4 -> x // 1 = -2 and x mod 1 = 3/4",
        f"forall n: int, n > {'9' * 5000} -> n >= 1{'0' * 5000}",
    ],
    ids=["bounds", "an integer", "a fraction", "a long numeral"],
)
def test_both_solvers_round_down_and_read_long_numerals(claim):
    result = cgtproof.prove(claim)
    assert result.status == "proved"
    assert {answer_of_cvc5(script) for script in result.certificate.smt_queries()} == {"unsat"}


def certified(folder, text, renamed=("", "")):
    write(folder / "a.cgt", text)
    assert run(folder, "check", "a.cgt").returncode == 0
    path = folder / "certificates/a/t.json"
    return write(path, path.read_text().replace(*renamed))


def own_rules(rules, name="mine"):
    return f"ruleset {name}: {rules} theorem t: {name}(2, 2) = ±1"


BORROWED = {
    "a ruleset": (own_rules(SWAPPED, "domineering"), ("", ""), "domineering"),
    "a Cyrillic letter": (own_rules(SWAPPED), ("mine", "d\\u043emineering"), "domineering"),
    "a name that is tidied": (own_rules(SWAPPED), ("mine", "domineering "), "domineering"),
    "another game's rules": (own_rules(DOMINOES, "cram"), ("", ""), "cram"),
    "a definition": ("def push(n: nat) = n theorem t: push(1) = 1", ("", ""), "push"),
    "a built-in name": ("def mine(G: game) = G theorem t: mine(1) > ↑", ("mine", "tiny"), "tiny"),
    "a library's definition": ("def as_game = 1 theorem t: as_game = 1", ("", ""), "as_game"),
}


@pytest.mark.parametrize(("text", "renamed", "name"), BORROWED.values(), ids=BORROWED)
def test_a_borrowed_name_is_pointed_out(tmp_path, text, renamed, name):
    path = certified(tmp_path, text, renamed)
    status, [found] = results(tmp_path, "verify", path)
    assert status == 0
    [warning] = found["warnings"]
    assert f"is not the `{name}` of" in warning
    certificate = cgtproof.load_certificate(path)
    for view in (found["source"], certificate.statement(), certificate.proof()):
        assert warning in view


@pytest.mark.parametrize(
    "text",
    [
        "import rulesets theorem t: domineering(2, 2) = ±1",
        own_rules('left ".|." -> "#|#" both ways right ".." -> "##"', "domineering"),
        own_rules(SWAPPED),
        "import foundations theorem t: as_game(1) > ↑",
    ],
)
def test_an_honest_name_is_not(tmp_path, text):
    _, [found] = results(tmp_path, "verify", certified(tmp_path, text))
    assert found["warnings"] == []
    assert "Warning" not in found["source"]
