"""The search for a deduction.

The solver offers a point at which the goal does not yet follow. The engine says why the goal is
true there, and each reason becomes an instance that covers as many other points as it can.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cgtproof.engine import Point
from cgtproof.kernel.build import TRUE, and_, implies, not_
from cgtproof.kernel.certificate import Deduction, Entry, Instance, Part, Played, Step
from cgtproof.kernel.terms import Term, substitute
from cgtproof.prover.answers import Answer, Piece
from cgtproof.prover.errors import Falsified, Stuck
from cgtproof.prover.reasons import Reasons, Root, Won
from cgtproof.prover.rows import RowWriter, tidy_guards
from cgtproof.prover.solving import point_of


class _Landed(NamedTuple):
    root: Root
    answer: Answer


_Source = Instance | Won | _Landed


def derive(reasons: Reasons, seeds: Sequence[Point], first_row: int) -> list[Step]:
    """Steps whose last proves the goal of `reasons`, for all values of its variables."""
    shop, goal = reasons.shop, reasons.goal
    for point in seeds:
        reasons.seed(point)
    while True:
        reasons.table.close()
        claims = _claims(reasons)
        if _is_immediate(shop.simplify(goal), shop.simplify(and_(*claims.values()))):
            return _steps(reasons, list(claims), first_row)
        denial = and_(not_(goal), *claims.values())
        model = shop.solving.model(and_(denial, *reasons.facts.claims.values()))
        if model is None:
            break
        point = point_of(model, reasons.variables)
        if point is not None and reasons.sampler.holds(goal, point) is False:
            raise Falsified(point)
        progress = point is not None and reasons.explain(point, model)
        facts = reasons.facts
        if not (progress or facts.add_general(denial, model) or facts.add_particular(denial, model, point)):
            raise Stuck("no rule that applies is left to try")
    tidy_guards(reasons.table)
    sources: dict[_Source, Term] = {**_claims(reasons), **reasons.facts.claims}  # type: ignore[dict-item]
    core = shop.solving.core(not_(goal), list(sources.values()))
    return _steps(reasons, [list(sources)[index] for index in core], first_row)


def _claims(reasons: Reasons) -> dict[_Source, Term]:
    claims: dict[_Source, Term] = dict(reasons.instances.items())
    for root in reasons.roots:
        for answer in root.task.answers:
            claim = implies(reasons.table.condition(answer), root.claim)
            claims[_Landed(root, answer)] = substitute(claim, dict(root.values))
    return claims


def _is_immediate(goal: Term, known: Term) -> bool:
    """Whether the goal is among the claims, so that the solver need not be started."""
    wanted, have = (set(c.args) if c.op == "and" else {c} for c in (goal, known))
    return goal is TRUE or wanted <= have


def _steps(reasons: Reasons, sources: list[_Source], first_row: int) -> list[Step]:
    answers = {s.root.task: list[Answer]() for s in sources if isinstance(s, _Landed)}
    for landed in [s for s in sources if isinstance(s, _Landed)]:
        if landed.answer not in answers[landed.root.task]:
            answers[landed.root.task].append(landed.answer)
    writer = RowWriter(reasons.shop, reasons.table)
    steps = writer.steps(answers, [s.win for s in sources if isinstance(s, Won)], first_row)
    instances = tuple(dict.fromkeys(_instance(source, writer) for source in sources))
    measure = reasons.induction.measure_for(instances)
    return [*steps, Deduction(reasons.statement, instances, measure)]


def _instance(source: _Source, writer: RowWriter) -> Instance:
    if isinstance(source, Won):
        return Played(source.claim, writer.numbers[source.win])
    if not isinstance(source, _Landed):
        return source
    root, answer = source
    values = dict(root.values)
    if answer.move is not None:
        parts: tuple[Part, ...] = (Part(writer.numbers[root.task], root.values),)
    else:
        pieces = [
            Piece(t, tuple((x, substitute(v, values)) for x, v in vs)) for t, vs in answer.pieces
        ]
        parts = writer.parts(answer._replace(pieces=tuple(pieces)))
    return Entry(substitute(root.claim, values), parts)
