"""Definitions, an honest proof and random terms, shared by the kernel's tests."""

from fractions import Fraction
from random import Random

import naive
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from kernel.shorthand import deduce, define, first, part, reply, second, t, terms

from cgtproof.kernel.build import form
from cgtproof.kernel.certificate import Certificate, Entry, Table, Witness
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.terms import (
    CLAIM,
    DOMAIN,
    GAME,
    INT,
    NUMBER,
    OPTION,
    OUTCOME,
    RELATIONS,
    call,
    element_sort,
    literal,
    make,
    variable,
)
from cgtproof.kernel.theory import Theory

CHAIN = define("(chain:game n)", "nat", "(if (= n 0) #0 {(chain:game (add n -1)) | })", "n")
HEAP = define(
    "(heap:game n)",
    "nat",
    "{(each k (range 1 2) (when (<= k n) (heap:game (add n (neg k)))))"
    " | (when (< 0 n) (negative (heap:game (add n -1))))}",
    "n",
)
FLIP = define("(flip:game n)", "nat", "(if (= n 0) up (negative (flip:game (add n -1))))", "n")
EVEN = define("(even:claim n)", "nat", "(or (= n 0) (not (even:claim (add n -1))))", "n")
HALVE = define("(halve:number n)", "nat", "(if (= n 0) 1 (mul 1/2 (halve:number (add n -1))))", "n")
SWITCH = define("(switch:game G)", "game", "{G | (negative G)}")
MIRROR = define(
    "(mirror:game G)",
    "game",
    "{(each X (right G) (mirror:game X)) | (each X (left G) (mirror:game X))}",
    "(formal_birthday G)",
)
STUCK = define(
    "(stuck:claim G)",
    "game",
    "(forall X (left G) (exists Y (right X) (stuck:claim Y)))",
    "(formal_birthday G)",
)
DEFINITIONS = (CHAIN, HEAP, FLIP, EVEN, HALVE, SWITCH, MIRROR, STUCK)

UPS_TABLE = Table(
    (
        second("(<= 0 n)", "(times n up)", reply(0, part(1, n="(add n -1)"))),
        first("(<= 0 n)", "(sum (times n up) *)", reply(0, part(0))),
    )
)
_UPS = "(forall n nat (<= #0 (times n up)))"
UPS = Certificate(
    "ups",
    "proved",
    t(_UPS),
    (
        UPS_TABLE,
        deduce(_UPS, Witness(t(_UPS), t("n")), Entry(t("(<= #0 (times n up))"), (part(0),))),
    ),
)


def theory():
    return Theory(Definitions(DEFINITIONS))


def meaning(term, values=None):
    try:
        return naive.evaluate(term, values, DEFINITIONS)
    except naive.TooBig:
        reject()


def seeded(examples):
    """Run a test on this many random generators, the same ones each time."""
    # Every seed in a fixed range, so that no new Hypothesis can hit on a game too big to finish.
    generators = st.integers(0, examples - 1).map(Random)
    return lambda test: settings(max_examples=examples)(given(rng=generators)(test))


# Few names, so that bound variables often clash with free ones and with the kernel's own.
NAMES = {INT: "kn", NUMBER: "xy", GAME: "AX"}
VARIABLES = tuple(variable(name, sort) for sort, names in NAMES.items() for name in names)
NUMERIC = VARIABLES[:4]
SMALL_GAMES = (
    *terms("#0", "#1", "#-1", "#1/2", "*", "up", "(nim 2)"),
    *terms("{#1 | #-1}", "{#1 | #0}", "{* | *}", "{#0 * | #0}", "{#0 | }"),
)
_ARITHMETIC = ("add", "mul", "min", "max")
_SHAPES = {
    INT: [
        *[(op, INT, INT) for op in _ARITHMETIC],
        *[("neg", INT), ("abs", INT), ("integer", NUMBER), ("birthday", GAME)],
        *[("div", NUMBER, "divisor"), ("mod", INT, "2"), ("if", CLAIM, INT, INT)],
        ("formal_birthday", GAME),
    ],
    NUMBER: [
        *[(op, NUMBER, NUMBER) for op in (*_ARITHMETIC, "add", "simplest")],
        *[("neg", NUMBER), ("abs", NUMBER), ("step", NUMBER), ("pow2", INT), ("LS", GAME)],
        *[("RS", GAME), ("mod", NUMBER, "divisor"), ("if", CLAIM, NUMBER, NUMBER), (HALVE,)],
    ],
    GAME: [
        *[("num", NUMBER), ("nim", INT), ("negative", GAME), ("times", INT, GAME)],
        *[("sum", GAME, GAME), ("ordinal_sum", GAME, GAME), ("if", CLAIM, GAME, GAME)],
        *[("canonical", GAME), (CHAIN,), (HEAP,), (FLIP,), (SWITCH,), (MIRROR,), *[("form",)] * 4],
    ],
    CLAIM: [
        *[(op, sort, sort) for op in RELATIONS for sort in (NUMBER, GAME, OUTCOME)],
        *[(op, CLAIM, CLAIM) for op in ("and", "or", "->", "<->")] * 2,
        *[(f"{p}_wins_{turn}", GAME) for p in ("left", "right") for turn in ("first", "second")],
        *[(op, GAME) for op in ("infinitesimal", "all_small", "is_number")],
        *[("not", CLAIM), ("if", CLAIM, CLAIM, CLAIM), ("in", INT, "nat"), (EVEN,), (STUCK,)],
        *[("forall",), ("exists",), ("in",), ("has_canonical_form",)] * 2,
    ],
    OUTCOME: [("outcome", GAME)],
    OPTION: [("when", CLAIM, OPTION), ("each",)],
    DOMAIN: [
        *[("range", INT, INT), ("left", GAME), ("right", GAME), ("day", "1")],
        *[("list", NUMBER, NUMBER), ("list", GAME, GAME)],
    ],
}


def random_term(rng, sort, depth, scope=()):
    """A term of this sort, whose free variables are in `scope`."""
    if sort == "divisor":
        return t(rng.choice(["1", "2", "3", "1/2", "3/4"]))
    if sort not in _SHAPES:
        return t(sort)
    if sort is OPTION and (depth <= 0 or rng.random() < 0.5):
        return random_term(rng, GAME, depth, scope)
    if sort not in (CLAIM, DOMAIN, OPTION) and (depth <= 0 or rng.random() < 0.2):
        return _leaf(rng, sort, scope)
    if sort is CLAIM and depth <= 0:
        return make(rng.choice(RELATIONS), _leaf(rng, NUMBER, scope), _leaf(rng, NUMBER, scope))
    op, *wanted = rng.choice(_SHAPES[sort])
    if wanted:
        return make(op, *[random_term(rng, each, depth - 1, scope) for each in wanted])
    return _special(rng, op, depth, scope)


def _special(rng, op, depth, scope):
    def some(sort):
        return random_term(rng, sort, depth - 1, scope)

    if not isinstance(op, str):
        return call(op.name, op.head.sort, *[some(p.sort) for p in op.head.args])
    if op == "form":
        return form(*[[some(OPTION) for _ in range(rng.choice([0, 1, 1, 2]))] for _ in "LR"])
    if op == "has_canonical_form":
        written = _special(rng, "form", depth, scope)
        return make(op, rng.choice([written, some(GAME)]), written)
    domain = some(DOMAIN)
    sort = element_sort(domain)
    if op == "in":
        return make(op, some(sort), domain)
    bound = variable(rng.choice(NAMES[sort]), sort)
    body = random_term(rng, OPTION if op == "each" else CLAIM, depth - 1, (*scope, bound, bound))
    return make(op, bound, domain, body)


def random_quantifier(rng, scope):
    return _special(rng, rng.choice(["forall", "exists"]), 3, scope)


def _leaf(rng, sort, scope):
    names = [v for v in scope if v.sort is sort or (v.sort, sort) == (INT, NUMBER)]
    return rng.choice(names) if names and rng.random() < 0.6 else constant(rng, sort)


def constant(rng, sort):
    if sort is GAME:
        return rng.choice(SMALL_GAMES)
    if sort is OUTCOME:
        return make(rng.choice("LRNP"))
    if sort is INT:
        return literal(rng.randint(-2, 3))
    return literal(Fraction(rng.randint(-4, 4), rng.choice([1, 2, 2, 4])))


def assignment(rng, scope=VARIABLES):
    """Values for the variables, in the naive model."""
    return {name: naive.evaluate(constant(rng, name.sort)) for name in scope}
