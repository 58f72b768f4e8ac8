"""Deductions: each instance becomes a fact, from which the goal follows."""

from collections.abc import Iterator, Mapping

from cgtproof.kernel.build import implies
from cgtproof.kernel.certificate import (
    Deduction,
    Entry,
    Hypothesis,
    Instance,
    Played,
    Rule,
    Use,
    Values,
    Witness,
)
from cgtproof.kernel.terms import Term
from cgtproof.views.lean.induction import Assume, Induction, Measured
from cgtproof.views.lean.module import Fact, apply, variables_of
from cgtproof.views.lean.printer import TYPE_OF
from cgtproof.views.lean.reasoning import Reasoner
from cgtproof.views.lean.rows import Rows
from cgtproof.views.lean.terms import erased


class Deductions:
    def __init__(self, reasoner: Reasoner, rows: Rows) -> None:
        self._reasoner, self._module, self._rows = reasoner, reasoner.module, rows
        self.goals: dict[int, Fact] = {}  # by step

    def add(self, number: int, step: Deduction) -> None:
        module, goal = self._module, self._module.lifted(step.goal)
        if any(isinstance(instance, Hypothesis) for instance in step.instances):
            induction = Induction(module, [Measured(goal, [module.lifted(m) for m in step.measure])])
            (proof,) = induction.prove(lambda _, assume: self._proof(step, assume))
        else:
            proof = self._proof(step, None)
        self.goals[number] = module.result(f"step{number}", step.goal, proof)

    def _proof(self, step: Deduction, assume: Assume | None) -> str:
        module, goal = self._module, self._module.lifted(step.goal)
        facts = [fact for instance in step.instances for fact in self._facts(instance, assume)]
        witnesses = {w.variable: module.lifted(w.claim) for w in step.instances if isinstance(w, Witness)}
        opening = []
        for name, claim in witnesses.items():
            case, predicate = self._reasoner.quantifiers.case(claim, name), self._reasoner.quantifiers.predicate(claim)
            is_all = claim.op == "forall"
            facts.append(module.assume(implies(case, claim) if is_all else implies(claim, case)))
            lemma = "By.exception" if is_all else "By.witness"
            opening.append(f"{lemma} {predicate} fun {module.print(name)} {facts[-1].proof()} =>\n  ")
        spare = set(variables_of(*[fact.claim for fact in facts])) - goal.free - set(witnesses)
        return f"({module.anything(spare)}{''.join(opening)}{self._reasoner.prove(goal, facts)})"

    def _facts(self, instance: Instance, assume: Assume | None) -> Iterator[Fact]:
        lifted = self._module.lifted
        match instance:
            case Rule():
                yield from self._reasoner.rules.facts(instance)
            case Played(claim, row):
                yield self._rows.played(row, lifted(claim))
            case Entry(claim, parts):
                yield from self._rows.landing(lifted(claim), parts)
            case Use(number, values):
                yield self._module.at(self.goals[number], dict(values))
            case Hypothesis(values) if assume:
                yield assume(0, dict(values))
