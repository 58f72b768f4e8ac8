"""The literals on which a model rests. New instances are looked for only among these."""

from collections.abc import Iterable
from typing import NamedTuple

from cgtproof.kernel.certificate import Hypothesis, Rule, Witness
from cgtproof.kernel.terms import Term
from cgtproof.language import Theorem
from cgtproof.prover.deduction.state import Won
from cgtproof.prover.instantiation.ground import CONNECTIVES, GroundModel, parts_of


class TheoremInstance(NamedTuple):
    """A theorem, at some values."""

    theorem: Theorem
    values: tuple[tuple[Term, Term], ...]


Source = Rule | Witness | Hypothesis | Won | TheoremInstance


class Candidate(NamedTuple):
    """An instance, or the part of one that `claim` is. It matters while its `causes` do."""

    source: Source | None
    claim: Term
    causes: tuple[Term, ...]
    # What it adds to its causes' depth; or CONFLICT.
    weight: float


# The weight of an instance that the model breaks outright, and that brings nothing new.
CONFLICT = -1.0


class RelevantTerms:
    def __init__(
        self, model: GroundModel, added: Iterable[Candidate], considered: Iterable[Term]
    ) -> None:
        self.model = model
        self.literals: dict[Term, bool] = {}
        # The literals' atoms and all the terms within them.
        self.terms: dict[Term, None] = {part: None for t in considered for part in parts_of(t)}
        self._done: set[Term] = set()
        waiting = list(added)
        while waiting:
            later = []
            for candidate in waiting:
                if all(cause in self.terms for cause in candidate.causes):
                    self._justify(candidate.claim)
                else:
                    later.append(candidate)
            waiting = later if len(later) < len(waiting) else []

    def of(self, *ops: str) -> list[Term]:
        return [term for term in self.terms if term.op in ops]

    def _justify(self, claim: Term) -> None:
        if claim in self._done:
            return
        self._done.add(claim)
        truth = self.model.truth
        if claim.op not in CONNECTIVES:
            self.literals[claim] = bool(truth(claim))
            self.terms.update(parts_of(claim))
            return
        parts = claim.args
        if claim.op == "if":
            parts = (parts[0], parts[1 if truth(parts[0]) else 2])
        elif claim.op in ("and", "or") and truth(claim) == (claim.op == "or"):
            decisive = [part for part in parts if truth(part) == truth(claim)]
            parts = (min(decisive, key=self._novelty),)
        for part in parts:
            self._justify(part)

    def _novelty(self, claim: Term) -> int:
        atom = claim.args[0] if claim.op == "not" else claim
        return 0 if atom in self._done else 2 if atom.op in CONNECTIVES else 1
