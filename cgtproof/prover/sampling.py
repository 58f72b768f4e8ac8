"""Sampling: which way a claim seems to go, and its smallest counterexample. Never a proof."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from random import Random
from typing import Any, NamedTuple

from cgtproof.engine import Calculator, Point, as_term, at, give_up_after, spend
from cgtproof.kernel import dyadic
from cgtproof.kernel.build import STAR, UP, ZERO_GAME, and_, form, implies, member, num
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.errors import LimitReached, Rejected
from cgtproof.kernel.terms import GAME, INT, TYPES, Term, fresh, literal, make, substitute, subterms
from cgtproof.language.sugar import tiny
from cgtproof.prover.conjecture.fit import formulas, game_formulas
from cgtproof.prover.context import Context

DAY_TWO = 22  # values


class Opened(NamedTuple):
    """A statement with its leading `forall`s taken off: `hypotheses -> conclusion`."""

    domains: dict[Term, Term]
    hypotheses: tuple[Term, ...]
    conclusion: Term

    @property
    def claim(self) -> Term:
        return (
            implies(and_(*self.hypotheses), self.conclusion) if self.hypotheses else self.conclusion
        )

    def without_implications(self) -> "Opened":
        """The same, with the conclusion's own hypotheses among the others."""
        hypotheses, conclusion = self.hypotheses, self.conclusion
        while conclusion.op == "->":
            hypotheses, conclusion = (*hypotheses, conclusion.args[0]), conclusion.args[1]
        return Opened(self.domains, hypotheses, conclusion)


def opened(statement: Term, finite_too: bool = True) -> Opened:
    """Variables that are free already range over their sorts."""
    domains = {x: make(x.sort.value) for x in sorted(statement.free)}
    hypotheses: list[Term] = []
    while True:
        ahead, assumed = statement, []
        while ahead.op == "->":
            assumed.append(ahead.args[0])
            ahead = ahead.args[1]
        if ahead.op != "forall" or not (finite_too or ahead.args[1].op in TYPES):
            return Opened(domains, tuple(hypotheses), statement)
        bound, domain, body = ahead.args
        name = fresh(bound, domains)
        domains[name] = domain
        hypotheses += assumed if domain.op in TYPES[1:] else [*assumed, member(name, domain)]
        statement = substitute(body, {bound: name})


def constants_in(terms: Iterable[Term]) -> list[Dyadic]:
    """The sizes of the literals, beyond those that are tried anyway."""
    sizes = {max(t.value, -t.value) for t in subterms(*terms)}
    return sorted(sizes - {0, 1, 2})


@cache
def simplest_first(kind: str) -> list[Any]:
    if kind == "game":
        return _small_games()
    if kind == "number":
        numbers = {dyadic.exact(Fraction(m, 16)) for m in range(-128, 129)}
        return sorted(numbers, key=size_of)
    return list(range(400)) if kind == "nat" else sorted(range(-200, 201), key=size_of)


def size_of(value: Any) -> tuple[Any, ...]:
    if isinstance(value, Term):
        games = simplest_first("game")
        return (0, 0, games.index(value)) if value in games else (1, 0, 0)
    return dyadic.birthday(value), value.denominator, value < 0


def _small_games() -> list[Term]:
    """The values born by day 2, then forms that are not canonical, then some hotter games."""
    calculator = Calculator()
    day_two = calculator.theory.evaluator.elements(make("day", literal(2)))
    values = sorted(
        map(calculator.value, day_two), key=lambda g: (g.birthday, not g.nus, -g.left_stop)
    )
    games = [as_term(value) for value in values]
    one, minus_one, two = (num(literal(n)) for n in (1, -1, 2))
    sides = [[], [ZERO_GAME], [STAR], [one], [minus_one], [ZERO_GAME, STAR], [minus_one, ZERO_GAME]]
    sides += [[two], [UP], [form([ZERO_GAME], [minus_one])], [form([one], [ZERO_GAME])]]
    mirrored = [[make("negative", g) if g.op == "form" else g for g in side] for side in sides]
    return list(dict.fromkeys(games + [form(a, b) for a in sides for b in mirrored]))


def larger_games(constants: Sequence[Dyadic]) -> Iterator[Term]:
    """Games about a statement's constants, then those with one option a side from day 2."""
    for x in dict.fromkeys(c + d for c in [1, *constants[:4]] for d in (0, 1)):
        high, low = num(literal(x)), num(literal(-x))
        ups = make("times", literal(min(int(x), 64) + 1), UP)
        for game in (tiny(literal(x)), ups, form([high], [ZERO_GAME]), make("sum", high, STAR)):
            yield from (game, make("negative", game))
        yield from (form([high], [low]), make("nim", literal(min(int(x), 64) + 1)))
    # These differ from a number by less than anything that the statement can tell from 0.
    least = tiny(literal(2 * int(max([1, *constants[:4]])) + 2))
    for x in [s * c for c in dict.fromkeys([1, 2, *constants[:4]]) for s in (1, -1)]:
        yield from (make("sum", num(literal(x)), g) for g in (least, make("negative", least)))
    day_two = simplest_first("game")[:DAY_TWO]
    yield from (form([a], [b]) for a in day_two for b in day_two)


class Sampler(Calculator):
    """A calculator that estimates an infinite quantifier from likely values."""

    def __init__(self, context: Context, constants: Sequence[Dyadic]) -> None:
        super().__init__(context.theory, context.calculator.solver)
        self._exact, self.tuning = context.calculator, context.tuning
        self.constants = list(constants)
        self.estimates = False  # whether any answer so far rests on samples

    def function(self, term: Term) -> Callable[[Point], Any]:
        """Games are never estimated, and their values are shared with the rest of the search."""
        return self._exact.function(term) if term.sort is GAME else super().function(term)

    def learn(self, values: Iterable[Any]) -> bool:
        """Remember values that the solver found, since samples must have missed them."""
        new = [
            v for v in dict.fromkeys(values) if not isinstance(v, Term) and v not in self.constants
        ]
        self.constants += new
        self._functions.clear()
        self._calls.clear()
        return bool(new)

    def points(self, binder: Term, point: Point) -> Iterator[Point]:
        if binder.op == "each":
            yield from super().points(binder, point)
            return
        for value in self.likely(binder, point):
            spend(3)
            yield {**point, binder.args[0]: value}

    def likely(self, binder: Term, point: Point) -> Iterable[Any]:
        """Values for a quantifier's variable: all of them, if there are few."""
        bound, domain, body = binder.args
        if not self.is_large(domain, point):
            return self.elements(domain, point)
        if bound not in body.free and domain.op in TYPES:
            return simplest_first(domain.op)[:1]
        self.estimates = True
        if bound.sort is GAME:
            games = game_formulas([x for x in sorted(binder.free) if x.sort is GAME])
            return [*[at(game, point) for game in games], *simplest_first("game")[:40]]
        names = tuple(x for x in sorted(binder.free) if x.sort is not GAME)
        nested = any(t.op in ("forall", "exists") for t in subterms(body))
        far = 2 if bound.sort is INT else Fraction(1, 2)
        shifts = 0, 1, -1, far, -far
        guesses = [self.value(f, point) for f in formulas(names, bound.sort)[:60]] if names else []
        values = simplest_first(domain.op if domain.op in TYPES else "int")[: 9 if names else 130]
        values = [*values, *[g + d for d in shifts[: 1 if nested else 5] for g in guesses]]
        if len(names) == 1 and names[0].sort is bound.sort is INT:
            values += [point[names[0]] + d for d in range(3, 36)]
        values += self.special(bound)
        values = [v for v in dict.fromkeys(values) if v < 1 << 14 or not nested]
        return [v for v in values if self.admits(bound, domain, v, point)]

    def is_large(self, domain: Term, point: Point) -> bool:
        if domain.op != "range":
            return domain.op in TYPES
        low, high = domain.args
        return bool(self.value(high, point) - self.value(low, point) > self.tuning.long_range)

    def admits(self, x: Term, domain: Term, value: Any, point: Point) -> bool:
        if x.sort is INT and value.denominator != 1:
            return False
        return domain.op in TYPES[1:] or bool(self.value(member(literal(value), domain), point))

    def special(self, x: Term) -> list[Dyadic]:
        """Values at and beside the constants that the statement mentions."""
        near = [c + d for c in self.constants for d in (0, 1, -1)]
        if x.sort is not INT:
            near += [c + d * Fraction(dyadic.step(c), 2) for c in self.constants for d in (1, -1)]
        else:
            near += [c.denominator.bit_length() + d for c in self.constants for d in (-2, -1, 0)]
        return [dyadic.exact(s * v) for v in near for s in (1, -1)]

    def holds(self, claim: Term, point: Point) -> bool | None:
        """None if the point costs too much to evaluate."""
        with give_up_after(self.tuning.point_work, RecursionError, LimitReached):
            return bool(self.value(claim, point))
        return None

    def assignments(self, domains: dict[Term, Term], count: int) -> Iterator[Point]:
        """Points in order of size, up to `count`; then as many at random, further out."""
        found = 0
        for total in range(count if domains else 1):
            for point in self._of_rank(list(domains.items()), total, {}):
                found += 1
                yield point
            if found >= count or (total > 3 and len(domains) > 1 and found < total // 2):
                break
        random = Random(0)
        for _ in range(count if domains else 0):
            yield from self._at_random(domains, random)

    def _at_random(self, domains: dict[Term, Term], random: Random) -> Iterator[Point]:
        point: dict[Term, Any] = {}
        for x, domain in domains.items():
            values = self.ordered(domain, point)[: 14 if x.sort is INT else 90]
            if values and x.sort is not GAME and random.random() < 0.3:
                values = [v for v in self.special(x) if self.admits(x, domain, v, point)] or values
            if not values:
                return
            point[x] = random.choice(values)
        yield point

    def ordered(self, domain: Term, point: Point) -> Sequence[Any]:
        """Values for a variable, simplest first; none where its domain cannot be computed.

        The point may fail a hypothesis that the domain needs, as `day(n)` needs `n <= 3`.
        """
        if domain.op in TYPES:
            return simplest_first(domain.op)
        with give_up_after(self.tuning.point_work, RecursionError, Rejected):
            values = self.elements(domain, point)
            return values if isinstance(values, range) else list(values)
        return []

    def _of_rank(self, rest: list[tuple[Term, Term]], total: int, point: Point) -> Iterator[Point]:
        if not rest:
            yield from [point] * (total == 0)
            return
        (x, domain), *others = rest
        spend(1)
        values = self.ordered(domain, point)
        for rank in range(total + 1) if others else [total]:
            for value in values[rank : rank + 1]:
                yield from self._of_rank(others, total - rank, {**point, x: value})
