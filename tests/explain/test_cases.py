"""What `show` tells a reader is true: each case is won, and each line ends where it says."""

from fractions import Fraction
from functools import cache
from itertools import islice, product
from pathlib import Path
from random import Random

import pytest
from cli.running import PATIENCE

from cgtproof.engine import ZERO, Calculator, nus
from cgtproof.explain.outline import Outline
from cgtproof.explain.proof import proof_document
from cgtproof.explain.terminal import document_lines
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.encoding import decode
from cgtproof.kernel.terms import GAME, INT, subterms
from cgtproof.kernel.theory import Theory
from cgtproof.language import Theorem, read_source
from cgtproof.prover import prove
from cgtproof.stack import with_deep_stack
from cgtproof.store.compression import read

SHIPPED = sorted((Path(__file__).parents[2] / "certificates").rglob("*.json*"))
MOST_CASES, MOST_POINTS = 500, 8  # that are checked, of a proof and of a line
MOST_STEPS = 40  # beyond which, telling a library's lemmas would take most of the test's time
# Runs of options, unfolding, residues, arithmetic, and a refutation.
MORE = """
def heap(n: nat) = {heap(n-k) for k in 1..2 if k <= n | heap(n-k) for k in 1..2 if k <= n}
def flip(n: nat) = if n = 0 then ↑ else {0 | flip(n-1) + *}
def corridor(n: nat) = if n = 0 then 0 else {n - 1 | corridor(n - 1)}
theorem corridors: forall n: nat, n >= 2 -> LS(corridor(n)) = n - 1
theorem period: forall n: nat, heap(n+3) = heap(n)
theorem flips: forall n: nat, flip(n) > 0
theorem nimbers: forall n: nat, *n + *n = 0
theorem heaps: forall a, b: nat, *a + *b = 0 <-> a = b
theorem stars: forall n: nat, n >= 2 -> ↑ + *n > 0
theorem large: 1000 + 1/1024 + ±1 + 40·↑ > 999
theorem wrong: forall n: nat, n·↑ = {0 | (n-1)·↑*}
"""


@cache
def more():
    return {d.name: d for d in read_source(MORE) if isinstance(d, Theorem)}


def points(names):
    numbers = [Fraction(k, 4) for k in (-8, -4, -1, 0, 1, 2, 4, 7)]
    ranges = [range(-1, 5) if x.sort is INT else numbers for x in names]
    return [dict(zip(names, values, strict=True)) for values in product(*ranges)]


def variables(case, line):
    plies = [ply for ply in (line.right, line.left, line.unfolding) if ply]
    values = [value for reference in line.ends_in for _, value in reference.values]
    terms = [case.game, case.guard, line.condition, line.spare, *values]
    terms += [term for ply in plies for term in ply[:3]]
    return sorted(frozenset().union(*[term.free for term in terms]))


def points_of(value, case, line, random):
    """Those at which the line applies, in a random order."""
    random.shuffle(found := points(variables(case, line)))
    return (point for point in found if value(case.guard, point) and value(line.condition, point))


def check_line(value, case_of, case, line, point):
    position = value(case.game, point)
    assert (not position <= ZERO) if case.first else position >= ZERO
    assert value(line.since, point)
    for ply in filter(None, (line.unfolding, line.right, line.left)):
        summand, option, after = (value(term, point) for term in ply[:3])
        assert after is position - summand + option
        if ply is line.unfolding:
            assert option is summand
        else:  # no game is at most its Left option, or at least its Right option
            assert not (summand <= option if ply is line.left else option <= summand)
        position = after
    for row, values in line.ends_in:
        there = point | {x: value(term, point) for x, term in values}
        assert value(case_of(row).guard, there)
        position -= value(case_of(row).game, there)
    spare = value(line.spare, point)
    assert position is (spare if line.spare.sort is GAME else nus(spare))
    left_is_to_move = not line.left and (case.first or line.right)
    assert position >= ZERO or (left_is_to_move and not position <= ZERO)


def has_small_boards(case):
    """The check compares canonical forms, which for a large board take minutes."""
    return sum(t.name.count(".") for t in subterms(case.game) if t.op == "board") <= 16


def check_cases(certificate):
    value = Calculator(Theory(Definitions(certificate.definitions))).value
    outline = Outline(certificate)
    rows, random = [*outline.places, *outline.folded], Random(0)
    is_short = len(rows) <= MOST_CASES
    chosen = rows if is_short else random.sample(rows, MOST_CASES)
    for case in filter(has_small_boards, map(outline.case, chosen)):
        for line in case.lines:
            for point in islice(points_of(value, case, line, random), MOST_POINTS):
                check_line(value, outline.case, case, line, point)
    if len(certificate.steps) > MOST_STEPS:
        return
    lines = document_lines(proof_document(certificate, "all" if is_short else None, outline))
    headings = [line.partition(".")[0] for line in lines if line.startswith("Case ")]
    every = [f"Case {number}" for number in sorted(set(outline.numbers.values()))]
    assert headings == every if is_short else set() < set(headings) <= set(every)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_shipped_certificates(path):
    with_deep_stack(lambda: check_cases(decode(read(path).data)))


@pytest.mark.parametrize(
    "name", ["corridors", "period", "flips", "nimbers", "stars", "large", "wrong"]
)
def test_other_kinds_of_proof(name):
    with_deep_stack(lambda: check_cases(prove(more()[name], PATIENCE).certificate))


def shown(theorem):
    return document_lines(proof_document(prove(theorem, PATIENCE).certificate))


def test_a_move_in_either_of_two_equal_summands_is_told_once():
    assert sum("Right plays *m to *k" in line for line in shown(more()["heaps"])) == 1


def test_an_empty_heap_has_size_0_and_needs_no_case():
    lines = shown(more()["stars"])
    assert "    if k = 0, Left answers ↑ to 0, and wins." in lines
    assert not any("≤ 0" in line for line in lines)


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ('kayles(".") <= 0', "neither player has a move"),
        ('kayles(".") + 0·↑ <= kayles("..")', "neither player has a move"),
        ('kayles("IIIIIIIII.IIIIIIIII") <= 0', "its parts add up to 0"),
        ('kayles("IIIIIIIII.") <= kayles("IIIIIIIII")', "the two sides cancel"),
    ],
)
def test_a_comparison_with_nothing_to_play_says_why(claim, reason):
    text = f'ruleset kayles: either "I" -> ".", "II" -> ".." theorem t: {claim}'
    assert shown(read_source(text)[-1])[-1].endswith(f", as {reason}.")
