"""A deduction that is put together from side claims, each proved by the schedule."""

from collections.abc import Mapping
from types import MappingProxyType

from cgtproof.kernel.build import and_, implies
from cgtproof.kernel.certificate import Deduction, Instance, Use
from cgtproof.kernel.deduction import Knowledge
from cgtproof.kernel.terms import Term
from cgtproof.prover.context import Context, GoalHints, Role
from cgtproof.prover.errors import Stuck
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.method import Goal, closed
from cgtproof.prover.sampling import opened


class Parts:
    """Raises `Stuck` or `Undecided` if a side claim is not proved."""

    def __init__(self, context: Context, goal: Goal) -> None:
        self._context, self._goal = context, goal
        self._hints = goal.hints._replace(may_guess=False)
        self._needs: dict[Lemma, int] = {}
        self.instances: list[Instance] = []

    def proved(self, claim: Term, hints: GoalHints | None = None, role: Role = "side") -> Lemma:
        lemma, failure, *_ = self._context.decide(claim, hints or self._hints, role)
        if lemma is None or failure is not None:
            raise Stuck("")
        return lemma

    def use(self, lemma: Lemma, values: Mapping[Term, Term] = MappingProxyType({})) -> None:
        self.instances.append(
            Use(self._needs.setdefault(lemma, len(self._needs)), (*values.items(),))
        )

    def cite(self, claim: Term) -> None:
        if not self._context.smt.is_valid(claim):
            self.use(self.proved(claim))

    def generalised(self, claim: Term, games: Mapping[Term, Term]) -> None:
        """A claim with variables for some games, so that its proof unfolds none of them."""
        self.use(self.proved(claim, self._hints._replace(is_general=True)), games)

    def lemma(self, measure: tuple[Term, ...] = ()) -> Lemma:
        """For the goal, if it follows from the parts."""
        statement = opened(self._goal.claim, finite_too=False)
        step = Deduction(statement.claim, (*dict.fromkeys(self.instances),), measure)
        known = Knowledge(self._context.theory)
        known.goals |= {place: lemma.goal for lemma, place in self._needs.items()}
        if not self._context.smt.is_valid(implies(and_(*known.assumptions(step)), step.goal)):
            raise Stuck("")
        return closed(self._goal.claim, statement, Lemma(step, list(self._needs)))
