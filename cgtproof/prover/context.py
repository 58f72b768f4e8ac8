"""The tools that every part of a search shares."""

from collections.abc import Iterable, Mapping
from typing import Any

from cgtproof.engine import Calculator, CanonicalGame, Point, nus, spend, total_is_nonnegative
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.positions import Position
from cgtproof.kernel.terms import Term, literal, rebuild
from cgtproof.kernel.theory import Theory
from cgtproof.prover.finite.strategies import FiniteStrategies
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.smt import Solving


class Workshop:
    def __init__(self, definitions: Iterable[Definition]) -> None:
        self.definitions = Definitions(definitions)
        self.theory = Theory(self.definitions)
        self.simplify = self.theory.simplify
        self.calculator = Calculator(self.theory)
        self.value = self.calculator.value
        self.solving = Solving(self.theory)
        self.finite = FiniteStrategies(self.calculator)
        # By `subject_key`: a formula for something recursive, and the lemma that says so.
        self.closed_forms: dict[tuple[str, str], tuple[Term, Lemma]] = {}
        # By board: the lemma that gives the value of its multiples.
        self.valued_boards: dict[Term, Lemma] = {}

    def summands(self, position: Position, point: Point) -> list[CanonicalGame]:
        counted = [(self.value(k, point), atom) for atom, k in position.atoms]
        games = [int(k) * self.value(atom, point) for k, atom in counted if k]
        return [*games, nus(self.value(position.number, point))]

    def wins(self, position: Position, first: bool, point: Point) -> bool:
        """Whether Left wins the position at this point, moving first or else second."""
        spend(4)
        games = self.summands(position, point)
        if first:
            return not total_is_nonnegative([-game for game in games])
        return total_is_nonnegative(games)


def as_literal(value: Any) -> Term:
    """A variable's value as a term. A game variable's value is one already."""
    return value if isinstance(value, Term) else literal(value)


def replaced(term: Term, parts: Mapping[Term, Term]) -> Term:
    """`term` with other terms for some of its parts, which must have no variable that it binds."""
    done = dict(parts)

    def visit(part: Term) -> Term:
        if part not in done:
            done[part] = rebuild(part, [visit(arg) for arg in part.args])
        return done[part]

    return visit(term)


def call_in(subject: Term) -> Term:
    """A closed form is for a call, or for the claim that a call is all-small."""
    return subject.args[0] if subject.op == "all_small" else subject


def subject_key(subject: Term) -> tuple[str, str]:
    return subject.op, call_in(subject).name if call_in(subject).op == "call" else ""
