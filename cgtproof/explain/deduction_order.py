"""A certificate's deductions as a reader counts them, without those that only restore `forall`s."""

from collections.abc import Sequence
from typing import NamedTuple

from cgtproof.kernel.build import ONE
from cgtproof.kernel.certificate import Deduction, Rule, Step, Use, Witness
from cgtproof.kernel.terms import BINDERS, GAME, Term, substitute, subterms


class ShownStep(NamedTuple):
    """`claim` is the goal of `deduction`, with its `forall`s if a later step restores them."""

    claim: Term
    deduction: Deduction


class StepOrder:
    def __init__(self, steps: Sequence[Step], conclusion: Term) -> None:
        self.steps: list[ShownStep] = []
        self._places: dict[int, int] = {}  # each step's place
        self.main = 0  # the place of the step that concludes the statement
        for number, step in enumerate(steps):
            if isinstance(step, Deduction):
                self._add(number, step)
                if step.goal is conclusion:
                    self.main = self._places[number]

    def _add(self, number: int, step: Deduction) -> None:
        uses = [instance for instance in step.instances if isinstance(instance, Use)]
        place = self._places[uses[0].step] if len(uses) == 1 else None
        if place is not None and (
            _restores(step, uses[0], self.steps[place]) or _only_spells(step)
        ):
            self.steps[place] = self.steps[place]._replace(claim=step.goal)
        else:
            place = len(self.steps)
            self.steps.append(ShownStep(step.goal, step))
        self._places[number] = place

    def label(self, step: int) -> int:
        """The number that a reader sees for a step of the certificate."""
        return self._places[step] + 1


def is_about_all_games(*goals: Term) -> bool:
    return any(x.sort is GAME for goal in goals for x in goal.free) or any(
        term.op in BINDERS and term.args[1].op == "game" for term in subterms(*goals)
    )


def _restores(step: Deduction, use: Use, shown: ShownStep) -> bool:
    witnesses = [i for i in step.instances if isinstance(i, Witness) and i.claim.op == "forall"]
    if not witnesses or len(witnesses) + 1 != len(step.instances) or not shown.claim.free:
        return False
    bound, _, body = witnesses[-1].claim.args
    case = substitute(body, {bound: witnesses[-1].variable})
    return all(x is value for x, value in use.values) and _end(case) is _end(shown.claim)


def _only_spells(step: Deduction) -> bool:
    """Whether it only says in words what was shown of shapes, which are printed as words anyway."""
    others = [i for i in step.instances if not (isinstance(i, Rule) and i.name == "words")]
    is_turned = any(
        t.op == "rectangle" and t.free and t.args[1] is not ONE for t in subterms(step.goal)
    )
    return len(others) == 1 < len(step.instances) and not is_turned


def _end(claim: Term) -> Term:
    while claim.op in ("->", "forall"):
        claim = claim.args[-1]
    return claim
