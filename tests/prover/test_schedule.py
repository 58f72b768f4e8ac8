"""A proof method is one class and one row, and the schedule alone decides what is tried."""

import pytest
from prover.proofs import HEAP, check, decide, theorem_of

from cgtproof.kernel.build import ZERO
from cgtproof.kernel.certificate import Deduction, Rule, Use
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.positions import flatten
from cgtproof.kernel.terms import CLAIM, call, subterms
from cgtproof.prover import Tuning, Undecided
from cgtproof.prover.context import Context, Finding
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.method import Method, closed
from cgtproof.prover.sampling import opened
from cgtproof.prover.schedule import SCHEDULE, ScheduleRow

CANCELS = "forall G, H: game, G + H - G = H"


class ByCancelling(Method):
    """Proves comparisons whose sides are the same sum."""

    def applies(self, goal):
        return any(term.op == "sum" for term in subterms(goal.claim))

    def start(self, context, goal):
        statement = opened(goal.claim, finite_too=False)
        claim = context.simplify(statement.claim)
        parts = claim.args if claim.op == "and" else [claim]
        games = [game_to_win(part)[0] for part in parts if part.op == "<="]
        if [flatten(context.theory, g) for g in games] == [(ZERO, ())] * len(parts):
            rules = tuple(Rule("group", (part,)) for part in parts)
            yield Finding(closed(goal.claim, statement, Lemma(Deduction(statement.claim, rules))))


class ByNaming(Method):
    """Restates the goal over a definition of its own, and leaves that to the search."""

    def start(self, context, goal):
        name = call("named", CLAIM)
        added = Definition(name, (), goal.claim)
        wider = Context([*context.definitions, added], context.tuning, context.search)
        if lemma := wider.try_to_prove(name, 1_000_000):
            deduction = Deduction(goal.claim, (Use(0), Rule("unfold", (name,))))
            yield Finding(Lemma(deduction, [lemma]), definitions=(added,))


@pytest.mark.parametrize("phase", ["direct", "search"])
def test_a_new_method_wins_where_it_can_and_gives_way_elsewhere(phase):
    row = ScheduleRow("cancelling", ByCancelling, phase=phase, runs_first=lambda _: True)
    won = check(theorem_of(CANCELS), schedule=(row, *SCHEDULE))
    assert (won.verdict, won.method) == ("proved", "cancelling")
    assert check(theorem_of("↑ + ↑ > *"), schedule=(row, *SCHEDULE)).method == "tables"


def test_a_method_may_add_definitions():
    row = ScheduleRow("naming", ByNaming, phase="direct")
    won = check(theorem_of("↑ > 0"), schedule=(row, *SCHEDULE))
    assert (won.verdict, won.method) == ("proved", "naming")
    assert [definition.name for definition in won.certificate.definitions] == ["named"]


@pytest.mark.parametrize("claim", [CANCELS, "↑ > 0", "exists n: nat, n·↑ > *", "1000000·↑ > *"])
def test_nothing_is_tried_but_the_schedule(claim):
    with pytest.raises(Undecided, match="no method that applies is left"):
        check(theorem_of(claim), schedule=())


@pytest.mark.parametrize(
    ("claim", "verdict", "method"),
    [
        (CANCELS, "proved", "instances"),
        ("forall n: nat, n·↑ >= 0", "proved", "tables"),
        ("↑ < 0", "refuted", "tables"),
        ("↑ > 0 by play", "proved", "finite strategies"),
        ("exists n: nat, n·↑ > *", "proved", "exists"),
        ("heap(1000000000, [1, 2]) = *", "proved", "generalisation"),
    ],
)
def test_a_proof_names_its_method(claim, verdict, method):
    found = decide(claim, HEAP)
    assert (found.verdict, found.method) == (verdict, method)


def test_another_tuning_reaches_the_search():
    with pytest.raises(Undecided, match="keep taking new shapes"):
        check(theorem_of("forall n: nat, n·↑ >= 0"), tuning=Tuning(max_cases=0))
