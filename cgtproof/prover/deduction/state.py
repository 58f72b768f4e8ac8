"""What one search has gathered so far: instances, and the comparisons left to strategies."""

import math
from collections.abc import Mapping
from functools import cache, partial
from typing import NamedTuple

from cgtproof.engine import Point
from cgtproof.kernel.build import not_
from cgtproof.kernel.certificate import Deduction, Hypothesis, Rule, Values, Witness
from cgtproof.kernel.deduction import Knowledge, game_to_win
from cgtproof.kernel.polynomials import polynomial
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import GAME, Term, substitute, subterms
from cgtproof.prover.context import Context
from cgtproof.prover.deduction.board_values import COPIES, valued
from cgtproof.prover.errors import Stuck
from cgtproof.prover.finite.strategies import Win
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.sampling import Sampler
from cgtproof.prover.smt import Model
from cgtproof.prover.tables.answers import TableStyle
from cgtproof.prover.tables.cases import TableTask
from cgtproof.prover.tables.search import TableSearch


class DeductionPlan(NamedTuple):
    """The settings of one search."""

    style: TableStyle
    # A closed range up to this long is taken case by case, as are this many single points.
    cases: int
    # The most positions in a finite strategy, beyond which a table is tried instead.
    max_rows: float
    tables: bool = True
    by_play: bool = False
    # Whether a game is compared with a number that varies by its stop, and not by playing both.
    by_stops: bool = False
    # Whether a family's stop is bounded by adding two ups for each unit of its parameters.
    by_ups: bool = False


class Won(NamedTuple):
    """A closed comparison, with its finite strategy."""

    claim: Term
    win: Win


class Cited(NamedTuple):
    lemma: Lemma
    values: Values


class Root(NamedTuple):
    """A comparison that the table proves, used at these values."""

    claim: Term
    task: TableTask
    values: Values


class ProofState:
    def __init__(
        self, context: Context, sampler: Sampler, statement: Term, plan: DeductionPlan
    ) -> None:
        self.context, self.sampler, self.statement, self.plan = context, sampler, statement, plan
        self.goal = context.simplify(statement)
        self.variables = set(statement.free)
        self.claims: dict[Rule | Witness | Hypothesis | Won | Cited, Term] = {}
        self.roots: dict[Root, None] = {}
        hints = [
            polynomial(t.args[0]) for t in subterms(self.goal) if is_arithmetic(t) and is_plain(t)
        ]
        divisors = [t.args[1].value for t in subterms(self.goal) if t.op == "div"]
        self.table = TableSearch(context, plan.style, hints, sampler.constants[:12], divisors)
        # The model being explained; None for a sample.
        self.model: Model | None = None
        self._knowledge = Knowledge(context.theory)
        self._valued = cache(partial(valued, context))

    def size(self) -> tuple[int, ...]:
        return len(self.claims), *[len(root.task.wanted) for root in self.roots]

    def add(self, instance: Rule | Witness) -> Term:
        if instance not in self.claims:
            self.claims[instance] = self._knowledge.claim(instance, Deduction(self.statement))
        return self.claims[instance]

    def compare(self, claim: Term, point: Point, plainly: bool = False) -> bool:
        """Show `G <= H`, or its negation. False if this point must be settled by itself."""
        return (not claim.free and self._play(claim, plainly)) or self.tabulate(claim, point)

    def _play(self, claim: Term, plainly: bool) -> bool:
        """Prove a closed comparison by a finite strategy, if that is small enough."""
        game, first = game_to_win(claim)
        finite, plan = self.context.finite, self.plan
        max_rows = plan.max_rows if finite.may_need_table(game) else math.inf
        if plainly and not plan.by_play:
            win = finite.by_moves_if_small(game, first, max_rows)
        else:
            win = finite.find(Win(game, first, not plan.by_play), max_rows)
        if win:
            self.claims[Won(claim, win)] = claim
        elif not plan.tables:
            raise Stuck("a finite strategy would be too large")
        return bool(win)

    def tabulate(self, claim: Term, point: Point, values: Values = ()) -> bool:
        """Ask the table for a comparison at this point, unless the point is left to itself."""
        if self.plan.tables:
            claim = self._without_boards(claim, dict(values))
        task, here = self.table.root(claim), {x: point[x] for x in sorted(claim.free)}
        own = {x: value for x, value in here.items() if x not in dict(values)}
        alone = not self.plan.tables or (own and self.table.is_base_case(own))
        if alone and not self.table.covers(task, here):
            return False
        self.roots[Root(claim, task, values)] = None
        if here not in task.wanted:
            task.wanted.append(here)
        return True

    def _without_boards(self, claim: Term, values: Mapping[Term, Term]) -> Term:
        """A claim that is shown to say the same, at these values."""
        if claim.op == "not":
            return not_(self._without_boards(claim.args[0], values))
        if not (found := self._valued(claim)):
            return claim
        for lemma, k in found.lemmas:
            copies = {COPIES: substitute(k, values)}
            self.claims[Cited(lemma, tuple(copies.items()))] = substitute(lemma.goal, copies)
        for rule in found.rules:
            self.add(Rule(rule.name, tuple(substitute(arg, values) for arg in rule.args)))
        return found.comparison


def is_plain(claim: Term) -> bool:
    """Whether a claim is arithmetic and nothing more."""
    return not any(t.sort is GAME or t.op in ("call", "forall", "exists") for t in subterms(claim))


def plain_disjuncts(goal: Term) -> list[Term]:
    """The arithmetic alternatives of a simplified goal: as a rule, its negated hypotheses."""
    return [part for part in goal.args if goal.op == "or" and is_plain(part)]
