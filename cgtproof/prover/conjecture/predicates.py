"""The conditions that guards are made of: bounds and residues of linear forms.

Each condition is one bit. A point's mask has the bits of the conditions that hold there, so the
strongest conjunction that holds at several points is the `&` of their masks.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, permutations, product
from typing import Any, NamedTuple

from cgtproof.engine import Point, spend
from cgtproof.kernel.build import ONE, and_, or_
from cgtproof.kernel.dyadic import Dyadic, is_dyadic
from cgtproof.kernel.polynomials import Polynomial
from cgtproof.kernel.terms import INT, Term, literal, make
from cgtproof.language.print.arithmetic import comparison, written
from cgtproof.prover.conjecture.linear_forms import primitive
from cgtproof.prover.context import Context

Form = tuple[tuple[Term, Dyadic], ...]


class Condition(NamedTuple):
    """Some bits of one kind about one form. A lower `cost` is easier to read."""

    cost: float
    form: Form
    kind: str  # "from", "to", "except" or "mod"
    bits: int
    # The constants that the bits refer to, from bit `offset` on; or the modulus.
    marks: tuple[Dyadic, ...]
    offset: int

    @property
    def is_pattern(self) -> bool:
        """Whether it says more than how large the variables are."""
        return self.kind == "mod" or any(c < 0 for _, c in self.form)


class _Scale(NamedTuple):
    """The mask of one form, by which of its marks the value is at or between, or by residue."""

    form: tuple[tuple[int, Dyadic], ...]
    marks: Sequence[Dyadic]
    modulus: int
    masks: list[int]


class Predicates:
    def __init__(
        self, context: Context, variables: Sequence[Term], constants: Iterable[Dyadic]
    ) -> None:
        self._variables, self._value, self._tuning = variables, context.value, context.tuning
        self._marks: dict[Form, set[Dyadic]] = {}
        self._moduli = {2}
        self.hints: dict[Form, Polynomial] = {}
        self.version = 0
        self._built = -1
        signed = {sign * c for c in constants for sign in (1, -1)}
        for form in _unit_forms(variables, 3 if len(variables) <= 7 else 2):
            near = range(-2, 3) if _is_integer(form) else range(-1, 2)
            self._marks[form] = {*near, *(signed if len(form) <= 2 else ())}

    def hint(self, p: Polynomial, again: bool = False) -> None:
        """Learn to compare p with 0. A form gets a second constant only if `again` is set."""
        p = primitive(p)
        constant = p.pop(ONE, 0)
        form = tuple(p.items())
        known = form in self.hints
        if not form or max(abs(int(c)) for c in p.values()) > self._tuning.max_coefficient:
            return
        if (known and not again) or (not known and len(self.hints) >= self._tuning.max_hints):
            return
        whole = _is_integer(form)
        marks = {-constant // 1 + d for d in range(-2, 3)} if whole else {-constant}
        marks = {mark for mark in marks if is_dyadic(mark)} | {0}
        if known and marks <= self._marks[form]:
            return
        self.hints.setdefault(form, {**p, ONE: constant})
        self._marks.setdefault(form, set()).update(marks)
        self.version += 1

    def widen(self) -> None:
        """Admit 2x − y, for like variables."""
        for x, y in permutations(self._variables, 2):
            if x.sort is y.sort:
                form = tuple(primitive({x: 2, y: -1}).items())[:-1]
                self.version += form not in self._marks
                self._marks.setdefault(form, set(range(-2, 3)))

    def add_modulus(self, modulus: int) -> None:
        if modulus > 1 and modulus not in self._moduli:
            self._moduli.add(modulus)
            self.version += 1

    def tell_apart(self, point: Point, other: Point) -> None:
        """Add a constant that separates two points whose masks are the same."""
        form = next(f for f in self._marks if self._at(f, point) != self._at(f, other))
        self._marks[form].add(self._at(form, point))
        self.version += 1

    def _at(self, form: Form, point: Point) -> Any:
        return sum(c * self._value(m, point) for m, c in form)

    def mask(self, point: Point) -> int:
        self._build()
        key = tuple(point[x] for x in self._variables)
        if key not in self._masks:
            spend(1 + len(self._scales) // 8)
            values = _fast([self._value(m, point) for m in self._monomials])
            mask = 0
            for form, marks, modulus, masks in self._scales:
                total = sum([c * values[i] for i, c in form])
                if modulus:
                    mask |= masks[int(total) % modulus]
                else:
                    i = bisect_left(marks, total)
                    mask |= masks[2 * i + (i < len(marks) and marks[i] == total)]
            self._masks[key] = mask
        return self._masks[key]

    def conditions(self) -> list[Condition]:
        self._build()
        return self._conditions

    def _build(self) -> None:
        if self._built == self.version:
            return
        self._built, self._width = self.version, 0
        self._masks: dict[tuple[Dyadic, ...], int] = {}
        self._scales: list[_Scale] = []
        self._conditions: list[Condition] = []
        self._monomials = list(dict.fromkeys(m for form in self._marks for m, _ in form))
        for form, marks in self._marks.items():
            cost = min(len(form), 1.5) if form in self.hints else len(form)
            whole = _is_integer(form)
            self._add_bounds(form, sorted(m for m in marks if not whole or m % 1 == 0), cost)
            for modulus in sorted(self._moduli) if whole and len(form) <= 3 else ():
                if len(form) <= 2 or modulus == 2:
                    self._add_residues(form, modulus, cost + 1.6 + modulus / 1000)
        self._conditions.sort(key=lambda condition: condition.cost)

    def _reserve(
        self, cost: float, form: Form, kind: str, marks: Sequence[Dyadic], size: int
    ) -> int:
        """Set aside `size` bits for a condition, and say where they start."""
        offset, self._width = self._width, self._width + size
        bits = ((1 << size) - 1) << offset
        self._conditions.append(Condition(cost, form, kind, bits, tuple(marks), offset))
        return offset

    def _indexed(self, form: Form) -> tuple[tuple[int, Dyadic], ...]:
        return tuple((self._monomials.index(m), c) for m, c in form)

    def _add_bounds(self, form: Form, marks: list[Dyadic], cost: float) -> None:
        """Cell 2i + 1 is mark i. Bit c says: at least cell c; or at most cell c."""
        cells = 2 * len(marks) + 1
        lower, upper = (self._reserve(cost, form, kind, marks, cells) for kind in ("from", "to"))
        masks = [((2 << c) - 1) << lower | ((1 << cells) - (1 << c)) << upper for c in range(cells)]
        for i, mark in enumerate(marks) if cost <= 2 else ():
            bit = 1 << self._reserve(cost + 2.2, form, "except", [mark], 1)
            masks = [m if c == 2 * i + 1 else m | bit for c, m in enumerate(masks)]
        self._scales.append(_Scale(self._indexed(form), _fast(marks), 0, masks))

    def _add_residues(self, form: Form, modulus: int, cost: float) -> None:
        """Bit r says that the residue is not r."""
        offset = self._reserve(cost, form, "mod", [modulus], modulus)
        masks = [((1 << modulus) - 1 - (1 << r)) << offset for r in range(modulus)]
        self._scales.append(_Scale(self._indexed(form), (), modulus, masks))


def _unit_forms(variables: Sequence[Term], longest: int) -> Iterator[Form]:
    for length in range(1, longest + 1):
        for first, *rest in combinations(sorted(variables), length):
            for signs in product((-1, 1), repeat=length - 1):
                yield ((first, 1), *zip(rest, signs, strict=True))


def _is_integer(form: Form) -> bool:
    return all(m.sort is INT for m, _ in form)


def _fast(values: list[Any]) -> list[Any]:
    """The same numbers as floats, if sums of them are then still exact."""
    if all(v.denominator < 1 << 20 and -(1 << 20) < v < 1 << 20 for v in values):
        return [v if v.denominator == 1 else float(v) for v in values]
    return values


def conjunction(conditions: Sequence[Condition]) -> Term:
    """The conditions as a claim. Two bounds that meet become an equation."""
    bounds = {(c.form, c.kind): _bound(c) for c in conditions if c.kind in ("from", "to")}
    claims = []
    for c in conditions:
        low, high = bounds.get((c.form, "from")), bounds.get((c.form, "to"))
        if c.kind == "mod":
            claims.append(_residues(c))
        elif c.kind == "except":
            claims.append(comparison({**dict(c.form), ONE: -c.marks[0]}, "!="))
        else:
            relation, mark = bounds[c.form, c.kind]
            relation = "=" if low and high and low[1] == high[1] else relation
            claims.append(comparison({**dict(c.form), ONE: -mark}, relation))
    return joined(and_, claims)


def _bound(condition: Condition) -> tuple[str, Dyadic]:
    bits = condition.bits >> condition.offset
    if condition.kind == "from":
        cell = bits.bit_length() - 1
        relation, mark, inward = ">", condition.marks[(cell - 1) // 2], 1
    else:
        cell = (bits & -bits).bit_length() - 1
        relation, mark, inward = "<", condition.marks[cell // 2], -1
    if cell % 2:
        return f"{relation}=", mark
    return (f"{relation}=", mark + inward) if _is_integer(condition.form) else (relation, mark)


def _residues(condition: Condition) -> Term:
    modulus = int(condition.marks[0])
    residue = make("mod", written(dict(condition.form)), literal(modulus))
    barred = [r for r in range(modulus) if condition.bits >> (condition.offset + r) & 1]
    allowed = [r for r in range(modulus) if r not in barred]
    if len(allowed) <= len(barred):
        return joined(or_, [make("=", residue, literal(r)) for r in allowed])
    return joined(and_, [make("!=", residue, literal(r)) for r in barred])


def joined(connective: Callable[..., Term], claims: Iterable[Term]) -> Term:
    """The distinct claims under one connective, which a lone claim does without."""
    distinct = list(dict.fromkeys(claims))
    return distinct[0] if len(distinct) == 1 else connective(*distinct)
