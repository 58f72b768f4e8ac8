"""Claims about particular games, or about families with numbers in them, proved by strategies."""

import math
from dataclasses import dataclass
from fractions import Fraction

from cgtproof.engine import Point
from cgtproof.kernel.build import and_, le, or_, product, whole
from cgtproof.kernel.terms import GAME, INT, Term, literal, make, subterms
from cgtproof.language.operators import STOPS
from cgtproof.language.traversal import dependencies_first
from cgtproof.prover.context import Context, Finding
from cgtproof.prover.deduction.search import DeductionSearch
from cgtproof.prover.deduction.state import DeductionPlan, ProofState, plain_disjuncts
from cgtproof.prover.deduction.stops import against_a_number
from cgtproof.prover.errors import Stuck
from cgtproof.prover.method import Goal, Method, SearchStatus, Steps, closed
from cgtproof.prover.sampling import opened
from cgtproof.prover.tables.answers import TableStyle


@dataclass
class ByStrategies(Method):
    """`TableStyle` and `DeductionPlan` explain the settings."""

    tables: bool = True
    by_stops: bool = False
    by_ups: bool = False
    max_calls: int | None = None  # by default, as many as the goal has
    by_values: bool = True
    periodic: bool = False
    widest: bool = False
    avoids_numbers: bool = False
    generous: bool = False
    _state: ProofState | None = None

    def applies(self, goal: Goal) -> bool:
        hints = goal.hints
        if (hints.proof or hints.by_definition) and not goal.is_refutation:
            return False
        return not (self.tables and (hints.by_play or hints.by_definition))

    def describe(self, failure: str = "") -> SearchStatus:
        if not self._state:
            return SearchStatus(failure)
        table, variables = self._state.table, self._claim.free
        where = ": ".join(filter(None, [table.describe(variables), failure]))
        return SearchStatus("\n".join(filter(None, [where, table.advice(variables)])))

    def start(self, context: Context, goal: Goal) -> Steps:
        statement = opened(goal.claim, finite_too=False)
        self._context, self._sampler, self._claim = context, goal.sampler, statement.claim
        self._domains = {x: d for x, d in statement.domains.items() if x in self._claim.free}
        if any(x.sort is GAME for x in self._domains):
            return
        plan, tuning = self._plan(goal), context.tuning
        self._state = ProofState(context, goal.sampler, self._claim, plan)
        seeds = self._along(tuning.far) if plan.style.periodic else self._varied()
        edges = self._along(range(tuning.near)) if plan.style.periodic else []
        lemma = yield from DeductionSearch(self._state).search(seeds, edges)
        yield Finding(closed(goal.claim, statement, lemma))

    def _plan(self, goal: Goal) -> DeductionPlan:
        tuning = self._context.tuning
        calls = self.max_calls or max(_most_calls(goal), 1 if self.by_values else 2)
        # The ways round a varying number are tried once each, so with the likelier kind of table.
        is_likelier = (self.by_stops or self.avoids_numbers) and has_large_steps(goal)
        periodic = self.periodic or is_likelier
        style = TableStyle(
            calls, self.by_values, periodic, self.widest, self.avoids_numbers, self.generous
        )
        if self.tables:
            plan = DeductionPlan(style, tuning.cases, tuning.finite_rows)
            return plan._replace(by_stops=self.by_stops, by_ups=self.by_ups)
        by_play = goal.hints.by_play or goal.hints.by_definition
        return DeductionPlan(style, tuning.finite_cases, math.inf, tables=False, by_play=by_play)

    def _along(self, values: range) -> list[Point]:
        """Points for a claim about one integer."""
        names = list(self._domains)
        if len(names) > 1 or any(x.sort is not INT for x in names):
            raise Stuck("")
        return self._useful([{names[0]: n} for n in values]) if names else [{}]

    def _varied(self) -> list[Point]:
        domains = self._domains
        if domains and not self.tables and not self._is_finite():
            raise Stuck("")
        if not domains or not self.tables:
            return [] if domains else [{}]
        found = self._sampler.assignments(domains, 12 if len(domains) == 1 else 200)
        points = {tuple(point.values()): point for point in found}
        small = [
            p for vs, p in points.items() if all(-12 < v < 12 and v.denominator < 64 for v in vs)
        ]
        # A move in a coarse number goes far, which would hide how little room Left may have.
        if any(x.sort is not INT for x in domains):
            small += [_finer(point) for point in small[-len(small) // 4 :]]
        # General points come first: what suits them usually suits the edges too.
        most = self._context.tuning.seeds // (4 if self._sampler.estimates else 1)
        return self._useful(small[::-1], most)

    def _is_finite(self) -> bool:
        """Whether the hypotheses leave few enough points to take one by one."""
        limit, names = literal(self._context.tuning.finite_cases), list(self._domains)
        small = [and_(whole(product(literal(64), x)), le(make("abs", x), limit)) for x in names]
        disjuncts = plain_disjuncts(self._context.simplify(self._claim))
        return self._context.smt.is_valid(or_(*disjuncts, and_(*small)))

    def _useful(self, points: list[Point], most: int = 1000) -> list[Point]:
        """Those that meet the hypotheses; if they are many, some from each end."""
        goal = self._context.simplify(self._claim)
        disjuncts = plain_disjuncts(goal)
        points = [p for p in points if not any(self._sampler.value(e, p) for e in disjuncts)]
        if len(points) > most:
            points = points[: 2 * most // 3] + points[-most // 3 :]
        return [point for point in points if self._sampler.holds(goal, point)]


def _finer(point: Point) -> Point:
    return {
        x: v if x.sort is INT else v * Fraction(33, 32) / 4 + Fraction(1, 128)
        for x, v in point.items()
    }


def _is_about_games(term: Term) -> bool:
    return term.sort is not GAME and any(arg.sort is GAME for arg in term.args)


def _about_games(goal: Goal) -> list[Term]:
    return list(filter(_is_about_games, subterms(goal.theory.simplify(goal.claim))))


def _in_definitions(goal: Goal) -> list[Term]:
    return list(subterms(*[definition.body for definition in goal.theory.definitions]))


def _calls(term: Term) -> int:
    return sum(part.op == "call" and part.sort is GAME for part in subterms(term))


def _most_calls(goal: Goal) -> int:
    """The most calls of defined games in any one comparison, outcome or quantity."""
    # One within another has no more calls, and to count it too would take quadratic time.
    claim = goal.theory.simplify(goal.claim)
    outermost = dependencies_first([claim], lambda t: () if _is_about_games(t) else t.args)
    return max(map(_calls, filter(_is_about_games, outermost)), default=0)


def has_varying_number(goal: Goal) -> bool:
    comparisons = [t for t in _about_games(goal) if t.op == "<=" and t.free]
    return any(against_a_number(goal.theory, comparison) for comparison in comparisons)


def has_family_stops(goal: Goal) -> bool:
    stops = [t for t in _about_games(goal) if t.op in (*STOPS, "infinitesimal") and _calls(t)]
    return any(t.free for t in stops) and all(x.sort is INT for t in stops for x in t.free)


def _has_fixed_steps(goal: Goal) -> bool:
    """Whether games recurse by constant amounts, as those with long periods do."""
    runs = [t.args[1] for t in _in_definitions(goal) if t.op == "each"]
    return _most_calls(goal) > 0 and not any(run.op == "range" and run.free for run in runs)


def has_large_steps(goal: Goal) -> bool:
    """Large steps make for long periods and irregular beginnings."""
    literals = [t.value for t in _in_definitions(goal) if t.op == "literal"]
    return _has_fixed_steps(goal) and not all(-4 < value < 4 for value in literals)


def has_small_steps(goal: Goal) -> bool:
    return _has_fixed_steps(goal) and not has_large_steps(goal)


def splits_several(goal: Goal) -> bool:
    return splits(goal) and _most_calls(goal) > 1


def splits(goal: Goal) -> bool:
    """Whether a move can leave more calls than it found."""
    return _most_calls(goal) > 0 and any(
        (t.op == "sum" and all(map(_calls, t.args))) or (t.op == "times" and _calls(t))
        for t in _in_definitions(goal)
    )
