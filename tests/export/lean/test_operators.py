"""The export knows each of the kernel's operators, and refuses one that it does not know."""

import re

import pytest

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts.reasoning import Reasoner
from cgtproof.export.lean.operators import OPERATORS, LeanOperator
from cgtproof.export.lean.project import prelude
from cgtproof.export.lean.text.module import LeanModule
from cgtproof.export.lean.text.names import Names
from cgtproof.kernel.build import ONE, UP, le
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.terms import CLAIM, GAME, INT, NUMBER, SIGNATURES, make, variable
from cgtproof.kernel.theory import Theory
from cgtproof.language.operators import BUILTINS

# Those that give a number or a claim for one game.
PROPERTIES = [
    op for op, sorts in SIGNATURES.items() if sorts in ((GAME, INT), (GAME, NUMBER), (GAME, CLAIM))
]
n = variable("n", INT)


@pytest.fixture
def module():
    return LeanModule(Theory(Definitions([])))


def test_the_table_has_the_kernels_operators():
    assert set(OPERATORS) == set(BUILTINS)


def test_each_function_and_rule_is_in_the_prelude():
    source = "\n".join(file.text for file in prelude())
    declared = set(re.findall(r"\b(?:def|abbrev|theorem) (?:\w+\.)*(\w+)", source))
    wanted = {word for o in OPERATORS.values() for word in [*o.function.split()[:1], o.rule]}
    leans_own = {"min", "max"}
    constructors = {f"Outcome.{name}" for name in "LRNP"}
    assert wanted - declared == {"", *leans_own, *constructors}


@pytest.mark.parametrize("word", ["birthday", "formalBirthday", "WinsFirst", "Outcome"])
def test_a_user_is_not_given_the_name_of_a_function(word):
    assert Names().of(word, word) == f"{word}'"


@pytest.mark.parametrize("op", PROPERTIES)
def test_each_property_of_a_game_is_worked_out(op, module):
    Reasoner(module).evaluated(module.lifted(make(op, UP))).proof()
    assert f"Rule.{OPERATORS[op].rule}" in "".join(module.declarations)


@pytest.mark.parametrize(
    ("op", "term"),
    [
        ("birthday", make("birthday", UP)),
        ("nat", make("forall", n, make("nat"), le(n, ONE))),
        ("P", make("=", make("outcome", UP), make("P"))),
    ],
)
def test_an_operator_that_the_table_lacks_is_refused(op, term, module, monkeypatch):
    monkeypatch.delitem(OPERATORS, op)
    with pytest.raises(Unexportable, match=f"`{op}`, which the export does not know"):
        module.lifted(term)


def test_an_operator_with_no_notation_is_not_printed(module, monkeypatch):
    monkeypatch.setitem(OPERATORS, "birthday", LeanOperator())
    with pytest.raises(Unexportable, match="cannot write `birthday`"):
        module.written(make("birthday", UP))


def test_an_operator_with_no_rule_is_not_worked_out(module, monkeypatch):
    monkeypatch.setitem(OPERATORS, "infinitesimal", LeanOperator("Infinitesimal"))
    with pytest.raises(Unexportable, match="cannot work out a value of `infinitesimal`"):
        Reasoner(module).evaluated(module.lifted(make("infinitesimal", UP))).proof()
