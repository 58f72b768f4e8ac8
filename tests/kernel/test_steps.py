"""Accepted and rejected cases for each kind of step and instance."""

from itertools import combinations_with_replacement
from typing import get_args

import naive
import pytest
from kernel.samples import CHAIN, FLIP, UPS_TABLE, meaning, theory
from kernel.shorthand import (
    assert_verdict,
    at,
    cases,
    deduce,
    define,
    first,
    part,
    reply,
    rule,
    second,
    steps,
    t,
)

from cgtproof.kernel.build import TRUE
from cgtproof.kernel.certificate import (
    Entry,
    Hypothesis,
    Instance,
    Part,
    Play,
    Played,
    Step,
    Strategy,
    Table,
    Use,
    Witness,
)
from cgtproof.kernel.tables import Landings, moves_of


def ge(game, *replies, replaces=None):
    """Left wins moving second."""
    return Play(t(game), False, replies, replaces and t(replaces))


def gf(game, *replies, replaces=None):
    """Left wins moving first."""
    return Play(t(game), True, replies, replaces and t(replaces))


def strategy(*rows, arithmetic=True, ups=False):
    return steps(Strategy(rows, arithmetic, ups), definitions=(CHAIN, FLIP))


SWITCH, LOSS = "{#1 | #-1}", "(sum {#-1 | #1} #-1/2)"
AT_LEAST = ge(f"(sum {SWITCH} #2)", replaces=SWITCH)
UP_ROWS = (gf("*"), ge("up"), gf("up"))
STRATEGIES = {
    "up is positive": (strategy(*UP_ROWS), None),
    "up is positive, by moves alone": (strategy(*UP_ROWS, arithmetic=False), None),
    "a row comes before the row it needs": (strategy(ge("{ | {up | }}"), ge("up")), "row 0 is"),
    "a row after the row it needs": (strategy(ge("up"), ge("{ | {up | }}")), None),
    "a row of the wrong turn": (strategy(gf("*"), gf("{* | }")), "row 1 is not won"),
    "Left has no move": (strategy(gf("{ | #1}")), "row 0 is not won"),
    "Right has no move": (strategy(ge("{#-5 | }")), None),
    "0 is not won moving first": (strategy(gf("#0")), "row 0 is not won"),
    "numbers add up": (strategy(ge("(sum (times 2 #1/2) #-1)")), None),
    "numbers do not add up in play": (
        strategy(ge("(sum (times 2 #1/2) #-1)"), arithmetic=False),
        "row 0 is not won",
    ),
    "nimbers add up": (strategy(ge("(sum (nim 3) (sum * (nim 2)))")), None),
    "Right moves in a nimber": (strategy(ge("(nim 2)")), "row 0 is not won"),
    "opposites cancel": (strategy(ge("(sum up (negative up))")), None),
    "opposites do not cancel in play": (
        strategy(ge("(sum up (negative up))"), arithmetic=False),
        "row 0 is not won",
    ),
    "a call is unfolded": (strategy(gf("*"), ge("(flip:game 2)"), gf("(chain:game 1)")), None),
    "a call is not its negative": (strategy(gf("*"), ge("(flip:game 1)")), "row 1 is not won"),
    "a variable": (strategy(ge("#n")), "needs closed games"),
    "not a game": (strategy(ge("1")), "needs closed games"),
    "a larger number": (strategy(ge("up"), ge("(sum up (sum * #1/8))"), gf("(sum up *)")), None),
    "a smaller number": (strategy(ge("up"), ge("(sum up #-1/8)")), "row 1 is not won"),
    "another nimber": (strategy(ge("up"), ge("(sum up *)")), "row 1 is not won"),
    "a second win as a first": (strategy(ge("{ | }"), gf("{ | }")), "row 1 is not won"),
    "a first win as a second": (strategy(gf(SWITCH), ge(SWITCH)), "row 1 is not won"),
    "Right moves in the number": (strategy(ge("{#-1 | #1}"), ge(LOSS)), "row 1 is not won"),
    "ups add up": (strategy(ge("(sum (times 2 up) *)"), ups=True), None),
    "ups are played unless added": (strategy(ge("(sum (times 2 up) *)")), "row 0 is not won"),
    "ups do not add up in play": (
        strategy(ge("(times 2 up)"), arithmetic=False, ups=True),
        "row 0 is not won",
    ),
    "up is confused with star": (strategy(ge("(sum up *)"), ups=True), "row 0 is not won"),
    "down star is won first": (strategy(gf("(sum (negative up) *)"), ups=True), None),
    "down is not": (strategy(gf("(negative up)"), ups=True), "row 0 is not won"),
    "Right moves in the downs": (
        strategy(ge("{ | }"), ge("(sum { | } (negative up))"), ups=True),
        "row 1 is not won",
    ),
    "the right reply": (strategy(gf("{#-1 #1 | }", 1)), None),
    "the wrong reply": (strategy(gf("{#-1 #1 | }", 0)), "row 0 is not won"),
    "no move where one is needed": (strategy(gf("{#1 | }", None)), "row 0 is not won"),
    "a reply to no move": (strategy(gf("{#1 | }", 1)), "row 0 is not won"),
    "a negative reply": (strategy(gf("{#1 | }", -1)), "row 0 is not won"),
    "too few replies": (strategy(ge("{ | #1 #-1}", None)), "wrong number of replies"),
    "too many replies": (strategy(ge("{ | #1}", None, None)), "wrong number of replies"),
    "a value for a summand": (strategy(AT_LEAST, ge(f"(sum (times 9 {SWITCH}) #18)")), None),
    "more than the value": (
        strategy(AT_LEAST, ge(f"(sum (times 9 {SWITCH}) #-2)")),
        "row 1 is not won",
    ),
    "a lower bound for the negative": (
        strategy(AT_LEAST, ge(f"(sum (negative {SWITCH}) #-2)")),
        "row 1 is not won",
    ),
    "a value that proves itself": (strategy(ge(SWITCH, replaces=SWITCH)), "row 0 is not won"),
    "a value won only moving first": (strategy(gf(SWITCH, replaces=SWITCH)), "cannot replace"),
    "a value in play": (strategy(ge("up", replaces="up"), arithmetic=False), "cannot replace"),
    "a value for two copies": (strategy(ge("up", replaces="(times 2 up)")), "only one atom"),
    "a value for a number": (strategy(ge("up", replaces="#1")), "only one atom"),
    "a value from another strategy": (
        steps(Strategy((AT_LEAST,), True), Strategy((ge(f"(sum (times 9 {SWITCH}) #18)"),), True)),
        "row 1 is not won",
    ),
}


@cases(STRATEGIES)
def test_strategy(certificate, reason):
    assert_verdict(certificate, reason)


def table(*rows, after=(), definitions=(CHAIN, FLIP)):
    return steps(*after, Table(rows), definitions=definitions)


def conjured(game, zero):
    """Left moves in the game, and lands in open rows that hold zero − zero as well."""
    return table(
        second("(<= 0 n)", zero),
        second("(<= 0 n)", f"(negative {zero})"),
        first("(<= 0 n)", game, reply(0, part(0), part(1))),
        definitions=(CHAIN, ONE),
    )


ONE = define("(one:game n)", "nat", "{#0 (when (< 0 n) (one:game (add n -1))) | }", "n")
RUN = "{(each k (range n (add n 20)) #k) | }"
STEP = (rule("step_range", "x"),)
UP_WON = (Strategy(UP_ROWS, True),)
TABLES = {
    "rows in a cycle": (steps(UPS_TABLE), None),
    "an empty guard": (table(second("(< n n)", "*"), first("false", "#0")), None),
    "a guard that is no claim": (table(second("1", "#0")), "a guard must be a claim"),
    "a position that is no game": (table(second("true", "1")), "must be a game"),
    "a landing outside the guard": (
        table(UPS_TABLE.rows[0], first("(<= 1 n)", "(sum (times n up) *)", reply(0, part(0)))),
        "row 0 is not won",
    ),
    "a landing with another coefficient": (
        table(second("(<= 0 n)", "(times n up)", reply(0, part(1))), UPS_TABLE.rows[1]),
        "row 0 is not won",
    ),
    "no reply for Left": (table(first("true", "*")), "row 0 is not won"),
    "a reply to no move": (table(first("true", "*", reply(1))), "a reply has no move"),
    "a part with no row": (table(first("true", "*", reply(0, part(1)))), "a part has no row"),
    "Left picks from a run": (
        table(first("(<= -20 n)", RUN, reply(0, choice=["(add n 20)"]))),
        None,
    ),
    "a constant run of 17 is one move": (
        table(first("true", "{(each k (range -16 0) #k) | }", reply(0, choice=["0"]))),
        None,
    ),
    "Left picks outside a run": (table(first("true", RUN, reply(0, choice=["0"]))), "is not won"),
    "Left does not pick": (table(first("(<= 0 n)", RUN, reply(0))), "must say which option"),
    "Left picks a fraction": (table(first("(= n 0)", RUN, reply(0, choice=["1/2"]))), "wrong sort"),
    "Left picks for Right": (
        table(second("true", "{ | (each k (range -1 30) #k)}", reply(0, choice=["1"]))),
        "Left cannot choose",
    ),
    "Left takes an option that is absent": (
        table(first("true", "{(when (< 0 n) #0) | }", reply(0))),
        "row 0 is not won",
    ),
    "replies share out the cases": (
        table(first("true", "{#n #(neg n) | }", reply(0), reply(1))),
        None,
    ),
    "a number, with facts about its step": (
        table(first("(< 0 x)", "#x", reply(0), facts=STEP)),
        None,
    ),
    "a number, without them": (table(first("(< 0 x)", "#x", reply(0))), "row 0 is not won"),
    "a number that may be 0": (table(first("(<= 0 x)", "#x", reply(0), facts=STEP)), "is not won"),
    "a first part after Left's move": (
        table(first("true", "{* | }", reply(0, part(0))), after=UP_WON),
        "too many parts",
    ),
    "two first parts": (
        table(second("true", "{ | #0}", reply(0, part(0), part(0))), after=UP_WON),
        "too many parts",
    ),
    "settled rows are summed": (
        table(second("true", "{ | (sum up *)}", reply(0, part(0), part(1))), after=UP_WON),
        None,
    ),
    "a variable with two values": (
        table(second("true", "#0"), first("true", "*", reply(0, Part(0, at(n="0") + at(n="1"))))),
        "two values",
    ),
    "a call is unfolded": (table(second("(<= 0 n)", "(chain:game n)", reply(0), reply(1))), None),
    "an unfolding is not answered": (table(second("(<= 0 n)", "(chain:game n)")), "is not won"),
    "an unfolding keeps the turn": (
        table(first("(= n 0)", "(chain:game n)", reply(1), reply(2))),
        "row 0 is not won",
    ),
    "a call that unfolds to calls": (
        table(
            second(
                "(and (<= 0 n) (= (mod n 2) 0))",
                "(flip:game n)",
                reply(0, part(0)),
                reply(1, part(4, n="(add n -1)")),
            ),
            second(
                "(and (<= 0 n) (= (mod n 2) 1))",
                "(negative (flip:game n))",
                reply(1, part(3, n="(add n -1)")),
            ),
            after=UP_WON,
        ),
        None,
    ),
    "new atoms after a move in a call": (conjured("(one:game 0)", "{ | }"), None),
    "new atoms after a move in a form": (conjured("{#0 | }", "{ | }"), "row 2 is not won"),
    "new atoms that hold a call": (
        conjured("(one:game 0)", "{(when (< n 0) (chain:game n)) | }"),
        "row 2 is not won",
    ),
    "an unfolding stands in for all moves": (
        table(second("true", "(sum (chain:game 0) up)", reply(1, part(1))), after=UP_WON),
        None,
    ),
    "no copies of a call are unfolded": (
        table(second("(= k 0)", "(sum (times k (chain:game 0)) *)", reply(1, part(0)))),
        "row 0 is not won",
    ),
    "nested runs with one name": (
        table(second("true", "{ | (each k (range 0 30) (each k (range -40 (add k -1)) #k))}")),
        "row 0 is not won",
    ),
    "a base case": (table(first("(= n 0)", "{(nim n) | }", reply(0, n="0"))), None),
    "a base case that is not put in": (
        table(first("(= n 0)", "{(nim n) | }", reply(0))),
        "not won",
    ),
    "a base case taken for all": (
        table(first("(<= 0 n)", "{(nim n) | }", reply(0, n="0"))),
        "row 0 is not won",
    ),
    "a base case taken for all of Right's run": (
        table(second("true", "{ | (each k (range 0 30) #k)}", reply(0, k="1"))),
        "row 0 is not won",
    ),
    "a fractional base case": (table(first("true", "{#n | }", reply(0, n="1/2"))), "wrong sort"),
    "options that are not known": (table(second("true", "(canonical #x)")), "not known"),
    "options at no known depth": (
        table(second("true", "(ordinal_sum (flip:game n) *)")),
        "not known",
    ),
    "a run over options that are not known": (
        table(second("true", "{ | (each X (left (canonical #x)) X)}")),
        "not known",
    ),
}


@cases(TABLES)
def test_table(certificate, reason):
    assert_verdict(certificate, reason)


@pytest.mark.parametrize(
    "games",
    [
        "*; (times 2 *); up; (negative up); (sum up *); (sum * (negative up)); {* | *}; #0",
        "{#-1 | #1}; (sum #-1/2 {#-1 | #1}); (sum #1/2 {#-1 | #1}); (sum #1 {#-1 | #1}); #1/2",
        "{ | {#-1 | }}; {#-1 | }; (negative {#-1 | }); (sum #-1 (negative { | {#-1 | }}));"
        "(negative { | {#-1 | }}); #0",
        "(heap:game 1); (negative (heap:game 1)); (heap:game 0); (negative (heap:game 0)); *;"
        "(times 2 *); (flip:game 0); (flip:game 1); (negative (flip:game 0)); up; (negative up)",
    ],
)
def test_the_largest_table_that_closes_has_only_true_rows(games):
    """Claim everything, try every landing, and drop the rows that fail until none does."""
    rows = [claim("true", game) for game in games.split(";") for claim in (first, second)]
    base = theory()
    landings = [_landings(base, rows, row) for row in rows]
    kept, before = set(range(len(rows))), None
    while kept != before:
        before, kept = kept, {i for i in kept if _closes(rows[i], landings[i], kept)}
    assert kept
    for row in (rows[i] for i in kept):
        game = meaning(row.game)
        assert not naive.le(game, naive.ZERO) if row.first else naive.le(naive.ZERO, game)


def _landings(base, rows, row):
    """For each move, the sets of rows in which the kernel lets it land."""
    judge, found = Landings(base, rows, settled=0), []
    for move in moves_of(base, row):
        turn = row.first == (move.kind == "unfold")
        sums = [
            chosen
            for size in range(2 if move.kind == "number" else 3)
            for chosen in combinations_with_replacement(range(len(rows)), size)
            if sum(rows[i].first for i in chosen) <= turn
        ]
        claims = [judge.lands(move.after, turn, [part(i) for i in s], move) for s in sums]
        found.append(
            [set(s) for s, c in zip(sums, claims, strict=True) if base.simplify(c) is TRUE]
        )
    return found


def _closes(row, landings, kept):
    return (any if row.first else all)(any(s <= kept for s in sets) for sets in landings)


def played(claim, row, before=UP_WON):
    return steps(*before, deduce(claim, Played(t(claim), row)))


def entry(hypothesis, claim, *parts):
    return steps(UPS_TABLE, deduce(f"(-> {hypothesis} {claim})", Entry(t(claim), parts)))


def witness(claim, name):
    return Witness(t(claim), t(name))


def induction(goal, value, *measure):
    return steps(deduce(goal, Hypothesis(at(n=value)), measure=measure))


DOUBLE = "(forall n nat (<= n (mul 2 n)))"
SOME = "(exists n int (< k n))"
DOWN_TO_ZERO = define("(p:claim n)", "nat", "(or (= n 0) (p:claim (add n -1)))", "n")
DEDUCTIONS = {
    "arithmetic": (steps(deduce("(-> (< k n) (<= (add k 1) n))")), None),
    "reals have no gaps": (steps(deduce("(-> (< x y) (<= (add x 1) y))")), "does not follow"),
    "games are not totally ordered": (steps(deduce("(or (<= G H) (<= H G))")), "does not follow"),
    "a goal that is no claim": (steps(deduce("1")), "a goal must be a claim"),
    "played": (played("(<= #0 up)", 1), None),
    "played, moving first": (played("(not (<= up #0))", 2), None),
    "played the wrong way round": (played("(<= up #0)", 1), "another game"),
    "played with the wrong turn": (played("(<= #0 *)", 0), "another relation"),
    "played in no row": (played("(<= #0 up)", 3), "not yet won"),
    "played in a guarded row": (
        played("(<= #0 *)", 0, [Table((second("false", "*"),))]),
        "another relation",
    ),
    "played with a variable": (played("(<= G (sum G up))", 1), "needs closed games"),
    "played between numbers": (played("(<= 0 1)", 1), "only a comparison of games"),
    "an entry": (
        entry("(<= k n)", "(<= (times k up) (times n up))", part(0, n="(add n (neg k))")),
        None,
    ),
    "an entry outside its guard": (entry("true", "(<= #0 (times n up))", part(0)), "not follow"),
    "an entry cancels": (entry("true", "(<= (sum G H) (sum H G))"), None),
    "an entry of equal nimbers": (entry("true", "(<= #0 (times 2 (nim n)))"), None),
    "an entry of equal forms": (entry("true", "(<= #0 (times 2 {#n | #n}))"), "does not follow"),
    "a strict entry of nothing": (entry("true", "(not (<= G G))"), "does not follow"),
    "an entry with two first parts": (
        entry("true", "(not (<= #0 #0))", part(1, n="0"), part(1, n="0")),
        "too many parts",
    ),
    "a rule that is unknown": (steps(deduce("true", rule("magic"))), "a rule is unknown"),
    "a lemma": (
        steps(
            deduce("(< 0 (pow2 j))", rule("powers", "j", "j")),
            deduce("(< 0 (pow2 n))", Use(0, at(j="n"))),
        ),
        None,
    ),
    "a step uses itself": (steps(deduce("false", Use(0))), "not an earlier deduction"),
    "a step uses a later one": (steps(deduce("true", Use(1))), "not an earlier deduction"),
    "a step uses a table": (steps(UPS_TABLE, deduce("true", Use(0))), "not an earlier deduction"),
    "a value for no variable": (
        steps(deduce("(= 1 1)"), deduce("true", Use(0, ((t("1"), t("2")),)))),
        "only a variable",
    ),
    "a witness": (steps(deduce(DOUBLE, witness(DOUBLE, "k"))), None),
    "a witness lies in its domain": (
        steps(deduce("(not (exists n nat (< n 0)))", witness("(exists n nat (< n 0))", "k"))),
        None,
    ),
    "a witness to a true forall": (
        steps(deduce("false", witness("(forall n int (= n n))", "k"))),
        "does not follow",
    ),
    "a witness to a false exists": (
        steps(deduce("false", witness("(exists n int (< n n))", "k"))),
        "does not follow",
    ),
    "a witness from the goal": (
        steps(
            deduce("(-> (exists n int (= n 0)) (= k 0))", witness("(exists n int (= n 0))", "k"))
        ),
        "a witness is not new",
    ),
    "a witness from its own claim": (steps(deduce("true", witness(SOME, "k"))), "is not new"),
    "a witness used twice": (
        steps(deduce("true", witness(DOUBLE, "m"), witness(SOME, "m"))),
        "a witness is not new",
    ),
    "a witness that depends on an earlier one": (
        steps(deduce("true", witness(DOUBLE, "k"), witness(SOME, "m"))),
        None,
    ),
    "a witness that an earlier one depends on": (
        steps(deduce("true", witness(SOME, "m"), witness(DOUBLE, "k"))),
        "a witness is not new",
    ),
    "a witness that is no variable": (steps(deduce("true", witness(DOUBLE, "0"))), "be a variable"),
    "a whole witness for a number": (
        steps(deduce("true", witness("(forall x number (= (step x) 1))", "n"))),
        "of the quantifier's sort",
    ),
    "a witness of no quantifier": (
        steps(deduce("true", witness("true", "n"))),
        "only a quantifier",
    ),
    "induction": (
        steps(
            deduce(
                "(-> (<= 0 n) (p:claim n))",
                Hypothesis(at(n="(add n -1)")),
                rule("unfold", "(p:claim n)"),
                measure=["n"],
            ),
            definitions=(DOWN_TO_ZERO,),
        ),
        None,
    ),
    "induction with no measure": (induction("(< n 0)", "n"), "does not follow"),
    "induction that stands still": (induction("(< n 0)", "n", "n"), "does not follow"),
    "induction that falls for ever": (induction("(< n n)", "(add n -1)", "n"), "does not follow"),
    "induction that rises first": (
        induction("(< n 0)", "(add n 1)", "n", "(neg n)"),
        "does not follow",
    ),
    "induction on a fraction": (
        steps(deduce("(<= x 0)", Hypothesis(at(x="(mul 1/2 x)")), measure=["x"])),
        "a measure must be made of integers",
    ),
    "induction on a stray variable": (
        steps(deduce("false", Hypothesis(at(n="(add n -1)")), measure=["n"])),
        "in the goal's variables",
    ),
}


@cases(DEDUCTIONS)
def test_deduction(certificate, reason):
    assert_verdict(certificate, reason)


@pytest.mark.parametrize("kind", [*get_args(Step), *get_args(Instance)])
def test_every_kind_of_step_and_instance_is_both_accepted_and_rejected(kind):
    accepted = set()
    for certificate, reason in [*STRATEGIES.values(), *TABLES.values(), *DEDUCTIONS.values()]:
        tested = certificate.steps[-2]  # the last only closes the certificate
        if any(isinstance(part, kind) for part in (tested, *getattr(tested, "instances", ()))):
            accepted.add(reason is None)
    assert accepted == {True, False}
