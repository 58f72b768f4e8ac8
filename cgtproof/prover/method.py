"""What a proof method is given, and what it must provide."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cgtproof.kernel.certificate import Deduction, Rule, Use, Witness
from cgtproof.kernel.terms import Term, substitute
from cgtproof.kernel.theory import Theory
from cgtproof.prover.context import Context, Finding, GoalHints, Role
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.sampling import Opened, Sampler, opened

# None is a pause. A function is called outside the limit on the method's work, to finish a proof.
Steps = Iterator[Finding | Callable[[], Finding | None] | None]


class Goal(NamedTuple):
    claim: Term
    theory: Theory
    sampler: Sampler  # shared by the methods, so that what one learns helps the others
    hints: GoalHints
    role: Role
    is_refutation: bool = False  # whether the claim is that another fails at a counterexample


class SearchStatus(NamedTuple):
    """Where a method stopped. The user is told of the one with the most proof steps done."""

    message: str
    steps_done: int = 0


class Method:
    """One is made for each goal, with the settings of its row in the schedule."""

    def applies(self, goal: Goal) -> bool:
        return True

    def start(self, context: Context, goal: Goal) -> Steps:
        """To give up, end or raise `Stuck`. It is called again if a step takes too much work.

        An interleaved method only proves its goal, or raises `Falsified` with a failing point.
        """
        raise NotImplementedError

    def describe(self, failure: str = "") -> SearchStatus:
        return SearchStatus(failure)


def closed(claim: Term, statement: Opened, lemma: Lemma) -> Lemma:
    """From a lemma about the opened statement, one about the claim with its `forall`s."""
    instances = [Witness(*pair) for pair in _quantifiers(claim, statement)]
    return Lemma(Deduction(claim, (*instances, Use(0))), [lemma]) if instances else lemma


def reopened(lemma: Lemma) -> Lemma:
    """The reverse of `closed`."""
    statement = opened(lemma.goal, finite_too=False)
    if lemma.goal is statement.claim:
        return lemma
    if lemma.needs and lemma.needs[0].goal is statement.claim:
        return lemma.needs[0]
    instances = [Rule("instance", pair) for pair in _quantifiers(lemma.goal, statement)]
    return Lemma(Deduction(statement.claim, (Use(0), *instances)), [lemma])


def _quantifiers(claim: Term, statement: Opened) -> Iterator[tuple[Term, Term]]:
    """Each `forall` that opening takes off, with the variable that it leaves."""
    for name in [x for x in statement.domains if x not in claim.free]:
        while claim.op == "->":
            claim = claim.args[1]
        yield claim, name
        claim = substitute(claim.args[2], {claim.args[0]: name})
