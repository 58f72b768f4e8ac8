"""Formulas for tables of numbers: linear, with floors, residues, products and powers of two."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import combinations, combinations_with_replacement, pairwise, product
from operator import mul
from random import Random
from typing import Any

from cgtproof.engine import spend
from cgtproof.kernel import build
from cgtproof.kernel.build import ONE, ZERO, minus, plus
from cgtproof.kernel.dyadic import Dyadic, exact, is_dyadic
from cgtproof.kernel.terms import Term, literal, make
from cgtproof.language import show
from cgtproof.language.sugar import unsigned
from cgtproof.prover.conjecture.observations import Coordinates, Table
from cgtproof.prover.conjecture.periods import exact_period
from cgtproof.prover.context import Context

_EQUATIONS = 36  # that are solved. The rest of a table only checks the solution.
_SPARE = 2  # points beyond those that determine a formula
_RECURRENCE = 10  # terms, in which a recurrence is sought


class Axes:
    """The integers that a table's coordinates stand for, and the checking of formulas in them."""

    def __init__(self, context: Context, variables: Sequence[Term]) -> None:
        self.context, self.variables = context, tuple(variables)

    def value(self, formula: Term, place: Coordinates) -> Any:
        spend(2)
        return self.context.value(formula, dict(zip(self.variables, place, strict=True)))

    def shortest(self, formulas: Iterable[Term | None], table: Table) -> Term | None:
        """Of those that give the whole table."""
        ranked = sorted(filter(None, formulas), key=lambda formula: len(show(formula)))
        return next(
            (f for f in ranked if all(self.value(f, p) == v for p, v in table.items())), None
        )

    def sequence(self, table: Table) -> list[Any]:
        """The values in order, if they are at consecutive values of one variable; else none."""
        places = sorted(table)
        is_run = len(self.variables) == 1 and places[-1][0] - places[0][0] == len(places) - 1
        return [table[place] for place in places] if is_run else []

    def by_residue(self, table: Table, period: int) -> list[Table]:
        return [{p: v for p, v in table.items() if p[0] % period == r} for r in range(period)]

    def listed(self, items: Sequence[Term]) -> Term:
        """The item for the first variable's residue."""
        index = make("mod", self.variables[0], literal(len(items)))
        return make("item", index, make("list", *items)) if len(items) > 1 else items[0]


def number_formula(axes: Axes, table: Table) -> Term | None:
    if len(values := set(table.values())) == 1:
        return literal(values.pop())
    run = axes.sequence(table)
    period = exact_period(steps := [b - a for a, b in pairwise(run)])
    periodic = _with_saltus(axes, table, period) if period and period > 1 else None
    if periodic and len(set(steps)) > 2:
        return periodic  # no one floor or residue takes three different steps
    solver = _Solver(axes, table)
    affine = [*axes.variables, ONE]
    if found := solver.combination(affine):
        return found
    floors = list(_floors(axes.variables, [period] if period else [] if run else [2, 3, 4]))
    if found := axes.shortest([periodic, *solver.with_one_more(affine, floors)], table):
        return found
    halves = [make("div", x, literal(2)) for x in axes.variables]
    powers = list(_powers(axes.variables, run))
    products = [build.product(*pair) for pair in combinations_with_replacement(axes.variables, 2)]
    bases = [powers, [*products, *halves], [*halves, *floors[::2]]]
    solved = (solver.combination([*affine, *basis]) for basis in bases)
    return envelope(axes, table) or next(filter(None, solved), None)


def _with_saltus(axes: Axes, table: Table, period: int) -> Term:
    run, (n,) = axes.sequence(table), axes.variables
    saltus = run[period] - run[0]
    firsts = [next(iter(part.items())) for part in axes.by_residue(table, period)]
    items = [literal(value - place // period * saltus) for (place,), value in firsts]
    return linear({make("div", n, literal(period)): saltus, axes.listed(items): 1})


def _floors(variables: Sequence[Term], divisors: Iterable[int]) -> Iterator[Term]:
    """Each quotient of a small linear form, followed by its remainder."""
    for divisor in divisors:
        slopes = range(1, divisor) if len(variables) == 1 and divisor <= 8 else (0, 1, -1)
        for copies in product(slopes, repeat=len(variables)):
            for shift in range(divisor) if next(filter(None, copies), 0) > 0 else ():
                form = linear({**dict(zip(variables, copies, strict=True)), ONE: shift})
                yield from (make(op, form, literal(divisor)) for op in ("div", "mod"))


def _powers(variables: Sequence[Term], run: Sequence[Dyadic]) -> Iterator[Term]:
    """For one variable, those that its recurrence calls for. For more, the likeliest."""
    from cgtproof.prover.conjecture.algebra import growth_rates

    if run:
        (n,) = variables
        for rate, times in growth_rates(run[:_RECURRENCE]).items():
            bits = rate.numerator.bit_length() - rate.denominator.bit_length()
            if rate == Fraction(2) ** bits:
                power = [make("pow2", linear({n: bits}))] * bool(bits)
                for degree in range(not bits, times):
                    yield reduce(build.product, [*[n] * degree, *power])
            elif rate == -1:
                yield make("mod", n, literal(2))
        return
    signs = [s for s in product((0, -1, 1), repeat=len(variables)) if any(s)]
    for copies in sorted(signs, key=lambda s: sum(map(abs, s))):
        if max(copies) <= 0 or sum(map(abs, copies)) == 1 or len(variables) == 2:
            yield make("pow2", linear(dict(zip(variables, copies, strict=True))))
    for x, y in product(variables, repeat=2):
        yield build.product(x, make("pow2", make("neg", y)))


def envelope(axes: Axes, table: Table) -> Term | None:
    """The least or the greatest of a few linear functions, each of which holds on several cells."""
    seen: Counter[tuple[Dyadic, ...]] = Counter()
    for place, value in table.items():
        steps = [(*place[:i], x + 1, *place[i + 1 :]) for i, x in enumerate(place)]
        if all(step in table for step in steps):
            slopes = [table[step] - value for step in steps]
            seen[(*slopes, value - sum(map(mul, slopes, place)))] += 1
    common = sorted(plane for plane, count in seen.most_common(6) if count >= _SPARE)
    planes = [linear(dict(zip([*axes.variables, ONE], p, strict=True))) for p in common[::-1]]
    formulas = [
        reduce(partial(make, op), chosen)
        for size in (2, 3)
        for chosen in combinations(planes, size)
        for op in ("min", "max")
    ]
    return axes.shortest(formulas, table)


class _Solver:
    def __init__(self, axes: Axes, table: Table) -> None:
        self._axes, self._table = axes, table
        self._places = Random(0).sample(sorted(table), min(len(table), _EQUATIONS))
        self._target = [table[place] for place in self._places]

    def _columns(self, terms: Iterable[Term]) -> list[list[Dyadic]]:
        return [[self._axes.value(term, place) for place in self._places] for term in terms]

    def combination(self, basis: Sequence[Term]) -> Term | None:
        from cgtproof.prover.conjecture.algebra import combination

        found = combination(self._columns(basis), self._target)
        return self._axes.shortest([self._formula(basis, found)], self._table) if found else None

    def with_one_more(self, base: Sequence[Term], extras: Sequence[Term]) -> list[Term | None]:
        from cgtproof.prover.conjecture.algebra import with_one_more

        ways = with_one_more(self._columns(base), self._columns(extras), self._target)
        return [self._formula([*base, *extras], way) for way in ways]

    def _formula(self, basis: Sequence[Term], weights: dict[int, Fraction]) -> Term | None:
        if len(weights) + _SPARE > len(self._table) or not all(map(is_dyadic, weights.values())):
            return None
        return linear({basis[i]: exact(weights[i]) for i in sorted(weights)})


def linear(weights: Mapping[Term, Dyadic]) -> Term:
    """A sum as a person writes it: what is added comes first, and the constant last."""
    total = ZERO
    for term in sorted(filter(weights.get, weights), key=lambda t: (weights[t] < 0, t is ONE)):
        part = _multiple(max(weights[term], -weights[term]), term)
        if total is ZERO:
            total = part if weights[term] > 0 else _multiple(weights[term], term)
        else:
            total = (plus if weights[term] > 0 else minus)(total, part)
    return total


def _multiple(copies: Dyadic, term: Term) -> Term:
    if term is ONE:
        return literal(copies)
    places = copies.denominator.bit_length() - 1
    if term.op == "pow2" and (exponent := unsigned(term.args[0])):
        halvings = plus(exponent, literal(places)) if places else exponent
        return build.product(literal(copies.numerator), make("pow2", make("neg", halvings)))
    if places:
        return build.product(_multiple(copies.numerator, term), literal(Fraction(1, 1 << places)))
    if abs(copies) == 1:
        return term if copies > 0 else make("neg", term)
    return build.product(literal(copies), term)
