"""Every rule gives a true claim, whatever it is applied to."""

from fractions import Fraction
from inspect import signature
from itertools import product
from pathlib import Path

import pytest
from kernel.samples import (
    DEFINITIONS,
    VARIABLES,
    assignment,
    meaning,
    random_quantifier,
    random_term,
    seeded,
    theory,
)
from kernel.shorthand import assert_verdict, cases, deduce, rule, steps, t

from cgtproof.kernel.build import form
from cgtproof.kernel.certificate import Rule
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.rules import RULES, claim_of
from cgtproof.kernel.terms import CLAIM, GAME, INT, NUMBER, call, literal, make, subterms

THEORY = theory()
ON_NUMBERS = {
    "step_range": (NUMBER,),
    "step_grid": (NUMBER, INT),
    "step_gap": (NUMBER, NUMBER),
    "odd_multiple": (NUMBER, NUMBER),
    "simplest": (NUMBER, NUMBER, NUMBER),
    "powers": (INT, INT),
    "whole_power": (INT, NUMBER),
    "signs": (NUMBER, NUMBER),
}
ON_GAMES = {
    "outcome": (GAME,),
    "left_stop": (GAME, NUMBER, INT),
    "right_stop": (GAME, NUMBER, INT),
    "number": (GAME, NUMBER),
    "infinitesimal": (GAME,),
    "all_small": (GAME,),
}


def _arguments(rng, name):
    def some(sort, depth=1):
        return random_term(rng, sort, depth, VARIABLES)

    match name:
        case "instance":
            claim = random_quantifier(rng, VARIABLES)
            return claim, some(claim.args[0].sort, 0)
        case "expand":
            return (random_quantifier(rng, rng.choice([(), VARIABLES[:4]])),)
        case "congruence":
            names = rng.choices(VARIABLES, k=rng.randint(1, 2))
            triples = [term for v in names for term in (v, some(v.sort, 0), some(v.sort, 0))]
            return some(rng.choice([NUMBER, GAME, CLAIM]), 2), *triples
        case "unfold":
            head = rng.choice(DEFINITIONS).head
            return (call(head.name, head.sort, *[some(p.sort) for p in head.args]),)
        case "evaluate":
            return (random_term(rng, rng.choice([NUMBER, CLAIM]), 2),)
        case "canonical_form":
            written = form(*[[some(GAME) for _ in range(rng.randint(0, 2))] for _ in "LR"])
            return rng.choice([written, make("canonical", written), some(GAME)]), written
    return [some(sort, 2 if sort is GAME else 0) for sort in (ON_NUMBERS | ON_GAMES)[name]]


def _claim_or_reason(name, args):
    try:
        return claim_of(THEORY, Rule(name, tuple(args)))
    except Rejected as error:
        return str(error)


@pytest.mark.parametrize("name", RULES)
@seeded(120)
def test_a_rule_is_true(name, rng):
    args, values = _arguments(rng, name), assignment(rng)
    claim = _claim_or_reason(name, args)
    if isinstance(claim, str):
        assert name == "expand"
        assert args[0].args[1].free
    else:
        assert meaning(claim, values) is True


@pytest.mark.parametrize("name", ON_NUMBERS)
def test_a_rule_on_numbers_is_true_on_a_whole_grid(name):
    sorts = ON_NUMBERS[name]
    reach, scale = (6, 4) if len(sorts) > 2 else (25, 8)
    grids = {INT: range(-4, 6), NUMBER: [Fraction(n, scale) for n in range(-reach, reach + 1)]}
    for values in product(*[grids[sort] for sort in sorts]):
        assert meaning(claim_of(THEORY, Rule(name, tuple(map(literal, values))))), values


@pytest.mark.parametrize("name", RULES)
@seeded(40)
def test_a_misapplied_rule_is_rejected_or_still_gives_a_claim(name, rng):
    pool = list(subterms(*[random_term(rng, sort, 2, VARIABLES) for sort in (GAME, CLAIM)]))
    count = len(signature(RULES[name]).parameters) + rng.choice([-2, -1, -1, -1, 0, 2])
    claim = _claim_or_reason(name, rng.choices(pool, k=count))
    assert isinstance(claim, str) or claim.sort is CLAIM


@pytest.mark.parametrize("name", ["left_stop", "right_stop"])
def test_a_stop_rule_leaves_the_comparison_to_a_strategy(name):
    claim = THEORY.simplify(claim_of(THEORY, rule(name, "{#1 | #-1}", "1", "2")))
    assert any(term.op == "<=" and term.args[0].sort is GAME for term in subterms(claim))


def test_every_rule_is_documented():
    page = (Path(__file__).parents[2] / "docs" / "kernel.md").read_text(encoding="utf-8")
    assert [name for name in RULES if f"`{name}(" not in page] == []


def _uses(goal, *rules):
    return steps(deduce(goal, *rules), definitions=DEFINITIONS)


EVERY = "(forall X (left {#n *  | }) (<= X G))"
CASES = {
    "unknown": (_uses("true", rule("magic")), "a rule is unknown"),
    "too few arguments": (_uses("true", rule("signs", "x")), "wrong number of arguments"),
    "wrong sort": (_uses("true", rule("powers", "x", "j")), "wrong sort"),
    "instance": (
        _uses("(exists n nat (< 2 n))", rule("instance", "(exists n nat (< 2 n))", "3")),
        None,
    ),
    "instance outside the domain": (
        _uses("(exists n nat (< n 0))", rule("instance", "(exists n nat (< n 0))", "-1")),
        "the goal does not follow",
    ),
    "instance of no quantifier": (
        _uses("true", rule("instance", "true", "1")),
        "only a quantifier",
    ),
    "expand": (_uses(f"(-> {EVERY} (<= * G))", rule("expand", EVERY)), None),
    "expand without end": (
        _uses("true", rule("expand", "(forall n nat false)")),
        "infinitely many",
    ),
    "expand no quantifier": (_uses("true", rule("expand", "true")), "only a quantifier"),
    "expand a variable": (_uses("true", rule("expand", "(forall X (left G) false)")), "not known"),
    "congruence": (
        _uses("(-> (= x y) (= (step x) (step y)))", rule("congruence", "(step z)", "z", "x", "y")),
        None,
    ),
    "congruence is not free": (_uses("(-> (= x y) (= (step x) (step y)))"), "does not follow"),
    "congruence on half a triple": (_uses("true", rule("congruence", "x", "x", "y")), "triples"),
    "unfold": (_uses("(-> (= n 0) (even:claim n))", rule("unfold", "(even:claim n)")), None),
    "unfold no call": (_uses("true", rule("unfold", "*")), "only a call"),
    "unfold no definition": (_uses("true", rule("unfold", "(f:game)")), "has no definition"),
    "evaluate": (_uses("(|| up *)", rule("evaluate", "(|| up *)")), None),
    "evaluate a falsehood": (_uses("(> up *)", rule("evaluate", "(> up *)")), "does not follow"),
    "evaluate a variable": (_uses("true", rule("evaluate", "(<= G *)")), "a term with a variable"),
    "evaluate a game": (_uses("true", rule("evaluate", "*")), "only a number or a claim"),
    "evaluate day 4": (_uses("true", rule("evaluate", "(in * (day 4))")), "too many to list"),
    "thirds": (_uses("(!= (mul 3 x) 1)", rule("odd_multiple", "x", "3")), None),
}


@cases(CASES)
def test_rule_in_a_deduction(certificate, reason):
    assert_verdict(certificate, reason)


def test_expanding_a_run_captures_no_variable():
    claim = claim_of(
        THEORY, rule("expand", "(forall X (left {(each k (range 0 n) #k) | }) (<= X #k))")
    )
    assert meaning(claim, {t("n"): 1, t("k"): 0})


def test_reversible_options_do_not_refute_a_canonical_form():
    game, written = t("*"), t("{{* | *} | #0}")
    assert meaning(make("has_canonical_form", game, written))
    assert meaning(claim_of(THEORY, Rule("canonical_form", (game, written))))
