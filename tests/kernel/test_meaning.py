"""The kernel's computations agree with the naive model."""

from fractions import Fraction
from itertools import product

import naive
import pytest
from kernel.samples import (
    NUMERIC,
    SMALL_GAMES,
    VARIABLES,
    assignment,
    constant,
    meaning,
    random_term,
    seeded,
    theory,
)
from kernel.shorthand import t

from cgtproof.kernel import dyadic
from cgtproof.kernel.build import TRUE, and_, not_, plus, same
from cgtproof.kernel.build import product as times
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.positions import flatten, moves
from cgtproof.kernel.smt import Query, Solver
from cgtproof.kernel.strategies import WonPositions
from cgtproof.kernel.sums import MoveGenerator, simple_moves
from cgtproof.kernel.terms import CLAIM, GAME, INT, NUMBER, fits, literal, make, substitute

SORTS = (INT, NUMBER, GAME, CLAIM)
PLAYERS = (naive.LEFT, naive.RIGHT)
THEORY, SOLVER = theory(), Solver()


@seeded(1000)
def test_simplify_keeps_meaning_and_sort(rng):
    term, values = random_term(rng, rng.choice(SORTS), 3, VARIABLES), assignment(rng)
    expected, simple = meaning(term, values), THEORY.simplify(term)
    assert meaning(simple, values) == expected
    assert fits(simple, term.sort)
    assert simple.free <= term.free
    assert THEORY.simplify(simple) is simple


@seeded(400)
def test_substitution_captures_nothing(rng):
    term, values = random_term(rng, rng.choice([GAME, CLAIM]), 3, VARIABLES), assignment(rng)
    given = {v: random_term(rng, v.sort, 0, VARIABLES) for v in rng.sample(VARIABLES, 4)}
    inner = values | {v: meaning(value, values) for v, value in given.items()}
    assert meaning(substitute(term, given), values) == meaning(term, inner)


@seeded(1000)
def test_evaluator_computes_numbers_and_claims(rng):
    term = random_term(rng, rng.choice([INT, NUMBER, CLAIM, CLAIM]), 3)
    expected, value = meaning(term), THEORY.evaluator.value(term)
    assert (value is TRUE if term.sort is CLAIM else value.value) == expected


@seeded(400)
def test_evaluator_computes_options_and_canonical_forms(rng):
    term = random_term(rng, GAME, 3)
    game, simple = meaning(term), THEORY.simplify(term)
    for player in PLAYERS:
        assert set(map(meaning, THEORY.evaluator.options(simple, player))) == game[player]
    assert meaning(THEORY.evaluator.canonical(simple)) == naive.canonical(game)


@pytest.mark.parametrize(("day", "count"), [(-1, 0), (0, 1), (1, 4), (2, 22), (3, 1474)])
def test_games_born_by_a_day(day, count):
    games = THEORY.evaluator.elements(make("day", literal(day)))
    assert len(games) == count
    assert set(map(naive.evaluate, games)) == naive.day(day)


def test_dyadic_arithmetic():
    grid = [Fraction(n, 8) for n in range(-20, 21)]
    for x in grid:
        game = naive.number(x)
        assert dyadic.birthday(x) == naive.height(game)
        for option, side in zip((dyadic.left_option(x), dyadic.right_option(x)), game, strict=True):
            assert side == (set() if option is None else {naive.number(option)})
    for low, high in product(grid, grid):
        assert dyadic.simplest(low, high) == (naive.simplest(low, high) if low < high else 0)


def _made(moves, values):
    """The canonical form after each move that is possible at these values."""
    return {
        naive.canonical(meaning(move.after.term(), inner))
        for move in moves
        for chosen in product(range(-10, 11), repeat=len(move.variables))
        if meaning(move.guard, inner := values | dict(zip(move.variables, chosen, strict=True)))
    }


@seeded(600)
def test_symbolic_moves_are_the_concrete_ones(rng):
    game = make("sum", *[random_term(rng, GAME, depth, NUMERIC) for depth in (2, 1)])
    _assert_moves(game, assignment(rng, NUMERIC), rng.choice(PLAYERS))


@pytest.mark.parametrize(
    "game",
    [
        "(heap:game n)",
        "(chain:game n)",
        "(times n (flip:game 2))",
        "(times k (chain:game n))",
        "{(each X (left (if (< 0 n) (if (< k 0) #2 *) (if (< k 0) #3 #4))) X) | }",
        "(if (< 0 n) {(when (< k 0) (when (< 1 n) #1)) | } {#2 | })",
    ],
)
def test_a_move_exists_only_in_its_own_case(game):
    for n, k, player in product((-1, 0, 2), (-1, 1), PLAYERS):
        _assert_moves(t(game), {t("n"): n, t("k"): k}, player)


def _assert_moves(game, values, player):
    value, position = meaning(game, values), flatten(THEORY, game)
    listed = meaning(position.term(), values)
    assert naive.equal(listed, value)
    try:
        found = moves(THEORY, position, player, frozenset(NUMERIC))
    except Rejected as error:
        found = str(error)
    if isinstance(found, str):
        assert found == "the options of a game are not known"
        return
    unfolded = _made([move for move in found if move.kind == "unfold"], values)
    played = _made([move for move in found if move.kind != "unfold"], values)
    options = set(map(naive.canonical, listed[player]))
    assert unfolded <= {naive.canonical(value)}
    assert played <= options if unfolded else played == options


@pytest.mark.parametrize(("arithmetic", "ups"), [(False, False), (True, False), (True, True)])
@seeded(200)
def test_the_generator_lists_the_concrete_moves(arithmetic, ups, rng):
    game = make("sum", random_term(rng, GAME, 2), rng.choice(SMALL_GAMES))
    value, generator = meaning(game), MoveGenerator(THEORY, arithmetic, ups)
    position = generator.position(game)
    listed = meaning(position.term())
    assert naive.equal(listed, value) if arithmetic else listed == value
    for player in PLAYERS:
        moves = [
            WonPositions(generator).after(position, m) for m in generator.moves(position, player)
        ]
        moves += simple_moves(position, player)
        found = {naive.canonical(meaning(after.term())) for after in moves}
        assert found == set(map(naive.canonical, listed[player]))


def _linear(rng, names, depth):
    if depth == 0:
        return times(constant(rng, NUMBER), rng.choice(names))
    x, y = _linear(rng, names, depth - 1), _linear(rng, names, depth - 1)
    divisor = random_term(rng, "divisor", 0)
    return rng.choice(
        [
            *[plus(x, y), plus(x, constant(rng, NUMBER)), plus(times(literal(20), x), y)],
            *[make("div", x, divisor), make("mod", x, divisor), make("min", x, y), make("abs", x)],
        ]
    )


@seeded(300)
def test_the_solver_reads_arithmetic_as_the_model_does(rng):
    names = rng.choice([NUMERIC, NUMERIC, NUMERIC[:2], NUMERIC[2:]])
    values, x, y = assignment(rng, names), _linear(rng, names, 2), _linear(rng, names, 1)
    # Most faults would show only where the two sides nearly meet.
    gap = meaning(x, values) - meaning(y, values) + rng.choice([0, 0, Fraction(1, 8), -1])
    claim = make(rng.choice(["<=", "<", "=", ">="]), x, plus(y, literal(gap)))
    claim = make(rng.choice(["and", "or", "<->"]), claim, random_term(rng, CLAIM, 0, names))
    pinned = [same(name, literal(value)) for name, value in values.items()]
    for asked in (claim, not_(claim)):
        impossible = SOLVER.is_unsatisfiable(THEORY.simplify(and_(*pinned, asked)))
        assert impossible != meaning(asked, values)


@pytest.mark.parametrize(
    ("claim", "split", "possible"),
    [
        ("(and (< 0 n) (< n 1))", False, False),
        ("(and (< 0 x) (< x 1))", False, True),
        ("(= (mul 2 n) 1)", False, False),
        ("(= n 1)", False, True),
        ("(if (< 0 n) true (<= G H))", False, True),
        ("(<= n 1/2)", False, True),
        ("(and (< 0 x) (< 1 n))", False, True),
        ("(and (< 0 n) (< (abs n) n))", False, False),
        ("(and (<= G H) (not (<= H G)) (if (< 0 n) (<= H G) (<= G G)))", False, True),
        ("(and (< n x) (< x (add n 1)))", True, True),
        ("(and (< n x) (< x k) (<= k (add n 1)) (= (mod x 1) 0))", True, False),
        ("(and (= (mul 100 x) n) (< 0 x) (< x 1/128))", True, False),
        ("(and (= (mul 100 x) n) (< 0 x) (< x 1/64))", True, True),
    ],
)
def test_integers_beside_reals(claim, split, possible):
    simple = THEORY.simplify(t(claim))
    assert Query(simple).split == split
    assert SOLVER.is_unsatisfiable(simple) != possible


def test_membership_of_a_list_survives_substitution():
    claim = substitute(t("(in x (list y))"), {t("y"): t("1")})
    assert THEORY.simplify(claim) is THEORY.simplify(t("(= x 1)"))
