"""Every rule gives a true claim, whatever it is applied to."""

import re
from fractions import Fraction
from inspect import signature
from itertools import combinations, product
from pathlib import Path
from random import Random

import naive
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
from kernel.shorthand import assert_verdict, cases, deduce, rule, steps, t, terms

from cgtproof.kernel.build import ZERO, form, le, num
from cgtproof.kernel.certificate import Rule
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.rules import KINDS, RULES, claim_of
from cgtproof.kernel.terms import (
    CLAIM,
    GAME,
    INT,
    NUMBER,
    call,
    fits,
    literal,
    make,
    substitute,
    subterms,
    variable,
)

THEORY = theory()
ON_NUMBERS = {
    "step_range": (NUMBER,),
    "step_grid": (NUMBER, INT),
    "step_gap": (NUMBER, NUMBER),
    "step_sum": (NUMBER, NUMBER),
    "odd_multiple": (NUMBER, NUMBER),
    "simplest": (NUMBER, NUMBER, NUMBER),
    "powers": (INT, INT),
    "whole_power": (INT, NUMBER),
    "signs": (NUMBER, NUMBER),
    "division": (INT, INT),
}
ON_GAMES = {
    "order": (GAME, GAME),
    "identity": (GAME, GAME),
    "winner": (GAME,),
    "copies": (INT, GAME),
    "equals_number": (GAME,),
    "stops": (GAME,),
    "below_numbers": (GAME,),
    "small_options": (GAME,),
    "born_after": (GAME,),
    "born_next": (GAME,),
    "born_first": (GAME, GAME),
    "canonical_unique": (GAME, GAME),
    "number_is_canonical": (NUMBER,),
    "outcome": (GAME,),
    "left_stop": (GAME, NUMBER, INT),
    "right_stop": (GAME, NUMBER, INT),
    "number": (GAME, NUMBER),
    "infinitesimal": (GAME,),
    "all_small": (GAME,),
}
SORTS = ON_NUMBERS | ON_GAMES


def _comparisons(rng):
    """A conclusion and premises for `group`, whose atoms cancel or only just fail to."""

    def some(sort, depth=0):
        return random_term(rng, sort, depth, VARIABLES)

    g, h, n, c = (
        rng.choice([some(GAME), make("nim", some(INT))]),
        some(GAME),
        some(INT),
        some(CLAIM),
    )
    one, other = rng.choice(
        [
            (g, make("negative", g)),
            (make("times", n, g), make("times", some(INT), g)),
            (make("times", n, num(some(NUMBER))), num(some(NUMBER))),
            (make("times", n, make("if", c, g, h)), make("times", n, rng.choice([g, h]))),
            (make("if", c, g, h), make("if", some(CLAIM), h, g)),
            (make("sum", g, h), make("sum", h, g)),
            (some(GAME, 1), some(GAME, 1)),
        ]
    )
    other = make("sum", other, num(rng.choice([ZERO, some(NUMBER)])))
    if rng.random() < 0.5:
        return (le(one, other),)
    low, high = some(GAME), some(GAME)
    premises = rng.choice([[le(low, high)], [le(high, low)], [le(low, h), le(h, high)]])
    return le(make("sum", one, low), make("sum", other, high)), *premises


def _arguments(rng, name):
    def some(sort, depth=1):
        return random_term(rng, sort, depth, VARIABLES)

    match name:
        case "instance":
            claim = random_quantifier(rng, VARIABLES)
            return claim, some(claim.args[0].sort, 0)
        case "expand":
            return (random_quantifier(rng, rng.choice([(), VARIABLES[:4], VARIABLES])),)
        case "group":
            return _comparisons(rng)
        case "identity" | "born_first" | "canonical_unique" if rng.random() < 0.5:
            game = some(GAME, 2)
            zero = rng.choice(terms("#0", "(sum * *)", "{#-1 | }"))
            return game, rng.choice([make("sum", zero, game), make("canonical", game)])
        case "congruence":
            names = rng.choices(VARIABLES, k=rng.randint(1, 2))
            triples = [term for v in names for term in (v, some(v.sort, 0), some(v.sort, 0))]
            return some(rng.choice([NUMBER, GAME, CLAIM]), 2), *triples
        case "unfold":
            head = rng.choice(DEFINITIONS).head
            return (call(head.name, head.sort, *[some(p.sort) for p in head.args]),)
        case "extreme":
            k, leaf = rng.choice(VARIABLES[:2]), num(some(NUMBER))
            run = make(
                "each",
                k,
                make("range", some(INT, 0), some(INT, 0)),
                make("when", some(CLAIM), leaf),
            )
            return (
                make(
                    rng.choice(["minimum", "maximum"]),
                    make("side", run, *[leaf] * rng.randint(0, 1)),
                ),
            )
        case "evaluate":
            return (random_term(rng, rng.choice([NUMBER, CLAIM]), 2),)
        case "canonical_form":
            written = form(*[[some(GAME) for _ in range(rng.randint(0, 2))] for _ in "LR"])
            return rng.choice([written, make("canonical", written), some(GAME)]), written
    return [some(sort, 2 if sort is GAME else 0) for sort in SORTS[name]]


def _claim_or_reason(name, args):
    try:
        return claim_of(THEORY, Rule(name, tuple(args)))
    except Rejected as error:
        return str(error)


@pytest.mark.parametrize("name", [name for name in RULES if name != "words"])  # see test_words.py
@seeded(120)
def test_a_rule_is_true(name, rng):
    args, values = _arguments(rng, name), assignment(rng)
    claim = _claim_or_reason(name, args)
    if isinstance(claim, str):
        assert name == "expand"
        assert args[0].args[1].free
    else:
        assert meaning(claim, values) is True


def test_group_is_true_where_its_premises_hold():
    applied = 0
    for rng in map(Random, range(600)):
        claim, values = claim_of(THEORY, Rule("group", _comparisons(rng))), assignment(rng)
        assert meaning(claim, values), claim
        applied += meaning(claim.args[0], values)
    assert applied > 100


@pytest.mark.parametrize("name", [name for name in ON_GAMES if set(SORTS[name]) == {GAME}])
def test_a_rule_on_games_is_true_on_all_forms_of_day_one_and_some_of_day_two(name):
    sides = [side for size in range(3) for side in combinations(naive.day(1), size)]
    forms = [naive.form(left, right) for left in sides for right in sides]
    names = terms("G", "X")[: len(SORTS[name])]
    claim = claim_of(THEORY, Rule(name, names))
    for values in product(forms, repeat=len(names)):
        assert meaning(claim, dict(zip(names, values, strict=True))), values


@pytest.mark.parametrize("name", [*ON_GAMES, "canonical_form"])
def test_a_rule_captures_no_variable(name):
    """Arguments full of the names that the kernel binds give the same claim as harmless ones."""

    def argument(sort, games, x, k):
        game = form([*games, num(x)], [make("nim", k)])
        return {GAME: game, NUMBER: make("LS", game), INT: make("birthday", game)}[sort]

    def names(*words):
        return list(map(variable, words, [GAME] * 4 + [NUMBER, INT]))

    def claim(position, words):
        *games, x, k = words
        sorts = SORTS.get(name, (GAME, GAME))
        args = [{GAME: t("{H | }"), NUMBER: t("y"), INT: t("n")}[sort] for sort in sorts]
        args[position] = argument(sorts[position], games, x, k)
        return claim_of(THEORY, Rule(name, tuple(args)))

    plain, clashing = names(*"PQRSuv"), names("X", "X'", "A", "B", "x", "k")
    for position in range(len(SORTS.get(name, (GAME, GAME)))):
        renamed = substitute(claim(position, plain), dict(zip(plain, clashing, strict=True)))
        assert THEORY.simplify(claim(position, clashing)) is THEORY.simplify(renamed)


@pytest.mark.parametrize("name", SORTS)
def test_a_rule_takes_just_the_sorts_that_it_is_meant_for(name):
    pool = terms("n", "x", "G", "(outcome G)", "(< n 0)", "(when true G)", "(left G)")
    for args in product(pool, repeat=len(SORTS[name])):
        refused = isinstance(_claim_or_reason(name, args), str)
        assert refused != all(map(fits, args, SORTS[name])), args


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("(exists x number (= #x {#1/4 | #1/2}))", True),
        ("(exists x number (= #x {#1/2 | #1/4}))", False),
        ("(exists x number (and (< 1/4 x) (< #x {#1 | #3/8}) (!= x 5/16)))", True),
        ("(forall x number (-> (< 0 x) (< (times 3 up) #x)))", True),
        ("(forall x number (-> (< 0 x) (< #(neg x) {#0 | #-1/8})))", False),
        ("(forall x number (<= x 3))", False),
    ],
)
def test_the_model_decides_a_comparison_with_all_numbers(claim, holds):
    assert meaning(t(claim)) is holds


def test_the_model_does_not_guess_at_other_claims_about_all_numbers():
    with pytest.raises(NotImplementedError):
        meaning(t("(exists x number (= (mul 1024 x) 1))"))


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


def test_every_rule_is_documented_with_its_kind():
    page = (Path(__file__).parents[2] / "docs" / "kernel.md").read_text(encoding="utf-8")
    assert dict(re.findall(r"^\| `(\w+)\([^`]*` \| (\w+) \|", page, re.MULTILINE)) == KINDS


def _uses(goal, *rules):
    return steps(deduce(goal, *rules), definitions=DEFINITIONS)


EVERY = "(forall X (left {#n *  | }) (<= X G))"
IN_NIMBER = "(forall X (left (nim 2)) (<= X G))"
CASES = {
    "unknown": (_uses("true", rule("magic")), "a rule is unknown; a newer cgtproof"),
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
    "expand a closed game all at once": (
        _uses(f"(-> {IN_NIMBER} (<= * G))", rule("expand", IN_NIMBER)),
        None,
    ),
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
