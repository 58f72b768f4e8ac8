"""The search, and the strategies written from it, on random sums against naive play."""

import math
from fractions import Fraction
from functools import cache, reduce
from random import Random

import naive
import naive_boards
import pytest

from cgtproof.engine import Calculator, solver
from cgtproof.engine.estimates import prospects
from cgtproof.engine.mirror import Mirrors
from cgtproof.kernel.boards import board, position_of
from cgtproof.kernel.build import UP, ZERO_GAME, form, le, not_, num
from cgtproof.kernel.certificate import Certificate, Deduction, Played
from cgtproof.kernel.checker import verify
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.terms import literal, make
from cgtproof.kernel.theory import Theory
from cgtproof.language import read_expression
from cgtproof.prover.finite.strategies import FiniteStrategies, Win

LEFT, RIGHT = 0, 1
STRIPS, GRIDS = [(1, 3), (1, 4), (1, 5), (2, 2)], [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3)]
# The cells to draw from, and the sizes. Some boards are too large to give way to their values.
BOARDS = {
    "push": ("..LR", STRIPS[:2]),
    "shove": (".LR", STRIPS[:1]),
    "toads_and_frogs": ("..TF", [*STRIPS, (1, 7)]),
    "toppling_dominoes": ("ELLRR_", [*STRIPS, (1, 7)]),
    "hackenbush": ("ELR", STRIPS),
    "domineering": (".......#", GRIDS),
    "cram": (".......#", GRIDS),
    "clobber": (".LLLRRR", [*GRIDS[:3], (1, 7)]),
    "konane": (".LR", [*GRIDS, (1, 8)]),
}
SUMS = 120


@cache
def rules_of(game):
    return read_expression(f'{game}("")').term.args[0]


@cache
def played(game, text):
    sides = ([played(game, o) for o in naive_boards.options(game, text, p)] for p in (LEFT, RIGHT))
    return naive.canonical(naive.form(*sides))


def random_summand(rng):
    """A term, and its naive form."""
    if rng.random() < 0.55:
        game = rng.choice(list(BOARDS))
        cells, (rows, columns) = BOARDS[game][0], rng.choice(BOARDS[game][1])
        text = "|".join("".join(rng.choices(cells, k=columns)) for _ in range(rows))
        return board(rules_of(game), text), played(game, text)
    low, high = (num(literal(Fraction(x, 2))) for x in sorted(rng.choices(range(-3, 4), k=2)))
    switch = form([high], [low])
    nimber = make("nim", literal(rng.randint(1, 3)))
    term = rng.choice([switch, switch, form([high], [switch]), UP, UP, nimber, low])
    return term, naive.evaluate(term)


@cache
def random_sum(seed):
    """Every other sum is moved by a number to where it is close, so that small parts decide."""
    rng, terms, value = Random(seed), [], naive.ZERO
    for _ in range(rng.randint(1, 5)):
        (term, summand), copies = random_summand(rng), rng.choice([1, 1, 1, -1, -1, 2])
        terms.append(make("times", literal(copies), term))
        for _ in range(abs(copies)):
            value = naive.canonical(naive.add(value, naive.times(copies // abs(copies), summand)))
    if seed % 2:
        x = -rng.choice([naive.left_stop, naive.right_stop])(value)
        terms.append(num(literal(x)))
        value = naive.canonical(naive.add(value, naive.number(x)))
    return reduce(lambda g, h: make("sum", g, h), terms), value


def signed_sums():
    for game, value in map(random_sum, range(SUMS)):
        yield from [(game, value), (make("negative", game), naive.negative(value))]


def left_wins(value, first):
    return naive.wins_first(value, LEFT) if first else not naive.wins_first(value, RIGHT)


@pytest.fixture(params=["BY_MOVES", "BY_VALUES"])
def calculator(request, monkeypatch):
    """One for all the sums, so that what it remembers is tested too. One policy runs the race."""
    policy = getattr(solver, request.param)
    for name in ("BY_MOVES", "BY_VALUES"):
        monkeypatch.setattr(solver, name, policy)
    calculator = Calculator()
    monkeypatch.setattr(calculator, "needs_search", lambda *_: True)
    return calculator


def test_the_sums_have_every_outcome():
    outcomes = [naive.outcome(value) for _, value in signed_sums()]
    assert min(map(outcomes.count, "LRNP")) >= 10


def test_winners_agree_with_play(calculator):
    for game, value in signed_sums():
        position = calculator.solver.position(game)
        for first in (False, True):
            assert calculator.solver.wins(position, first) == left_wins(value, first), (game, first)


def test_stops_agree_with_play(calculator):
    for game, value in map(random_sum, range(SUMS)):
        position = calculator.solver.position(game)
        stops = [calculator.solver.stop(position, player).value for player in (LEFT, RIGHT)]
        assert stops == [naive.left_stop(value), naive.right_stop(value)], game


def test_strategies_are_accepted(calculator):
    finite = FiniteStrategies(calculator)
    wins = [
        Win(game, first, arithmetic=True)
        for game, value in signed_sums()
        for first in (False, True)
        if left_wins(value, first)
    ]
    assert [finite.find(win, math.inf) for win in wins] == wins
    # Each alone, since a strategy is written with only the rows that its claim needs.
    for win in wins:
        strategies, rows = finite.steps([win])
        claim = not_(le(win.game, ZERO_GAME)) if win.first else le(ZERO_GAME, win.game)
        steps = (*strategies, Deduction(claim, (Played(claim, rows[win]),)))
        assert verify(Certificate("test", "proved", claim, steps)) is None, win


def rows_for(text, first):
    """The size of the strategy that is found, which the kernel must accept."""
    read = read_expression(text)
    finite = FiniteStrategies(Calculator(Theory(Definitions(read.definitions))))
    win = finite.find(Win(read.term, first, arithmetic=True), math.inf)
    strategies, rows = finite.steps([win])
    claim = not_(le(win.game, ZERO_GAME)) if first else le(ZERO_GAME, win.game)
    steps = (*strategies, Deduction(claim, (Played(claim, rows[win]),)))
    assert verify(Certificate("test", "proved", claim, steps, read.definitions)) is None
    return sum(len(strategy.rows) for strategy in strategies)


@pytest.mark.parametrize(("text", "first"), [("cram(4, 6)", False), ("cram(5, 6)", True)])
def test_a_symmetric_board_is_won_by_mirroring(text, first):
    assert rows_for(text, first) < 150


@pytest.mark.parametrize(
    ("text", "is_mirrored"),
    [
        ('cram("....|....")', True),
        ('cram("...|...")', False),
        ('cram("#...|....")', False),
        ('domineering("...|...|...")', False),
        ('clobber("xxoo|oxox")', False),
        ('clobber("xo.|xxo|oo.")', False),
    ],
)
def test_a_board_is_mirrored_only_if_no_move_meets_its_image(text, is_mirrored):
    read = read_expression(text)
    position = Calculator(Theory(Definitions(read.definitions))).solver.position(read.term)
    assert Mirrors().is_mirrored(position) == is_mirrored


@pytest.mark.parametrize("text", ["domineering(3, 4)", 'clobber("xox|oxo")', 'push(".LR.L")'])
def test_boards_are_rated_together_as_they_would_be_alone(text):
    read = read_expression(text)
    rules, board = position_of(Theory(Definitions(read.definitions)).simplify(read.term))
    boards = [board, *rules.options(board, LEFT)]
    alone = [prospects(rules, [each], LEFT)[0] for each in boards]
    assert prospects(rules, boards, LEFT) == alone
    assert len(set(alone)) > 1
