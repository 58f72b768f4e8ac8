"""The declarations of one Lean file, and the facts that they prove."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import count

from cgtproof.export.lean.text.names import Names
from cgtproof.export.lean.text.printer import ATOM, TYPE_OF, AbbreviatingPrinter, Printer
from cgtproof.export.lean.text.terms import Lifting, fold_right
from cgtproof.kernel.build import implies
from cgtproof.kernel.terms import Term, subterms
from cgtproof.kernel.theory import Theory


def apply(function: str, *args: str) -> str:
    """Every proof here is a name or is in parentheses, so it can stand as an argument."""
    return f"({function} {' '.join(args)})" if args else function


class Fact:
    """A plain claim. Its proof is written only if it turns out to be needed."""

    def __init__(self, claim: Term, proof: str | Callable[[], str]) -> None:
        self.claim = claim
        self.proof: Callable[[], str] = cache(proof) if callable(proof) else lambda: proof


def given(known: Sequence[Fact], claim: Term) -> Term:
    return fold_right(implies, [fact.claim for fact in known], claim)


def assuming(known: Sequence[Fact], proof: str) -> str:
    """For facts that `LeanModule.assume` made: a proof of the claim that is `given` them."""
    return f"(fun {' '.join(fact.proof() for fact in known)} => {proof})" if known else proof


def variables_of(*terms: Term) -> list[Term]:
    """The free variables, in order of appearance."""
    free = frozenset[Term]().union(*[term.free for term in terms])
    return [term for term in subterms(*terms) if term in free] if free else []


class LeanModule:
    def __init__(self, theory: Theory) -> None:
        self.theory = theory
        self.lifted = Lifting(theory.definitions)
        self.declarations: list[str] = []
        self.written = Printer(Names(), {})  # for what a person reads
        self.print = AbbreviatingPrinter(self.written, self.declarations.append)
        self._numbers = {prefix: count(1) for prefix in ("h", "l", "strategy", "table")}
        self._lemmas: dict[Term, str] = {}

    def name(self, prefix: str = "h") -> str:
        return f"{prefix}{next(self._numbers[prefix])}"

    def apply(self, function: str, *args: Term) -> str:
        return apply(function, *[self.print.typed(arg) for arg in args])

    def function(self, variables: Iterable[Term], body: str) -> str:
        parameters = self.print.parameters(variables)
        return f"(fun{parameters} => {body})" if parameters else body

    def assume(self, claim: Term) -> Fact:
        return Fact(claim, self.name())

    def theorem(self, statement: str, proof: str, variables: Iterable[Term] = ()) -> str:
        """Declare a lemma, and apply it to its own variables."""
        name, variables = self.name("l"), list(variables)
        self._declare(name, variables, statement, proof)
        return apply(name, *[self.print(x, ATOM) for x in variables])

    def result(self, name: str, claim: Term, proof: str) -> Fact:
        """Declare one of the certificate's own claims, as it is written there."""
        stated = self.lifted.lift(claim, None)
        self._declare(name, variables_of(stated), self.written(stated), proof)
        return self.cited(name, claim)

    def cited(self, name: str, claim: Term) -> Fact:
        """A `result` of this file's, or of one that it imports."""
        variables = variables_of(self.lifted.lift(claim, None))
        return Fact(self.lifted(claim), self.apply(name, *variables))

    def _declare(self, name: str, variables: Sequence[Term], statement: str, proof: str) -> None:
        parameters = self.print.parameters(variables)
        self.declarations.append(f"theorem {name}{parameters} : {statement} :=\n  {proof}")

    def arbitrary(self, facts: Iterable[Fact], bound: Iterable[Term]) -> str:
        """Brings the facts' other variables into scope. Their values do not matter."""
        unbound = sorted({x for fact in facts for x in fact.claim.free}.difference(bound))
        return "".join(f"have {self.print(x)} : {TYPE_OF[x.sort]} := 0; " for x in unbound)

    def lemma(self, claim: Term, proof: Callable[[], str]) -> Fact:
        """A claim that holds for all values of its variables. It is proved once."""

        def declared() -> str:
            if claim not in self._lemmas:
                self._lemmas[claim] = self.theorem(self.print(claim), proof(), variables_of(claim))
            return self._lemmas[claim]

        return Fact(claim, declared)

    def at(self, fact: Fact, values: Mapping[Term, Term]) -> Fact:
        """A fact whose proof assumes nothing about these variables, at other values."""
        values = {x: to for x, to in values.items() if x in fact.claim.free and to is not x}
        args = [self.print(self.lifted(value, x.sort), ATOM) for x, value in values.items()]
        return Fact(
            self.lifted.at(fact.claim, values),
            lambda: apply(self.function(values, fact.proof()), *args),
        )
