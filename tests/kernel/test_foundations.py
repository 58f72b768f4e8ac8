"""The shipped library proves what it says, and proves no derived rule with that rule's help."""

import re
from pathlib import Path

import pytest
from kernel.samples import UPS
from kernel.shorthand import deduce, rule, steps, t

from cgtproof.kernel.build import and_
from cgtproof.kernel.certificate import Deduction, Entry, Played, Rule, Use
from cgtproof.kernel.checker import verify
from cgtproof.kernel.encoding import decode
from cgtproof.kernel.rules import KINDS
from cgtproof.language import Def, Theorem, load

ROOT = Path(__file__).parents[2]
LIBRARY = ROOT / "cgtproof" / "library" / "foundations.cgt"
DERIVED = {name for name, kind in KINDS.items() if kind == "derived"}
# A strategy or table reaches a deduction only through these. An entry cancels even without one.
ROWS = {Played: "played", Entry: "entry"}


def _documented():
    """For each derived rule, the theorems that docs/kernel.md says state it."""
    page = (ROOT / "docs" / "kernel.md").read_text(encoding="utf-8")
    table = page.partition("| Rule | Theorems |\n|---|---|\n")[2].partition("\n\n")[0]
    rows = [re.findall(r"`(\w+)`", line) for line in table.splitlines()]
    return {name: theorems for name, *theorems in rows}


STATED_BY = _documented()


def shortcuts(certificate):
    """For each goal, the derived rules and rows that its proofs rest on, through all lemmas."""
    by_step, by_goal = {}, {}
    for number, step in enumerate(certificate.steps):
        if isinstance(step, Deduction):
            used = by_step[number] = set()
            for instance in step.instances:
                if isinstance(instance, Use):
                    used |= by_step[instance.step]
                elif isinstance(instance, Rule):
                    used |= {instance.name} & DERIVED
                elif type(instance) in ROWS:
                    used.add(ROWS[type(instance)])
            by_goal[step.goal] = by_goal.get(step.goal, set()) | used
    return by_goal


@pytest.fixture(scope="module")
def certificate():
    return decode(LIBRARY.with_suffix(".json").read_bytes())


@pytest.fixture(scope="module")
def theorems():
    declarations = load(LIBRARY)
    assert all(isinstance(declaration, Def | Theorem) for declaration in declarations)
    return {each.name: each for each in declarations if isinstance(each, Theorem)}


@pytest.fixture(scope="module")
def rests_on(certificate, theorems):
    by_goal = shortcuts(certificate)
    return {name: by_goal[theorem.statement] for name, theorem in theorems.items()}


def test_the_certificate_verifies(certificate):
    assert certificate.verdict == "proved"
    assert verify(certificate) is None


def test_its_statement_is_the_conjunction_of_the_theorems(certificate, theorems):
    assert certificate.statement is and_(*[theorem.statement for theorem in theorems.values()])
    written = {d for theorem in theorems.values() for d in theorem.definitions}
    assert {(d.head, d.types, d.body) for d in certificate.definitions} == {
        (d.head, d.types, d.body) for d in written
    }


def test_a_theorem_by_definition_takes_no_shortcut(theorems, rests_on):
    marked = {name: rests_on[name] for name, theorem in theorems.items() if theorem.by_definition}
    assert set(STATED_BY["group"]) <= set(marked)
    assert {name: used for name, used in marked.items() if used} == {}


def test_all_derived_rules_but_four_are_stated():
    assert set(STATED_BY) == DERIVED - {"canonical_form", "canonical_unique", "evaluate", "words"}
    assert all(STATED_BY.values())


@pytest.mark.parametrize(
    ("name", "theorem"), [(name, theorem) for name in STATED_BY for theorem in STATED_BY[name]]
)
def test_a_theorem_that_states_a_rule_rests_on_neither_it_nor_any_but_group(
    name, theorem, rests_on
):
    assert rests_on[theorem] <= {"group"} - {name}


def test_a_shortcut_is_traced_through_lemmas():
    lemma = deduce("(<= G G)", rule("group", "(<= G G)"), rule("order", "G", "G"))
    found = shortcuts(steps(lemma, deduce("(<= * *)", Use(0, ((t("G"), t("*")),)))))
    assert found == {t("(<= G G)"): {"group"}, t("(<= * *)"): {"group"}, t("true"): set()}
    assert shortcuts(UPS) == {UPS.statement: {"entry"}}
