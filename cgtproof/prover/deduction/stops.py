"""Bounds on stops from comparisons of the game with numbers, and the reverse."""

from fractions import Fraction
from functools import reduce

from cgtproof.engine import CanonicalGame, Point, nus
from cgtproof.kernel.build import (
    ONE,
    UP,
    ZERO,
    ZERO_GAME,
    equal,
    le,
    minus,
    not_,
    num,
    plus,
    product,
    same,
)
from cgtproof.kernel.certificate import Rule
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.dyadic import Dyadic, is_dyadic
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.polynomials import polynomial
from cgtproof.kernel.positions import Position, flatten
from cgtproof.kernel.terms import NUMBER, Term, fresh, literal, make, variable
from cgtproof.kernel.theory import Theory
from cgtproof.prover.conjecture.fit import HALF
from cgtproof.prover.deduction.state import ProofState

_RULES = {"LS": "left_stop", "RS": "right_stop"}
_SPARE_UPS = 8


def bound_stop(state: ProofState, stop: Term, bound: Term, sign: int, point: Point) -> bool:
    """Show that a stop is at most the bound (sign 1) or at least it (−1), here and beyond.

    False if this point must be settled by itself.
    """
    game, context = stop.args[0], state.context
    if not stop.free and context.calculator.needs_search(game):
        solver = context.calculator.solver
        found = solver.stop(solver.position(game), LEFT if stop.op == "LS" else RIGHT)
        return _compare(state, stop, bound, sign, sign * found.ups, point)
    if state.plan.by_ups and stop.free:
        return _by_ups(state, stop, bound, sign, point)
    value, limit, ups = context.value(game, point), context.value(bound, point), 0
    if value is nus(limit):
        state.add(Rule("number", (game, bound)))
        return all(state.compare(context.simplify(c), point) for c in equal(game, num(bound)).args)
    # Enough ups outweigh what lies between a closed game and its stop.
    while not _settles(value, nus(limit, ups), stop, sign):
        if stop.free:
            return _by_halfway(state, stop, bound, sign, point)
        ups = 2 * ups or sign
    return _compare(state, stop, bound, sign, ups, point)


def against_a_number(theory: Theory, comparison: Term) -> tuple[Term, Term] | None:
    """`G <= H` as a number x and a game that must be ≥ x, if x can vary while the game does not."""
    number, atoms = flatten(theory, game_to_win(comparison)[0])
    game = Position(ZERO, atoms).term()
    if not atoms or number.free <= game.free:
        return None
    return theory.simplify(make("neg", number)), game


def by_right_stop(
    state: ProofState, comparison: Term, x: Term, game: Term, stop: Term, point: Point
) -> Term:
    """A claim without x that settles the comparison here and beyond. `stop` is RS(game) here."""
    if state.context.value(same(x, stop), point):
        plain = decisive = le(num(stop), game)
    else:
        plain, decisive = le(num(x), game), same(make("RS", game), stop)
        state.add(Rule("right_stop", (game, x, ZERO)))
    state.add(Rule("group", (comparison, plain)))
    state.add(Rule("group", (plain, comparison)))
    return decisive


def _compare(state: ProofState, stop: Term, bound: Term, sign: int, ups: int, point: Point) -> bool:
    rule = Rule(_RULES[stop.op], (stop.args[0], bound, literal(ups)))
    comparison = _signed(state.add(rule).args[0].args[0], stop, sign)
    return state.compare(state.context.simplify(comparison), point)


def _by_ups(state: ProofState, stop: Term, bound: Term, sign: int, point: Point) -> bool:
    """A game at most x + k·↑ has both its stops at most x, so one comparison serves for both."""
    game, simplify = stop.args[0], state.context.simplify
    many = reduce(plus, sorted(stop.free) * 2, literal(_SPARE_UPS))
    ups, more = (simplify(product(literal(sign), k)) for k in (many, plus(many, ONE)))
    inward, outward = ("left_stop", "right_stop")[::sign]
    bounded = state.add(Rule(inward, (game, bound, ups))).args[0].args[0]
    if not _is_inward(stop, sign):
        beyond = state.add(Rule(outward, (game, bound, more))).args[0].args[0]
        state.add(Rule("group", (le(UP, ZERO_GAME), bounded, beyond)))
        state.compare(not_(le(UP, ZERO_GAME)), point)
    return state.compare(simplify(bounded), point)


def _settles(value: CanonicalGame, near: CanonicalGame, stop: Term, sign: int) -> bool:
    return (value <= near if stop.op == "LS" else near <= value) == _is_inward(stop, sign)


def _is_inward(stop: Term, sign: int) -> bool:
    """Whether the rule's comparison must hold, rather than fail."""
    return (sign > 0) == (stop.op == "LS")


def _signed(comparison: Term, stop: Term, sign: int) -> Term:
    return comparison if _is_inward(stop, sign) else not_(comparison)


def _by_halfway(state: ProofState, stop: Term, bound: Term, sign: int, point: Point) -> bool:
    """Were the stop beyond the bound, the game would lose to a number y halfway between them."""
    game, context = stop.args[0], state.context
    halfway = context.simplify(product(HALF, plus(stop, bound)))
    state.add(Rule(_RULES[stop.op], (game, halfway, ZERO)))
    y = fresh(variable("y", NUMBER), stop.free | bound.free)
    claim = _signed(le(game, num(y)) if stop.op == "LS" else le(num(y), game), stop, sign)
    hints = state.table.root(claim).hints
    if (hint := polynomial(context.simplify(minus(y, bound)))) not in hints:
        hints.append(hint)
    limit = context.value(bound, point)
    points = [{**point, y: limit + sign * gap} for gap in _gaps(state, stop, limit, sign)]
    return all(state.tabulate(claim, where, ((y, halfway),)) for where in points)


def _gaps(state: ProofState, stop: Term, limit: Dyadic, sign: int) -> list[Dyadic]:
    """How far beyond the bound y should lie: where the model has it, or else near and far."""
    if state.model is None or stop not in state.model:
        return [Fraction(1, 32), (Fraction(1, 2), 3)[len(state.roots) % 2]]
    gap = Fraction(state.model[stop] - limit) * sign / 2
    if gap <= 0:
        return []
    return [gap if is_dyadic(gap) else Fraction(1, 2 << gap.denominator.bit_length())]
