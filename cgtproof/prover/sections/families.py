"""Families of positions, their moves, and their sections at a point.

A section is an integer: `UNIT` times the least x for which Left wins, plus 1 if x must exceed that.
"""

import math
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
from cgtproof.prover.conjecture.piecewise import Affine, Values
from cgtproof.prover.errors import Stuck

UNIT = 1 << 16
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
    compiled: Sequence[Affine]


class PositionFamily:
    """Some atoms plus `X`, for all natural values of their variables."""

    def __init__(self, theory: Theory, atoms: Atoms, variables: tuple[Term, ...]) -> None:
        self._theory, self.atoms, self.variables = theory, atoms, variables
        self.position = Position(X, atoms)
        self.known: dict[Values, Sections] = {}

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
        return [affine(count, self.variables) for use in calls for count in use.args]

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
    """A call alone has one family for all its arguments. A call beside other atoms is played out
    exactly if it is among `expanded`, and is otherwise bounded by the sum of its summands' sections.
    """

    def __init__(self, theory: Theory) -> None:
        self._theory, self.expanded = theory, set[Atoms]()
        self._families: dict[Atoms, PositionFamily] = {}
        self._summands: dict[tuple[Atoms, tuple[Term, ...]], list[Summand]] = {}

    def expand(self, expanded: set[Atoms]) -> None:
        for atoms, family in self._families.items():
            if is_mixed(atoms):
                family.known.clear()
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
        if not is_mixed(atoms) and atoms[0][0].op == "call":
            ((use, sign),) = atoms
            head = self._theory.definitions.of(use).head
            atoms, own, values = ((head, sign),), head.args, use.args
        if atoms not in self._families:
            self._families[atoms] = PositionFamily(self._theory, atoms, own)
        return Summand(self._families[atoms], values, [affine(v, variables) for v in values])

    def sections(self, family: PositionFamily, point: Values) -> Sections:
        if point not in family.known:
            spend(5)
            family.known[point] = self.from_options(family, point, self.sections)
        return family.known[point]

    def from_options(self, family: PositionFamily, point: Values, of: "SectionsOf") -> Sections:
        """The sections that follow from these of its options, by the simplicity theorem."""
        if any(count.at(point) < 0 for count in family.counts):
            return math.inf, math.inf
        found: list[list[float]] = [[], []]
        for player, side in enumerate(family.moves):
            for move, conditions, gain in side:
                if all(condition.at(point) <= 0 for condition in conditions):
                    parts = self.summands(move.after.atoms, family.variables)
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
    *others, last = [of(p.family, tuple([v.at(point) for v in p.compiled])) for p in parts]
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
