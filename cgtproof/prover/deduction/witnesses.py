"""Formulas for the values that a proof must name: witnesses and stops."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import islice
from typing import Any

from cgtproof.engine import Point
from cgtproof.kernel.build import ONE, lt, product
from cgtproof.kernel.dyadic import is_dyadic
from cgtproof.kernel.polynomials import normal_form
from cgtproof.kernel.terms import GAME, INT, NUMBER, Term, literal, make, subterms
from cgtproof.language import show
from cgtproof.prover.conjecture.fit import best_fits, formulas
from cgtproof.prover.context import Context, as_literal
from cgtproof.prover.errors import Falsified, Stuck
from cgtproof.prover.sampling import Sampler
from cgtproof.prover.tables.periods import tangent


class WitnessFitter:
    """Each new guess is made only where the earlier ones fail, so a few cover all cases."""

    def __init__(self, context: Context, sampler: Sampler, most: int) -> None:
        self._context, self._sampler, self._most = context, sampler, most
        self._made: dict[Term, list[Term]] = {}
        self.samples: list[Point] = []

    def example(self, claim: Term, holds: bool, point: Point) -> Term:
        """A formula for the value that makes an `exists` hold, or a `forall` fail."""
        (bound, domain, body), sampler = claim.args, self._sampler

        def works(where: Point, value: Any) -> bool:
            inside = bound.sort is GAME or sampler.admits(bound, domain, value, where)
            return inside and sampler.value(body, {**where, bound: value}) == holds

        for guess in self._defined(self._made.get(claim, ()), point):
            if works(point, guess if bound.sort is GAME else self._context.value(guess, point)):
                return guess
        working = (value for value in sampler.likely(claim, point) if works(point, value))
        values = list(islice(working, 40 if claim.free else 1))
        if not values:
            raise Falsified(point)
        if bound.sort is GAME or not claim.free:
            return self._record(claim, bound, as_literal(values[0]))
        ingredients = self._defined(_ingredients(claim), point)
        candidates = [*formulas(ingredients, bound.sort), *_rounded(ingredients)]
        fits = best_fits(self._context, candidates, point, values, self._near(claim, point), works)
        return self._record(claim, bound, fits[0])

    def formula(self, quantity: Term, point: Point) -> Term:
        """A formula without games that equals the quantity here, and nearby."""
        context = self._context
        value = context.value(quantity, point)
        if not quantity.free:
            return as_literal(value)
        for guess in self._defined(self._made.get(quantity, ()), point):
            if context.value(guess, point) == value:
                return guess
        candidates = list(formulas(self._defined(_ingredients(quantity), point), NUMBER))
        plane = tangent(context.calculator.function(quantity), sorted(quantity.free), point)
        slopes = {**plane, ONE: 0} if plane else {}
        if slopes and all(is_dyadic(c) and c.denominator <= 16 for c in slopes.values()):
            candidates.append(normal_form(slopes))

        def works(where: Point, guess: Any) -> bool:
            return bool(context.value(quantity, where) == guess)

        fits = best_fits(context, candidates, point, [value], self._near(quantity, point), works)
        return self._record(quantity, quantity, fits[0])

    def _defined(self, terms: Iterable[Term], point: Point) -> tuple[Term, ...]:
        """No rule gives the value of `simplest(a, b)` where a ≥ b, so it is no use there."""
        return tuple(
            term
            for term in terms
            if all(self._context.value(lt(*t.args), point) for t in _intervals(term))
        )

    def _record(self, key: Term, name: Term, guess: Term) -> Term:
        self._made.setdefault(key, []).append(guess)
        if len(self._made[key]) > self._most:
            raise Stuck(f"no formula was found for {show(name)}")
        return guess

    def _near(self, term: Term, point: Point) -> list[Point]:
        """Points around this one, at which a formula should still be right."""
        names = sorted(term.free)
        whole, fine = (1, 2, 3, 4, 6, 10, 12), (Fraction(1, 64), Fraction(3, 8), 2)
        steps: dict[Term, Iterable[Any]] = {x: whole if x.sort is INT else fine for x in names}
        moved: list[Point] = [{**point, x: point[x] + d} for x in names for d in steps[x]]
        moved += [{**point, x: Fraction(point[x]) / 64} for x in names if x.sort is not INT]
        moved += [{**point, **{x: point[x] + d for x in names}} for d in (1, 4)]
        return moved + [{**point, **sample} for sample in self.samples[-12:]]


def _rounded(ingredients: Iterable[Term]) -> list[Term]:
    """Integers rounded down to a multiple: a periodic set has a member a fixed step on."""
    periods = list(map(literal, range(2, 13)))
    return [product(p, make("div", n, p)) for n in ingredients if n.sort is INT for p in periods]


def _intervals(term: Term) -> list[Term]:
    return [part for part in subterms(term) if part.op == "simplest" and part.free]


def _ingredients(term: Term) -> tuple[Term, ...]:
    """What a formula for a value may be made of: variables, and some numbers that occur."""
    found = sorted(term.free)
    for part in subterms(term):
        options = [side.args[0] for side in part.args if part.op == "form" and len(side.args) == 1]
        if len(options) == 2 and all(option.op == "num" for option in options):
            part = make("simplest", *[option.args[0] for option in options])
        if part.op in ("simplest", "pow2") and part.free and part.free <= term.free:
            found.append(part)
    return tuple(dict.fromkeys(found))
