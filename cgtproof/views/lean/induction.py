"""Claims that are proved together, each assuming all of them wherever a measure falls."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from cgtproof.kernel.build import falls, implies
from cgtproof.kernel.terms import Term
from cgtproof.views.lean.module import Fact, Module, apply, variables_of
from cgtproof.views.lean.printer import ATOM

# Gives the hypothesis for one of the claims, at some values.
Assume = Callable[[int, Mapping[Term, Term]], Fact]


class Measured(NamedTuple):
    claim: Term
    measure: Sequence[Term]

    @property
    def variables(self) -> list[Term]:
        return variables_of(self.claim, *self.measure)


def measure_text(module: Module, measure: Sequence[Term]) -> str:
    return f"[{', '.join(module.print(m, 11) for m in measure)}]"


class Induction:
    def __init__(self, module: Module, claims: Sequence[Measured]) -> None:
        self._module, self._claims = module, claims
        self._name, self._length = module.name("table"), len(claims[0].measure)
        parts = [
            f"({self._for_all(each)}{measure_text(module, each.measure)} = h → {module.print(each.claim, 25)})"
            for each in claims
        ]
        module.declarations += [
            f"def {self._name} (h : List Int) : Prop :=\n  " + " ∧\n  ".join([*parts, "True"]),
        ]
        self._below = f"Below {self._name} {self._length}"

    def prove(self, step: Callable[[int, Assume], str]) -> list[str]:
        """Given how each claim follows from the hypotheses, a function that proves each."""
        module, name = self._module, self._name
        cases = [self._case(index, step) for index in range(len(self._claims))]
        proof = f"Falls.induction {self._length} fun _ _ h => ⟨{', '.join([*cases, 'trivial'])}⟩"
        whole = module.theorem(f"∀ h, h.length = {self._length} → {name} h", proof)
        return [self._used(whole, index, each.variables, each.measure) for index, each in enumerate(self._claims)]

    def _for_all(self, each: Measured) -> str:
        parameters = self._module.print.parameters(each.variables)
        return f"∀{parameters}, " if parameters else ""

    def _case(self, index: int, step: Callable[[int, Assume], str]) -> str:
        module, own, known = self._module, self._claims[index], self._module.name()

        def assume(other: int, values: Mapping[Term, Term]) -> Fact:
            each, lifted = self._claims[other], module.lifted
            after = [lifted.at(m, values) for m in each.measure]
            args = [lifted.at(x, values) for x in each.variables]
            claim = implies(lifted(falls(own.measure, after)), lifted.at(each.claim, values))
            return Fact(claim, lambda: f"(fun h => {self._used(known, other, args, after, 'h')})")

        statement = f"{self._below} {measure_text(module, own.measure)} → {module.print(own.claim, 25)}"
        lemma = module.theorem(statement, f"fun {known} => {step(index, assume)}", own.variables)
        return module.function(own.variables, f"(fun h0 => {lemma} (Below.at h0 h))")

    def _used(self, whole: str, index: int, args: Sequence[Term], measure: Sequence[Term], *falling: str) -> str:
        holds = apply(whole, measure_text(self._module, measure), "rfl", *falling)
        return apply(f"{holds}{'.2' * index}.1", *[self._module.print(x, ATOM) for x in args], "rfl")
