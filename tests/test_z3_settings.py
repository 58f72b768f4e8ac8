"""No answer depends on how the calling program has set up z3, and `unknown` is never an answer."""

from functools import cache

import pytest
import z3

from cgtproof.kernel.checker import verify
from cgtproof.kernel.encoding import encode
from cgtproof.language import read_source
from cgtproof.language.rulesets import termination, weights
from cgtproof.prover import prove
from cgtproof.stack import on_deep_stack

# Small weights do not show that this ends, so z3 is asked.
RULESET = 'ruleset r: left "aac" -> "bbb" left "bbbbb" -> "aaacc"'
THEOREMS = """
theorem a: forall n: nat, n·↑ >= 0
theorem b: forall x: number, y: number, x < y -> x + * < y
theorem c: forall n: int, 2n != 7
theorem d: forall n: int, x: number, x < n -> x + 1/2 <= n
theorem e: forall x: number, y: number, G: game, x < y - 1/8 and G <= x -> G < y
"""


@pytest.fixture(autouse=True)
def _usual_settings():
    termination.find_measure.cache_clear()
    yield
    z3.set_html_mode(False)
    z3.reset_params()
    termination.find_measure.cache_clear()


@on_deep_stack
def certificates():
    found = [prove(theorem, 600).certificate for theorem in read_source(THEOREMS)]
    for certificate in found:
        verify(certificate)
    return list(map(encode, found))


usual_certificates = cache(certificates)


def test_html_mode_changes_no_certificate():
    usual = usual_certificates()
    z3.set_html_mode(True)
    assert certificates() == usual


@pytest.mark.parametrize(
    "settings",
    [
        {"timeout": 1, "rlimit": 1, "smt.max_conflicts": 0},
        {"model": False, "proof": True, "smtlib2_compliant": True},
        {"pp.decimal": True, "pp.max_depth": 1, "pp.single_line": True, "model.v2": True},
        {"smt.arith.solver": 1, "smt.arith.ignore_int": True, "smt.random_seed": 5},
    ],
    ids=["limits", "context", "printing", "solver"],
)
def test_global_parameters_change_no_certificate(settings):
    usual = usual_certificates()
    for name, value in settings.items():
        z3.set_param(name, value)
    assert certificates() == usual


@pytest.mark.parametrize("assumed", [0, 1], ids=["any weights", "least weights"])
def test_weights_that_z3_cannot_settle_are_reported_as_a_limit(monkeypatch, assumed):
    def check(solver, *assumptions):
        return "unknown" if len(assumptions) == assumed else honest(solver, *assumptions)

    honest = weights.check
    assert read_source(RULESET) == []
    termination.find_measure.cache_clear()
    monkeypatch.setattr(weights, "check", check)
    (fault,) = read_source(RULESET)
    assert "reached its limit" in fault.error.message
