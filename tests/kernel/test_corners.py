"""Quick cases for branches that random terms seldom reach. Each kills a mutant of the kernel."""

import pytest
from kernel.samples import HEAP, meaning, theory
from kernel.shorthand import define, t, terms

from cgtproof.kernel import dyadic
from cgtproof.kernel.boards import board, interpreter, rectangle, ruleset
from cgtproof.kernel.build import TRUE, falls, multiple
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.errors import LimitReached, Rejected
from cgtproof.kernel.forms import as_form
from cgtproof.kernel.positions import flatten, moves
from cgtproof.kernel.rewrites import GridRules, Pagoda, Rewrite
from cgtproof.kernel.smt import Solver
from cgtproof.kernel.sums import MoveGenerator
from cgtproof.kernel.terms import SIGNATURES, make
from cgtproof.kernel.theory import Theory


@pytest.mark.parametrize(
    "claim",
    [
        "(=== (canonical {#1 #0 | #-1}) {#1 | #-1})",
        "(=== (canonical {#1 #0 {#2 | #0} | #-1}) {#1 {#2 | #0} | #-1})",
        "(in {#0 | #0} (left {#1 * | }))",
        "(not (in (sum * *) (left {#0 | })))",
        "(not (all_small (sum * #1)))",
        "(all_small (times 0 #1))",
        "(all_small (times 2 *))",
        "(not (all_small {#1 | #0}))",
        "(not (all_small {#0 | #1}))",
        "(=== (times -1 #1) #-1)",
        "(=== (times 1 #1) #1)",
        "(=== #-1/2 {#-1 | #0})",
        "(= (add (LS {#1 | #0}) 1) 2)",
        "(=== (nim (birthday *)) *)",
        "(exists k (range 0 (birthday *)) (= k 1))",
        "(=== {(when (< #0 up) #0) | } #1)",
        "(not (in 3 (range 0 2)))",
        "(not (|| #0 #1))",
        "(not (|| #1 #0))",
    ],
)
def test_a_closed_claim_holds_for_the_evaluator_and_the_model(claim):
    assert theory().evaluator.value(t(claim)) is TRUE
    assert meaning(t(claim)) is True


@pytest.mark.parametrize(
    ("term", "simple"),
    [
        ("(add n (neg n))", "0"),
        ("(add (mul k n) 0)", "(mul k n)"),
        ("(step n)", "1"),
        ("(step x)", "(step x)"),
        ("(simplest 0 x)", "(simplest 0 x)"),
        ("(canonical G)", "(canonical G)"),
        ("(nim (birthday *))", "*"),
        ("(range 0 (birthday *))", "(range 0 1)"),
        ("(if (< #0 up) G H)", "G"),
        ("{(when false G) | }", "{ | }"),
        ("(<-> true (<= G H))", "(<= G H)"),
        ("(<-> false (<= G H))", "(not (<= G H))"),
        ("(<-> (<= G H) true)", "(<= G H)"),
        ("(<-> (<= G H) false)", "(not (<= G H))"),
        ("(<-> (<= G H) (<= H G))", "(<-> (<= G H) (<= H G))"),
        ("(>= L R)", "true"),
        ("(= R L)", "false"),
        ("(!= L R)", "true"),
        ("(forall Y (left G) (<= X Y))", "(forall X' (left G) (<= X X'))"),
    ],
)
def test_simplification(term, simple):
    assert theory().simplify(t(term)) is t(simple)


@pytest.mark.parametrize("game", ["(sum G X)", "(sum X G)", "(nim k)", "(times k X)"])
def test_a_game_written_out_captures_no_variable(game):
    values = {t("G"): meaning(t("#1")), t("X"): meaning(t("*")), t("k"): 2}
    assert t(game).free == as_form(t(game)).free
    assert meaning(as_form(t(game)), values) == meaning(t(game), values)


@pytest.mark.parametrize(
    ("before", "after", "holds"),
    [("0", "-1", True), ("-1", "-2", False), ("1 1", "1 0", True), ("1 1", "2 0", False)],
)
def test_a_measure_falls_in_dictionary_order(before, after, holds):
    assert meaning(falls(terms(*before.split()), terms(*after.split()))) is holds


@pytest.mark.parametrize(
    ("copies", "written"), [("1", "G"), ("-1", "(negative G)"), ("2", "(times 2 G)")]
)
def test_a_multiple_is_written_briefly(copies, written):
    assert multiple(t(copies), t("G")) is t(written)


def test_a_position_is_written_with_its_number_and_without_what_cancels():
    position = flatten(theory(), t("(sum (sum G #x) (sum H (negative H)))"))
    assert position.term() is t("(sum G #x)")


def test_a_closed_position_is_written_with_all_that_was_added_up():
    game = t("(sum (sum (times 2 up) (nim 2)) (sum #1/2 {#1 | #-1}))")
    written = MoveGenerator(theory(), arithmetic=True, ups=True).position(game).term()
    assert written is t("(sum (sum (sum {#1 | #-1} (times 2 up)) (nim 2)) #1/2)")


@pytest.mark.parametrize("game", ["(nim 0)", "(nim -1)", "#0"])
def test_an_empty_summand_is_left_out_even_in_play(game):
    assert not flatten(theory(), t(game)).atoms
    assert not MoveGenerator(theory(), arithmetic=False).position(t(game)).atoms


@pytest.mark.parametrize("game", ["#1", "*", "up"])
def test_nothing_is_added_up_in_play(game):
    generator = MoveGenerator(theory(), arithmetic=False, ups=True)
    assert len(generator.position(t(f"(sum {game} (negative {game}))")).atoms) == 2


@pytest.mark.parametrize(
    ("compute", "reason"),
    [
        (lambda evaluator: evaluator.elements(t("(range 0 n)")), "cannot be computed"),
        (lambda evaluator: evaluator.options(t("{G | }"), 0), "a game with a variable"),
        (lambda evaluator: evaluator.value(t("(= n n)")), "a term with a variable"),
    ],
    ids=["range", "options", "value"],
)
def test_the_evaluator_takes_no_variable(compute, reason):
    with pytest.raises(Rejected, match=reason):
        compute(theory().evaluator)


def test_the_largest_exponent_is_within_the_limit():
    assert dyadic.power_of_two(dyadic.MAX_EXPONENT) == 1 << dyadic.MAX_EXPONENT


def test_the_solver_keeps_just_the_queries_that_it_refuted():
    solver = Solver()
    for claim in terms("true", "false", "(< 0 n)", "(= (mul 2 n) 1)"):
        solver.is_unsatisfiable(theory().simplify(claim))
    assert len(solver.refuted) == 1


def taking(cell, **more):
    rewrites = [(Rewrite(each, "#"),) for each in (cell, "R")]
    return ruleset(GridRules("test", *rewrites, (Pagoda({cell: 1, "R": 1}),), **more))


@pytest.mark.parametrize(
    ("cell", "rows", "columns", "text"),
    [(".", 2, 1, ".|."), (".", 2, 0, ""), (".", 2, -1, ""), ("L", 2, 1, "")],
)
def test_a_rectangle_that_is_undefined_is_the_empty_board(cell, rows, columns, text):
    assert rectangle(taking(cell), rows, columns) is board(taking(cell), text)


def test_a_rectangle_is_measured_before_it_is_laid_out():
    assert len(rectangle(taking("."), 1, 10_000).name) == 10_000
    with pytest.raises(LimitReached):
        rectangle(taking("."), 1, 10**30)


def test_a_ruleset_is_checked_even_if_no_board_is_made():
    with pytest.raises(Rejected, match="not shown to end"):
        ruleset(GridRules("endless", (Rewrite("a", "a"),), ()))


def test_a_swap_is_tried_as_a_symmetry():
    assert interpreter(taking("L", swap="LR")).standard("R") == ("L", -1)


def test_a_rule_that_asks_for_an_edge_applies_only_there():
    rewrite = Rewrite("L", "#", edges=(True, False))
    rules = ruleset(GridRules("test", (rewrite,), (), (Pagoda({"L": 1}),)))
    assert interpreter(rules).options("LL", 0) == ["#L"]


def test_the_mark_that_keeps_a_cell_is_no_cell():
    rules = ruleset(GridRules("test", (Rewrite("LR", "#?"),), (), (Pagoda({"L": 1}),)))
    assert interpreter(rules).cells == "LR#"


def test_arithmetic_cancels_opposite_forms():
    game = t("(sum {#1 | #0} (negative {#1 | #0}))")
    assert not MoveGenerator(theory(), arithmetic=True).position(game).atoms


def test_a_term_shows_its_names_and_operators():
    assert repr(t("(add n 1/2)")) == "add(n, 1/2)"


def test_a_board_that_does_not_split_is_searched_for_being_all_small():
    assert not theory().evaluator.holds(make("all_small", board(taking("L"), "L")))


def test_a_range_of_one_member_too_many_is_a_limit(monkeypatch):
    monkeypatch.setattr("cgtproof.kernel.evaluator.MAX_RANGE", 3)
    assert len(theory().evaluator.elements(t("(range 1 3)"))) == 3
    with pytest.raises(LimitReached):
        theory().evaluator.elements(t("(range 0 3)"))


def test_one_circular_run_among_others_leaves_the_options_unknown():
    runs = "(each X (left (heap:game 1)) X) (each X (left (f:game (add n -1))) X)"
    f = define("(f:game n)", "int", f"{{{runs} | }}")
    base = Theory(Definitions([HEAP, f]))
    with pytest.raises(Rejected, match="options of a game are not known"):
        moves(base, flatten(base, t("(f:game n)")), 0, frozenset(terms("n")))


def test_a_huge_product_is_a_limit():
    with pytest.raises(LimitReached):
        dyadic.times(1 << dyadic.MAX_BITS, 2)


def test_an_operator_with_no_evaluator_is_not_computed(monkeypatch):
    monkeypatch.setitem(SIGNATURES, "unevaluated", SIGNATURES["is_number"])
    with pytest.raises(Rejected, match="cannot be computed"):
        theory().evaluator.value(t("(unevaluated (nim 1))"))
