"""Deductions about all games: forgeries, and their honest twins."""

from typing import NamedTuple

import pytest
from kernel.samples import DEFINITIONS, MIRROR, STUCK, meaning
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

from cgtproof.kernel.build import not_
from cgtproof.kernel.certificate import Hypothesis, Table, Use, Witness
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.encoding import decode, encode
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.smt import Solver
from cgtproof.kernel.tables import Landings
from cgtproof.kernel.theory import Theory

NO = "the goal does not follow"
ENDLESS = "a recursion is not shown to end"


class Twins(NamedTuple):
    """The instance gives the honest goal. The forged goal is false at these values."""

    instance: object
    honest: str
    forged: str
    values: dict


def twins(instance, template, honest, forged, **values):
    return Twins(instance, template.replace("?", honest), template.replace("?", forged), values)


def group(claim, *premises, honest, forged, **values):
    """With the premises assumed, the claim holds if `honest` does, but not if `forged` does."""
    template = f"(-> (and ? {' '.join(premises)}) {claim})"
    return twins(rule("group", claim, *premises), template, honest, forged, **values)


def swap(claim, **values):
    """Identical forms may replace each other in the claim, but equal ones may not."""
    template = f"(-> (and (? G H) {claim.replace('K', 'G')}) {claim.replace('K', 'H')})"
    return twins(rule("congruence", claim, "K", "G", "H"), template, "===", "=", **values)


ZERO = "{* | *}"
TWINS = {
    "order: an option named like the other game": twins(
        rule("order", "G", "X"),
        "(-> (<= G X) (forall ? (left G) (not (<= X ?))))",
        *("Y", "X"),
        G="*",
        X="*",
    ),
    "order: the wrong player's options": twins(
        rule("order", "G", "H"),
        "(-> (<= G H) (forall Y (? H) (not (<= Y G))))",
        *("right", "left"),
        G="#0",
        H="#1",
    ),
    "identity: equal values": twins(
        rule("identity", "G", "X"),
        "(-> (? G X) (forall A (left G) (exists B (left X) (=== A B))))",
        *("===", "="),
        G=ZERO,
        X="#0",
    ),
    "winner: the wrong player's options": twins(
        rule("winner", "G"),
        "(-> (left_wins_second G) (forall X (? G) (left_wins_first X)))",
        *("right", "left"),
        G="#1",
    ),
    "copies: cancelling keeps no form": twins(
        rule("copies", "n", "G"),
        "(-> (? 0 n) (=== (times n G) (sum (times (add n -1) G) G)))",
        *("<", "<="),
        n="0",
        G="*",
    ),
    "equals_number: a game that is only below a number": twins(
        rule("equals_number", "G"),
        "(-> (exists y number (? G #y)) (is_number G))",
        *("=", "<="),
        G="*",
    ),
    "stops: a number's options": twins(
        rule("stops", "G"),
        "(-> (and ? (exists X (left G) true)) (exists X (left G) (= (RS X) (LS G))))",
        *("(not (is_number G))", "true"),
        G="#1",
    ),
    "below_numbers: below 0 too": twins(
        rule("below_numbers", "G"),
        "(-> (infinitesimal G) (forall x number (-> (? 0 x) (and (< #(neg x) G) (< G #x)))))",
        *("<", "<="),
        G="up",
    ),
    "small_options: an infinitesimal": twins(
        rule("small_options", "G"),
        "(-> (? G) (forall X (left G) (all_small X)))",
        *("all_small", "infinitesimal"),
        G="{#-1 | #1}",
    ),
    "born_after: the birthday of the value": twins(
        rule("born_after", "G"),
        "(forall X (left G) (< (? X) (? G)))",
        *("formal_birthday", "birthday"),
        G=ZERO,
    ),
    "born_next: Left's options alone": twins(
        rule("born_next", "G"),
        "(or (= (formal_birthday G) 0)"
        " (exists X (left G) (= (add (formal_birthday X) 1) (formal_birthday G)))"
        " (exists X (? G) (= (add (formal_birthday X) 1) (formal_birthday G))))",
        *("right", "left"),
        G="#-1",
    ),
    "born_first: the birthday of the form": twins(
        rule("born_first", "G", "H"),
        "(-> (= G H) (<= (? G) (formal_birthday H)))",
        *("birthday", "formal_birthday"),
        G=ZERO,
        H="#0",
    ),
    "born_first: a game is its canonical form": twins(
        rule("born_first", "G", "G"), "(? G (canonical G))", "=", "===", G=ZERO
    ),
    "number_is_canonical: any form of a number": twins(
        rule("number_is_canonical", "x"),
        "(-> (= G #x) (= (birthday ?) (formal_birthday ?)))",
        *("#x", "G"),
        G=ZERO,
        x="0",
    ),
    "step_sum: the coarser grid": twins(
        rule("step_sum", "x", "y"),
        "(<= (? (step x) (step y)) (step (add x y)))",
        *("min", "max"),
        x="1",
        y="1/2",
    ),
    "group: an odd number of nimbers": group(
        "(<= #0 (times k (nim n)))", honest="(= (mod k 2) 0)", forged="true", k="1", n="1"
    ),
    "group: an even number of other atoms": group(
        "(<= #0 (times k G))", honest="(= k 0)", forged="(= k 2)", k="2", G="#-1"
    ),
    "group: the other branch of an if": group(
        "(<= G (if (< n 0) G H))", honest="(< n 0)", forged="(<= n 0)", n="0", G="#1", H="#0"
    ),
    "group: a multiple of a number": group(
        "(<= G (sum G (times n #1/2)))", honest="(<= 0 n)", forged="true", n="-1", G="*"
    ),
    "group: a negative multiple of a premise": group(
        *("(<= (times n G) (times n H))", "(<= G H)"),
        honest="(= n 1)",
        forged="(= n -1)",
        n="-1",
        G="#0",
        H="#1",
    ),
    "group: a premise that is not shown": twins(
        rule("group", "(<= G K)", "(<= G H)", "(<= H K)"),
        "(-> (and (<= G H) (? H K)) (<= G K))",
        *("<=", "<|"),
        G="*",
        H="*",
        K="#0",
    ),
    "group: strict with nothing to spare": twins(
        rule("group", "(<= G (sum G #x))"),
        "(-> (? 0 x) (< G (sum G #x)))",
        *("<", "<="),
        G="*",
        x="0",
    ),
    "group: cancelling keeps no form": Twins(
        rule("group", "(<= (sum G (negative G)) #0)"),
        "(<= (sum G (negative G)) #0)",
        "(=== (sum G (negative G)) #0)",
        {"G": "*"},
    ),
    "equal values under left": swap("(in * (left K))", G=ZERO, H="#0"),
    "equal values under right": swap("(in * (right K))", G=ZERO, H="#0"),
    "equal values under all_small": swap("(all_small K)", G="#0", H="{#-1 | }"),
    "equal values as a base": swap("(= (ordinal_sum K #1) #1)", G="#0", H="{ | #1}"),
    "equal values under formal_birthday": swap("(= (formal_birthday K) 0)", G="#0", H=ZERO),
    "equal values in a recursion on options": swap("(=== (mirror:game K) #0)", G="#0", H=ZERO),
}


def _deduction(goal, *instances, measure=()):
    return steps(deduce(goal, *instances, measure=measure), definitions=DEFINITIONS)


@pytest.mark.parametrize(Twins._fields, TWINS.values(), ids=list(TWINS))
def test_a_rule_gives_the_honest_goal_and_not_the_forged_one(instance, honest, forged, values):
    assert_verdict(_deduction(honest, instance), None)
    assert_verdict(_deduction(honest), NO)
    assert meaning(t(forged), {name: meaning(value) for name, value in at(**values)}) is False
    assert_verdict(_deduction(forged, instance), NO)


BORN = "(formal_birthday G)"
BELOW = "(forall X (left G) (not (<= G X)))"
ABOVE = "(forall X (right G) (not (<= X G)))"


def reflexive(*measure, day="formal_birthday"):
    """G ≤ G, by Conway induction."""
    instances = [rule("order", "G", "G"), rule("born_after", "G")]
    for claim, side, name, pair, back in (
        (BELOW, "left", "A", ("G", "A"), "(forall X (left G) (not (<= A X)))"),
        (ABOVE, "right", "B", ("B", "G"), "(forall X (right G) (not (<= X B)))"),
    ):
        instances += [
            Witness(t(claim), t(name)),
            rule("order", *pair),
            rule("instance", back, name),
            rule("instance", f"(forall X ({side} G) (< ({day} X) ({day} G)))", name),
            Hypothesis(at(G=name)),
        ]
    return _deduction("(<= G G)", *instances, measure=measure)


def circular(game, *instances, measure=(BORN,)):
    """No game is ≥ 0, since the hypothesis says so of one that is equal to it."""
    carried = [rule("group", f"(<= #0 {game})", "(<= #0 G)"), rule("born_after", "G")]
    hypothesis = Hypothesis(at(G=game))
    return _deduction("(not (<= #0 G))", hypothesis, *carried, *instances, measure=measure)


def recursion(body, *measure):
    return steps(definitions=(define("(f:game G)", "game", body, *(measure or [BORN])),))


def two(body, *measure):
    return steps(definitions=(define("(f:game G H)", "game game", body, *measure),))


EITHER = "{(each X (left G) (f:game X H)) | (each X (right H) (f:game G X))}"
THIRD = "(exists x number (= (mul 3 x) 1))"
HALF = "(exists x number (= (mul 2 x) 1))"
SOME_GAME = "(exists G game (= (sum G (sum G G)) #1))"
MIRRORED = "(sum (mirror:game (nim {})) (nim {}))".format
CASES = {
    "honest: Conway induction": (reflexive(BORN), None),
    "induction with no measure": (reflexive(), NO),
    "induction on the birthday of the value": (reflexive("(birthday G)", day="birthday"), NO),
    "induction on the negative of the birthday": (reflexive(f"(neg {BORN})"), NO),
    "induction on a stop": (reflexive("(LS G)"), "a measure must be made of integers"),
    "induction on another game": (reflexive("(formal_birthday A)"), "in the goal's variables"),
    "a hypothesis at the game itself": (circular("G"), NO),
    "a hypothesis at G + 0": (circular("(sum G #0)"), NO),
    "a hypothesis at a larger equal game": (circular("(sum G (sum * *))"), NO),
    "a hypothesis at the canonical form": (
        circular(
            "(canonical G)",
            rule("born_first", "G", "G"),
            rule("group", "(<= #0 (canonical G))", "(<= #0 G)", "(<= G (canonical G))"),
        ),
        NO,
    ),
    "a hypothesis with the games swapped": (
        _deduction(
            "(not (=== G H))",
            Hypothesis(at(G="H", H="G")),
            rule("born_after", "G"),
            measure=[BORN, "(formal_birthday H)"],
        ),
        NO,
    ),
    "a hypothesis at a number": (
        _deduction("(< G G)", Hypothesis(at(G="0")), measure=[BORN]),
        "wrong sort",
    ),
    "honest: recursion on options": (steps(definitions=(MIRROR, STUCK)), None),
    "honest: recursion on a tested option": (recursion("(if (in * (left G)) (f:game *) G)"), None),
    "recursion on what is not an option": (recursion("(if (in * (left G)) G (f:game *))"), ENDLESS),
    "recursion on canonical(G)": (recursion("{(f:game (canonical G)) | }"), ENDLESS),
    "recursion on canonical(G), by the value's birthday": (
        recursion("{(f:game (canonical G)) | }", "(birthday G)", BORN),
        ENDLESS,
    ),
    "recursion on G + 0": (recursion("{(f:game (sum G #0)) | }"), ENDLESS),
    "recursion on options, by the value's birthday": (
        recursion("{(each X (left G) (f:game X)) | }", "(birthday G)"),
        ENDLESS,
    ),
    "recursion on the game, once for each option": (
        recursion("{(each X (left G) (f:game G)) | }"),
        ENDLESS,
    ),
    "recursion on an option of a larger game": (
        recursion("{(each X (left (sum G *)) (f:game X)) | }"),
        ENDLESS,
    ),
    "recursion on an option named like the parameter": (
        recursion("{(each G (left {G | }) (f:game G)) | }"),
        ENDLESS,
    ),
    "honest: an option named like the parameter": (
        recursion("{(each G (left G) (f:game G)) | }"),
        None,
    ),
    "recursion on a game equal to an option": (
        recursion("{(each X (left G) (when (= X G) (f:game G))) | }"),
        ENDLESS,
    ),
    "recursion on its own result": (
        recursion("{(each X (left G) (f:game (f:game X))) | }"),
        ENDLESS,
    ),
    "recursion excused by being its own option": (
        recursion("{(when (in (f:game G) (left (f:game G))) (f:game G)) | }"),
        ENDLESS,
    ),
    "a measure that is the height of the result": (
        recursion("{(each X (left G) (f:game X)) | }", "(formal_birthday (f:game G))"),
        "a measure cannot use recursion",
    ),
    "honest: recursion on either of two games": (
        two(EITHER, BORN, "(formal_birthday H)"),
        None,
    ),
    "recursion on two games, measuring one": (two(EITHER, BORN), ENDLESS),
    "honest: a table plays a recursion on options": (
        steps(
            Table(
                (
                    second(
                        "true",
                        MIRRORED("n", "n"),
                        reply(0, part(2, a="n", b="k")),
                        reply(1, part(1, a="k", b="n")),
                    ),
                    first(
                        "(and (<= 0 a) (< a b))",
                        MIRRORED("a", "b"),
                        reply(0, part(0, n="a"), choice=["a"]),
                    ),
                    first(
                        "(and (<= 0 b) (< b a))",
                        MIRRORED("a", "b"),
                        reply(1, part(0, n="b"), choice=["b"]),
                    ),
                )
            ),
            definitions=(MIRROR,),
        ),
        None,
    ),
    "a table plays a recursion on an unknown game": (
        steps(Table((second("true", "(mirror:game G)"),)), definitions=(MIRROR,)),
        "a row has a game variable",
    ),
    "a table plays a recursion on a canonical form with variables": (
        steps(Table((second("true", "(mirror:game (canonical #n))"),)), definitions=(MIRROR,)),
        "the options of a game are not known",
    ),
    "group on numbers": (_deduction("true", rule("group", "(<= x y)")), "comparisons of games"),
    "group on outcomes": (
        _deduction("true", rule("group", "(<= G H)", "(<= (outcome G) (outcome H))")),
        "comparisons of games",
    ),
    "group on two games that are only not ≤ 0": (
        _deduction("true", rule("group", "(<= #0 #0)", "(|> * #0)", "(|> * #0)")),
        "comparisons of games",
    ),
    "group on an identity": (
        _deduction("true", rule("group", "(=== (sum * *) #0)")),
        "comparisons of games",
    ),
    "honest: an instance of ½": (_deduction(HALF, rule("instance", HALF, "1/2")), None),
    "an instance at a variable that the solver could make ⅓": (
        _deduction(THIRD, rule("instance", THIRD, "y")),
        NO,
    ),
    "a witness of ⅓": (
        _deduction(THIRD, Witness(t(THIRD), t("y")), rule("instance", THIRD, "y")),
        NO,
    ),
    "a game of ⅓": (
        _deduction(
            SOME_GAME,
            rule("instance", SOME_GAME, "#y"),
            rule("group", "(<= (sum #y (sum #y #y)) #1)"),
            rule("group", "(<= #1 (sum #y (sum #y #y)))"),
        ),
        NO,
    ),
    "a lemma about ⅓ is used as if there were one": (
        steps(
            deduce(f"(-> (= (mul 3 y) 1) {THIRD})", rule("instance", THIRD, "y")),
            deduce(THIRD, Use(0)),
        ),
        f"step 1: {NO}",
    ),
}


@cases(CASES)
def test_forgery(certificate, reason):
    assert_verdict(decode(encode(certificate)), reason)


def test_a_third_cannot_be_written_into_a_certificate():
    honest = encode(_deduction(HALF, rule("instance", HALF, "7/8")))
    with pytest.raises(Rejected, match="not dyadic"):
        decode(honest.replace(b'"7/8"', b'"1/3"'))


def test_a_cycle_through_a_recursion_on_options_must_get_lighter():
    """f(a) is ∗ for a ≤ 0. After a move in it, 0 may not grow into f(a) − f(a)."""
    f = define("(f:game G)", "game", "{#0 (each X (left G) (f:game X)) | #0}", BORN)
    both = "(sum (f:game #a) (negative (f:game #b)))"
    rows = (
        second("(<= a 0)", "(f:game #a)", reply(0, part(1, b="a"))),
        first("(and (= a b) (<= a 0))", both, reply(2, part(0))),
    )
    assert_verdict(steps(Table(rows), definitions=(f,)), "row 0 is not won")
    theory = Theory(Definitions([f]))
    unweighed = Landings(theory, rows, settled=len(rows))
    for row in rows:
        assert Solver().is_unsatisfiable(theory.simplify(not_(unweighed.row_is_won(row))))
