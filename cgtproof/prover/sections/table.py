"""Fits each family's sections, and writes the table in which they are the guards."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial, reduce
from random import Random
from typing import Any

from cgtproof.engine import spend
from cgtproof.kernel.build import FALSE, ONE, ZERO, ZERO_GAME, and_, le, lt, minus, not_, product
from cgtproof.kernel.certificate import Part, Reply, Row, Rule, Table
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.polynomials import normal_form
from cgtproof.kernel.positions import Position
from cgtproof.kernel.rules import claim_of
from cgtproof.kernel.smt import Query, Solver, check
from cgtproof.kernel.tables import Landings
from cgtproof.kernel.terms import Term, literal, make, substitute
from cgtproof.language.traversal import dependencies_first
from cgtproof.prover.conjecture.piecewise import (
    Affine,
    CaseSplit,
    Piecewise,
    Values,
    fit_piecewise,
    pieces,
)
from cgtproof.prover.context import Context
from cgtproof.prover.errors import Stuck
from cgtproof.prover.sections.families import (
    UNIT,
    Families,
    PositionFamily,
    Summand,
    X,
)


class SectionTable:
    """Rows 2i and 2i + 1 are for the i-th family, with Left moving second and first."""

    def __init__(self, context: Context, families: Families, roots: Sequence[Summand]) -> None:
        self._context, self._families = context, families
        self._members = self._reached([root.family for root in roots])
        self._numbers = {family: number for number, family in enumerate(self._members)}
        self._points: dict[PositionFamily, list[Values]] = defaultdict(
            list
        )  # where a fit went wrong
        self._rows = [Row(FALSE, ZERO_GAME, False)] * (2 * len(self._members))
        self._solver, self._won = Solver(), set[Term]()

    def _reached(self, families: Sequence[PositionFamily]) -> list[PositionFamily]:
        return list(
            dependencies_first(families, lambda f: [p.family for _, p in self._landings(f)])
        )

    def _landings(self, family: PositionFamily) -> Iterator[tuple[Sequence[Affine], Summand]]:
        for moves, landings in zip(family.moves, self._families.landings(family), strict=True):
            for move, parts in zip(moves, landings, strict=True):
                yield from ((move.conditions, part) for part in parts)

    def close(self) -> Table:
        """Later positions come first, so that each refit is of as few families as it can be."""
        done: set[PositionFamily] = set()
        for family in self._members:
            if family not in done:
                self._settle(cycle := [f for f in self._reached([family]) if f not in done])
                done.update(cycle)
        return Table(tuple(self._rows))

    def _settle(self, families: Sequence[PositionFamily]) -> None:
        """Refits until each family's sections follow from its options', at samples and for z3."""
        stale = set(families)
        for _ in range(self._context.tuning.max_refits):
            for family in stale:
                self._fit(family)
            doubts = [(family, point) for family in families for point in self._misfits(family)]
            if not (doubts := doubts or list(self._gaps(families))):
                return
            if not (stale := {family for doubt in doubts for family in self._learn(*doubt)}):
                break
        raise Stuck("no formulas were found for the values that play reaches")

    def _fit(self, family: PositionFamily) -> None:
        size, known = len(family.variables), self._points[family.opposite or family]
        oracles = [partial(self._section, family, first) for first in (0, 1)]
        limit = self._context.tuning.max_threshold
        family.fitted = [fit_piecewise(f, size, known, limit, UNIT) for f in oracles]

    def _section(self, family: PositionFamily, first: int, point: Values) -> int | None:
        section = self._families.sections(family, point)[first]
        return None if section == math.inf else int(section)

    def _misfits(self, family: PositionFamily) -> list[Values]:
        """The smallest samples at which the formulas do not follow from each other."""
        random, tuning = Random(0), self._context.tuning
        points = {
            tuple([random.choice(tuning.section_values) for _ in family.variables])
            for _ in range(min(tuning.section_samples, 8 ** len(family.variables) * 4))
        }
        spend(5 * len(points))
        wrong = [
            point
            for point in sorted(points)
            if family.guessed(point)
            != self._families.from_options(family, point, PositionFamily.guessed)
        ]
        least = min(map(sum, wrong), default=0)
        return [point for point in wrong if sum(point) <= least + 1]

    def _gaps(self, families: Sequence[PositionFamily]) -> Iterator[tuple[PositionFamily, Values]]:
        """Writes their rows, and gives a small point at which each that is not won fails."""
        theory = self._context.theory
        numbers = [2 * self._numbers[family] + first for family in families for first in (0, 1)]
        for number in numbers:
            self._rows[number] = self._row(self._members[number // 2], number % 2)
        for number in numbers:
            family, row = self._members[number // 2], self._rows[number]
            is_won = Landings(theory, self._rows, settled=0).row_is_won(row)
            gap = theory.simplify(and_(*[claim_of(theory, f) for f in row.facts], not_(is_won)))
            spend(self._context.tuning.query_work)
            if gap is FALSE or gap in self._won:
                continue
            answer, state = self._solver.run(query := Query(gap))
            if answer == "unsat":
                self._won.add(gap)
            elif answer == "sat":
                yield family, _smallest(state, [query.names.get(v) for v in family.variables])
            else:
                raise Stuck("z3 could not decide a side condition")

    def _learn(self, family: PositionFamily, point: Values) -> Iterator[PositionFamily]:
        """The families whose formulas are wrong at this point or at its options."""
        places = [(family, point)]
        for conditions, part in self._landings(family):
            if all(condition.at(point) <= 0 for condition in conditions):
                places.append((part.family, part.at(point)))
        for other, there in places:
            if other.guessed(there) != self._families.sections(other, there):
                self._points[other.opposite or other].append(there)
                yield other

    def _row(self, family: PositionFamily, first: int) -> Row:
        def beyond(section: Affine | None) -> Term:
            if section is None:
                return FALSE
            bound = _number(section.constant - section.constant % 2, section, family.variables)
            return (lt if section.constant % 2 else le)(bound, X)

        natural = [le(ZERO, x) for x in family.variables]
        guard = and_(*natural, _as_term(family.fitted[first], family.variables, beyond))
        replies = []
        for index, move in enumerate(family.listed[LEFT if first else RIGHT]):
            if move.kind == "atom":
                ways = self.landings(move.after, family.variables, not first)
                replies += [Reply(index, parts) for parts in ways]
            elif move.kind == "number":
                row = 2 * self._numbers[family] + (not first)
                replies.append(Reply(index, (Part(row, ((X, move.after.number),)),)))
        facts = self._facts(family) if first else (Rule("step_range", (X,)),)
        return Row(guard, family.position.term(), bool(first), tuple(replies), facts)

    def landings(
        self, position: Position, variables: tuple[Term, ...], first: bool
    ) -> Iterator[tuple[Part, ...]]:
        """The position as a sum of rows, for each summand in which Left may start."""
        summands = self._families.summands(position.atoms, variables)
        for start in range(len(summands) or 1) if first else [None]:
            turns = [int(place == start) for place in range(len(summands))]
            numbers = list(map(self._needed, summands[:-1], turns))
            numbers.append(reduce(minus, numbers, position.number))
            yield tuple(
                Part(
                    2 * self._numbers[each.family] + turn,
                    (*zip(each.family.variables, each.values, strict=True), (X, number)),
                )
                for each, turn, number in zip(summands, turns, numbers, strict=False)
            )

    def _needed(self, summand: Summand, first: int) -> Term:
        """A number with which Left wins the summand, and little more than the least."""
        family = summand.family

        def least(section: Affine | None) -> Term:
            if section is None:
                return ZERO
            return _number(section.constant + section.constant % 2, section, family.variables)

        number = _as_term(family.fitted[first], family.variables, least)
        return substitute(number, dict(zip(family.variables, summand.values, strict=True)))

    def _facts(self, family: PositionFamily) -> tuple[Rule, ...]:
        """Why Left's move in a number that lies just above a simpler one does not pass it."""
        open_ends = [s.constant - 1 for s in pieces(family.fitted[1]) if s.constant % 2]
        facts = [Rule("step_range", (X,))]
        for scale in sorted({1, *[Fraction(end, UNIT).denominator for end in open_ends]}):
            places = literal(scale.bit_length() - 1)
            below = make("div", product(literal(scale), X), ONE)
            below = product(literal(Fraction(1, scale)), below)
            facts += [Rule("step_grid", (x, places)) for x in (X, below)]
            facts.append(Rule("step_gap", (below, X)))
        return tuple(facts)


def _as_term(
    function: Piecewise, variables: Sequence[Term], leaf: Callable[[Affine | None], Term]
) -> Term:
    if not isinstance(function, CaseSplit):
        return leaf(function)
    cases = [_as_term(case, variables, leaf) for case in (function.at_most_zero, function.positive)]
    return make(
        "if", le(_number(function.test.constant, function.test, variables, 1), ZERO), *cases
    )


def _number(constant: int, section: Affine, variables: Sequence[Term], unit: int = UNIT) -> Term:
    scaled = {ONE: constant, **dict(zip(variables, section.slopes, strict=True))}
    return normal_form({monomial: Fraction(c, unit) for monomial, c in scaled.items()})


def _smallest(solver: Any, names: Sequence[str | None]) -> Values:
    """Small values for these integers, since sections cost far more at large ones."""
    import z3

    integers = [z3.Int(name or "unused", solver.ctx) for name in names]
    while True:
        model = solver.model()
        point = tuple(model.eval(n, model_completion=True).as_long() for n in integers)
        solver.add(z3.Sum(z3.IntVal(0, solver.ctx), *integers) < sum(point) * 4 // 5)
        if sum(point) < 5 or check(solver) != "sat":
            return point
