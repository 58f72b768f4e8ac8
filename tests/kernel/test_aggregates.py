"""Aggregates, indices, variable divisors and preconditions: what holds, and forgeries."""

import pytest
from kernel.shorthand import assert_verdict, cases, deduce, proof, rule, steps, t
from kernel.test_words import TOKEN
from msgspec.structs import replace

from cgtproof.kernel.certificate import Rule
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.encoding import decode, encode
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import GAME, INT, call, make, variable
from cgtproof.kernel.theory import Theory

UNDEFINED, UNSHOWN = "not shown to be well-defined", "the goal does not follow"
N = variable("n", INT)
SHAPE = call(TOKEN.name, GAME, t("0"))
# The same form twice, as two terms.
TWINS = "(each X (left {(sum * #0) * | }) #1)"
LEAST = "(minimum (side #x #y))"
CAPTURING = "(maximum (side (each k (range 0 k) #k)))"


def evaluated(claim):
    return proof(claim, deduce(claim, rule("evaluate", claim)))


def down(requires, bottom="(= n 0)"):
    """f(n) = if n = 0 then 0 else f(n − 1), for all integers."""
    body = make("if", t(bottom), t("#0"), call("f", GAME, t("(add n -1)")))
    return Definition(
        call("f", GAME, N), (make("int"),), body, (N,), requires=requires and t(requires)
    )


def with_precondition(type_name, claim):
    definition = Definition(call("f", GAME, N), (make(type_name),), t("#0"), requires=t(claim))
    return steps(definitions=(definition,))


def about(definition, n):
    claim = make("===", *[call("f", GAME, t(n))] * 2)
    step = replace(deduce("true"), goal=claim)
    return replace(steps(definitions=(definition,)), statement=claim, steps=(step,))


@cases(
    {
        "the least": (evaluated("(= (minimum (side #2 #1/2))  1/2)"), None),
        "not the least": (evaluated("(= (minimum (side #2 #1/2)) 2)"), UNSHOWN),
        "the greatest of none": (evaluated("(= (maximum (side)) 0)"), None),
        "a mex ignores what is not natural": (evaluated("(= (mex (side #0 #-1 #1/2 #2)) 1)"), None),
        "a sum keeps repeats": (evaluated("(= (summation (side #1 #1)) 2)"), None),
        "identical options count once": (evaluated(f"(= (summation (side {TWINS})) 1)"), None),
        "and not twice": (evaluated(f"(= (summation (side {TWINS})) 2)"), UNSHOWN),
        "nor in a sum of games": (evaluated(f"(= (total (side {TWINS})) #2)"), UNSHOWN),
        "a sum with a variable is not 0": (
            steps(deduce("(=== (total (side (each k (range 1 n) up))) #0)")),
            UNSHOWN,
        ),
        "a run's variable is not captured": (
            steps(deduce(f"(= {CAPTURING} 0)", rule("extreme", CAPTURING))),
            UNSHOWN,
        ),
        "a sum is no extreme": (
            steps(deduce("true", Rule("extreme", (t("(summation (side #x))"),)))),
            "only a minimum or a maximum",
        ),
        "a least number is at most each": (
            steps(deduce(f"(<= {LEAST} x)", rule("extreme", LEAST))),
            None,
        ),
        "the first item": (evaluated("(= (item 0 (list 5 7)) 5)"), None),
        "an item": (evaluated("(= (item 1 (list 5 7)) 7)"), None),
        "beyond the list": (evaluated("(= (item 2 (list 5 7)) 7)"), UNDEFINED),
        "before the list": (evaluated("(= (item -1 (list 5 7)) 5)"), UNDEFINED),
        "a remainder": (evaluated("(= (remainder -1 3) 2)"), None),
        "a remainder is not negative": (
            steps(deduce("(-> (< 0 k) (<= 0 (remainder n k)))", rule("division", "n", "k"))),
            None,
        ),
        "division by 0": (evaluated("(= (quotient 1 0) 0)"), UNDEFINED),
        "a variable divisor is not 0": (steps(deduce("(= (quotient n k) 0)")), UNSHOWN),
        "a precondition ends a recursion": (about(down("(<= 0 n)"), "2"), None),
        "without it": (about(down(None), "2"), "not shown to end"),
        "a call that fails it": (about(down("(<= 0 n)"), "-1"), UNDEFINED),
        "a body that fails it": (about(down("(<= 1 n)"), "2"), UNDEFINED),
        "an undefined precondition": (about(down("(and (= (nim n) #0) (<= 0 n))"), "0"), UNDEFINED),
        "and one with no call": (with_precondition("int", "(= (nim n) #0)"), UNDEFINED),
        "a type that makes it defined": (with_precondition("nat", "(= (nim n) #0)"), None),
        "a call that meets it, but not the type": (
            about(replace(down("(<= n 5)"), types=(make("nat"),), body=t("#0")), "-1"),
            UNDEFINED,
        ),
        "a free variable in it": (about(down("(<= k n)"), "2"), "precondition is malformed"),
        "one that is no claim": (about(down("n"), "2"), "precondition is malformed"),
        "a circular one": (
            about(replace(down(None), requires=make("=", call("f", GAME, N), t("#1"))), "0"),
            "uses its definition",
        ),
        "one that calls a shape": (
            steps(
                definitions=(
                    TOKEN,
                    Definition(call("g", GAME), (), t("#0"), requires=make("=", SHAPE, t("#1"))),
                )
            ),
            "a shape is misplaced",
        ),
        "on a shape": (
            steps(definitions=(replace(TOKEN, requires=t("false")),)),
            "cannot have a precondition",
        ),
    }
)
def test_certificates(certificate, reason):
    assert_verdict(decode(encode(certificate)), reason)


@pytest.mark.parametrize(
    ("domain", "is_general"),
    [("(left G)", True), ("(left (times n G))", True), ("(left *)", False)],
)
def test_only_a_run_over_an_unknown_game_loses_its_variable_s_name(domain, is_general):
    simplify = Theory(Definitions()).simplify
    one, other = (simplify(t(f"{{(each {x} {domain} {x}) | }}")) for x in "XY")
    assert (one is other) == is_general


@pytest.mark.parametrize(
    "text",
    [
        *["(minimum (side up))", "(minimum (side #1 up))"],
        *["(item 0)", "(item 0 (list))", "(item 0 (range 0 1))"],
    ],
)
def test_a_malformed_term_is_rejected(text):
    with pytest.raises(Rejected):
        t(text)
