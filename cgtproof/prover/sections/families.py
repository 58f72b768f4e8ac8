"""Families of positions, their moves, and their sections at a point.

A section is an integer: `UNIT` times the least x for which Left wins, plus 1 if x must exceed that.
"""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from cgtproof.engine import spend
from cgtproof.kernel.build import MINUS_ONE, ONE, ZERO
from cgtproof.kernel.checker import conjuncts
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.polynomials import add, polynomial
from cgtproof.kernel.positions import Move, Position, moves
from cgtproof.kernel.terms import NUMBER, Term, variable
from cgtproof.kernel.theory import Theory
from cgtproof.prover.conjecture.piecewise import Affine, Piecewise, Values, value_at
from cgtproof.prover.errors import Stuck

UNIT = 1 << 9
# The number beside a family's position. The statement's own numbers occur in no row.
X = variable("x", NUMBER)

Atoms = tuple[tuple[Term, Term], ...]
# For Left moving second, then first. Infinite where she is not known to win at all.
Sections = tuple[float, float]


class FamilyMove(NamedTuple):
    move: Move
    conditions: Sequence[Affine]  # none of which may be positive
    gain: Affine  # in the number


class Summand(NamedTuple):
    """A family, with terms for its variables."""

    family: "PositionFamily"
    values: tuple[Term, ...]
    at: Callable[[Values], Values]


class PositionFamily:
    """Some atoms plus `X`, for all natural values of their variables."""

    def __init__(self, theory: Theory, atoms: Atoms, variables: tuple[Term, ...]) -> None:
        self._theory, self.atoms, self.variables = theory, atoms, variables
        self.position = Position(X, atoms)
        self.landings: list[list[list[Summand]]] | None = None  # of each move
        self.known: dict[Values, Sections] = {}
        self.fitted: list[Piecewise] = []
        self.opposite: PositionFamily | None = None  # for the negative of a call

    def guessed(self, point: Values) -> Sections:
        second, first = (value_at(function, point) for function in self.fitted)
        return math.inf if second is None else second, math.inf if first is None else first

    @cached_property
    def listed(self) -> list[list[Move]]:
        """Each player's moves, as the kernel numbers them."""
        taken = frozenset([X, *self.variables])
        return [moves(self._theory, self.position, player, taken) for player in (LEFT, RIGHT)]

    @cached_property
    def moves(self) -> list[list[FamilyMove]]:
        return [[self._compiled(m) for m in side if m.kind == "atom"] for side in self.listed]

    @cached_property
    def counts(self) -> list[Affine]:
        calls = [atom for atom, _ in self.atoms if atom.op == "call"]
        counts = [count for use in calls for count in use.args if count not in self.variables]
        return [affine(count, self.variables) for count in counts]

    def _compiled(self, move: Move) -> FamilyMove:
        if move.variables:
            raise Stuck("")
        gaps = []
        for claim in conjuncts(move.guard):
            if claim.op not in ("<=", "===") or claim.args[1] is not ZERO:
                raise Stuck("")
            gaps += [claim.args[0], *[add(ZERO, claim.args[0], -1)] * (claim.op == "===")]
        compiled = [affine(gap, self.variables) for gap in gaps]
        conditions = [c for c in compiled if max(c.slopes, default=0) > 0 or c.constant > 0]
        return FamilyMove(
            move, conditions, affine(add(move.after.number, X, -1), self.variables, UNIT)
        )


class Families:
    """A call alone has one family for all its arguments.

    A call beside other atoms is played out if it is `expanded`, and is otherwise bounded by the
    sum of its summands' sections.
    """

    def __init__(self, theory: Theory) -> None:
        self._theory, self.expanded = theory, set[Atoms]()
        self._families: dict[Atoms, PositionFamily] = {}
        self._summands: dict[tuple[Atoms, tuple[Term, ...]], list[Summand]] = {}

    def expand(self, expanded: set[Atoms]) -> None:
        for atoms, family in self._families.items():
            if is_mixed(atoms):
                family.known, family.landings = {}, None
        self.expanded = expanded
        self._summands = {k: v for k, v in self._summands.items() if not is_mixed(k[0])}

    def summands(self, atoms: Atoms, variables: tuple[Term, ...]) -> list[Summand]:
        """The families that a position with these atoms lands in. A call comes last."""
        if (key := (atoms, variables)) not in self._summands:
            if any(k.op != "literal" for _, k in atoms):
                raise Stuck("")
            groups = [atoms]
            if is_mixed(atoms) and atoms not in self.expanded:
                groups = [tuple(each for each in atoms if each[0].op != "call")]
                for use, k in [each for each in atoms if each[0].op == "call"]:
                    groups += [((use, ONE if k.value > 0 else MINUS_ONE),)] * abs(int(k.value))
            self._summands[key] = [self._summand(group, variables) for group in groups if group]
        return self._summands[key]

    def _summand(self, atoms: Atoms, variables: tuple[Term, ...]) -> Summand:
        own = values = tuple(sorted(Position(ZERO, atoms).term().free))
        opposite = None
        if not is_mixed(atoms) and atoms[0][0].op == "call":
            ((use, sign),) = atoms
            head = self._theory.definitions.of(use).head
            atoms, own, values = ((head, sign),), head.args, use.args
            opposite = self._summand(((head, ONE),), own).family if sign is MINUS_ONE else None
        if atoms not in self._families:
            self._families[atoms] = PositionFamily(self._theory, atoms, own)
            self._families[atoms].opposite = opposite
        return Summand(
            self._families[atoms], values, _all_at([affine(v, variables) for v in values])
        )

    def landings(self, family: PositionFamily) -> list[list[list[Summand]]]:
        if family.landings is None:
            family.landings = [
                [self.summands(m.move.after.atoms, family.variables) for m in side]
                for side in family.moves
            ]
        return family.landings

    def sections(self, family: PositionFamily, point: Values) -> Sections:
        if point not in family.known:
            spend(5)
            if family.opposite:  # Left wins −G + x moving second unless she wins G − x moving first
                second, first = self.sections(family.opposite, point)
                family.known[point] = 1 - first, 1 - second
            else:
                family.known[point] = self.from_options(family, point, self.sections)
        return family.known[point]

    def from_options(self, family: PositionFamily, point: Values, of: "SectionsOf") -> Sections:
        """The sections that follow from these of its options, by the simplicity theorem."""
        if any(count.at(point) < 0 for count in family.counts):
            return math.inf, math.inf
        found: list[list[float]] = [[], []]
        for player, side in enumerate(self.landings(family)):
            for (_, conditions, gain), parts in zip(family.moves[player], side, strict=True):
                for condition in conditions:
                    if condition.at(point) > 0:
                        break
                else:
                    found[player].append(total(parts, point, of)[player] - gain.at(point))
        first, second = min(found[LEFT], default=math.inf), max(found[RIGHT], default=-math.inf)
        if first <= second:
            return second, first
        number = _simplest(second, first)
        return number, number + 1


SectionsOf = Callable[[PositionFamily, Values], Sections]


def total(parts: Sequence[Summand], point: Values, of: SectionsOf) -> Sections:
    """Each summand but the last takes just the number that it needs. Left may start in any one."""
    if not parts:
        return 0, 1
    if len(parts) == 1:
        return of(parts[0].family, parts[0].at(point))
    *others, last = [of(p.family, p.at(point)) for p in parts]
    second, first = last
    for other in others:
        needs = [section + section % 2 if section < math.inf else section for section in other]
        second, first = second + needs[0], min(first + needs[0], second + needs[1])
    return second, first


def is_mixed(atoms: Atoms) -> bool:
    """Whether these hold a call, and something else."""
    is_alone = len(atoms) == 1 and atoms[0][1] in (ONE, MINUS_ONE)
    return not is_alone and any(atom.op == "call" for atom, _ in atoms)


def affine(term: Term, variables: Sequence[Term], scale: int = 1) -> Affine:
    p = {monomial: Fraction(c) * scale for monomial, c in polynomial(term).items()}
    if not p.keys() <= {ONE, *variables} or any(c.denominator > 1 for c in p.values()):
        raise Stuck("")
    return Affine(int(p.get(ONE, 0)), tuple(int(p.get(x, 0)) for x in variables))


def _all_at(formulas: Sequence[Affine]) -> Callable[[Values], Values]:
    """Most moves only add a constant to each count, and millions of them are followed."""
    if len(formulas) < 2 or any([*filter(None, f.slopes)] not in ([], [1]) for f in formulas):
        return lambda point: tuple([formula.at(point) for formula in formulas])
    pick = operator.itemgetter(*[(*formula.slopes, 1).index(1) for formula in formulas])
    constants = [formula.constant for formula in formulas]
    return lambda point: tuple(map(operator.add, pick((*point, 0)), constants))


def _simplest(low: float, high: float) -> int:
    """The simplest number whose section is at least `low`, and below `high`."""
    if low <= 0 < high:
        return 0
    step = UNIT
    while step > 1:
        number = -(-int(low) // step) * step if low > 0 else (int(high) - 1) // step * step
        if low <= number < high:
            return number
        step //= 2
    raise Stuck("")
