"""Why a goal is true at a point: the rules, witnesses and strategies that show it there."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from cgtproof.engine import Point, at, nus, spend
from cgtproof.kernel.build import (
    ONE,
    ZERO,
    equal,
    le,
    minus,
    not_,
    num,
    plus,
    product,
    same,
)
from cgtproof.kernel.certificate import Deduction, Instance, Rule, Values, Witness
from cgtproof.kernel.deduction import Knowledge, game_to_win
from cgtproof.kernel.dyadic import is_dyadic
from cgtproof.kernel.polynomials import normal_form, polynomial
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import (
    BINDERS,
    CLAIM,
    GAME,
    INT,
    NUMBER,
    TYPES,
    Term,
    fits,
    fresh,
    literal,
    make,
    rebuild,
    substitute,
    subterms,
    variable,
)
from cgtproof.language import show
from cgtproof.prover.answers import Style
from cgtproof.prover.cases import Task
from cgtproof.prover.errors import Falsified, Stuck
from cgtproof.prover.facts import Facts
from cgtproof.prover.finite import Win
from cgtproof.prover.guessing import HALF, best_fits, formulas
from cgtproof.prover.induction import Induction
from cgtproof.prover.probing import tangent
from cgtproof.prover.sampling import Sampler
from cgtproof.prover.solving import Model
from cgtproof.prover.tables import TableSearch
from cgtproof.prover.workshop import Workshop, as_literal

WINS = ("left_wins_first", "left_wins_second", "right_wins_first", "right_wins_second")
MAX_UNFOLDING = 3


class Plan(NamedTuple):
    """The settings of one attempt."""

    style: Style
    work: float
    # A closed range up to this long is taken case by case, as are this many single points.
    cases: int = 40
    # The most positions in a finite strategy, beyond which a table is tried instead.
    room: float = 3000
    tables: bool = True
    by_play: bool = False


class Won(NamedTuple):
    claim: Term
    win: Win


class Root(NamedTuple):
    """A comparison that the table proves, used at these values."""

    claim: Term
    task: Task
    values: Values


class Reasons:
    def __init__(self, shop: Workshop, sampler: Sampler, statement: Term, plan: Plan) -> None:
        self.shop, self.sampler, self.statement, self._plan = shop, sampler, statement, plan
        self.goal = shop.simplify(statement)
        self.variables = set(statement.free)
        self.instances: dict[Instance | Won, Term] = {}
        self.roots: dict[Root, None] = {}
        self.facts = Facts(shop)
        self.induction = Induction(shop, statement)
        hints = [polynomial(t.args[0]) for t in subterms(self.goal) if is_arithmetic(t)]
        self.table = TableSearch(shop, plan.style, hints, sampler.constants[:12])
        self._knowledge = Knowledge(shop.theory)
        self._witnesses: dict[Term, Term] = {}
        self._guesses: dict[Term, list[Term]] = {}
        self._seeds: list[Point] = []
        self._model: Model | None = None
        self._pins = self._wanted = self._depth = 0

    def seed(self, point: Point) -> None:
        """Explain a sample, so that tables start from many points and guess well."""
        self._seeds.append(point)
        self._because(self.goal, True, point)

    def explain(self, point: Point, model: Model) -> bool:
        """Explain the solver's point, and say whether that added anything."""
        before = len(self.instances), len(self.roots), self._wanted
        self._model = model
        self._because(self.goal, True, point)
        return before != (len(self.instances), len(self.roots), self._wanted)

    def _add(self, instance: Instance) -> Term:
        claim = self._knowledge.claim(instance, Deduction(self.statement))
        self.instances.setdefault(instance, claim)
        return claim

    def _truth(self, claim: Term, point: Point) -> bool:
        return bool(self.sampler.value(claim, point))

    def _follow(self, claim: Term, point: Point) -> None:
        """Explain whichever way the claim goes here."""
        claim = self.shop.simplify(claim)
        self._because(claim, self._truth(claim, point), point)

    def _because(self, claim: Term, holds: bool, point: Point) -> None:
        """Add what shows that the simplified claim holds at the point, or else that it fails."""
        spend(3)
        match claim.op, claim.args:
            case "not", (inner,):
                self._because(inner, not holds, point)
            case "and" | "or", parts:
                every = (claim.op == "and") == holds
                for part in parts if every else self._decisive(parts, holds, point):
                    self._because(part, holds, point)
            case "<->", (a, b):
                self._because(a, first := self._truth(a, point), point)
                self._because(b, first == holds, point)
            case "if", (condition, yes, no):
                self._follow(condition, point)
                self._because(yes if self._truth(condition, point) else no, holds, point)
            case "forall" | "exists", _:
                self._quantifier(claim, holds, point)
            case _ if is_arithmetic(claim):
                self._arithmetic(claim, holds, point)
            case _ if self._truth(claim, point) != holds:
                raise Falsified(point)
            case _:
                self._about_games(claim, holds, point)

    def _decisive(self, parts: Sequence[Term], holds: bool, point: Point) -> list[Term]:
        """One part that settles a connective. Arithmetic is cheapest to prove."""
        for part in sorted(parts, key=lambda p: any(t.sort is GAME for t in subterms(p))):
            if self._truth(part, point) == holds:
                return [part]
        raise Falsified(point)

    def _about_games(self, claim: Term, holds: bool, point: Point) -> None:
        game = claim.args[0] if claim.args else claim
        if claim.op == "<=" and not any(t.op == "canonical" for t in subterms(claim)):
            self._comparison(claim if holds else not_(claim), point)
        elif claim.op in WINS:
            cases = self._add(Rule("outcome", (game,))).args
            self._follow(next(case.args[1] for case in cases if case.args[0] is claim), point)
        elif claim.op == "infinitesimal":
            self._follow(self._add(Rule("infinitesimal", (game,))).args[1], point)
        elif claim.op == "is_number":
            stop = self._formula_for(make("LS", game), point)
            self._add(Rule("number", (game, stop)))
            self._follow(equal(game, num(stop)), point)
            if not holds:
                self._follow(same(make("LS", game), stop), point)
        elif claim.op == "has_canonical_form":
            self._canonical_form(claim, holds, point)
        elif claim.op == "call" or (claim.op == "all_small" and game.op == "call" and game.free):
            self._recursion(claim, point)
        elif claim.op == "all_small" and (game.free or game.op not in ("form", "call")):
            self._follow(self._add(Rule("all_small", (game,))).args[1], point)
        elif (
            claim.op == "===" and claim.free and (triples := _differences(*claim.args, claim.free))
        ):
            self._add(Rule("congruence", triples))
        else:
            self._pin(claim, point)

    def _comparison(self, claim: Term, point: Point, values: Values = ()) -> None:
        game, first = game_to_win(claim)
        if not claim.free and (win := self._finite(game, first)):
            self.instances[Won(claim, win)] = claim
            return
        if not self._plan.tables and not claim.free:
            raise Stuck("a finite strategy would be too large")
        task, here = self.table.root(claim), {x: point[x] for x in sorted(claim.free)}
        single = not self._plan.tables or (here and self.table.is_base_case(here))
        if single and not values and not self.table.covers(task, here):
            self._pin(claim.args[0] if first else claim, point)
            return
        self.roots[Root(claim, task, values)] = None
        if here not in task.wanted:
            task.wanted.append(here)
            self._wanted += 1

    def _finite(self, game: Term, first: bool) -> Win | None:
        if self._plan.by_play:
            return self.shop.finite.find(Win(game, first, False), self._plan.room)
        return self.shop.finite.by_moves_if_small(game, first, self._plan.room)

    def _canonical_form(self, claim: Term, holds: bool, point: Point) -> None:
        necessary, sufficient = self._add(Rule("canonical_form", claim.args)).args
        reason = sufficient.args[0] if holds else necessary.args[1]
        if self._truth(reason, point) == holds:
            self._follow(reason, point)
        else:
            self._pin(claim, point)

    def _pin(self, term: Term, point: Point) -> None:
        """Settle a term at this one point."""
        if not term.free:
            self._add(Rule("evaluate", (term,)))
            return
        if self._model is None:
            return
        triples = [t for x in sorted(term.free) for t in (x, x, as_literal(point[x]))]
        rule = Rule("congruence", (term, *triples))
        self._pins += rule not in self.instances
        if self._pins > self._plan.cases:
            raise Stuck(f"no rule covers {show(term)} for all values")
        self._add(rule)
        closed = self.shop.simplify(at(term, point))
        self._follow(
            closed if term.sort is CLAIM else same(closed, literal(self.shop.value(closed, {}))), {}
        )

    def _recursion(self, term: Term, point: Point) -> None:
        """Unfold a call, unless an induction hypothesis covers it here."""
        for hypothesis, claim in self.induction.hypotheses(term):
            self.instances[hypothesis] = claim
            goal = self.shop.simplify(claim)
            excuses = [p for p in goal.args if goal.op == "or" and not _has_call(p)]
            if not any(self._truth(excuse, point) for excuse in excuses):
                return
        if self._depth >= MAX_UNFOLDING:
            self._pin(term, point)
            return
        rule = Rule("unfold", (term,)) if term.op == "call" else Rule("all_small", term.args)
        body = self.shop.simplify(self._add(rule).args[1])
        self._depth += 1
        try:
            self._follow(body, point) if term.sort is CLAIM else self._numbers(body, point)
        finally:
            self._depth -= 1

    def _quantifier(self, claim: Term, holds: bool, point: Point) -> None:
        bound, domain, body = claim.args
        long = domain.op == "range" and (
            domain.free or domain.args[1].value - domain.args[0].value >= self._plan.cases
        )
        if domain.op not in TYPES and not long:
            self._because(
                self.shop.simplify(self._add(Rule("expand", (claim,))).args[1]), holds, point
            )
        elif (claim.op == "forall") != holds:
            value = self._example(claim, holds, point)
            self._add(Rule("instance", (claim, value)))
            self._because(self.shop.simplify(substitute(body, {bound: value})), holds, point)
        else:
            new = claim not in self._witnesses
            witness = self._witnesses.setdefault(claim, fresh(bound, self.variables | claim.free))
            self.variables.add(witness)
            self._add(Witness(claim, witness))
            case = self.shop.simplify(substitute(body, {bound: witness}))
            for value in self._values_for(claim, witness, new, point):
                self._because(case, holds, {**point, witness: value})

    def _values_for(self, claim: Term, witness: Term, new: bool, point: Point) -> list[Any]:
        bound, domain, _ = claim.args
        if bound.sort is GAME:
            raise Stuck("claims about all games need a proof by induction")
        if witness in point and not new:
            return [point[witness]] * self.sampler.admits(bound, domain, point[witness], point)
        values = list(self.sampler.likely(claim, point))
        if self._plan.style.periodic and bound.sort is INT:
            return [v for v in FAR if self.sampler.admits(bound, domain, v, point)]
        return [v for v in values if -20 < v < 20][: 6 if len(self._seeds) > 4 else 30]

    def _example(self, claim: Term, holds: bool, point: Point) -> Term:
        """A formula for the value that makes an `exists` hold, or a `forall` fail."""
        bound, domain, body = claim.args

        def works(where: Point, value: Any) -> bool:
            inside = bound.sort is GAME or self.sampler.admits(bound, domain, value, where)
            return inside and self._truth(body, {**where, bound: value}) == holds

        known = self._guesses.setdefault(claim, [])
        for guess in known:
            if works(point, guess if bound.sort is GAME else self.shop.value(guess, point)):
                return guess
        values = list(
            islice(
                (v for v in self.sampler.likely(claim, point) if works(point, v)),
                8 if claim.free else 1,
            )
        )
        if not values:
            raise Falsified(point)
        if bound.sort is GAME or not claim.free:
            known.append(as_literal(values[0]))
        else:
            candidates = formulas(self._ingredients(claim), bound.sort)
            known.append(
                best_fits(self.shop, candidates, point, values, self._near(claim, point), works)[0]
            )
        if len(known) > self._plan.cases:
            raise Stuck(f"no formula was found for {show(bound)}")
        return known[-1]

    def _ingredients(self, term: Term) -> tuple[Term, ...]:
        """What a formula for a value may be made of: variables, and some numbers that occur."""
        found = sorted(term.free)
        for t in subterms(term):
            options = [side.args[0] for side in t.args if t.op == "form" and len(side.args) == 1]
            if len(options) == 2 and all(option.op == "num" for option in options):
                t = make("simplest", *[option.args[0] for option in options])
            if t.op in ("simplest", "pow2") and t.free and t.free <= term.free:
                found.append(t)
        return tuple(dict.fromkeys(found))

    def _near(self, term: Term, point: Point) -> list[Point]:
        """Points around this one, at which a formula should still be right."""
        names = sorted(term.free)
        moved = [
            {**point, x: point[x] + d}
            for x in names
            for d in ((1, 2, 3, 6) if x.sort is INT else (Fraction(1, 64), Fraction(3, 8), 2))
        ]
        moved += [{**point, **{x: point[x] + d for x in names}} for d in (1, 4)]
        moved += [{**point, **seed} for seed in self._seeds[-12:]]
        return moved

    def _formula_for(self, quantity: Term, point: Point) -> Term:
        """A formula without games that equals the quantity here, and nearby."""
        value = self.shop.value(quantity, point)
        known = self._guesses.setdefault(quantity, [])
        for guess in known:
            if self.shop.value(guess, point) == value:
                return guess
        names = sorted(quantity.free)
        candidates = list(formulas(self._ingredients(quantity), NUMBER))
        plane = (
            tangent(lambda where: self.shop.value(quantity, where), names, point) if names else None
        )
        if plane and all(is_dyadic(c) and c.denominator <= 16 for c in {**plane, ONE: 0}.values()):
            candidates.append(normal_form({**plane, ONE: 0}))

        def works(where: Point, guess: Any) -> bool:
            return bool(self.shop.value(quantity, where) == guess)

        known.append(
            best_fits(self.shop, candidates, point, [value], self._near(quantity, point), works)[0]
        )
        if len(known) > 3 * self._plan.cases:
            raise Stuck(f"no formula was found for {show(quantity)}")
        return known[-1]

    def _arithmetic(self, claim: Term, holds: bool, point: Point) -> None:
        """The solver does the arithmetic, but must be told about the stops and calls in it."""
        if self._truth(claim, point) != holds:
            raise Falsified(point)
        gap = claim.args[0]
        p = polynomial(gap)
        unknowns = list(_unknowns(gap))
        stop = unknowns[0] if len(unknowns) == 1 else ZERO
        if holds and stop.op in ("LS", "RS") and stop.free and p.get(stop) in (1, -1):
            # The claim itself says which bound is wanted, and may ask for less than the value.
            bound = self.shop.simplify(minus(stop, product(literal(p[stop]), gap)))
            for above in (True, False) if claim.op == "===" else (p[stop] > 0,):
                self._bound_stop(stop, bound, above, point)
        else:
            self._numbers(gap, point)

    def _numbers(self, number: Term, point: Point) -> None:
        if number.op == "if":
            self._follow(number.args[0], point)
            self._numbers(number.args[1 if self._truth(number.args[0], point) else 2], point)
        elif number.op in ("LS", "RS"):
            value = self._formula_for(number, point)
            for above in (True, False):
                self._bound_stop(number, value, above, point)
        elif number.op == "call":
            self._recursion(number, point)
        elif number.op == "birthday":
            self._pin(number, point)
        else:
            for arg in number.args:
                self._numbers(arg, point)

    def _bound_stop(self, stop: Term, bound: Term, above: bool, point: Point) -> None:
        """Show that a stop is at most the bound (if it lies `above`), or else at least it."""
        game, name = stop.args[0], "left_stop" if stop.op == "LS" else "right_stop"
        sign = 1 if above else -1

        def comparison(rule: Rule) -> Term:
            claim = self._add(rule).args[0].args[0]
            return self.shop.simplify(claim if above == (stop.op == "LS") else not_(claim))

        if not stop.free:
            value, limit = self.shop.value(game, point), nus(self.shop.value(bound, point))
            for ups in (sign * (1 << i >> 1) for i in range(200)):
                near = limit + nus(0, ups)
                if (value <= near if stop.op == "LS" else near <= value) == (
                    above == (stop.op == "LS")
                ):
                    self._comparison(comparison(Rule(name, (game, bound, literal(ups)))), point)
                    return
            raise Stuck(f"no multiple of ↑ bounds {show(game)}")
        if not self._plan.tables or self.table.is_base_case({x: point[x] for x in stop.free}):
            if (
                self._model
                and stop in self._model
                and (self._model[stop] - self.shop.value(bound, point)) * sign > 0
            ):
                self._pin(stop, point)
            return
        # Were the stop beyond the bound, so would be the number halfway between them.
        halfway = self.shop.simplify(product(HALF, plus(stop, bound)))
        self._add(Rule(name, (game, halfway, ZERO)))
        y = fresh(variable("y", NUMBER), stop.free)
        claim = le(game, num(y)) if stop.op == "LS" else le(num(y), game)
        limit = self.shop.value(bound, point)
        gaps = [Fraction(1, 8), 3] if len(self._seeds) % 2 else [Fraction(1, 2)]
        if self._model and stop in self._model:
            gap = (self._model[stop] - limit) * sign
            gaps = (
                [Fraction(gap, 2)]
                if gap > 0 and is_dyadic(gap)
                else [Fraction(1, 1 << gap.denominator.bit_length() + 1)]
            )
        for gap in gaps:
            wanted = claim if above == (stop.op == "LS") else not_(claim)
            self._comparison(wanted, {**point, y: limit + sign * gap}, ((y, halfway),))


FAR = range(170, 234)


def _has_call(term: Term) -> bool:
    return any(t.op == "call" for t in subterms(term))


def _unknowns(number: Term) -> Iterator[Term]:
    """The parts of a number that arithmetic does not determine."""
    return (
        t
        for t in subterms(number)
        if t.op in ("LS", "RS", "birthday") or (t.op == "call" and t.sort is not GAME)
    )


def _differences(g: Term, h: Term, taken: frozenset[Term]) -> tuple[Term, ...] | None:
    """The arguments of a congruence between two games that differ only in their numbers."""
    triples: list[Term] = []

    def common(a: Term, b: Term) -> Term | None:
        if a is b:
            return a
        if fits(a, NUMBER) and fits(b, NUMBER):
            hole = fresh(
                variable("x", a.sort if a.sort is b.sort else NUMBER), [*taken, *triples[::3]]
            )
            triples.extend((hole, a, b))
            return hole
        if (
            (a.op, a.name, len(a.args)) != (b.op, b.name, len(b.args))
            or a.op in BINDERS
            or not a.args
        ):
            return None
        args = list(map(common, a.args, b.args))
        return None if None in args else rebuild(a, filter(None, args))

    template = common(g, h)
    return template and (template, *triples)
