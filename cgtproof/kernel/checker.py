"""The verdict: a certificate is accepted only if `verify` returns."""

from collections.abc import Sequence

from cgtproof.kernel.build import TRUE, and_, member, not_
from cgtproof.kernel.certificate import Certificate, Deduction, Step, Strategy, Table
from cgtproof.kernel.deduction import Knowledge
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.errors import LimitReached, Rejected, require
from cgtproof.kernel.obligations import in_range, recursive_calls
from cgtproof.kernel.rules import claim_of
from cgtproof.kernel.shapes import check_shape
from cgtproof.kernel.smt import Solver
from cgtproof.kernel.strategies import WonPositions
from cgtproof.kernel.tables import Landings
from cgtproof.kernel.terms import CLAIM, Term, substitute
from cgtproof.kernel.theory import Theory


def verify(certificate: Certificate, solver: Solver | None = None) -> None:
    """Raise `Rejected` unless the certificate shows its verdict on its statement."""
    try:
        _Checker(certificate, solver or Solver()).run()
    except (RecursionError, MemoryError, OverflowError):
        raise LimitReached("checking ran out of stack or memory") from None


def conclusion(certificate: Certificate) -> Term:
    """The claim that the steps must reach."""
    if certificate.verdict == "proved":
        require(not certificate.counterexample, "a proof cannot have a counterexample")
        return certificate.statement
    return fails_at(certificate.statement, certificate.counterexample)


def fails_at(claim: Term, values: Sequence[Term]) -> Term:
    """That the claim fails, with these values for its leading `forall`s."""
    if not values:
        return not_(claim)
    if claim.op == "->":
        return and_(claim.args[0], fails_at(claim.args[1], values))
    require(claim.op == "forall", "a counterexample has too many values")
    require(not values[0].free, "a counterexample has a variable")
    bound, domain, body = claim.args
    case = substitute(body, {bound: values[0]})
    return and_(member(values[0], domain), fails_at(case, values[1:]))


class _Checker:
    def __init__(self, certificate: Certificate, solver: Solver) -> None:
        self.certificate = certificate
        self.definitions = Definitions(certificate.definitions)
        self.theory = Theory(self.definitions)
        self.known = Knowledge(self.theory)
        self.solver = solver

    def run(self) -> None:
        statement = self.certificate.statement
        require(statement.sort is CLAIM and not statement.free, "a statement is a closed claim")
        # First, since every step may unfold definitions. Only steps and shapes may call a shape.
        ordinary = [definition for definition in self.definitions if not definition.word]
        parts = [term for d in ordinary for term in (*d.terms, *d.measure)]
        for term in (statement, *self.certificate.counterexample, *parts):
            uses = self.definitions.calls(term)
            require(not any(self.definitions.of(use).word for use in uses), "a shape is misplaced")
        for definition in ordinary:
            for call in recursive_calls(self.definitions, definition):
                require(self.follows([], call.claim), "a recursion is not shown to end")
        shapes = [definition for definition in self.definitions if definition.word]
        natural = [claim for shape in shapes for claim in check_shape(self.theory, shape)]
        require(self.follows([], and_(*natural)), "a count is not shown to be natural")
        for number, step in enumerate(self.certificate.steps):
            try:
                self.check(number, step)
            except Rejected as error:
                raise type(error)(f"step {number}: {error}") from None
        goals = set(self.known.goals.values())
        for obligation in in_range(self.definitions, statement, *self.certificate.counterexample):
            require(
                obligation.claim in goals or self.follows([], obligation.claim),
                "a term is not shown to be well-defined",
            )
        require(conclusion(self.certificate) in goals, "no step concludes the statement")

    def check(self, number: int, step: Step) -> None:
        rows = self.known.rows
        match step:
            case Strategy():
                won_positions = WonPositions(self.known.generator(step.arithmetic, step.ups))
                for play in step.rows:
                    require(won_positions.take(play), f"row {len(rows)} is not won")
                    rows.append(play)
            case Table():
                landings = Landings(self.theory, [*rows, *step.rows], settled=len(rows))
                for index, row in enumerate(step.rows, len(rows)):
                    facts = [claim_of(self.theory, fact) for fact in row.facts]
                    require(
                        self.follows(facts, landings.row_is_won(row)), f"row {index} is not won"
                    )
                rows += step.rows
            case Deduction():
                assumptions = self.known.assumptions(step)
                require(self.follows(assumptions, step.goal), "the goal does not follow")
                self.known.goals[number] = step.goal

    def follows(self, assumptions: Sequence[Term], goal: Term) -> bool:
        assumed, goal = self.theory.simplify(and_(*assumptions)), self.theory.simplify(goal)
        if goal is TRUE or conjuncts(goal) <= conjuncts(assumed):
            return True
        return self.solver.is_unsatisfiable(self.theory.simplify(and_(assumed, not_(goal))))


def conjuncts(claim: Term) -> set[Term]:
    return set(claim.args) if claim.op == "and" else {claim}
