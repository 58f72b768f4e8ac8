"""An accepted certificate as a proof to read: the statement, the cases, and how they join up."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from cgtproof.kernel.build import TRUE, ZERO
from cgtproof.kernel.certificate import (
    Certificate,
    Deduction,
    Entry,
    Instance,
    Played,
    Strategy,
)
from cgtproof.kernel.checker import conclusion
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.sums import Referee
from cgtproof.kernel.terms import GAME, Term, make, subterms
from cgtproof.kernel.theory import Theory
from cgtproof.language import show
from cgtproof.views.boards import WIDTH, drawing
from cgtproof.views.cases import Case, Line, Ply, Reference
from cgtproof.views.chain import Chain
from cgtproof.views.deductions import Narrator, with_values
from cgtproof.views.finite import FiniteCases
from cgtproof.views.parametric import TableCases
from cgtproof.views.statement import statement_lines
from cgtproof.views.tidy import Tidier


def proof_lines(certificate: Certificate) -> list[str]:
    """The certificate must have been verified."""
    proof = Outline(certificate)
    lines = [*statement_lines(certificate), ""]
    if proof.cases:
        lines += ["Left wins G moving second when G ≥ 0, and moving first when G ⧐ 0.", ""]
    for row, case in proof.cases.items():
        lines += proof.case_lines(row, case)
    if proof.uses_step():
        lines += ["", "For x = m/2^j in lowest terms, step(x) is 1/2^j: how far a move in x goes."]
    if proof.is_cyclic():
        lines += ["", "Cases may recur, but every play ends, and Left always has an answer."]
    lines += [""] * bool(proof.cases)
    chain = Chain(certificate.steps, conclusion(certificate))
    return [*lines, *Narrator(chain, proof.won).lines()]


class Outline:
    """A certificate's cases, by row, and its deductions, by step."""

    def __init__(self, certificate: Certificate) -> None:
        theory = Theory(Definitions(certificate.definitions))
        self._tidy = Tidier(theory)
        rows = [row for s in certificate.steps if not isinstance(s, Deduction) for row in s.rows]
        self._tables = TableCases(theory, rows, self._tidy)
        self._readers: list[Callable[[], Case]] = []
        self.deductions: dict[int, Deduction] = {}
        for number, step in enumerate(certificate.steps):
            if isinstance(step, Deduction):
                self.deductions[number] = step
            elif isinstance(step, Strategy):
                own = dict(enumerate(step.rows, len(self._readers)))
                finite = FiniteCases(own, Referee(theory, step.arithmetic, step.ups), self._tidy)
                self._readers += [partial(finite.case, row) for row in own]
            else:
                self._readers += [partial(self._tables.case, row) for row in step.rows]
        self.cases = self._reached()
        self._case_numbers = {row: number for number, row in enumerate(self.cases, 1)}

    def _reached(self) -> dict[int, Case]:
        """The cases that the deductions rest on, in the order in which a reader meets them."""
        instances = [i for step in self.deductions.values() for i in step.instances]
        pending = [cited.row for i in instances for cited in self._cited(i)][::-1]
        cases: dict[int, Case] = {}
        while pending:
            row = pending.pop()
            if row not in cases:
                cases[row] = self._readers[row]()
                pending += _successors(cases[row])[::-1]
        return cases

    def _cited(self, instance: Instance) -> list[Reference]:
        if isinstance(instance, Entry):
            return [self._tables.reference(part, {}) for part in instance.parts]
        return [Reference(instance.row)] if isinstance(instance, Played) else []

    def uses_step(self) -> bool:
        lines = [line for case in self.cases.values() for line in case.lines]
        options = [ply.option for line in lines for ply in (line.right, line.left) if ply]
        return any(term.op == "step" for term in subterms(*options))

    def is_cyclic(self) -> bool:
        """Without a cycle, every case would lead only to rows before its own."""
        return any(after >= row for row, case in self.cases.items() for after in _successors(case))

    def case_lines(self, row: int, case: Case) -> Iterator[str]:
        where = "" if case.guard is TRUE else f", for {show(case.guard)}"
        relation = "⧐" if case.first else "≥"
        yield f"Case {self._case_numbers[row]}. {show(case.game)} {relation} 0{where}."
        yield from (f"    {line}".rstrip() for line in drawing(case.game, WIDTH - 4))
        if case.replaced:
            yield f"  Put in the values from {self._listed(case.replaced)}."
        for line in case.lines:
            yield from self._told(line)
        if not case.lines:
            yield "  This cannot arise." if case.first else "  Right has no move."

    def _told(self, line: Line) -> list[str]:
        condition = "" if line.condition is TRUE else show(line.condition)
        when, ending = condition and f"If {condition}, ", self._ending(line)
        if line.condition.op == "or" and line.right:
            condition = f"({condition})"
        if_right = f"If {condition} and Right" if condition else "If Right"
        if line.right and line.left:
            answer = f"    Left answers {self._move(line.left)}: {ending}."
            return [f"  {if_right} plays {self._move(line.right)},", answer]
        if line.right:
            return [f"  {if_right} plays {self._move(line.right)}: {ending}."]
        if line.left:
            return [f"  {when}Left plays {self._move(line.left)}: {ending}."]
        if line.unfolding:
            call, body, after = map(show, line.unfolding[:3])
            return [f"  {when}{call} is by definition {body}, which gives {after}: {ending}."]
        return [f"  This is {ending}."]

    def _move(self, ply: Ply) -> str:
        move = f"{show(ply.summand)} to {show(ply.option)}"
        if ply.replaced:
            return f"{move}, leaving {show(ply.after)} by {self._listed(ply.replaced)}"
        return move if ply.option is ply.after else f"{move}, leaving {show(ply.after)}"

    def _listed(self, references: Sequence[Reference]) -> str:
        *others, last = [str(self._case_numbers[row]) for row, _ in references]
        return f"cases {', '.join(others)} and {last}" if others else f"case {last}"

    def _ending(self, line: Line) -> str:
        if line.ends_in:
            spare = "" if line.spare is ZERO else f", with {show(line.spare)} to spare"
            return self._named(line.ends_in) + spare
        if line.spare is ZERO:
            return "zero, and Right, who is to move, loses"
        if line.spare.sort is GAME:
            return "Left wins what is left"
        positive = (line.right and not line.left) or line.spare.op == "literal"
        return "a positive number, so Left wins" if positive else "a number ≥ 0, so Left wins"

    def _named(self, references: Iterable[Reference]) -> str:
        return " plus ".join(
            f"case {self._case_numbers[row]}" + with_values(values) for row, values in references
        )

    def won(self, instance: Played | Entry) -> tuple[str, str]:
        cases = self._named(self._cited(instance)) or "the sign of a number"
        return show(self._comparison(instance.claim)), cases

    def _comparison(self, claim: Term) -> Term:
        op, sides = ("|>", claim.args[0].args) if claim.op == "not" else ("<=", claim.args)
        return make(op, *map(self._tidy.term, sides))


def _successors(case: Case) -> list[int]:
    plies = [ply for line in case.lines for ply in (line.right, line.left) if ply]
    ends = [reference for line in case.lines for reference in line.ends_in]
    return [r.row for r in (*case.replaced, *ends, *[r for ply in plies for r in ply.replaced])]
