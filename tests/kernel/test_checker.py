"""Definitions, termination, well-definedness, verdicts and limits."""

from functools import reduce

import pytest
from kernel.samples import CHAIN, DEFINITIONS, HALVE, theory
from kernel.shorthand import assert_verdict, cases, deduce, define, proof, rule, steps, t, terms

from cgtproof.kernel.build import ZERO, implies, le, not_, product
from cgtproof.kernel.certificate import Certificate, Deduction, Rule
from cgtproof.kernel.checker import fails_at, verify
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.errors import LimitReached, Rejected
from cgtproof.kernel.obligations import in_range
from cgtproof.kernel.smt import Solver


def defined(*definitions):
    return steps(definitions=definitions)


def f(types, body, *measure):
    return defined(define("(f:int n)", types, body, *measure), HALVE)


ENDLESS = "a recursion is not shown to end"
UNDEFINED = "a term is not shown to be well-defined"
DOWN = "(if (= n 0) 0 (f:int (add n -1)))"
ODD = define("(odd:claim n)", "nat", "(and (< 0 n) (even:claim (add n -1)))", "n", "0")
DEFINITION_CASES = {
    "the samples": (defined(*DEFINITIONS), None),
    "a falling measure": (f("nat", DOWN, "n"), None),
    "no measure": (f("nat", DOWN), ENDLESS),
    "a measure with no floor": (f("int", DOWN, "n"), ENDLESS),
    "a measure that stands still": (f("nat", "(add 1 (f:int n))", "n"), ENDLESS),
    "a measure that counts up to a bound": (
        f("int", "(if (< n 9) (f:int (add n 1)) 0)", "(add 9 (neg n))"),
        None,
    ),
    "a fractional measure": (f("nat", DOWN, "(mul 1/2 n)"), "made of integers"),
    "a measure with a stray variable": (f("nat", DOWN, "n", "k"), "in the parameters"),
    "a measure that uses its own recursion": (f("nat", DOWN, "n", "(f:int n)"), "use recursion"),
    "a call in its own condition": (f("nat", "(if (< (f:int n) 0) 0 1)", "n"), ENDLESS),
    "a bound variable named like a parameter": (
        f("nat", "(if (exists n (range 1 5) (= (f:int (add n -1)) 0)) 1 0)", "n"),
        ENDLESS,
    ),
    "mutual recursion": (
        defined(ODD, define("(even:claim n)", "nat", "(not (odd:claim n))", "n", "1")),
        None,
    ),
    "mutual recursion that stands still": (
        defined(ODD, define("(even:claim n)", "nat", "(not (odd:claim n))", "n", "0")),
        ENDLESS,
    ),
    "measures of two lengths": (
        defined(ODD, define("(even:claim n)", "nat", "(not (odd:claim n))", "n")),
        "differ in length",
    ),
    "a cycle of three": (
        defined(*[define(f"({a}:int)", "", f"({b}:int)") for a, b in ("fg", "gh", "hf")]),
        ENDLESS,
    ),
    "an option that is born on day 0": (
        defined(
            define(
                "(p:claim G)",
                "game",
                "(forall X (left G) (p:claim X))",
                "(add (formal_birthday G) -2)",
            )
        ),
        ENDLESS,
    ),
    "a call that cannot lead back": (f("nat", "(div (halve:number n) 1)"), None),
    "a measure that calls what is not recursive": (
        defined(
            define("(f:int n)", "nat", DOWN, "(g:int n)"),
            define("(g:int n)", "int", "(h:int n)"),
            define("(h:int n)", "int", "n"),
        ),
        None,
    ),
    "a call with too few arguments": (f("nat", "(div (halve:number) 1)"), "does not match"),
    "a parameter that holds a variable": (
        defined(define("(g:int (neg n))", "int", "n")),
        "distinct variables",
    ),
    "a range for a type": (
        defined(Definition(t("(g:int n)"), terms("(range 0 1)"), t("n"))),
        "a type of its own sort",
    ),
    "a call outside its type": (f("nat", "(f:int (add n -1))", "n"), UNDEFINED),
    "a name defined twice": (defined(CHAIN, CHAIN), "defined twice"),
    "a head that is no call": (defined(define("*", "", "*")), "must be a call"),
    "a repeated parameter": (defined(define("(g:int n n)", "int int", "n")), "distinct variables"),
    "a constant parameter": (defined(define("(g:int 1)", "int", "1")), "distinct variables"),
    "a type of another sort": (f("number", "0"), "a type of its own sort"),
    "a missing type": (f("", "0"), "a type of its own sort"),
    "a fraction for an integer": (f("int", "1/2"), "wrong sort"),
    "a free variable": (f("int", "k"), "has a free variable"),
    "a call with no definition": (f("int", "(g:int)"), "has no definition"),
    "a call that claims another sort": (f("nat", "(halve:int n)"), "does not match"),
    "a call with a fraction": (f("nat", "(div (halve:number 1/2) 1)"), "does not match"),
}


@cases(DEFINITION_CASES)
def test_definitions(certificate, reason):
    assert_verdict(certificate, reason)


def _mentions(claim):
    """A statement that is plainly true, if the claim in it makes sense."""
    return proof(f"(or {claim} true)", deduce(f"(or {claim} true)"), definitions=(CHAIN,))


PRED = "(=== (nim (add n -1)) (nim (add n -1)))"
WELL_DEFINED = {
    f"(forall n nat {PRED})": UNDEFINED,
    f"(forall n (range 1 5) {PRED})": None,
    f"(forall n nat (-> (< 0 n) {PRED}))": None,
    f"(forall n nat (or (= n 0) {PRED}))": None,
    f"(forall n nat (or {PRED} (= n 0)))": UNDEFINED,
    f"(forall n nat (and (< 0 n) {PRED} (< 0 n)))": None,
    f"(forall n nat (if (= n 0) true {PRED}))": None,
    f"(forall n nat (if (= n 0) {PRED} true))": UNDEFINED,
    f"(forall n nat (<-> (< 0 n) {PRED}))": UNDEFINED,
    f"(forall n (range 1 5) (forall n nat {PRED}))": UNDEFINED,
    "(forall n int (is_number {(when (<= 0 n) (nim n)) | }))": None,
    "(forall n int (is_number (chain:game n)))": UNDEFINED,
    "(forall x number (< 0 (simplest x x)))": UNDEFINED,
    "(forall x number (< 0 (integer x)))": UNDEFINED,
    "(exists G (day 4) true)": UNDEFINED,
    "(exists G (day -1) true)": UNDEFINED,
    "(exists G (day 0) (exists H (day 3) true))": None,
    f"(forall n nat (if (< 0 n) {PRED} true))": None,
}


@pytest.mark.parametrize(("claim", "reason"), WELL_DEFINED.items())
def test_well_definedness(claim, reason):
    assert_verdict(_mentions(claim), reason)


def test_a_deduction_can_show_well_definedness():
    claim = t("(or (forall j nat (< 0 (integer (pow2 j)))) true)")
    (need,) = in_range(Definitions(), claim)
    bare = Certificate("test", "proved", claim, (Deduction(claim),))
    shown = Deduction(need.claim, (rule("whole_power", "j", "1"),))
    assert_verdict(bare, UNDEFINED)
    assert_verdict(Certificate("test", "proved", claim, (shown, *bare.steps)), None)


def refutation(statement, *values, goal=None, verdict="refuted"):
    goal = t(goal) if goal else fails_at(t(statement), terms(*values))
    step = Deduction(goal, (Rule("evaluate", (goal,)),))
    return Certificate("test", verdict, t(statement), (step,), counterexample=terms(*values))


POSITIVE = "(forall n nat (< 0 n))"
GUARDED = "(forall n nat (-> (< 2 n) (forall k int (< k n))))"
VERDICTS = {
    "no steps": (proof("true"), "no step concludes"),
    "another goal": (proof("(< 1 0)", deduce("(< 0 1)")), "no step concludes"),
    "a bad step that is not needed": (steps(deduce("false")), "step 0: the goal does not follow"),
    "an open statement": (proof("(= n n)", deduce("(= n n)")), "a closed claim"),
    "a statement that is no claim": (proof("1"), "a closed claim"),
    "a statement with an unknown call": (_mentions("(p:claim)"), "has no definition"),
    "a refutation": (refutation("(< up *)"), None),
    "a proof called a refutation": (refutation("(< 0 1)", goal="(< 0 1)"), "no step concludes"),
    "a counterexample": (refutation(POSITIVE, "0"), None),
    "a counterexample that holds": (refutation(POSITIVE, "1"), "does not follow"),
    "a counterexample outside the type": (refutation(POSITIVE, "-1"), "does not follow"),
    "a counterexample past a hypothesis": (refutation(GUARDED, "3", "3"), None),
    "a counterexample against a hypothesis": (refutation(GUARDED, "2", "3"), "does not follow"),
    "a fractional counterexample": (refutation(POSITIVE, "-1/2", goal="true"), "wrong sort"),
    "an open counterexample": (refutation(POSITIVE, "k", goal="true"), "has a variable"),
    "too many values": (refutation(POSITIVE, "0", "0", goal="true"), "too many values"),
    "a counterexample to exists": (
        refutation("(exists n nat (< 0 n))", "0", goal="true"),
        "too many values",
    ),
    "an ill-defined counterexample": (
        refutation("(forall G game (< G #0))", "(nim -1)"),
        UNDEFINED,
    ),
    "a proof with a counterexample": (
        refutation("true", "0", goal="true", verdict="proved"),
        "cannot have a counterexample",
    ),
}


@cases(VERDICTS)
def test_verdict(certificate, reason):
    assert_verdict(certificate, reason)


@pytest.mark.parametrize(
    "step",
    [
        deduce("(< 0 (pow2 1000000))"),
        deduce("true", rule("evaluate", "(forall n (range 0 10000000) true)")),
        deduce("(< 0 (halve:number 100000))"),
        Deduction(reduce(lambda claim, _: not_(claim), range(100_000), t("true"))),
    ],
    ids=["exponent", "range", "recursion", "depth"],
)
def test_a_limit_is_reported_as_one(step):
    with pytest.raises(LimitReached):
        verify(steps(step, definitions=(HALVE,)))


def test_repeated_squaring_stops_at_the_limit_on_products():
    def squared(times):
        x = reduce(lambda x, _: product(x, x), range(times), t("(pow2 100000)"))
        return steps(Deduction(le(ZERO, x)))

    verify(squared(3))
    with pytest.raises(LimitReached, match="a product has more than 1,000,000 bits"):
        verify(squared(4))


def test_the_solver_that_is_given_is_the_one_that_is_asked():
    with pytest.raises(LimitReached):
        verify(steps(deduce("(-> (< k n) (<= (add k 1) n))")), Solver(limit=1))


def test_a_solver_that_gives_up_proves_nothing():
    claim = not_(implies(t("(and (< k n) (< n m))"), t("(< (add k 1) m)")))
    assert Solver().is_unsatisfiable(theory().simplify(claim))
    with pytest.raises(LimitReached):
        Solver(limit=1).is_unsatisfiable(theory().simplify(claim))


@pytest.mark.parametrize(
    "text",
    [
        "(magic)",
        "(add 1)",
        "(add 1 *)",
        "(<= 1 *)",
        "(nim 1/2)",
        "(times x *)",
        "(div 1 0)",
        "(mod 1 n)",
        "(forall n (list 1 1/2) true)",
        "(forall n)",
        "(forall n true true)",
        "(in 1 1)",
        "(if true 1 *)",
        "(list 1 *)",
        "(forall 1 int true)",
        "(forall x int true)",
        "(forall n number true)",
        "(forall n (list 1/2) true)",
        "(in x nat)",
        "(sum (when true *) *)",
        "(has_canonical_form * *)",
        "(f:outcome)",
    ],
)
def test_an_ill_sorted_term_cannot_be_built(text):
    with pytest.raises(Rejected):
        t(text)
