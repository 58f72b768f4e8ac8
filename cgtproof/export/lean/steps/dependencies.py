"""Which of a certificate's steps and rows a step rests on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from cgtproof.kernel.certificate import Deduction, Entry, Played, Step, Table, Use
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.terms import Term

_Source = TypeVar("_Source")


def needed_steps(
    steps: Sequence[Step], last: int | None, source_of: Callable[[Term], _Source | None]
) -> dict[int, _Source | None]:
    """By number, each with the source of its goal if that is proved elsewhere."""
    owners = [
        n for n, step in enumerate(steps) if not isinstance(step, Deduction) for _ in step.rows
    ]
    needed: dict[int, _Source | None] = {}
    pending = [] if last is None else [last]
    while pending:
        if (number := pending.pop()) in needed:
            continue
        step = steps[number]
        needed[number] = source_of(step.goal) if isinstance(step, Deduction) else None
        if not needed[number]:
            pending += [owners[row] for row, _ in citations(steps, [step])]
            instances = step.instances if isinstance(step, Deduction) else ()
            pending += [instance.step for instance in instances if isinstance(instance, Use)]
    return dict(sorted(needed.items()))


def citations(steps: Sequence[Step], citing: Iterable[Step]) -> Iterator[tuple[int, Term]]:
    """Each use of a row by some of the steps, with the game that it is used for."""
    rows = [row for step in steps if not isinstance(step, Deduction) for row in step.rows]
    for step in citing:
        instances = step.instances if isinstance(step, Deduction) else ()
        yield from ((i.row, game_to_win(i.claim)[0]) for i in instances if isinstance(i, Played))
        parts = [part for i in instances if isinstance(i, Entry) for part in i.parts]
        if isinstance(step, Table):
            parts += [part for row in step.rows for reply in row.replies for part in reply.parts]
        yield from ((part.row, rows[part.row].game) for part in parts)
