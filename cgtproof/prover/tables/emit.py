"""Writes a closed table out as rows, keeping only the answers and facts that it needs."""

from collections.abc import Iterable

from cgtproof.engine import OutOfWork, allowance
from cgtproof.kernel.build import FALSE, and_, not_, or_
from cgtproof.kernel.certificate import Part, Reply, Row, Rule, Strategy, Table
from cgtproof.kernel.terms import Term, subterms
from cgtproof.language.print.arithmetic import readable
from cgtproof.prover.conjecture.predicates import joined
from cgtproof.prover.context import Context
from cgtproof.prover.finite.strategies import Win
from cgtproof.prover.tables.answers import AnswerPart, Family, LeftAnswer
from cgtproof.prover.tables.cases import FamilyCase, TableTask
from cgtproof.prover.tables.search import TableSearch


class RowWriter:
    def __init__(self, context: Context, search: TableSearch) -> None:
        self._context, self._search = context, search
        self._answers: dict[TableTask, list[LeftAnswer]] = {}
        self._facts: dict[TableTask, tuple[Rule, ...]] = {}
        self._wins: list[Win] = []
        # A case's row; or, for a task, the row in which Left makes her move.
        self._rows: dict[FamilyCase | TableTask, None] = {}
        self.numbers: dict[FamilyCase | TableTask | Win, int] = {}

    def steps(
        self, roots: dict[TableTask, list[LeftAnswer]], wins: list[Win]
    ) -> list[Strategy | Table]:
        """The steps that the roots' answers and the closed wins need."""
        self._wins += wins
        for task, answers in roots.items():
            self._keep(task, answers, ())
        strategies, numbers = self._context.finite.steps(self._wins)
        self.numbers.update(numbers.items())
        start = sum(len(strategy.rows) for strategy in strategies)
        self.numbers.update((key, number) for number, key in enumerate(self._rows, start))
        rows = [
            self._case_row(k) if isinstance(k, FamilyCase) else self._move_row(k)
            for k in self._rows
        ]
        return [*strategies, *[Table(tuple(rows))] * bool(rows)]

    def parts(self, pieces: Iterable[AnswerPart]) -> tuple[Part, ...]:
        cases = self._search.cases
        return tuple(
            Part(self.numbers[cases[t] if isinstance(t, Family) else t], _changed(values))
            for t, values in pieces
        )

    def _keep(self, task: TableTask, answers: list[LeftAnswer], facts: tuple[Rule, ...]) -> None:
        self._answers[task], self._facts[task] = answers, facts
        if task.may_land and any(answer.move is not None for answer in answers):
            self._rows[task] = None
        for target, _ in (piece for answer in answers for piece in answer.pieces):
            if isinstance(target, Win):
                self._wins.append(target)
            elif (case := self._search.cases[target]) not in self._rows:
                self._rows[case] = None
                for inner in case.tasks:
                    self._keep(inner, *self._needed(case, inner))

    def _needed(
        self, case: FamilyCase, task: TableTask
    ) -> tuple[list[LeftAnswer], tuple[Rule, ...]]:
        if len(task.answers) == 1 and not task.facts.claims:
            possible = self._context.simplify(task.premise) is not FALSE
            return task.answers[:possible], ()
        failures = [not_(self._search.condition(answer)) for answer in task.answers]
        optional = [*failures, *task.facts.claims.values()]
        core = self._context.smt.core(and_(case.region.guard, task.premise), optional)
        kept = [[*task.answers, *task.facts.claims][index] for index in core]
        facts = tuple(k for k in kept if isinstance(k, Rule))
        return [k for k in kept if isinstance(k, LeftAnswer)], facts

    def _replies(self, task: TableTask) -> tuple[Reply, ...]:
        return tuple(
            Reply(answer.move, self.parts(answer.pieces), answer.choice, answer.at)
            for answer in self._answers[task]
            if answer.move is not None
        )

    def _case_row(self, case: FamilyCase) -> Row:
        (game, _), first = case.family
        if first:
            (task,) = case.tasks
            return Row(case.region.guard, game, True, self._replies(task), self._facts[task])
        replies: list[Reply] = []
        facts: list[Rule] = []
        for index, task in enumerate(case.tasks):
            direct = [answer for answer in self._answers[task] if answer.move is None]
            replies += [Reply(index, self.parts(answer.pieces), at=answer.at) for answer in direct]
            if task in self._rows:
                replies.append(Reply(index, (Part(self.numbers[task]),)))
            else:
                facts += self._facts[task]
        return Row(case.region.guard, game, False, tuple(replies), tuple(dict.fromkeys(facts)))

    def _move_row(self, task: TableTask) -> Row:
        """The row in which Left moves: after a move of Right's, or at the start."""
        condition, answers = self._search.condition, self._answers[task]
        guard = self._plain(or_(*[condition(a) for a in answers if a.move is not None]))
        if task.case is not None:
            landed = or_(*[condition(a) for a in answers if a.move is None])
            inherited = _both(task.case.region.guard, self._plain(and_(task.premise, not_(landed))))
            # Listing every base case that does not come here would be no help to a reader.
            if self._facts[task] or sum(bool(answer.at) for answer in answers) < 3:
                guard = inherited
        game = task.to_win.position.term()
        return Row(guard, game, True, self._replies(task), self._facts[task])

    def _plain(self, claim: Term) -> Term:
        """Readable, unless that would rewrite something that the solver knows only by its text."""
        claim = self._context.simplify(claim)
        plain = readable(claim)
        return plain if _opaque(self._context.simplify(plain)) == _opaque(claim) else claim


def _opaque(claim: Term) -> set[Term]:
    products = {t for t in subterms(claim) if t.op == "mul" and t.args[0].op != "literal"}
    return products | {t for t in subterms(claim) if t.op in ("step", "pow2", "simplest", "call")}


def tidy_guards(search: TableSearch) -> None:
    """People read guards, so spend a little on shortening them."""
    for case in search.cases.values():
        before = case.region.stated
        try:
            with allowance(search.context.tuning.tidying_work // len(search.cases)):
                search.tidy(case)
        except OutOfWork:
            case.region.restate(before)


def _changed(values: Iterable[tuple[Term, Term]]) -> tuple[tuple[Term, Term], ...]:
    return tuple((slot, value) for slot, value in values if slot is not value)


def _both(*claims: Term) -> Term:
    return joined(and_, [p for c in claims for p in (c.args if c.op == "and" else [c])])
