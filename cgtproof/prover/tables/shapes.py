"""Shapes: positions whose changing quantities have become variables, called slots.

Coefficients, the number, and the arguments of calls and nimbers are slots. The inside of a brace
form is left alone, so a statement's variables keep their names and meanings there.
"""

from functools import cache, reduce
from typing import NamedTuple

from cgtproof.engine import Point
from cgtproof.kernel import dyadic
from cgtproof.kernel.build import MINUS_ONE, ONE, STAR, ZERO, minus, plus, product
from cgtproof.kernel.certificate import Values
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.polynomials import Polynomial, factors, normal_form, polynomial
from cgtproof.kernel.positions import Position
from cgtproof.kernel.terms import (
    GAME,
    INT,
    NUMBER,
    Sort,
    Term,
    fresh,
    literal,
    make,
    rebuild,
    substitute,
    subterms,
    variable,
)
from cgtproof.prover.arithmetic_lemmas import twos
from cgtproof.prover.context import Context


class PositionShape(NamedTuple):
    game: Term
    # The statement's variables that occur in the game. The others are slots.
    kept: frozenset[Term]


def summands(context: Context, position: Position, point: Point) -> list[tuple[Term, Term]]:
    """The atoms and coefficients at this point: nimbers count mod 2, and calls one by one."""
    found = []
    for atom, written in position.atoms:
        k = _branch_taken(context, written, point)
        if k is ZERO:
            continue
        if atom.op == "nim":
            found += [(atom, ONE)] * (context.value(k, point) % 2)
        elif (
            atom.op == "call"
            and k.op == "literal"
            and abs(int(k.value)) <= context.tuning.few_copies
        ):
            found += [(atom, ONE if k.value > 0 else MINUS_ONE)] * abs(int(k.value))
        elif atom.op != "call" or context.value(k, point):
            found.append((atom, k))
    return found


def _branch_taken(context: Context, k: Term, point: Point) -> Term:
    """A coefficient without its `if`s, which say whether a summand is there at all."""
    p = polynomial(k)
    for m in [m for m in p if m.op == "if"]:
        branch = _branch_taken(context, m.args[1 if context.value(m.args[0], point) else 2], point)
        k = context.simplify(plus(k, product(literal(p[m]), minus(branch, m))))
    return k


def abstract(
    context: Context, position: Position, point: Point, kept: frozenset[Term], most_literal: int
) -> tuple[PositionShape, Values]:
    """The shape that a position has at this point, and the values of its slots."""
    shape, values = _Abstraction(context, point, kept, most_literal).of(position)
    # Slots avoid the names that are kept, so a shape must not depend on those it has dropped.
    if shape.kept != kept:
        return abstract(context, position, point, shape.kept, most_literal)
    return shape, values


class _Abstraction:
    def __init__(
        self, context: Context, point: Point, kept: frozenset[Term], most_literal: int
    ) -> None:
        self._most_literal = most_literal
        self._context, self._point, self._kept = context, point, kept
        self._values: dict[Term, Term] = {}
        self._renamed: dict[Term, Term] = {}

    def of(self, position: Position) -> tuple[PositionShape, Values]:
        items = sorted(summands(self._context, position, self._point), key=self._order)
        atoms = [(self._atom(atom), self._coefficient(atom, k)) for atom, k in items]
        game = Position(self._number(position.number), tuple(atoms)).term()
        return PositionShape(game, game.free.difference(self._values)), tuple(self._values.items())

    def _order(self, item: tuple[Term, Term]) -> tuple[object, ...]:
        """Like summands are ordered by size, so that G + H and H + G have one shape."""
        atom, k = item
        if atom.op not in ("call", "nim"):
            return (atom.op, atom.order)
        sizes = [-self._context.value(a, self._point) for a in atom.args if a.sort is not GAME]
        return (atom.op, atom.name, atom is STAR, k.op, -k.value, sizes)

    def _slot(self, name: str, sort: Sort, value: Term) -> Term:
        slot = fresh(variable(name, sort), [*self._kept, *self._values])
        self._values[slot] = self._context.simplify(value)
        return slot

    def _as_written(self, term: Term) -> Term:
        """The term itself, except that slots of the previous shape get slots of this one."""
        for x in sorted(term.free - self._kept):
            if x not in self._renamed:
                self._renamed[x] = self._slot("p", x.sort, x)
        return substitute(term, self._renamed)

    def _atom(self, atom: Term) -> Term:
        if atom.op == "nim" and atom is not STAR:
            return make("nim", self._slot("m", INT, atom.args[0]))
        if atom.op == "ordinal_sum" and atom.args[1].op == "num":
            top = atom.args[1].args[0]
            slot = make("num", self._slot("t", top.sort, top))
            return make("ordinal_sum", self._as_written(atom.args[0]), slot)
        if atom.op != "call":
            return self._as_written(atom)
        definition = self._context.definitions.of(atom)
        args = []
        for index, (arg, parameter) in enumerate(zip(atom.args, definition.head.args, strict=True)):
            small = arg.op == "literal" and 0 <= arg.value <= self._most_literal
            if parameter.sort is GAME or (small and atom.free and not _grows(definition, index)):
                args.append(self._as_written(arg))
            else:
                args.append(self._slot(parameter.name, parameter.sort, arg))
        return rebuild(atom, args)

    def _coefficient(self, atom: Term, k: Term) -> Term:
        """Any number of copies of {x | y} would bring in products, so a few stay as they are."""
        few = 1 if not atom.free else 2 * self._context.tuning.few_copies
        return k if k.op == "literal" and -few <= k.value <= few else self._slot("k", INT, k)

    def _number(self, number: Term) -> Term:
        """A slot for the linear part, and one for the exponent of each power of two."""
        p = polynomial(self._without_steps(number))
        powers = [m for m in p if any(factor.op == "pow2" for factor in factors(m))]
        if len(powers) > self._context.tuning.max_powers:
            powers = []
        powers.sort(key=lambda m: -abs(p[m] * self._context.value(m, self._point)))
        pieces = [self._linear({m: c for m, c in p.items() if m not in powers})]
        if all(m.op == "pow2" for m in powers):
            pieces += [self._power(m.args[0], p[m]) for m in powers]
        else:
            pieces.append(self._as_written(normal_form({m: p[m] for m in powers})))
        pieces = [piece for piece in pieces if piece is not ZERO]
        return reduce(plus, pieces) if pieces else ZERO

    def _linear(self, p: Polynomial) -> Term:
        term = normal_form(p)
        if term is ZERO:
            return ZERO
        scale = max(c.denominator for c in p.values())
        if any(m.sort is NUMBER for m in p) or scale > 64:
            return self._slot("z", NUMBER, term)
        slot = self._slot("z", INT, product(literal(scale), term))
        return slot if scale == 1 else product(slot, literal(dyadic.power_of_two(-twos(scale))))

    def _power(self, exponent: Term, c: dyadic.Dyadic) -> Term:
        """c·2^exponent as ±odd/2^e."""
        shift = twos(c)
        slot = self._slot("e", INT, make("neg", plus(exponent, literal(shift))))
        return product(literal(c * dyadic.power_of_two(-shift)), make("pow2", make("neg", slot)))

    def _without_steps(self, number: Term) -> Term:
        """The number, with each step(x) as what it comes to here, unless x is any number."""
        p = polynomial(number)
        for step in [m for m in p if m.op == "step"]:
            if size := self._step_size(step):
                gap = minus(size, step)
                number = plus(number, product(literal(p[step]), gap))
        return self._context.simplify(number)

    def _step_size(self, step: Term) -> Term | None:
        size = self._context.value(step, self._point)
        units = []
        for m, c in polynomial(step.args[0]).items():
            powers = [factor for factor in factors(m) if factor.op == "pow2"]
            if m.sort is NUMBER and not powers and not (m.op == "step" and self._step_size(m)):
                return None
            units += [product(literal(dyadic.power_of_two(twos(c))), power) for power in powers]
        fitting = (unit for unit in units if self._context.value(unit, self._point) == size)
        return next(fitting, literal(size))


@cache
def _grows(definition: Definition, index: int) -> bool:
    """Whether a recursive call adds to this argument."""
    uses = [t for t in subterms(definition.body) if t.op == "call" and t.name == definition.name]
    sums = [use.args[index] for use in uses if use.args[index].op in ("add", "mul")]
    return any(s.op == "mul" or (s.args[1].op != "neg" and s.args[1].value >= 0) for s in sums)
