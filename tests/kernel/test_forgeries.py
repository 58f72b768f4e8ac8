"""Certificates of false claims that a kernel with one check fewer would accept."""

import subprocess
import sys

import pytest
from kernel.samples import UPS, meaning, theory
from kernel.shorthand import (
    assert_verdict,
    at,
    cases,
    deduce,
    define,
    first,
    part,
    proof,
    reply,
    rule,
    second,
    steps,
    t,
)

from cgtproof.kernel.build import le, not_
from cgtproof.kernel.certificate import Deduction, Entry, Play, Played, Rule, Strategy, Table, Use
from cgtproof.kernel.checker import verify
from cgtproof.kernel.encoding import decode, encode
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.smt import Query, Solver
from cgtproof.kernel.tables import Landings
from cgtproof.kernel.terms import GAME, INT, call, variable


def table(*rows):
    return steps(Table(rows))


LOSS = "(sum #-1/2 {#-1 | #1})"
STARS = "(sum {(when (<= 0 a) #0) | #0} (negative {(when (<= 0 b) #0) | #0}))"
MINUS_ONE = "{ | {#-1 | }}"
# Each closes a cycle that is sound in all but weight: (rows already won, rows, reason).
HEAVY = {
    "a spare number after a move in the number": (
        (),
        (second("true", LOSS, reply(0), reply(1, part(0))),),
        "row 0 is not won",
    ),
    "a split after a move in the number": (
        (first("true", "#1/2", reply(0)),),
        (second("true", LOSS, reply(0), reply(1, part(1), part(0))),),
        "split just after a move in the number",
    ),
    "0 grows into k·* at k = 2": (
        (),
        (
            second("true", "*", reply(0, part(1, k="2"))),
            first("(= k 2)", "(times k *)", reply(0, part(0))),
        ),
        "row 0 is not won",
    ),
    "0 grows into f(a) − f(b) at a = b": (
        (),
        (
            second("(<= 0 a)", "{(when (<= 0 a) #0) | #0}", reply(0, part(1, b="a"))),
            first("(and (= a b) (<= 0 a))", STARS, reply(1, part(0))),
        ),
        "row 0 is not won",
    ),
    "a reply of equal value closes a cycle": (
        (
            # −1 − G ≥ 0, which is true, for G = { | {−1 | }}.
            second("true", f"(sum #-1 (negative {MINUS_ONE}))", reply(0, part(1))),
            first("true", f"(negative {MINUS_ONE})", reply(0, part(2))),
            second("true", "(negative {#-1 | })", reply(0)),
        ),
        (
            second("true", MINUS_ONE, reply(0, part(4))),
            first("true", "{#-1 | }", reply(0, part(3), part(0))),
        ),
        "row 4 is not won",
    ),
}


@pytest.mark.parametrize(("won", "rows", "reason"), HEAVY.values(), ids=list(HEAVY))
def test_a_cycle_that_does_not_get_lighter(won, rows, reason):
    assert_verdict(steps(Table(won), Table(rows)), reason)
    assert not meaning(le(t("#0"), rows[0].game), {t("a"): 0})
    # With every row taken as settled there is no weighing, and nothing else is amiss.
    base = theory()
    unweighed = Landings(base, [*won, *rows], settled=len(won) + len(rows))
    for row in rows:
        assert Solver().is_unsatisfiable(base.simplify(not_(unweighed.row_is_won(row))))


def _run(low):
    return table(second("(<= 1 k)", f"{{ | (each k (range {low} 30) #k)}}", reply(0)))


def _swap(claim, g, h, relation):
    """If G and H are so related, the claim about G carries over to H."""
    about = claim.replace("K", "{}").format
    goal = f"(-> (and ({relation} {g} {h}) {about(g)}) {about(h)})"
    return steps(deduce(goal, rule("congruence", claim, "K", g, h)))


GAP = deduce("(-> (< -1 n) (<= 0 n))")
HALF = "(<= 0 -1/2)"
CANCELS = "(sum {#0 | } (negative {#0 | }))"
NOTHING = Strategy((Play(t("#0"), False),), True)
FORMAL = {
    "left": "(in #0 (left K))",
    "right": "(in #0 (right K))",
    "all_small": "(all_small K)",
    "a base": "(<= #0 (ordinal_sum K *))",
}
CASES = {
    "Right's move in a number is ignored": (table(second("true", LOSS, reply(0))), "row 0 is not"),
    "honest: Right's move in a number is answered": (
        table(
            second("true", "(sum #1/2 {#-1 | #1})", reply(0), reply(1, part(1))),
            first("true", "(sum #1 {#-1 | #1})", reply(0)),
        ),
        None,
    ),
    "a strategy ignores Right's move in a number": (
        steps(Strategy((Play(t(LOSS), False),), True)),
        "row 0 is not won",
    ),
    "Left moves from 0 to a smaller number": (
        table(
            second("true", LOSS, reply(0), reply(1, part(1))),
            first("true", "{#-1 | #1}", reply(1, part(0))),
        ),
        "a reply has no move",
    ),
    "a guard speaks of the variable of Right's move": (_run(-1), "row 0 is not won"),
    "honest: all of Right's run loses": (_run(1), None),
    "a reply is only equal in value to a row": (
        table(
            second("true", MINUS_ONE, reply(0, part(1))),
            first("true", "{#-1 | }", reply(0, part(0))),
        ),
        "row 1 is not won",
    ),
    "a negative multiple has no moves": (
        table(second("(< n 0)", "(times n up)")),
        "row 0 is not won",
    ),
    "a negative multiple has no moves in a strategy": (
        steps(Strategy((Play(t("(times -2 up)"), False),), True)),
        "row 0 is not won",
    ),
    "honest: positive multiples": (UPS, None),
    "a game variable has no moves": (table(second("true", "G")), "a row has a game variable"),
    "an integer is given −½ in a lemma": (
        proof(HALF, GAP, deduce(HALF, Use(0, at(n="-1/2")))),
        "a value of the wrong sort",
    ),
    "an integer is given −½ in a row": (
        steps(
            Table((second("(< -1 n)", "#n"),)),
            deduce("(<= #0 #-1/2)", Entry(t("(<= #0 #-1/2)"), (part(0, n="-1/2"),))),
        ),
        "step 1: a variable is given a value of the wrong sort",
    ),
    "honest: an integer is given 2": (steps(GAP, deduce("true", Use(0, at(n="2")))), None),
    "dud": (
        steps(definitions=(define("(dud:game)", "", "{(dud:game) | (dud:game)}"),)),
        "a recursion is not shown to end",
    ),
    "a third exists because the solver has reals": (
        steps(deduce("(exists x number (= (mul 3 x) 1))")),
        "the goal does not follow",
    ),
    **{
        f"equal values under {name}": (_swap(claim, "G", "H", "="), "the goal does not follow")
        for name, claim in FORMAL.items()
    },
    **{
        f"honest: identical forms under {name}": (_swap(claim, "G", "H", "==="), None)
        for name, claim in FORMAL.items()
    },
    "all_small is read off a position": (
        steps(deduce(f"(all_small {CANCELS})", Entry(t(f"(all_small {CANCELS})")))),
        "only a comparison of games can be won",
    ),
    "all_small is computed after cancelling": (
        steps(deduce(f"(all_small {CANCELS})", rule("evaluate", f"(all_small {CANCELS})"))),
        "the goal does not follow",
    ),
    "identity is read off a position": (
        steps(NOTHING, deduce("(=== (sum * *) #0)", Played(t("(=== (sum * *) #0)"), 0))),
        "only a comparison of games can be won",
    ),
    "identity is computed after cancelling": (
        steps(deduce("(=== (sum * *) #0)", rule("evaluate", "(=== (sum * *) #0)"))),
        "the goal does not follow",
    ),
    "honest: a comparison is read off a position": (
        steps(NOTHING, deduce("(<= (sum * *) #0)", Played(t("(<= (sum * *) #0)"), 0))),
        None,
    ),
}


@cases(CASES)
def test_forgery(certificate, reason):
    assert_verdict(certificate, reason)
    assert_verdict(decode(encode(certificate)), reason)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("{(each k nat #k) | }", "must be finite"), ("#1/3", "not dyadic")],
)
def test_a_term_that_cannot_be_built(text, reason):
    with pytest.raises(Rejected, match=reason):
        t(text)


NAME = "u Int) (assert false) (declare-const w"


def test_names_do_not_reach_the_solver():
    claim = le(t("0"), variable(NAME, INT))
    assert "false" not in Query(theory().simplify(claim)).text
    assert_verdict(steps(Deduction(claim)), "the goal does not follow")


@pytest.mark.parametrize(
    "instance",
    [Rule(NAME, ()), Rule("unfold", (call(NAME, GAME),)), Entry(le(t("*"), call(NAME, GAME)))],
)
def test_names_do_not_reach_messages(instance):
    with pytest.raises(Rejected) as caught:
        verify(steps(deduce("true", instance)))
    assert "assert" not in str(caught.value)


OPTIMISED = """
import sys
from cgtproof.kernel.checker import verify
from cgtproof.kernel.encoding import decode
from cgtproof.kernel.errors import Rejected

for data in sys.stdin.buffer.read().split(bytes(1)):
    try:
        print(verify(decode(data)))
    except Rejected:
        print("rejected")
"""


def test_the_verdicts_stand_without_assertions():
    data = bytes(1).join(encode(certificate) for certificate, _ in CASES.values())
    command = [sys.executable, "-O", "-c", OPTIMISED]
    output = subprocess.run(command, input=data, capture_output=True, check=True).stdout
    assert output.decode().split() == [
        "rejected" if reason else "None" for _, reason in CASES.values()
    ]
