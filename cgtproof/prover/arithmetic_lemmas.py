"""Facts about steps, powers, products and calls, which the solver sees only as unknowns.

They are added on demand, general ones first, when a model turns out to be impossible.
"""

import math
from collections.abc import Iterator
from functools import reduce
from itertools import combinations, permutations

from cgtproof.engine import Point
from cgtproof.kernel import dyadic
from cgtproof.kernel.build import ONE, ZERO, minus, plus, product
from cgtproof.kernel.certificate import Rule
from cgtproof.kernel.polynomials import factors, normal_form, polynomial
from cgtproof.kernel.rules import claim_of
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import GAME, INT, NUMBER, SIDE, Term, literal, make, subterms
from cgtproof.prover.conjecture.fit import solved_for
from cgtproof.prover.context import Context
from cgtproof.prover.errors import Stuck
from cgtproof.prover.smt import Model

Fact = tuple[str, tuple[Term, ...]]


class NumberFacts:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.claims: dict[Rule, Term] = {}

    def add_general(self, claim: Term, model: Model) -> bool:
        """Add the next few facts that bear on the unknowns of `claim`, if any are left."""
        claim = self._context.simplify(claim)
        unknowns, own = [m for m in model if m.op != "variable"], set(subterms(claim))
        return self._add(_signs(unknowns, own)) or self._add(_grids(unknowns, own))

    def add_particular(self, claim: Term, model: Model, point: Point | None) -> bool:
        """Add costlier facts, or some against this model. No `point` means it is not dyadic."""
        claim = self._context.simplify(claim)
        if point is None:
            return self._add(_thirds(claim, model))
        unknowns, own = [m for m in model if m.op != "variable"], set(subterms(claim))
        here = self._at_point([m for m in unknowns if m in own], model, point)
        ratios = self._ratios([m.args[0] for m in unknowns if m.op == "pow2" and m in own], point)
        return self._add(ratios) or self._add(_gaps(unknowns, own, claim)) or self._add(here)

    def _ratios(self, exponents: list[Term], point: Point) -> Iterator[Fact]:
        """Relate the powers whose exponents are close here."""
        for e, f in combinations(exponents, 2):
            if (
                e.free | f.free <= point.keys()
                and abs(d := self._context.value(minus(e, f), point)) <= 6
            ):
                yield "powers", (e, plus(f, literal(d)))

    def _add(self, facts: Iterator[Fact]) -> bool:
        rules = [Rule(name, tuple(map(self._context.simplify, args))) for name, args in facts]
        new = [rule for rule in dict.fromkeys(rules) if rule not in self.claims]
        self.claims |= {rule: claim_of(self._context.theory, rule) for rule in new}
        if len(self.claims) > self._context.tuning.max_facts:
            raise Stuck("the arithmetic is beyond the facts known about steps and powers")
        return bool(new)

    def _at_point(self, unknowns: list[Term], model: Model, point: Point) -> Iterator[Fact]:
        """Pin down, near this point, each unknown that the model has wrong."""
        for m in unknowns:
            about_games = any(arg.sort in (GAME, SIDE) for arg in m.args)
            if (
                about_games
                or not m.free <= point.keys()
                or self._context.value(m, point) == model[m]
            ):
                continue
            values = [literal(self._context.value(arg, point)) for arg in m.args if m.op != "if"]
            if m.op == "step":
                j = -twos(dyadic.step(values[0].value))
                yield from (("step_grid", (m.args[0], literal(k))) for k in (j, j - 1) if k >= 0)
            elif m.op == "pow2":
                yield "powers", (m.args[0], values[0])
            elif m.op == "mul":
                yield "signs", (minus(m.args[0], values[0]), m.args[1])
                yield "signs", (m.args[0], minus(m.args[1], values[1]))
            elif m.op == "simplest":
                yield "simplest", (*m.args, literal(self._context.value(m, point)))
            elif m.op == "call":
                yield "unfold", (m,)


def _signs(unknowns: list[Term], own: set[Term]) -> Iterator[Fact]:
    exponents = [m.args[0] for m in unknowns if m.op == "pow2"]
    yield from (("powers", (e, ZERO)) for e in exponents)
    mine = [e for e in exponents if make("pow2", e) in own]
    yield from (("powers", pair) for pair in combinations(mine, 2))
    stepped = [m.args[0] for m in unknowns if m.op == "step"]
    yield from (("step_range", (x,)) for x in stepped)
    for m in unknowns:
        if m.op == "mul" and m in own:
            yield "signs", m.args
        elif m.op == "quotient":
            yield "division", m.args
        elif m.op == "simplest":
            yield "simplest", (*m.args, m)
            for x in [x for x in stepped if make("step", x) in own]:
                yield from (("simplest", (*m.args, y)) for y in (x, make("neg", x)))
                yield "step_gap", (x, make("neg", x))


def _grids(unknowns: list[Term], own: set[Term]) -> Iterator[Fact]:
    for m in unknowns:
        if m.op == "step":
            for j in _denominators(m.args[0]):
                yield from (("step_grid", (m.args[0], k)) for k in (j, minus(j, ONE)))
        elif m.op == "div":
            yield from _whole_powers(m)
    mine = [m.args[0] for m in unknowns if m.op == "pow2" and m in own]
    for e, f in combinations(mine, 2):
        yield from (("powers", (e, plus(f, literal(d)))) for d in (-1, 1))


def _denominators(x: Term) -> Iterator[Term]:
    """The j for which x may well be an odd multiple of 2^-j."""
    p = polynomial(x)
    for m, c in p.items():
        for power in [factor for factor in factors(m) if factor.op == "pow2"]:
            yield make("neg", plus(power.args[0], literal(twos(c))))
    if all(m.sort is INT for m in p):
        yield literal(twos(max(c.denominator for c in p.values())))


def _whole_powers(quotient: Term) -> Iterator[Fact]:
    x, divisor = quotient.args
    for m, c in polynomial(x).items():
        powers = [factor for factor in factors(m) if factor.op == "pow2"]
        rest = [factor for factor in factors(m) if factor.op != "pow2"]
        if powers and all(factor.sort is INT for factor in rest):
            exponent = plus(powers[0].args[0], literal(twos(c)))
            for shift in dict.fromkeys((0, twos(divisor.value))):
                yield "whole_power", (minus(exponent, literal(shift)), reduce(product, rest, ONE))


def _gaps(unknowns: list[Term], own: set[Term], claim: Term) -> Iterator[Fact]:
    stepped = [m.args[0] for m in unknowns if m.op == "step" and (m in own or m.args[0] in own)]
    opposites = [make("neg", x) for x in stepped if x.op == "simplest"]
    yield from (("step_gap", pair) for pair in permutations(stepped + opposites, 2))
    for x in [x for x in stepped if x.op == "variable"]:
        for bound in _compared_with(x, claim):
            if all(m.sort is INT for m in polynomial(bound)):
                yield from (("step_gap", pair) for pair in permutations((x, bound)))
    for m in unknowns:
        if m.op == "pow2" and m in own:
            yield "whole_power", (m.args[0], ONE)
        elif m.op == "simplest":
            yield from (("simplest", (*m.args, x)) for x in _compared_with(m, claim))


def _compared_with(x: Term, claim: Term) -> Iterator[Term]:
    """The numbers that the claim compares with x."""
    yield ZERO
    for atom in filter(is_arithmetic, subterms(claim)):
        if polynomial(atom.args[0]).get(x) in (1, -1):
            yield solved_for(x, atom)


def _thirds(claim: Term, model: Model) -> Iterator[Fact]:
    """Rule out equations that only a number such as ⅓ could solve."""
    for p in [polynomial(atom.args[0]) for atom in subterms(claim) if is_arithmetic(atom)]:
        scale = max(c.denominator for c in p.values())
        reals = {m: int(c * scale) for m, c in p.items() if m.sort is NUMBER}
        common = math.gcd(*reals.values())
        if common and (odd := common >> twos(common)) > 1:
            x = normal_form({m: c // odd for m, c in reals.items()})
            yield "odd_multiple", (x, literal(odd))
    for x, value in model.items():
        if x.op == "variable" and not dyadic.is_dyadic(value):
            even = 1 << twos(value.denominator)
            yield "odd_multiple", (product(literal(even), x), literal(value.denominator // even))


def twos(x: dyadic.Dyadic) -> int:
    """The t for which x is an odd multiple of 2^t."""
    return (x.numerator & -x.numerator).bit_length() - x.denominator.bit_length()
