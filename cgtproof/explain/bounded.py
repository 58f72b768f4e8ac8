"""The kernel's simplifier and evaluator, stopped after a number of steps.

Steps are counted, not seconds, so that the same certificate always gets the same remarks.
"""

from collections.abc import Sequence

from cgtproof.kernel.canonical import CanonicalForms
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.errors import LimitReached
from cgtproof.kernel.evaluator import Evaluator
from cgtproof.kernel.terms import Term
from cgtproof.kernel.theory import Theory

_STEPS_EACH = 5_000
_STEPS_IN_ALL = 20_000


class BoundedTheory(Theory):
    """Raises `LimitReached` when a computation, or all of them together, have taken too long."""

    def __init__(self, definitions: Definitions) -> None:
        super().__init__(definitions)
        self.evaluator = _BoundedEvaluator(self)
        self._spent, self._limit = 0, _STEPS_EACH

    def renewed(self) -> "BoundedTheory":
        """Start another computation, so that a costly one does not stop those after it."""
        self._limit = min(self._spent + _STEPS_EACH, _STEPS_IN_ALL)
        return self

    def spend(self, steps: int) -> None:
        self._spent = min(self._spent + steps, self._limit)
        if self._spent == self._limit:
            raise LimitReached("too many steps for a remark")

    def simplify(self, term: Term) -> Term:
        size = len(term.name) if term.op == "board" else term.value.numerator.bit_length() // 64
        self.spend(1 + size)
        return super().simplify(term)


class _BoundedEvaluator(Evaluator):
    def __init__(self, theory: BoundedTheory) -> None:
        super().__init__(theory.definitions, theory.simplify)
        self._spend, self._known_options = theory.spend, self.options
        # Comparing games takes its time over options that are already known.
        self.options = self._counted_options
        self._forms = CanonicalForms(self.options)
        self.canonical = self._forms.of

    def _counted_options(self, game: Term, player: int) -> Sequence[Term]:
        options = self._known_options(game, player)
        self._spend(1 + len(options))
        return options

    def holds(self, claim: Term) -> bool:
        self._spend(1)
        return super().holds(claim)

    def elements(self, domain: Term) -> Sequence[Term]:
        domain = self._simplify(domain)
        if domain.op == "range" and not domain.free:
            low, high = domain.args
            self._spend(max(0, int(high.value - low.value)))
        return super().elements(domain)
