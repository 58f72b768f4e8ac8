"""Each of the kernel's rules, as the kernel itself builds it, is a theorem in Lean."""

from cgtproof.export.lean.facts.reasoning import Reasoner
from cgtproof.export.lean.steps.definitions import LeanDefinition
from cgtproof.export.lean.text.module import LeanModule
from cgtproof.kernel.build import ZERO, form, le, num, plus
from cgtproof.kernel.certificate import Rule
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.rules import RULES, claim_of
from cgtproof.kernel.terms import GAME, INT, NUMBER, call, literal, make, variable
from cgtproof.kernel.theory import Theory

G, H, X = (variable(name, GAME) for name in "GHX")
x, y, z = (variable(name, NUMBER) for name in "xyz")
m, n = (variable(name, INT) for name in "mn")
HEAD = call("f", GAME, n)
SMALLER = make("when", le(literal(1), n), call("f", GAME, plus(n, literal(-1))))
DEFINITION = Definition(HEAD, (make("nat"),), form([SMALLER], []), (n,))
SUM, MULTIPLE = make("sum", G, H), make("times", n, G)
CHOICE = make("if", le(x, y), G, H)
GAMES = [num(x), make("nim", n), SUM, make("negative", G), MULTIPLE, CHOICE, HEAD, form([G], [H])]


def over_options(game):
    return [
        make(quantifier, X, make(side, game), le(X, H))
        for quantifier, side in (("forall", "left"), ("exists", "right"))
    ]


ARGUMENTS = {
    **dict.fromkeys(["order", "identity", "born_first"], ((G, H),)),
    **dict.fromkeys(["winner", "equals_number", "stops", "below_numbers"], ((G,),)),
    **dict.fromkeys(["small_options", "born_after", "born_next"], ((G,),)),
    **dict.fromkeys(["outcome", "infinitesimal"], ((G,),)),
    **dict.fromkeys(["left_stop", "right_stop"], ((G, x, n), (G, m, ZERO))),
    **dict.fromkeys(["step_range", "number_is_canonical"], ((x,), (n,))),
    **dict.fromkeys(["step_gap", "step_sum", "odd_multiple", "signs"], ((x, y), (m, n))),
    "copies": [(n, G)],
    "number": [(G, x)],
    "step_grid": [(x, n)],
    "simplest": [(x, y, z)],
    "powers": [(m, n)],
    "whole_power": [(n, x), (n, m)],
    "canonical_form": [(G, form([H], [X]))],
    "all_small": [(game,) for game in GAMES],
    "unfold": [(HEAD,)],
    "congruence": [(le(num(x), X), x, y, n, X, G, H)],
    "instance": [(claim, G) for claim in over_options(H)],
    "expand": [(c,) for game in [*GAMES, make("ordinal_sum", G, H)] for c in over_options(game)],
    "evaluate": [(make("LS", form([num(literal(2))], [num(ZERO)])),)],
    "group": [(le(G, make("sum", H, num(x))), le(G, X), le(X, H)), (le(MULTIPLE, CHOICE),)],
}


def test_every_rule_is_tried():
    not_exported = {"words", "extreme", "division", "canonical_unique"}
    assert set(RULES) - set(ARGUMENTS) == not_exported


def test_every_rule_is_a_theorem(lean):
    module = LeanModule(Theory(Definitions([DEFINITION])))
    reasoner = Reasoner(module)
    definition = LeanDefinition(reasoner, DEFINITION)
    module.declarations.append(definition.text())
    definition.solve()
    rules = [Rule(name, args) for name, cases in ARGUMENTS.items() for args in cases]
    for number, rule in enumerate(rules):
        claim = claim_of(module.theory, rule)
        proof = reasoner.prove(module.lifted(claim), reasoner.facts(rule))
        module.result(f"rule{number}", claim, proof)
    opening = "import Cgt\nnoncomputable section\nnamespace Cgt.Trial"
    checked = lean("\n\n".join([opening, *module.declarations]))
    assert checked.returncode == 0, checked.stdout
    assert "sorry" not in checked.stdout
