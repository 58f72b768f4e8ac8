"""For each rule: what it shows, and a near miss that it must not."""

from typing import NamedTuple

import pytest
from kernel.samples import DEFINITIONS
from kernel.shorthand import assert_verdict, deduce, rule, steps

from cgtproof.kernel.rules import KINDS


class Case(NamedTuple):
    args: list[str]
    shown: str
    false: str


def every(*claims):
    return f"(and {' '.join(claims)})"


def both(claim):
    """The claim about Left's options, and the same about Right's."""
    return every(claim.replace("SIDE", "left"), claim.replace("SIDE", "right"))


def within(one, other):
    return both(f"(forall X (SIDE {one}) (exists Y (SIDE {other}) (=== X Y)))")


NO_LEFT = "(forall X (left G) (<| X H))"
NO_RIGHT = "(forall X (right H) (|> X G))"
MATCHED = every(within("G", "H"), within("H", "G"))
CAN_MOVE = "(<-> (exists X (left G) true) (exists X (right G) true))"
SMALL = both("(forall X (SIDE G) (all_small X))")
EVE = "(exists X (SIDE G) (= (add (formal_birthday X) 1) (formal_birthday G)))"
NEAR = "(sum #x (times n up))"
WRITTEN = "{A | B}"
CANONICAL = f"(has_canonical_form G {WRITTEN})"
APART = both(f"(forall X (SIDE {WRITTEN}) (forall Y (SIDE {WRITTEN}) (or (=== X Y) (|> X Y))))")
IRREVERSIBLE = every(
    f"(forall X (left {WRITTEN}) (forall Y (right X) (|> Y G)))",
    f"(forall X (right {WRITTEN}) (forall Y (left X) (<| Y G)))",
)
INSIDE = every("(< x z)", "(< z y)")
NO_OPTION_INSIDE = every(
    "(-> (or (< (step z) 1) (< 0 z)) (<= (add z (neg (step z))) x))",
    "(-> (or (< (step z) 1) (< z 0)) (<= y (add z (step z))))",
)


def whole(x):
    return f"(= {x} (div {x} 1))"


CASES = {
    "instance": Case(
        ["(forall k nat (<= #k G))", "n"],
        "(-> (and (forall k nat (<= #k G)) (<= 0 n)) (<= #n G))",
        "(-> (forall k nat (<= #k G)) (<= #n G))",
    ),
    "congruence": Case(
        ["(all_small X)", "X", "G", "H"],
        "(-> (=== G H) (<-> (all_small G) (all_small H)))",
        "(-> (= G H) (<-> (all_small G) (all_small H)))",
    ),
    "expand": Case(
        ["(exists X (left {(when (< 0 n) A) | B}) (<= G X))"],
        "(<-> (exists X (left {(when (< 0 n) A) | B}) (<= G X)) (and (< 0 n) (<= G A)))",
        "(-> (<= G A) (exists X (left {(when (< 0 n) A) | B}) (<= G X)))",
    ),
    "unfold": Case(
        ["(even:claim n)"], "(-> (= n 0) (even:claim n))", "(-> (<= n 0) (even:claim n))"
    ),
    "order": Case(
        ["G", "H"], f"(<-> (<= G H) (and {NO_LEFT} {NO_RIGHT}))", f"(-> {NO_LEFT} (<= G H))"
    ),
    "identity": Case(
        ["G", "H"], f"(<-> (=== G H) {MATCHED})", f"(-> {within('G', 'H')} (=== G H))"
    ),
    "winner": Case(
        ["G"],
        every(
            "(<-> (left_wins_first G) (exists X (left G) (left_wins_second X)))",
            "(<-> (left_wins_second G) (forall X (right G) (left_wins_first X)))",
            "(<-> (right_wins_first G) (exists X (right G) (right_wins_second X)))",
            "(<-> (right_wins_second G) (forall X (left G) (right_wins_first X)))",
        ),
        "(-> (exists X (left G) (left_wins_first X)) (left_wins_first G))",
    ),
    "copies": Case(
        ["n", "G"],
        every(
            "(-> (= n 0) (=== (times n G) #0))",
            "(-> (< 0 n) (=== (times n G) (sum (times (add n -1) G) G)))",
            "(-> (< n 0) (=== (times n G) (sum (times (add n 1) G) (negative G))))",
        ),
        "(-> (<= 0 n) (=== (times n G) (sum (times (add n -1) G) G)))",
    ),
    "equals_number": Case(
        ["G"],
        "(<-> (is_number G) (exists x number (= G #x)))",
        "(-> (is_number G) (exists n int (= G #n)))",
    ),
    "stops": Case(
        ["G"],
        every(
            "(-> (is_number G) (and (= G #(LS G)) (= (LS G) (RS G))))",
            "(or (is_number G) (forall X (left G) (<= (RS X) (LS G))))",
            "(or (is_number G) (forall X (right G) (>= (LS X) (RS G))))",
            "(or (is_number G) (-> (exists X (left G) true)"
            " (exists X (left G) (= (RS X) (LS G)))))",
        ),
        "(-> (exists X (left G) true) (exists X (left G) (= (RS X) (LS G))))",
    ),
    "below_numbers": Case(
        ["G"],
        "(<-> (infinitesimal G) (forall x number (-> (< 0 x) (and (< #(neg x) G) (< G #x)))))",
        "(-> (forall x number (-> (< 0 x) (< G #x))) (infinitesimal G))",
    ),
    "small_options": Case(
        ["G"], f"(<-> (all_small G) (and {CAN_MOVE} {SMALL}))", f"(-> {SMALL} (all_small G))"
    ),
    "born_after": Case(
        ["G"],
        every(
            "(<= 0 (formal_birthday G))",
            both("(forall X (SIDE G) (< (formal_birthday X) (formal_birthday G)))"),
        ),
        "(< 0 (formal_birthday G))",
    ),
    "born_next": Case(
        ["G"],
        f"(or (= (formal_birthday G) 0) {EVE.replace('SIDE', 'left')}"
        f" {EVE.replace('SIDE', 'right')})",
        f"(or (= (formal_birthday G) 0) {EVE.replace('SIDE', 'left')})",
    ),
    "born_first": Case(
        ["G", "H"],
        every(
            "(-> (= G H) (<= (birthday G) (formal_birthday H)))",
            "(= G (canonical G))",
            "(= (birthday G) (formal_birthday (canonical G)))",
        ),
        "(-> (<= G H) (<= (birthday G) (formal_birthday H)))",
    ),
    "canonical_unique": Case(
        ["G", "H"],
        "(-> (= G H) (=== (canonical G) (canonical H)))",
        "(-> (<= G H) (=== (canonical G) (canonical H)))",
    ),
    "number_is_canonical": Case(
        ["x"], "(= (birthday #x) (formal_birthday #x))", "(= (birthday G) (formal_birthday G))"
    ),
    "step_range": Case(
        ["x"],
        every(
            "(< 0 (step x))",
            "(or (= (step x) 1) (<= (step x) 1/2))",
            "(or (and (= x 0) (= (step x) 1)) (<= (step x) (abs x)))",
        ),
        "(<= (step x) (abs x))",
    ),
    "step_grid": Case(
        ["x", "j"],
        f"(-> (<= 0 j) (if {whole('(mul x (pow2 j))')}"
        " (<= (pow2 (neg j)) (step x)) (<= (mul 2 (step x)) (pow2 (neg j)))))",
        f"(-> {whole('(mul x (pow2 j))')} (<= (pow2 (neg j)) (step x)))",
    ),
    "step_gap": Case(
        ["x", "y"],
        every(
            "(-> (= (abs x) (abs y)) (= (step x) (step y)))",
            "(-> (< x y) (<= (add x (min (step x) (step y))) y))",
            "(-> (and (< x y) (= (step x) (step y)) (< (step x) 1))"
            " (<= (add x (mul 2 (step x))) y))",
            "(-> (< (step x) (step y)) (<= (mul 2 (step x)) (step y)))",
        ),
        "(-> (and (< x y) (= (step x) (step y))) (<= (add x (mul 2 (step x))) y))",
    ),
    "step_sum": Case(
        ["x", "y"],
        "(<= (min (step x) (step y)) (step (add x y)))",
        "(<= (step x) (step (add x y)))",
    ),
    "odd_multiple": Case(
        ["x", "k"],
        f"(-> (and (= (mod k 2) 1) {whole('(mul k x)')}) {whole('x')})",
        f"(-> {whole('(mul k x)')} {whole('x')})",
    ),
    "simplest": Case(
        ["x", "y", "z"],
        f"(-> (< x y) (<-> (= z (simplest x y)) (and {INSIDE} {NO_OPTION_INSIDE})))",
        f"(-> (= z (simplest x y)) {INSIDE})",
    ),
    "powers": Case(
        ["i", "j"],
        every(
            "(< 0 (pow2 i))",
            "(-> (< i j) (<= (pow2 (add i 1)) (pow2 j)))",
            "(-> (< j i) (<= (pow2 (add j 1)) (pow2 i)))",
            "(-> (= i j) (= (pow2 i) (pow2 j)))",
        ),
        "(-> (<= i j) (< (pow2 i) (pow2 j)))",
    ),
    "whole_power": Case(
        ["j", "n"],
        f"(-> (<= 0 j) (and (< j (pow2 j)) {whole('(mul n (pow2 j))')}))",
        whole("(mul n (pow2 j))"),
    ),
    "signs": Case(
        ["x", "y"],
        every(
            "(<-> (= (mul x y) 0) (or (= x 0) (= y 0)))",
            "(<-> (< 0 (mul x y)) (or (and (< 0 x) (< 0 y)) (and (< x 0) (< y 0))))",
        ),
        "(-> (< 0 (mul x y)) (< 0 x))",
    ),
    "group": Case(
        ["(<= (sum G A) (sum (sum H A) #x))", "(<= G H)"],
        every(
            "(-> (and (<= G H) (<= 0 x)) (<= (sum G A) (sum (sum H A) #x)))",
            "(-> (and (<= G H) (< 0 x)) (< (sum G A) (sum (sum H A) #x)))",
        ),
        "(-> (and (<= G H) (<= 0 x)) (< (sum G A) (sum (sum H A) #x)))",
    ),
    "outcome": Case(
        ["G"],
        every(
            "(<-> (left_wins_second G) (>= G #0))",
            "(<-> (right_wins_second G) (<= G #0))",
            "(<-> (left_wins_first G) (|> G #0))",
            "(<-> (right_wins_first G) (<| G #0))",
        ),
        "(-> (>= G #0) (left_wins_first G))",
    ),
    "left_stop": Case(
        ["G", "x", "n"],
        f"(if (<= G {NEAR}) (<= (LS G) x) (>= (LS G) x))",
        f"(-> (|> G {NEAR}) (> (LS G) x))",
    ),
    "right_stop": Case(
        ["G", "x", "n"],
        f"(if (>= G {NEAR}) (>= (RS G) x) (<= (RS G) x))",
        f"(-> (<| G {NEAR}) (< (RS G) x))",
    ),
    "number": Case(
        ["G", "x"],
        every(
            "(-> (= G #x) (and (is_number G) (= (LS G) x) (= (RS G) x)))",
            "(-> (and (is_number G) (= (LS G) x)) (= G #x))",
        ),
        "(-> (and (= (LS G) x) (= (RS G) x)) (= G #x))",
    ),
    "infinitesimal": Case(
        ["G"],
        "(<-> (infinitesimal G) (and (= (LS G) 0) (= (RS G) 0)))",
        "(-> (= (LS G) 0) (infinitesimal G))",
    ),
    "all_small": Case(
        ["(times n G)"],
        "(<-> (all_small (times n G)) (or (= n 0) (all_small G)))",
        "(-> (all_small (times n G)) (all_small G))",
    ),
    "canonical_form": Case(
        ["G", WRITTEN],
        every(
            f"(-> {CANONICAL} (and (= G {WRITTEN}) {APART}))",
            f"(-> (and (= G {WRITTEN}) {APART} {IRREVERSIBLE}) {CANONICAL})",
        ),
        f"(-> (and (= G {WRITTEN}) {APART}) {CANONICAL})",
    ),
    "extreme": Case(
        ["(minimum (side (when (< 0 n) #x)))"],
        "(= (minimum (side (when (< 0 n) #x))) (if (< 0 n) x 0))",
        "(= (minimum (side (when (< 0 n) #x))) x)",
    ),
    "division": Case(["n", "k"], "(-> (< 0 k) (< (remainder n k) k))", "(< (remainder n k) k)"),
    "evaluate": Case(["(LS {#1 | #-1})"], "(= (LS {#1 | #-1}) 1)", "(= (LS {#1 | #-1}) -1)"),
}


def citing(goal, *rules):
    return steps(deduce(goal, *rules), definitions=DEFINITIONS)


def test_every_rule_has_its_cases():
    assert CASES.keys() == KINDS.keys() - {"words"}  # whose cases, in test_words.py, need rulesets


@pytest.mark.parametrize("name", CASES)
def test_a_rule_shows_what_would_not_follow_without_it(name):
    args, shown, _ = CASES[name]
    assert_verdict(citing(shown, rule(name, *args)), None)
    assert_verdict(citing(shown), "the goal does not follow")


@pytest.mark.parametrize("name", CASES)
def test_a_rule_does_not_show_a_near_miss(name):
    args, _, false = CASES[name]
    assert_verdict(citing(false, rule(name, *args)), "the goal does not follow")
