"""The engine's fast functions against the libraries' definitions, as the kernel computes them."""

from fractions import Fraction
from functools import cache
from random import Random

import pytest

from cgtproof.engine import Calculator, as_term, from_options, infinitesimals, nus, temperature
from cgtproof.kernel.build import form
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.terms import GAME, NUMBER, literal, substitute, variable
from cgtproof.kernel.theory import Theory
from cgtproof.language import read_expression
from cgtproof.stack import with_deep_stack

SORTS = {"G": GAME, "S": GAME, "T": GAME, "t": NUMBER}
NUMBERS = [nus(Fraction(n, 2)) for n in range(-8, 9)] + [
    nus(0, 0, 1),
    nus(1, 1),
    nus(Fraction(3, 4)),
]
SMALL = [nus(0, ups, star) for ups in range(-3, 4) for star in range(3)]
value = Calculator().value


def random_form(rng, leaves, depth):
    """It is seldom canonical, and no function may depend on that."""
    if depth == 0 or rng.random() < 0.15:
        return as_term(rng.choice(leaves))
    return form(
        *[[random_form(rng, leaves, depth - 1) for _ in range(rng.randint(1, 2))] for _ in "LR"]
    )


def hot_form(rng, centre=0, depth=3):
    """Each move tends to gain for its player."""
    if depth == 0 or rng.random() < 0.2:
        return as_term(nus(centre) + rng.choice([nus(0), nus(0), *NUMBERS[-3:]]))
    gains = [[sign * rng.randint(0, 6) for _ in range(rng.choice([1, 1, 2]))] for sign in (1, -1)]
    return form(*[[hot_form(rng, centre + gain, depth - 1) for gain in side] for side in gains])


@cache
def library(text):
    expression = read_expression(text, variables=SORTS)
    return expression.term, Theory(Definitions(expression.definitions))


def defined(text, **given):
    term, theory = library(text)
    term = substitute(term, {variable(name, SORTS[name]): x for name, x in given.items()})
    if term.sort is GAME:
        return value(with_deep_stack(lambda: theory.evaluator.canonical(theory.simplify(term))))
    return with_deep_stack(lambda: theory.evaluator.value(term).value)


@pytest.mark.parametrize("seed", range(40))
def test_temperature_and_cooling(seed):
    rng = Random(seed)
    game = hot_form(rng)
    graph = temperature.thermograph(value(game))
    assert defined("temperature(G)", G=game) == graph.temperature
    assert defined("mean(G)", G=game) == graph.mean
    for wall, corners in (("left_wall", graph.left), ("right_wall", graph.right)):
        assert [defined(f"{wall}(G, t)", G=game, t=literal(t)) for t, _ in corners] == [
            stop for _, stop in corners
        ]
    tax = Fraction(rng.randint(-3, 10), 4)
    assert defined("cool(G, t)", G=game, t=literal(tax)) is temperature.cool(value(game), tax)
    assert defined("freeze(G)", G=game) is temperature.cool(value(game), graph.temperature)


def test_the_random_games_are_often_hot_and_often_have_a_threat():
    graphs = [temperature.thermograph(value(hot_form(Random(seed)))) for seed in range(40)]
    assert sum(graph.temperature > 0 for graph in graphs) >= 20
    assert sum(len(graph.left + graph.right) > 4 for graph in graphs) >= 10


@pytest.mark.parametrize("seed", range(15))
def test_heating(seed):
    rng = Random(seed)
    game, unit, by = random_form(rng, NUMBERS, 2), rng.choice(SMALL), rng.choice(NUMBERS[6:])
    given = {"G": game, "T": as_term(by)}
    assert defined("heat(G, T)", **given) is temperature.heat(value(game), by)
    assert defined("reduced(G)", G=game) is temperature.reduced(value(game))
    overheated = temperature.overheat(value(game), unit, by)
    assert defined("overheat(G, S, T)", **given, S=as_term(unit)) is overheated


@pytest.mark.parametrize("seed", range(30))
def test_atomic_weight_and_norton_product(seed):
    rng = Random(seed)
    game = random_form(rng, SMALL, 2)
    assert defined("atomic_weight(G)", G=game) is infinitesimals.atomic_weight(value(game))
    factor, unit = random_form(rng, NUMBERS[5:12], 1), rng.choice([nus(0, 1), nus(1, 0, 1)])
    product = infinitesimals.norton(value(factor), unit)
    assert defined("norton(G, T)", G=factor, T=as_term(unit)) is product


@pytest.mark.parametrize("seed", range(60))
def test_the_laws_of_the_textbooks(seed):
    rng = Random(seed)
    g, h = (value(random_form(rng, NUMBERS, 2)) for _ in "gh")
    tax = Fraction(rng.randint(0, 8), 4)
    assert temperature.cool(g + h, tax) is temperature.cool(g, tax) + temperature.cool(h, tax)
    gap = g - temperature.reduced(g)
    assert gap.left_stop == gap.right_stop == 0
    g, h = (value(random_form(rng, SMALL, 2)) for _ in "gh")
    weight = infinitesimals.atomic_weight
    assert weight(g + h) is weight(g) + weight(h)


def test_a_thermograph_has_only_its_corners():
    threat = from_options([from_options([nus(20)], [nus(2)])], [nus(0)])
    assert temperature.thermograph(threat) == (2, 2, ((0, 2), (2, 2)), ((0, 0), (2, 2)))
