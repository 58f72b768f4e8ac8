"""From a search that knows who wins to the rows of a strategy, and only those that it needs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cgtproof.engine.search import GameSearch, Signed, Step
from cgtproof.kernel.certificate import Play
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.sums import NOTHING, Atoms, Sum, alone, inherits, simple_moves
from cgtproof.kernel.terms import Term


class TooLarge(Exception):
    """The strategy needs more rows than it is allowed."""


@dataclass(eq=False)
class StrategyNode:
    """A row, with the earlier ones that it rests on."""

    position: Sum
    first: bool = False
    replies: list[int | None] = field(default_factory=list)
    needs: list["StrategyNode"] = field(default_factory=list)
    replaces: Signed | None = None
    game: Term | None = None  # as a claim writes it

    def row(self) -> Play:
        replaces = self.replaces and alone(*self.replaces).term()
        return Play(self.game or self.position.term(), self.first, tuple(self.replies), replaces)


class Extraction:
    def __init__(self, search: GameSearch) -> None:
        self.search, self.rows_left = search, 0.0
        self._zero = StrategyNode(NOTHING)
        self._won: dict[Atoms, list[StrategyNode]] = {NOTHING.atoms: [self._zero]}
        self._replacing: dict[Signed, StrategyNode] = {}
        self._nodes: list[StrategyNode] = []
        self._answers: dict[Sum, tuple[int | None, list[StrategyNode]]] = {}

    def claim(self, game: Term, first: bool) -> StrategyNode:
        """A row for a game that Left wins, as it is written."""
        position, replaced = self.search.lowered(self.search.generator.position(game))
        node = StrategyNode(position, first, needs=[self._replacement(atom) for atom in replaced])
        if first:
            node.replies.append(self._answer(position, node.needs))
        else:
            node = self._own_row(node)
        node.game = game
        return self._kept(node)

    def nodes(self, claims: Iterable[StrategyNode]) -> Iterator[StrategyNode]:
        """The rows that these rest on, each after those that it needs."""
        reached, pending = set(), list(claims)
        while pending:
            if (node := pending.pop()) not in reached:
                reached.add(node)
                pending += node.needs
        return (node for node in self._nodes if node in reached)

    def _kept(self, node: StrategyNode) -> StrategyNode:
        if not self._nodes or self._nodes[-1] is not node:
            self._nodes.append(node)
        return node

    def _own_row(self, blank: StrategyNode) -> StrategyNode:
        """A row for exactly this position: the one that plays it, if that is new."""
        was_won = self._covering(blank.position, False)
        won = was_won or self._played(blank.position)
        if not was_won and not blank.needs:
            return won
        blank.needs.append(won)
        return blank

    def _replacement(self, atom: Signed) -> StrategyNode:
        if atom not in self._replacing:
            node = self._own_row(StrategyNode(self.search.surplus(*atom)))
            node.replaces = atom
            self._replacing[atom] = self._kept(node)
        return self._replacing[atom]

    def _covering(self, position: Sum, first: bool) -> StrategyNode | None:
        for node in self._won.get(position.atoms, ()):
            if inherits(position, node.position, first):
                return node
        return None

    def _played(self, position: Sum) -> StrategyNode:
        """A new row, with an answer to each of Right's moves."""
        search, node = self.search, StrategyNode(position)
        steps = search.steps(position, RIGHT)
        # A strategy of moves alone is for reading, so its length is counted in lines.
        self.rows_left -= 1 if search.generator.arithmetic else len(steps)
        if self.rows_left < max(0, position.nimber - len(self._nodes)):
            raise TooLarge
        # Right's best moves come first, since the answers to them often serve for the others.
        replies = {}
        for step in steps:
            after = search.after(position, step)
            node.needs += map(self._replacement, step.replaced)
            replies[step.move] = self._answer(after, node.needs)
        node.replies += [replies[move] for move in search.generator.moves(position, RIGHT)]
        node.replies += [self._answer(a, node.needs) for a in simple_moves(position, RIGHT)]
        self._won.setdefault(position.atoms, []).append(node)
        return self._kept(node)

    def _answer(self, position: Sum, needs: list[StrategyNode]) -> int | None:
        """Left's winning move, as a reply. The rows that it leads to are added to `needs`."""
        if position not in self._answers:
            rows: list[StrategyNode] = []
            self._answers[position] = self._new_answer(position, rows), rows
        reply, rows = self._answers[position]
        needs += rows
        return reply

    def _new_answer(self, position: Sum, needs: list[StrategyNode]) -> int | None:
        if won := self._covering(position, True):
            needs.append(won)
            return None
        search = self.search
        if step := self._best_step(position):
            after = search.after(position, step)
            needs += map(self._replacement, step.replaced)
            needs.append(self._covering(after, False) or self._played(search.hardest(after)))
            return search.generator.moves(position, LEFT).index(step.move)
        after = next(a for a in simple_moves(position, LEFT) if search.wins(a, False))
        needs.append(self._played(after))
        return None

    def _best_step(self, position: Sum) -> Step | None:
        """A move to a row that is there already, if there is one among those that cost little."""
        search = self.search
        steps = search.steps(position, LEFT)
        for step in steps:
            is_cheap = search.is_exact or step.change is not None or not step.move[0].ruleset
            if is_cheap and self._covering(search.after(position, step), False):
                return step
        if not search.is_exact:
            return search.answer(position)
        steps.sort(key=lambda step: _size(search.after(position, step)))
        return next((s for s in steps if search.wins(search.after(position, s), False)), None)


def _size(position: Sum) -> tuple[int, int]:
    heights = sum(abs(n) * (1 if a.ruleset else a.position.order[0]) for a, n in position.atoms)
    return heights + position.nimber, position.number.denominator
