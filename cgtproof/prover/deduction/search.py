"""The search for a deduction.

The solver offers a point at which the goal does not yet follow. The engine says why the goal is
true there, and each reason becomes an instance that covers as many other points as it can.
"""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from cgtproof.engine import Point
from cgtproof.kernel.build import TRUE, and_, implies, not_
from cgtproof.kernel.certificate import (
    Deduction,
    Entry,
    Hypothesis,
    Instance,
    Part,
    Played,
    Rule,
    Use,
    Witness,
)
from cgtproof.kernel.checker import conjuncts
from cgtproof.kernel.terms import Term, substitute
from cgtproof.prover.arithmetic_lemmas import NumberFacts
from cgtproof.prover.deduction.justify import Justifier
from cgtproof.prover.deduction.state import Cited, ProofState, Root, Won
from cgtproof.prover.errors import Falsified, Stuck
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.smt import Model, point_of
from cgtproof.prover.tables.answers import AnswerPart, LeftAnswer
from cgtproof.prover.tables.cases import TableTask
from cgtproof.prover.tables.emit import RowWriter, tidy_guards


class _Landed(NamedTuple):
    root: Root
    answer: LeftAnswer


_Source = Rule | Witness | Hypothesis | Won | Cited | _Landed


class DeductionSearch:
    def __init__(self, state: ProofState) -> None:
        self._state, self._context = state, state.context
        self._justifier, self._facts = Justifier(state), NumberFacts(state.context)

    def search(
        self, seeds: Sequence[Point], edges: Sequence[Point]
    ) -> Generator[None, None, Lemma]:
        """Yields wherever the search can pause. `edges` wait until the table has its pattern."""
        state, context = self._state, self._context
        for point in seeds:
            self._justifier.explain(point)
            yield
        yield from state.table.close()
        for point in edges:
            self._justifier.explain(point, {})
            yield
        while True:
            yield from state.table.close()
            claims = self._claims()
            known = context.simplify(and_(*claims.values()))
            if state.goal is TRUE or conjuncts(state.goal) <= conjuncts(known):
                return self._lemma(list(claims))  # without so much as starting the solver
            denial = and_(not_(state.goal), known)
            model = context.smt.model(and_(denial, *self._facts.claims.values()))
            if model is None:
                return self._trimmed()
            self._refute(denial, model)
            yield

    def _refute(self, denial: Term, model: Model) -> None:
        """Add something that the model lacks."""
        state, facts = self._state, self._facts
        point, before = point_of(model, state.variables), state.size()
        if point is not None:
            if state.sampler.holds(state.goal, point) is False:
                raise Falsified(point)
            self._justifier.explain(point, model)
        if state.size() == before and not (
            facts.add_general(denial, model) or facts.add_particular(denial, model, point)
        ):
            raise Stuck("no rule that applies is left to try")

    def _claims(self) -> dict[_Source, Term]:
        claims: dict[_Source, Term] = dict(self._state.claims.items())
        for root in self._state.roots:
            for answer in root.task.answers:
                claim = implies(self._state.table.condition(answer), root.claim)
                claims[_Landed(root, answer)] = substitute(claim, dict(root.values))
        return claims

    def _trimmed(self) -> Lemma:
        tidy_guards(self._state.table)
        sources = [*self._claims().items(), *self._facts.claims.items()]
        core = self._context.smt.core(not_(self._state.goal), [claim for _, claim in sources])
        return self._lemma([sources[index][0] for index in core])

    def _lemma(self, sources: list[_Source]) -> Lemma:
        answers: dict[TableTask, list[LeftAnswer]] = {}
        for task, answer in dict.fromkeys(
            (s.root.task, s.answer) for s in sources if isinstance(s, _Landed)
        ):
            answers.setdefault(task, []).append(answer)
        writer = RowWriter(self._context, self._state.table)
        games = writer.steps(answers, [s.win for s in sources if isinstance(s, Won)])
        needs = list(dict.fromkeys(s.lemma for s in sources if isinstance(s, Cited)))
        instances = tuple(dict.fromkeys(_instance(source, writer, needs) for source in sources))
        measure = self._justifier.induction.measure_for(instances)
        return Lemma(Deduction(self._state.statement, instances, measure), needs, games)


def _instance(source: _Source, writer: RowWriter, needs: list[Lemma]) -> Instance:
    match source:
        case Won(claim, win):
            return Played(claim, writer.numbers[win])
        case Cited(lemma, values):
            return Use(needs.index(lemma), values)
        case _Landed((claim, task, values), answer):
            put = dict(values)
            if answer.move is not None:
                return Entry(substitute(claim, put), (Part(writer.numbers[task], values),))
            pieces = [
                AnswerPart(t, tuple((x, substitute(v, put)) for x, v in vs))
                for t, vs in answer.pieces
            ]
            return Entry(substitute(claim, put), writer.parts(pieces))
    return source
