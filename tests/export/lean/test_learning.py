"""Clause learning refutes just the claims that z3 does, and Lean accepts its proofs."""

import random

import pytest

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.solver.arithmetic import Arithmetic
from cgtproof.export.lean.solver.learning import ClauseLearning
from cgtproof.export.lean.text.module import LeanModule, assuming, given
from cgtproof.kernel.build import FALSE, TRUE, and_, le, lt, not_, plus, same
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.smt import Solver
from cgtproof.kernel.terms import GAME, INT, literal, make, variable
from cgtproof.kernel.theory import Theory

INTEGERS = [variable(name, INT) for name in "abc"]
OPAQUE = [TRUE, FALSE, *[make("all_small", variable(name, GAME)) for name in "FGHK"]]
ARITIES = {"not": 1, "and": 2, "or": 2, "->": 2, "<->": 2, "if": 3}


def claim(rng, depth):
    if depth:
        op = rng.choice(list(ARITIES))
        return make(op, *[claim(rng, depth - 1) for _ in range(ARITIES[op])])
    a, b = rng.sample(INTEGERS, 2)
    comparison = rng.choice([le, lt, same])(plus(a, literal(rng.randrange(2))), b)
    return rng.choice([comparison, not_(comparison), rng.choice(OPAQUE)])


@pytest.fixture(scope="module")
def trials():
    """The module, and for each set of claims whether z3 refutes it and whether learning does."""
    module, rng, verdicts = LeanModule(Theory(Definitions([]))), random.Random(1), []
    arithmetic = Arithmetic(module)
    for number in range(40):
        claims = [claim(rng, 3) for _ in range(6)]
        facts = [module.assume(each) for each in claims]
        expected = Solver().is_unsatisfiable(module.theory.simplify(and_(*claims)))
        try:
            proof = ClauseLearning(module, arithmetic).prove(FALSE, facts)
        except Unexportable:
            verdicts.append((expected, False))
        else:
            module.result(f"trial{number}", given(facts, FALSE), assuming(facts, proof))
            verdicts.append((expected, True))
    return module, verdicts


def test_learning_agrees_with_z3(trials):
    assert set(trials[1]) == {(True, True), (False, False)}


def test_lean_accepts_what_is_learned(trials, lean):
    text = "\n\n".join(trials[0].declarations)
    assert ": False := (" in text  # a learned nogood
    checked = lean(f"import Cgt\nnoncomputable section\nnamespace Cgt.Trial\n\n{text}")
    assert checked.returncode == 0, checked.stdout


def test_lean_accepts_a_sum_of_many_inequalities(lean):
    module, chain = LeanModule(Theory(Definitions([]))), [variable(f"a{i}", INT) for i in range(40)]
    facts = [module.assume(lt(chain[i - 1], chain[i])) for i in range(40)]
    proof = ClauseLearning(module, Arithmetic(module)).prove(FALSE, facts)
    module.result("cycle", given(facts, FALSE), assuming(facts, proof))
    checked = lean("\n\n".join(["import Cgt\nnamespace Cgt.Trial", *module.declarations]))
    assert checked.returncode == 0, checked.stdout
