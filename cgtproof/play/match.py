"""One game, played in real positions.

The real position is a sum of components, which the winner wins, and of a number, ups and a nimber
that do not harm her. A move in a real summand is a move in the component that has it, and that
component's answer is a real move too, unless the summand cancels against another component. Then
it counts as a move in that other component, whose answer is tried in turn. Play in the components
ends, so a real move is reached.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeVar

from cgtproof.kernel.forms import LEFT
from cgtproof.kernel.sums import NOTHING, MoveGenerator, Sum, at_least
from cgtproof.kernel.theory import Theory
from cgtproof.play.position import RealMove, Summands, as_sum, real_moves
from cgtproof.play.strategy import Change, Component, Components, PlayedAnswer, RightMove, total

T = TypeVar("T")


class Reason(NamedTuple):
    """Who chose a move. All but `certificate` stand for rules that the kernel takes on trust.

    `mirror` undoes a move in a summand's negative; `arithmetic` spends a number, ups or a nimber;
    `engine` follows a strategy that was found on the spot.
    """

    kind: Literal["certificate", "mirror", "arithmetic", "engine"]
    row: int | None = None


class State(NamedTuple):
    """A position with the loser to move. `last` is the winner's move that left it."""

    position: Summands
    components: Components
    last: RealMove | None = None
    reason: Reason | None = None


class Match:
    """Components are won by Left. If Right is the winner, they add up to the negative."""

    def __init__(self, theory: Theory, common: MoveGenerator, winner: int) -> None:
        self._theory, self._common, self.winner = theory, common, winner

    def start(self, position: Summands, opening: PlayedAnswer, winner_is_first: bool) -> State:
        if not winner_is_first:
            return State(position, opening.components)
        return self._reply(position, opening.components, opening.move, reason_for(opening))

    def moves(self, state: State) -> list[RealMove]:
        return real_moves(self._theory, state.position, 1 - self.winner)

    def play(self, state: State, move: RealMove) -> State:
        """The state after the loser's move and the winner's answer."""
        return self._reply(
            move.after, state.components, _opposite(self._change(move)), Reason("mirror")
        )

    def _reply(
        self, position: Summands, components: Components, wanted: Change, reason: Reason
    ) -> State:
        real = self._read(position)
        moves = [(self._change(m), m) for m in real_moves(self._theory, position, self.winner)]
        while True:
            gap = real.plus(total(components), -1)
            safe = [(change, m) for change, m in moves if _is_safe(gap.plus(change.delta))]
            lines = [
                (_opposite(line.change), (component, line))
                for component in components
                for line in component.lines
                if _is_safe(gap.plus(line.change.delta, -1))
            ]
            move, threat = _exactly(wanted, safe), _exactly(wanted, lines)
            # Where both would do, the certificate is preferred.
            if move and not (threat and reason.kind == "mirror"):
                return State(move.after, components, move, self._named(reason, move, wanted))
            if not threat and safe:
                return State(safe[0][1].after, components, safe[0][1], Reason("arithmetic"))
            components, answer = _followed(components, *threat or lines[0][1])
            wanted, reason = answer.move, reason_for(answer)

    def _named(self, reason: Reason, move: RealMove, wanted: Change) -> Reason:
        """In numbers and nimbers, a move can make up for another without being its image."""
        is_image = bool(wanted.delta.atoms) or self._change(move) == wanted
        return Reason("arithmetic") if reason.kind == "mirror" and not is_image else reason

    def _change(self, move: RealMove) -> Change:
        summand = self._read(((move.summand, 1),))
        return Change(self._read(move.option).plus(summand, -1), summand)

    def _read(self, position: Summands) -> Sum:
        sign = 1 if self.winner == LEFT else -1
        return NOTHING.plus(self._common.position(as_sum(position)), sign)


def _is_safe(gap: Sum) -> bool:
    return not gap.atoms and at_least(gap, NOTHING)


def _opposite(change: Change) -> Change:
    return Change(*[NOTHING.plus(part, -1) for part in change])


def _exactly(wanted: Change, choices: Iterable[tuple[Change, T]]) -> T | None:
    """A choice that makes this change; in the same summand, if there is one."""
    same = [(change, choice) for change, choice in choices if change.delta == wanted.delta]
    return min(same, key=lambda pair: pair[0] != wanted)[1] if same else None


def _followed(
    components: Components, component: Component, line: RightMove
) -> tuple[Components, PlayedAnswer]:
    answer = line.answer()
    return components - Counter([component]) + answer.components, answer


def reason_for(answer: PlayedAnswer) -> Reason:
    return Reason("engine") if answer.row is None else Reason("certificate", answer.row)
