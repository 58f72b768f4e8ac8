"""Deduction: a goal follows from listed instances, by one quantifier-free query."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from cgtproof.kernel.build import and_, difference, falls, implies, member, not_
from cgtproof.kernel.certificate import (
    Deduction,
    Entry,
    Hypothesis,
    Instance,
    Play,
    Played,
    Row,
    Rule,
    Use,
    Witness,
)
from cgtproof.kernel.errors import require
from cgtproof.kernel.positions import flatten
from cgtproof.kernel.rules import claim_of
from cgtproof.kernel.sums import MoveGenerator
from cgtproof.kernel.tables import Landings, substitution
from cgtproof.kernel.terms import CLAIM, GAME, INT, Term, substitute
from cgtproof.kernel.theory import Theory


def game_to_win(claim: Term) -> tuple[Term, bool]:
    """The game that Left must win for a claim to hold, and whether she moves first."""
    first = claim.op == "not"
    comparison = claim.args[0] if first else claim
    require(
        comparison.op == "<=" and comparison.args[0].sort is GAME,
        "only a comparison of games can be won",
    )
    g, h = comparison.args
    return difference(g, h) if first else difference(h, g), first


class Knowledge:
    """What the steps so far have established."""

    def __init__(self, theory: Theory) -> None:
        self.theory = theory
        self.generator: Callable[[bool, bool], MoveGenerator] = cache(
            partial(MoveGenerator, theory)
        )
        self.rows: list[Play | Row] = []
        self.goals: dict[int, Term] = {}  # by step

    def claim(self, instance: Instance, step: Deduction) -> Term:
        """What an instance lets the deduction `step` assume."""
        match instance:
            case Rule():
                return claim_of(self.theory, instance)
            case Played(claim, row):
                self._check_played(claim, row)
                return claim
            case Entry(claim, parts):
                game, first = game_to_win(claim)
                landings = Landings(self.theory, self.rows, settled=len(self.rows))
                return implies(landings.lands(flatten(self.theory, game), first, parts), claim)
            case Use(number, values):
                require(number in self.goals, "a step that is used is not an earlier deduction")
                return substitute(self.goals[number], substitution(values))
            case Witness(claim, variable):
                return witnessed(claim, variable)
            case Hypothesis(values):
                smaller = [substitute(m, substitution(values)) for m in step.measure]
                goal = substitute(step.goal, substitution(values))
                return implies(falls(step.measure, smaller), goal)

    def _check_played(self, claim: Term, number: int) -> None:
        game, first = game_to_win(claim)
        require(number in range(len(self.rows)), "a row that is cited is not yet won")
        row, position = self.rows[number], self.generator(True, True).position
        require(isinstance(row, Play) and row.first == first, "a row shows another relation")
        require(position(row.game) == position(game), "a row shows another game")

    def assumptions(self, step: Deduction) -> Sequence[Term]:
        require(step.goal.sort is CLAIM, "a goal must be a claim")
        require(
            all(m.sort is INT and m.free <= step.goal.free for m in step.measure),
            "a measure must be made of integers in the goal's variables",
        )
        fixed = set(step.goal.free)
        for witness in step.instances:
            if isinstance(witness, Witness):
                fixed |= witness.claim.free
                require(witness.variable not in fixed, "a witness is not new")
                fixed.add(witness.variable)
        return [self.claim(instance, step) for instance in step.instances]


def witnessed(claim: Term, variable: Term) -> Term:
    require(claim.op in ("forall", "exists"), "only a quantifier has a witness")
    bound, domain, body = claim.args
    require(
        variable.op == "variable" and variable.sort is bound.sort,
        "a witness must be a variable of the quantifier's sort",
    )
    inside, case = member(variable, domain), substitute(body, {bound: variable})
    if claim.op == "exists":
        return implies(claim, and_(inside, case))
    return implies(not_(claim), and_(inside, not_(case)))
