"""A game as a graph for a browser to walk: the loser's moves, and the winner's answers.

A node is a position with the loser to move. Its moves are in the order that `play` numbers them.
Within a budget, the nearest are answered first, and each answer is followed by one line of play to
the end, so that a game too large to hold can still be finished.
"""

from collections.abc import Hashable
from heapq import heappop, heappush
from typing import NamedTuple

from cgtproof.export.report.positions import Json, Positions
from cgtproof.play.match import Match, State
from cgtproof.play.messages import Messages
from cgtproof.play.position import RealMove

# A line that has been begun may overrun the budget by this much.
_OVERRUN = 600


class _Node(NamedTuple):
    state: State
    moves: list[RealMove]
    answers: dict[int, Json]
    depth: int


class Graph:
    """`work` counts the moves that were listed, since time and space both grow with them."""

    def __init__(self, match: Match, start: State, positions: Positions, words: Messages) -> None:
        self._match, self._positions, self._words = match, positions, words
        self._nodes: list[_Node] = []
        self._numbers: dict[Hashable, int] = {}
        self._pending: list[tuple[int, int, int]] = []  # a heap of depths, nodes and moves
        self.winner, self.work = match.winner, 0
        self._opening = self._arrival(start, 0)

    def __len__(self) -> int:
        return len(self._nodes)

    def expand(self, budget: int) -> None:
        """Does nothing more, once `work` has reached the budget or every move has its answer."""
        while self._pending and self.work < budget:
            self._follow(*heappop(self._pending)[1:], budget + _OVERRUN)

    def as_json(self) -> Json:
        return {"opening": self._opening, "nodes": list(map(self._node, self._nodes))}

    def _follow(self, number: int, index: int, limit: int) -> None:
        node = self._nodes[number]
        while node.moves and index not in node.answers and self.work < limit:
            move, known = node.moves[index], len(self._nodes)
            arrival = self._arrival(self._match.play(node.state, move), node.depth + 1)
            node.answers[index] = {"after": self._positions.number(move.after), **arrival}
            if len(self._nodes) == known:
                return
            node, index = self._nodes[-1], 0

    def _arrival(self, state: State, depth: int) -> Json:
        """The node for this state, and the winner's move that led to it."""
        key = state.position, frozenset(state.components.items())
        if key not in self._numbers:
            self._numbers[key] = number = len(self._nodes)
            self._nodes.append(_Node(state, moves := self._match.moves(state), {}, depth))
            for index in range(len(moves)):
                heappush(self._pending, (depth, number, index))
        self.work += 1 + len(self._nodes[self._numbers[key]].moves)
        if not (state.last and state.reason):
            return {"node": self._numbers[key]}
        reason = self._words.reason(state.reason)
        return {"node": self._numbers[key], "move": self._move(state.last), "reason": reason}

    def _node(self, node: _Node) -> Json:
        return {
            "position": self._positions.number(node.state.position),
            "moves": list(map(self._move, node.moves)),
            "answers": node.answers,
        }

    def _move(self, move: RealMove) -> list[int]:
        """The summand, and its option."""
        return [self._positions.number(((move.summand, 1),)), self._positions.number(move.option)]
