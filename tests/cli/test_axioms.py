"""`axioms`, and the hints under which a stored certificate is not good enough."""

import pytest
from cli.running import HALVES, UPS, results, run, statuses, write

from cgtproof.kernel.certificate import Certificate, Deduction, Rule
from cgtproof.kernel.encoding import encode
from cgtproof.kernel.rules import KINDS
from cgtproof.language import Def, read_source
from cgtproof.runtime import verdict
from cgtproof.store.store import StoredFile

NO_PROVER = "import sys; sys.modules['cgtproof.prover'] = None"
NO_SEARCH = f"{NO_PROVER}; sys.modules['cgtproof.engine'] = None"
SMALL = "theorem small: forall n: int, infinitesimal(n·↑)\n"


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checked")
    write(folder / "a.cgt", f"{HALVES} by play {UPS} {SMALL}")
    assert run(folder, "check", "a.cgt").returncode == 0
    return folder


def test_rules_and_methods_are_listed_without_any_search(checked):
    status, (halves, small, ups) = results(checked, "axioms", "certificates", prelude=NO_SEARCH)
    assert (status, halves["rules"], halves["methods"]) == (0, [], ["moves"])
    assert "tables" in ups["methods"]
    assert small["rules"]
    assert all(rule["kind"] == KINDS[rule["name"]] and rule["summary"] for rule in small["rules"])


def test_the_text_gives_each_rule_with_its_summary(checked):
    path = "certificates/a/small.json"
    lines = [line.split() for line in run(checked, "axioms", path).stdout.splitlines()]
    rules = [r for r in results(checked, "axioms", path)[1][0]["rules"] if r["kind"] != "logic"]
    assert rules
    assert all([rule["name"], *rule["summary"].split()] in lines for rule in rules)


def test_nothing_is_listed_for_a_rejected_certificate(checked, tmp_path):
    text = (checked / "certificates/a/halves.json").read_text(encoding="utf-8")
    write(tmp_path / "bad.json", text.replace('"proved"', '"refuted"'))
    done = run(tmp_path, "axioms", "bad.json")
    assert (done.returncode, done.stdout.split()[0]) == (1, "rejected")
    assert "Methods" not in done.stdout


def test_prove_lists_them_on_request(tmp_path):
    assert "by moves alone" in run(tmp_path, "prove", "--axioms", "* + * = 0 by play").stdout
    assert results(tmp_path, "prove", "--axioms", "* = 0 by play")[1][0]["methods"] == ["moves"]
    assert "methods" not in results(tmp_path, "prove", "* + * = 0")[1][0]


@pytest.mark.parametrize(("kind", "reused"), [("derived", False), ("definition", True)])
def test_by_definition_reuses_no_derived_rule(monkeypatch, kind, reused):
    monkeypatch.setitem(KINDS, "outcome", kind)
    (free,), (strict,) = (read_source(f"lemma t: * ≅ * {hint}") for hint in ("", "by definition"))
    step = Deduction(free.statement, (Rule("outcome", free.statement.args[:1]),))
    data = encode(Certificate("t", "proved", free.statement, (step,)))
    assert verdict._still_good(StoredFile(".json", data), free).data == data
    assert bool(verdict._still_good(StoredFile(".json", data), strict)) == reused


def test_a_proof_block_is_searched_again_and_its_file_left_untouched(tmp_path):
    write(tmp_path / "a.cgt", f"{HALVES} proof have ½ > 0 qed")
    run(tmp_path, "check", "a.cgt")
    path = tmp_path / "certificates/a/halves.json"
    before = path.stat().st_mtime_ns
    assert run(tmp_path, "check", "a.cgt").returncode == 0
    assert path.stat().st_mtime_ns == before
    _, found = results(tmp_path, "check", "a.cgt", prelude=NO_PROVER)
    assert statuses(found) == [("halves", "unknown")]


def test_a_certificate_may_hold_the_definitions_of_any_lemma_within_reach():
    *others, theorem = read_source("""
        def a = * def b = * def c = * def d = * def e = *
        lemma known: forall G: game, G + a = G + a
        lemma cited: b = b lemma in_step: c = c using deeper lemma deeper: d = d
        lemma unrelated: e = e
        theorem t: forall G: game, G = G using cited proof have 0 = 0 using in_step qed
    """)
    defined = [each.definitions[-1] for each in others if isinstance(each, Def)]
    available = [d.head.name for d in defined if verdict._are_available({d}, theorem)]
    assert available == list("abcd")
