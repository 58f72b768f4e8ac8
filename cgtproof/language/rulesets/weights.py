"""Weights for a pagoda from z3, where small ones will not do."""

from collections.abc import Iterator
from functools import reduce

import z3

from cgtproof.kernel.errors import LimitReached
from cgtproof.kernel.smt import Solver, check
from cgtproof.language.rulesets.constraints import Inequalities, Rise

_HEAVIEST = 2**20
_EFFORT = 2_000_000  # in z3's own steps, which unlike seconds are the same on every machine

_Unknowns = dict[str, z3.ArithRef]


def solve(systems: list[Inequalities], cells: str) -> dict[str, int] | None:
    """The least weights that break no constraint and meet part of one.

    Adding one number to every weight changes nothing, so none need be negative.
    Raises `LimitReached` if z3 cannot tell.
    """
    solver = Solver(_EFFORT).empty()
    weights = {cell: z3.Int(f"w{i}", solver.ctx) for i, cell in enumerate(cells)}
    solver.add(*[z3.And(weight >= 0, weight <= _HEAVIEST) for weight in weights.values()])
    rises = [rise for system in systems for rise in _rises(system, weights)]
    solver.add(*[rise <= 0 for rise in rises])
    splits = [split for system in systems for split in _splits(system, weights)]
    solver.add(z3.Or(*[rise < 0 for rise in rises], *splits))
    if not _is_satisfiable(solver):
        return None
    # Only the least solution is the same whichever version of z3 finds it.
    model = solver.model()
    for goal in (z3.Sum(*weights.values()), *weights.values()):
        model = _minimised(solver, goal, model)
    values = {cell: model.eval(weight, True).as_long() for cell, weight in weights.items()}
    return {cell: value for cell, value in values.items() if value}


def _is_satisfiable(solver: z3.Solver, *assumptions: z3.BoolRef) -> bool:
    answer = check(solver, *assumptions)
    if answer == "unknown":
        raise LimitReached("z3 reached its limit on work or memory")
    return answer == "sat"


def _rises(system: Inequalities, weights: _Unknowns) -> Iterator[z3.ArithRef]:
    none = _total(system.none, weights)
    if system.constraint.must_fall:
        yield none
    if system.constraint.run_is_tied:
        yield _total(system.one, weights) - none


def _total(rise: Rise, weights: _Unknowns) -> z3.ArithRef:
    changes = [[factor * weights[cell] for cell in cells] for factor, cells in rise]
    return z3.Sum([reduce(lambda a, b: z3.If(a > b, a, b), choices) for choices in changes])


def _splits(system: Inequalities, weights: _Unknowns) -> Iterator[z3.BoolRef]:
    """The ways to break a tie between the cells of a choice."""
    for factor, cells in system.one:
        if factor:
            yield from (weights[cells[0]] != weights[cell] for cell in cells[1:])


def _minimised(solver: z3.Solver, goal: z3.ArithRef, model: z3.ModelRef) -> z3.ModelRef:
    """Bisect to the least value of `goal`, and hold it there."""
    low = 0
    while low < (high := model.eval(goal, True).as_long()):
        middle = (low + high) // 2
        if _is_satisfiable(solver, goal <= middle):
            model = solver.model()
        else:
            low = middle + 1
    solver.add(goal == high)
    return model
