"""Each of the kernel's rules, as the kernel itself builds it, is a theorem in Lean."""

from cli.running import REPOSITORY

from cgtproof.export.lean.facts.reasoning import Reasoner
from cgtproof.export.lean.steps.definitions import LeanDefinitions
from cgtproof.export.lean.text import boards
from cgtproof.export.lean.text.module import LeanModule
from cgtproof.kernel.build import ONE, ZERO, form, le, num, plus
from cgtproof.kernel.certificate import Rule
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.encoding import decode
from cgtproof.kernel.rules import RULES, claim_of
from cgtproof.kernel.terms import GAME, INT, NUMBER, call, literal, make, subterms, variable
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
STOPS = make("each", X, make("left", G), make("when", le(X, H), num(make("LS", X))))
SIDES = [make("side"), make("side", num(n), STOPS, make("each", m, make("range", ZERO, n), num(m)))]
SIZES = [(ONE, n), (n, ONE), (m, n), (n, m)]
QUARTER_TURN = decode((REPOSITORY / "certificates/domineering/quarter_turn.json").read_bytes())
DOMINEERING = next(term for term in subterms(QUARTER_TURN.statement) if term.op == "ruleset")


def over_options(game):
    return [
        make(quantifier, X, make(side, game), le(X, H))
        for quantifier, side in (("forall", "left"), ("exists", "right"))
    ]


ARGUMENTS = {
    **dict.fromkeys(["order", "identity", "born_first", "canonical_unique"], ((G, H),)),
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
    **dict.fromkeys(["powers", "division"], ((m, n),)),
    "extreme": [(make(op, side),) for op in ("minimum", "maximum") for side in SIDES],
    "words": [(le(make("rectangle", DOMINEERING, *sizes), G),) for sizes in SIZES],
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
    assert set(RULES) == set(ARGUMENTS)


def test_every_rule_is_a_theorem(lean):
    module = LeanModule(Theory(Definitions([DEFINITION])))
    reasoner = Reasoner(module)
    definition = LeanDefinitions(reasoner, [DEFINITION])
    module.declarations.append(definition.text())
    definition.solve()
    rules = [Rule(name, args) for name, cases in ARGUMENTS.items() for args in cases]
    for number, rule in enumerate(rules):
        claim = claim_of(module.theory, rule)
        proof = reasoner.prove(module.lifted(claim), reasoner.facts(rule))
        module.result(f"rule{number}", claim, proof)
    opening = "import Cgt\nnoncomputable section\nnamespace Cgt.Trial"
    ruleset = DOMINEERING, module.print(DOMINEERING)
    parts = [opening, boards.ruleset_definition(*ruleset), boards.ruleset_lemmas(*ruleset)]
    checked = lean("\n\n".join([*parts, *module.declarations]))
    assert checked.returncode == 0, checked.stdout
    assert "sorry" not in checked.stdout
