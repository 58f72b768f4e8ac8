"""Deductions: each instance becomes a fact, from which the goal follows."""

from collections.abc import Iterator

from cgtproof.export.lean.facts.reasoning import Reasoner
from cgtproof.export.lean.steps.induction import Assume, Measured, MutualInduction
from cgtproof.export.lean.steps.rows import RowFacts
from cgtproof.export.lean.text.module import Fact
from cgtproof.kernel.build import implies
from cgtproof.kernel.certificate import (
    Deduction,
    Entry,
    Hypothesis,
    Instance,
    Played,
    Rule,
    Use,
    Witness,
)


class Deductions:
    def __init__(self, reasoner: Reasoner, rows: RowFacts) -> None:
        self._reasoner, self._module, self._rows = reasoner, reasoner.module, rows
        self.goals: dict[int, Fact] = {}  # by step

    def add(self, number: int, step: Deduction, name: str) -> None:
        module, lifted = self._module, self._module.lifted
        if any(isinstance(instance, Hypothesis) for instance in step.instances):
            measured = Measured(lifted(step.goal), [lifted(m) for m in step.measure])
            induction = MutualInduction(module, {0: measured})
            proof = induction.prove(lambda _, assume: self._proof(step, assume))[0]
        else:
            proof = self._proof(step, None)
        self.goals[number] = module.result(name, step.goal, proof)

    def _proof(self, step: Deduction, assume: Assume | None) -> str:
        module, goal = self._module, self._module.lifted(step.goal)
        witnesses = [instance for instance in step.instances if isinstance(instance, Witness)]
        named = [self._named(witness) for witness in witnesses]
        facts = [fact for instance in step.instances for fact in self._facts(instance, assume)]
        facts += [fact for fact, _ in named]
        bound = goal.free | {witness.variable for witness in witnesses}
        unbound = module.arbitrary(facts, bound)
        openings = "".join(opening for _, opening in named)
        return f"({unbound}{openings}{self._reasoner.prove(goal, facts)})"

    def _named(self, witness: Witness) -> tuple[Fact, str]:
        """What is known of a witness, and the text that brings both into scope."""
        module, quantifiers = self._module, self._reasoner.quantifiers
        claim, name = module.lifted(witness.claim), module.print(witness.variable)
        case, is_all = quantifiers.case(claim, witness.variable), claim.op == "forall"
        fact = module.assume(implies(case, claim) if is_all else implies(claim, case))
        lemma = "By.exception" if is_all else "By.witness"
        return fact, f"{lemma} {quantifiers.predicate(claim)} fun {name} {fact.proof()} =>\n  "

    def _facts(self, instance: Instance, assume: Assume | None) -> Iterator[Fact]:
        lifted = self._module.lifted
        match instance:
            case Rule():
                yield from self._reasoner.facts(instance)
            case Played(claim, row):
                yield self._rows.strategies[row].played(row, lifted(claim))
            case Entry(claim, parts):
                yield from self._rows.landing(lifted(claim), parts)
            case Use(number, values):
                yield self._module.at(self.goals[number], dict(values))
            case Hypothesis(values) if assume:
                yield assume(0, dict(values))
