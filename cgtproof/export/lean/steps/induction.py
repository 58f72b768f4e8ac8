"""Claims that are proved together, each assuming all of them wherever a measure falls."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from cgtproof.export.lean.text.module import Fact, LeanModule, apply, variables_of
from cgtproof.kernel.build import falls, implies
from cgtproof.kernel.terms import Term

# Gives the hypothesis for the claim with some number, at some values.
Assume = Callable[[int, Mapping[Term, Term]], Fact]
# Proves the claim with some number from the hypotheses.
Step = Callable[[int, Assume], str]


class Measured(NamedTuple):
    claim: Term
    measure: Sequence[Term]

    @property
    def variables(self) -> list[Term]:
        return variables_of(self.claim, *self.measure)


class MutualInduction:
    def __init__(self, module: LeanModule, claims: Mapping[int, Measured]) -> None:
        self._module, self._claims, self._name = module, claims, module.name("table")
        self._length = max([len(each.measure) for each in claims.values()], default=0)
        body = " ∧\n  ".join([*map(self._at_measure, claims.values()), "True"])
        module.declarations.append(f"def {self._name} (h : List Int) : Prop :=\n  {body}")

    def prove(self, step: Step) -> dict[int, str]:
        """A proof of each claim, in its own variables."""
        cases = ", ".join([*[self._case(number, step) for number in self._claims], "trivial"])
        whole = self._module.theorem(
            f"∀ h, h.length = {self._length} → {self._name} h",
            f"Falls.induction {self._length} fun _ _ h => "
            + (f"⟨{cases}⟩" if self._claims else cases),
        )
        return {number: self._used(whole, number, {}) for number in self._claims}

    def _at_measure(self, each: Measured) -> str:
        show = self._module.print
        for_all = f"∀{show.parameters(each.variables)}, " if each.variables else ""
        return f"({for_all}{show.listed(each.measure)} = h → {show.typed(each.claim)})"

    def _case(self, number: int, step: Step) -> str:
        module, own, known = self._module, self._claims[number], self._module.name()

        def assume(other: int, values: Mapping[Term, Term]) -> Fact:
            each, lifted = self._claims[other], module.lifted
            lower = falls(own.measure, [lifted.at(m, values) for m in each.measure])
            claim = implies(lifted(lower), lifted.at(each.claim, values))
            return Fact(claim, lambda: f"(fun h => {self._used(known, other, values, 'h')})")

        below = f"Below {self._name} {self._length} {module.print.listed(own.measure)}"
        statement = f"{below} → {module.print.typed(own.claim)}"
        lemma = module.theorem(statement, f"fun {known} => {step(number, assume)}", own.variables)
        return module.function(own.variables, f"(fun h0 => {lemma} (Below.at h0 h))")

    def _used(self, whole: str, number: int, values: Mapping[Term, Term], *falling: str) -> str:
        module, each = self._module, self._claims[number]
        measure = module.print.listed([module.lifted.at(m, values) for m in each.measure])
        part = apply(whole, measure, "rfl", *falling) + ".2" * list(self._claims).index(number)
        args = [module.lifted.at(x, values) for x in each.variables]
        return apply(module.apply(f"{part}.1", *args), "rfl")
