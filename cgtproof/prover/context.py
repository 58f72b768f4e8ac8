"""The tools that every part of a search shares."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

from cgtproof.engine import (
    Calculator,
    CanonicalGame,
    Point,
    give_up_after,
    nus,
    spend,
    total_is_nonnegative,
)
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.positions import Position
from cgtproof.kernel.terms import Term, literal
from cgtproof.kernel.theory import Theory
from cgtproof.language import Citation, ProofStep, Theorem, show
from cgtproof.prover.errors import Undecided
from cgtproof.prover.finite.strategies import FiniteStrategies
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.smt import SmtSolver
from cgtproof.prover.tuning import DEFAULT_TUNING, Tuning

# A denial stands for a theorem's `exists`. A side claim is one that the prover has posed itself.
Role = Literal["statement", "denial", "side"]


class GoalHints(NamedTuple):
    """What a theorem says about its proof, and the lemmas that it may use."""

    induction: tuple[str, ...] = ()
    using: tuple[Citation, ...] = ()
    proof: tuple[ProofStep, ...] = ()
    by_definition: bool = False
    by_play: bool = False
    known: tuple[Theorem, ...] = ()  # these may be used unasked
    is_general: bool = False
    # Proves a theorem that a proof has turned out to need, if it can.
    lemma_for: Callable[[Theorem], Lemma | None] = lambda _: None
    may_guess: bool = False  # values, which costs too much for most claims that the prover poses

    @property
    def ask_for_instances(self) -> bool:
        return bool(self.using or self.proof or self.by_definition or self.induction)

    @property
    def names_lemmas(self) -> bool:
        return bool(self.using) or any(step.using for step in self.proof)


class Finding(NamedTuple):
    """A lemma for a claim; or for its failing at the counterexample, unless the claim is open."""

    lemma: Lemma | None
    counterexample: Point | None = None
    method: str = ""  # the name of the schedule's row
    # Definitions that the certificate must hold, and lemmas that they are well-defined.
    definitions: tuple[Definition, ...] = ()
    defined: tuple[Lemma, ...] = ()


class Context:
    """`search` runs the schedule. It is passed in, since the schedule imports the methods."""

    def __init__(
        self,
        definitions: Iterable[Definition],
        tuning: Tuning = DEFAULT_TUNING,
        search: Callable[["Context", Term, GoalHints, Role], Finding] | None = None,
    ) -> None:
        self.tuning, self.search = tuning, search
        self.definitions = Definitions(definitions)
        self.theory = Theory(self.definitions)
        self.simplify = self.theory.simplify
        self.calculator = Calculator(self.theory)
        self.value = self.calculator.value
        self.smt = SmtSolver(self.theory, tuning)
        self.finite = FiniteStrategies(self.calculator, tuning)
        # By `subject_key`: a formula for something recursive, and the lemma that says so.
        self.closed_forms: dict[tuple[str, str], tuple[Term, Lemma]] = {}
        # By a call with parameters: a formula for it, where that holds, and the lemma.
        self.values: dict[Term, tuple[Term, Term, Lemma]] = {}
        # By board: the lemma that gives the value of its multiples.
        self.valued_boards: dict[Term, Lemma] = {}

    def decide(self, claim: Term, hints: GoalHints | None = None, role: Role = "side") -> Finding:
        """Prove or refute a claim by the schedule's search, or raise `Undecided`."""
        if self.search is None:
            raise Undecided("there is no method to try")
        return self.search(self, claim, hints or GoalHints(), role)

    def try_to_prove(self, claim: Term, work: int) -> Lemma | None:
        with give_up_after(work, Undecided):
            found = self.decide(claim)
            return found.lemma if found.counterexample is None else None
        return None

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


def show_point(point: Point) -> str:
    return ", ".join(f"{show(x)} = {show(as_literal(value))}" for x, value in point.items())


def call_in(subject: Term) -> Term:
    """A closed form is for a call, or for the claim that a call is all-small."""
    return subject.args[0] if subject.op == "all_small" else subject


def subject_key(subject: Term) -> tuple[str, str]:
    return subject.op, call_in(subject).name if call_in(subject).op == "call" else ""
