"""Which methods are tried, in what order, and with how much work."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from cgtproof.kernel.build import and_
from cgtproof.kernel.terms import GAME, INT, NUMBER, subterms
from cgtproof.prover.method import Goal, Method
from cgtproof.prover.methods.closed_forms import ClosedForms
from cgtproof.prover.methods.exists import ByDenial
from cgtproof.prover.methods.generalise import ByGeneralising
from cgtproof.prover.methods.instances import ByInstances, has_game_variable
from cgtproof.prover.methods.periodicity import ByPeriodicity
from cgtproof.prover.methods.sections import BySections, has_many_counts
from cgtproof.prover.methods.shapes import ByShapes
from cgtproof.prover.methods.shifts import ByPeriod
from cgtproof.prover.methods.strategies import (
    ByStrategies,
    has_family_stops,
    has_large_steps,
    has_small_steps,
    has_varying_number,
    splits,
    splits_several,
)
from cgtproof.prover.methods.values import ByValues, hides_values
from cgtproof.prover.sampling import opened

# prepare: adds to a theorem's context, before anything else is proved.
# direct: runs to its end on a theorem's statement, and may settle it either way.
# search: is interleaved with the others, on any goal.
# shorten: runs to its end where a statement's proof has long guards, and may give a better one.
Phase = Literal["prepare", "direct", "search", "shorten"]


@dataclass(frozen=True, eq=False)
class ScheduleRow:
    name: str
    method: Callable[..., Method]
    settings: Mapping[str, object] = field(default_factory=dict)
    when: Callable[[Goal], bool] = lambda _: True  # whether it is worth trying, if it applies
    phase: Phase = "search"
    share: int = 4  # of each round's work
    first_round: int = 0  # until then, methods whose proofs read better have their chance
    may_lead: bool = True  # the first such row to apply moves to the front
    runs_first: Callable[[Goal], bool] = lambda _: False  # the first round is kept for these


def _is_about_games(goal: Goal) -> bool:
    """All games; a witness that lemmas may give; or a number defined on a game that varies."""
    uses = [use for use in goal.theory.definitions.calls(goal.claim) if use.sort is not GAME]
    needs_witness = goal.hints.is_general and any(t.op == "exists" for t in subterms(goal.claim))
    return (
        needs_witness
        or has_game_variable(goal.claim)
        or any(a.sort is GAME and a.free for u in uses for a in u.args)
    )


def _assumes_of_a_family(goal: Goal) -> bool:
    """What is assumed of one member may settle another, whatever their values are."""
    statement = opened(goal.claim, finite_too=False).without_implications()
    uses = goal.theory.definitions.calls(and_(*statement.hypotheses))
    return goal.role == "statement" and any(use.sort is GAME and use.free for use in uses)


def _instances(when: Callable[[Goal], bool], unasked: bool) -> list[ScheduleRow]:
    """An integer in a claim about games counts copies or unfoldings, and so is what recurses."""
    return [
        ScheduleRow(
            "instances",
            ByInstances,
            {"unasked": unasked, "induction": sort},
            when=when,
            may_lead=False,
            runs_first=_is_about_games,  # it ends soon or runs long
        )
        for sort in (None, INT, GAME, NUMBER)
    ]


SCHEDULE = (
    ScheduleRow("closed forms", ClosedForms, phase="prepare"),
    ScheduleRow("shapes", ByShapes, phase="direct"),
    ScheduleRow("periodicity", ByPeriodicity, phase="direct"),
    ScheduleRow("generalisation", ByGeneralising, phase="direct"),
    ScheduleRow("exists", ByDenial, phase="direct"),
    # Unasked lemmas can swamp a search, so there is always one without them.
    *_instances(lambda goal: goal.hints.names_lemmas, unasked=False),
    *_instances(lambda _: True, unasked=True),
    *_instances(lambda goal: not goal.hints.names_lemmas, unasked=False),
    # Moves in a number that varies lead to long arithmetic on steps, which these two avoid.
    ScheduleRow("number avoidance", ByStrategies, {"avoids_numbers": True}, has_varying_number),
    ScheduleRow("stops", ByStrategies, {"by_stops": True}, has_varying_number),
    ScheduleRow("periodic tables", ByStrategies, {"periodic": True}, has_large_steps),
    ScheduleRow("stops by ups", ByStrategies, {"by_ups": True, "generous": True}, has_family_stops),
    ScheduleRow("tables", ByStrategies),
    ScheduleRow("periodic tables", ByStrategies, {"periodic": True}, has_small_steps),
    ScheduleRow("values of parts", ByStrategies, {"max_calls": 1}, splits_several),
    ScheduleRow("groups of parts", ByStrategies, {"by_values": False}, splits),
    ScheduleRow(
        "sections", BySections, when=has_many_counts, may_lead=False, runs_first=has_many_counts
    ),
    ScheduleRow(
        "sections",
        BySections,
        when=lambda goal: not has_many_counts(goal),
        may_lead=False,
        first_round=2,
    ),
    ScheduleRow("guessed values", ByValues, may_lead=False, first_round=1, runs_first=hides_values),
    ScheduleRow("induction by periods", ByPeriod, may_lead=False, first_round=1),
    ScheduleRow(
        "instances",
        ByInstances,
        {"unasked": False, "induction": INT, "any_claim": True},
        when=_assumes_of_a_family,
        may_lead=False,
        first_round=1,
    ),
    ScheduleRow("widest replies", ByStrategies, {"widest": True}, share=1),
    ScheduleRow("finite strategies", ByStrategies, {"tables": False}, share=1),
    ScheduleRow("wide guards", ByStrategies, {"generous": True, "widest": True}, phase="shorten"),
)
