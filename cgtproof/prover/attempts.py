"""Attempts on one claim: cheap plans first, then dearer ones."""

import math
from collections.abc import Iterator

from cgtproof.engine import OutOfTime, OutOfWork, Point, allowance, spend
from cgtproof.kernel.certificate import Deduction, Instance, Use, Witness
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import GAME, INT, Term, make, substitute, subterms
from cgtproof.prover.answers import Style
from cgtproof.prover.derivation import derive
from cgtproof.prover.errors import Stuck
from cgtproof.prover.reasons import FAR, Plan, Reasons
from cgtproof.prover.sampling import Opened, Sampler, opened
from cgtproof.prover.script import Script
from cgtproof.prover.workshop import Workshop

SEEDS = 40
FIRST_WORK = 500_000


def plans(shop: Workshop, claim: Term, by_play: bool) -> Iterator[list[Plan]]:
    """Rounds of plans, each with more work allowed than the last."""
    comparisons = [
        t
        for t in subterms(shop.simplify(claim))
        if t.args and t.args[0].sort is GAME and t.sort is not GAME
    ]
    calls = max([sum(t.op == "call" for t in subterms(c)) for c in comparisons], default=0)
    plain = Style(max(calls, 1), by_values=True, room=30)
    styles = [plain]
    if calls:
        styles += [plain._replace(periodic=True)] * _has_fixed_steps(shop)
        styles += [Style(max(calls, 2), False, 30), plain._replace(max_calls=1)] * _splits(shop)
    styles = list(dict.fromkeys([*styles, plain._replace(widest=True)]))
    for growth in (1, 5, 25, math.inf):
        work = FIRST_WORK * growth
        tables = [Plan(style, work, room=3000 * growth, by_play=by_play) for style in styles]
        yield [*tables, Plan(plain, work, int(min(200 * growth, 10_000)), math.inf, False, by_play)]


def _has_fixed_steps(shop: Workshop) -> bool:
    """Whether some game recurses by constant amounts, as those with long periods do."""
    runs = [t.args[1] for d in shop.definitions for t in subterms(d.body) if t.op == "each"]
    return not any(domain.op == "range" and domain.free for domain in runs)


def _splits(shop: Workshop) -> bool:
    sums = [t for d in shop.definitions for t in subterms(d.body) if t.op in ("sum", "times")]
    return any(sum(u.op == "call" for u in subterms(t)) > (t.op == "sum") for t in sums) or any(
        t.op == "sum" and t.args[0] is t.args[1] for t in sums
    )


def attempt(shop: Workshop, sampler: Sampler, claim: Term, plan: Plan, script: Script) -> int:
    """Prove the claim for all values of its variables, and give the step that does."""
    statement = opened(claim, finite_too=False)
    reasons = Reasons(shop, sampler, statement.claim, plan)
    try:
        with allowance(plan.work):
            steps = derive(reasons, _seeds(sampler, claim, statement, plan), script.rows)
    except (Stuck, OutOfWork, Rejected, RecursionError) as error:
        spend(0)
        reason = "the search ran too deep" if isinstance(error, RecursionError) else str(error)
        where = reasons.table.describe()
        raise Stuck(
            ": ".join(filter(None, [where, reason])), isinstance(error, OutOfWork)
        ) from None
    except OutOfTime:
        shop.stopped_at = reasons.table.describe()
        raise
    last = script.add(steps)
    return script.add([_closing(claim, statement, last)]) if statement.domains else last


def _seeds(sampler: Sampler, claim: Term, statement: Opened, plan: Plan) -> list[Point]:
    """Varied small points that meet the hypotheses."""
    domains = {x: make(x.sort.value) for x in sorted(claim.free)} | statement.domains
    if any(x.sort is GAME for x in domains):
        raise Stuck("claims about all games need a proof by induction")
    if not domains:
        return [{}]
    if plan.style.periodic:
        return [
            dict.fromkeys(domains, n) for n in FAR if len(domains) == 1 and min(domains).sort is INT
        ]
    goal = sampler.theory.simplify(statement.claim)
    excuses = [
        p
        for p in goal.args
        if goal.op == "or"
        and not any(t.sort is GAME or t.op in ("call", "forall", "exists") for t in subterms(p))
    ]
    points = {
        tuple(p.values()): p for p in sampler.assignments(domains, 12 if len(domains) == 1 else 200)
    }
    small = [
        p for p in points.values() if all(-16 < v < 16 and v.denominator < 64 for v in p.values())
    ]
    useful = [p for p in small if not any(sampler.value(excuse, p) for excuse in excuses)]
    # The general points come first: what suits them usually suits the edges too.
    useful = useful[: SEEDS // 3] + useful[SEEDS // 3 :][-2 * SEEDS // 3 :]
    return [p for p in useful[::-1] if plan.tables and sampler.holds(goal, p)]


def _closing(claim: Term, statement: Opened, step: int) -> Deduction:
    """From a claim with free variables, the same claim with its `forall`s."""
    instances: list[Instance] = []
    rest = claim
    for name in statement.domains:
        while rest.op == "->":
            rest = rest.args[1]
        instances.append(Witness(rest, name))
        rest = substitute(rest.args[2], {rest.args[0]: name})
    return Deduction(claim, (*instances, Use(step)))
