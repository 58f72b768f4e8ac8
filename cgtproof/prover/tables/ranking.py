"""Which of Left's winning answers goes into the table."""

from collections.abc import Sequence

from cgtproof.engine import Point
from cgtproof.kernel.terms import Term, subterms
from cgtproof.prover.errors import Stuck
from cgtproof.prover.tables.answers import LeftAnswer
from cgtproof.prover.tables.cases import TableTask
from cgtproof.prover.tables.table import PartialTable


def answer_at(table: PartialTable, task: TableTask, point: Point, may_grow: bool = True) -> None:
    """Add an answer for a point that Left wins: one that is covered, or else the cheapest."""
    known = [p for p in task.samples() if not table.covers(task, p)]
    around = _neighbours(table, task, point) if len(known) < 12 else []
    samples = [p for p in around if not table.covers(task, p)] + known
    options = [a for a in _options(task, point, samples[:32]) if table.could_work(a, point)]
    if ready := [answer for answer in options if table.works(answer, point)]:
        reach = {a: sum(table.works(a, p) for p in samples) for a in ready}
        best = max(ready, key=reach.__getitem__)
        # A choice that works only by coincidence would be followed by endless others.
        if not best.choice or reach[best] > 1 or len(task.answers) < 4:
            table.commit(task, best, [point])
            return
    if not may_grow:
        return
    if task.case and table.is_base_case(point):
        for answer in [a for a in options if _only_lowers_bounds(table, a, point)][:1]:
            table.commit(task, answer, [point])
            return
        options = list(filter(None, [task.to_win.base_case(point, direct=task.may_land)]))
    if not options:
        raise Stuck("no winning move leads to a position of a manageable shape")
    reached = {a: [p for p in samples if table.could_work(a, p)] for a in options}
    best = min(options, key=lambda a: _cost(table, task, a, len(reached[a]), len(samples)))
    table.commit(task, best, [point, *reached[best]])


def _only_lowers_bounds(table: PartialTable, answer: LeftAnswer, point: Point) -> bool:
    """Whether the answer's regions would take the point in without changing their pattern."""
    return all(
        target in table.cases
        and table.cases[target].region.continues(table.image(values, target, point))
        for target, values in answer.families
    )


def _neighbours(table: PartialTable, task: TableTask, point: Point) -> list[Point]:
    """Neighbours of the point that the task must also answer."""
    if task.case is None:
        return []
    region = task.case.region
    moved = [{**point, x: point[x] + d} for x in sorted(point) for d in (1, 2)]
    moved += [{x: v + d * (v > 0) for x, v in point.items()} for d in (1, 2, 4)]
    inside = [p for p in moved if table.context.value(task.premise, p) and p in region]
    return [p for p in inside if task.case.wins(p)]


def _options(task: TableTask, point: Point, samples: Sequence[Point]) -> list[LeftAnswer]:
    to_win = task.to_win
    if task.may_land:
        landing = to_win.landing(point, samples, task.via, whole=not to_win.first)
        if landing or not to_win.first:
            return [*task.answers, *filter(None, [landing])]
    return list(dict.fromkeys([*task.answers, *to_win.winning_moves(point, samples)]))


def _cost(
    table: PartialTable, task: TableTask, answer: LeftAnswer, reach: int, samples: int
) -> tuple[object, ...]:
    families = [target for target, _ in answer.families]
    size = max([_size(family.shape.game) for family in families], default=0)
    new = sum(family not in table.cases for family in families)
    narrow = bool(answer.choice) and 3 * reach < samples
    # A move in the number is rarely the point, and brings in arithmetic on steps.
    size += 5 * (answer.move is not None and task.to_win.moves[answer.move].kind == "number")
    if table.style.widest:
        return -reach, size, new, answer not in task.answers
    return narrow, size, new, -reach, answer not in task.answers


def _size(game: Term) -> int:
    return sum(
        10 * (t.op == "call") + (t.op in ("form", "nim", "sum", "pow2")) for t in subterms(game)
    )
