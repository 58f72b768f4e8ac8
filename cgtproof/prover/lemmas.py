"""Proved claims with their steps, and how several are strung into one certificate."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from cgtproof.kernel.certificate import (
    Deduction,
    Entry,
    Instance,
    Part,
    Played,
    Step,
    Strategy,
    Table,
    Use,
)
from cgtproof.kernel.terms import Term


class Lemma:
    """One deduction, after the strategies and tables that it cites.

    Its rows are numbered from 0, and each `Use` in it gives a place in `needs`.
    """

    def __init__(
        self,
        deduction: Deduction,
        needs: Sequence["Lemma"] = (),
        games: Sequence[Strategy | Table] = (),
    ) -> None:
        self.deduction, self.needs, self.games = deduction, needs, games

    @property
    def goal(self) -> Term:
        return self.deduction.goal

    def named(self, name: str) -> "Lemma":
        return Lemma(replace(self.deduction, name=name), self.needs, self.games)


def steps_of(lemmas: Iterable[Lemma]) -> tuple[Step, ...]:
    """The steps of the lemmas and of all that they need, numbered throughout."""
    steps: list[Step] = []
    numbers: dict[Term, int] = {}
    rows = 0

    def include(lemma: Lemma) -> int:
        nonlocal rows
        if lemma.goal not in numbers:
            needs = dict(enumerate(map(include, lemma.needs)))
            steps.extend(_moved(step, rows) for step in lemma.games)
            instances = tuple(_renumbered(i, rows, needs) for i in lemma.deduction.instances)
            steps.append(replace(lemma.deduction, instances=instances))
            rows += sum(len(step.rows) for step in lemma.games)
            numbers[lemma.goal] = len(steps) - 1
        step = steps[numbers[lemma.goal]]
        if isinstance(step, Deduction) and not step.name:
            steps[numbers[lemma.goal]] = replace(step, name=lemma.deduction.name)
        return numbers[lemma.goal]

    for lemma in lemmas:
        include(lemma)
    return tuple(steps)


def longest_guard(lemma: Lemma) -> int:
    """The most conditions in the guard of any row with Right to move."""

    def size(claim: Term) -> int:
        return sum(map(size, claim.args)) if claim.op in ("and", "or", "not") else 1

    rows = [row for step in steps_of([lemma]) if isinstance(step, Table) for row in step.rows]
    return max([size(row.guard) for row in rows if not row.first], default=0)


def lemmas_in(steps: Iterable[Step]) -> dict[Term, Lemma]:
    """The reverse of `steps_of`, by goal."""
    lemmas: dict[int, Lemma] = {}
    games: list[Strategy | Table] = []
    rows = 0
    for number, step in enumerate(steps):
        if not isinstance(step, Deduction):
            games.append(_moved(step, -rows))
            continue
        used = dict.fromkeys(i.step for i in step.instances if isinstance(i, Use))
        places = {earlier: place for place, earlier in enumerate(used)}
        own = replace(step, instances=tuple(_renumbered(i, -rows, places) for i in step.instances))
        lemmas[number] = Lemma(own, [lemmas[earlier] for earlier in used], games)
        rows, games = rows + sum(len(game.rows) for game in games), []
    return {lemma.goal: lemma for lemma in lemmas.values()}


def _moved(step: Strategy | Table, by: int) -> Strategy | Table:
    if isinstance(step, Strategy):
        return step
    rows = [
        replace(row, replies=tuple(replace(r, parts=_parts(r.parts, by)) for r in row.replies))
        for row in step.rows
    ]
    return Table(tuple(rows))


def _parts(parts: Iterable[Part], by: int) -> tuple[Part, ...]:
    return tuple(replace(part, row=part.row + by) for part in parts)


def _renumbered(instance: Instance, by: int, needs: Mapping[int, int]) -> Instance:
    match instance:
        case Played():
            return replace(instance, row=instance.row + by)
        case Entry():
            return replace(instance, parts=_parts(instance.parts, by))
        case Use():
            return replace(instance, step=needs[instance.step])
    return instance
