"""From a search that knows who wins to the rows of a strategy, and only those that it needs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cgtproof.engine.search import GameSearch, Signed, Step
from cgtproof.kernel.certificate import Play
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.sums import NOTHING, Atoms, Sum, alone, inherits, simple_moves
from cgtproof.kernel.terms import Term


class TooLarge(Exception):
    """The strategy has outgrown its room."""


@dataclass(eq=False)
class Draft:
    """A row, with the earlier ones that it rests on."""

    position: Sum
    first: bool = False
    replies: list[int | None] = field(default_factory=list)
    needs: list["Draft"] = field(default_factory=list)
    replaces: Signed | None = None
    game: Term | None = None  # as a claim writes it

    def row(self) -> Play:
        replaces = self.replaces and alone(*self.replaces).term()
        return Play(self.game or self.position.term(), self.first, tuple(self.replies), replaces)


class Extraction:
    def __init__(self, search: GameSearch) -> None:
        self.search, self.room = search, 0.0
        self._zero = Draft(NOTHING)
        self._won: dict[Atoms, list[Draft]] = {NOTHING.atoms: [self._zero]}
        self._replacing: dict[Signed, Draft] = {}
        self._drafts: list[Draft] = []

    def claim(self, game: Term, first: bool) -> Draft:
        """A row for a game that Left wins, as it is written."""
        position, replaced = self.search.lowered(self.search.generator.position(game))
        draft = Draft(position, first, needs=[self._replacement(atom) for atom in replaced])
        if first:
            draft.replies.append(self._answer(position, draft.needs))
        else:
            draft = self._own_row(draft)
        draft.game = game
        return self._kept(draft)

    def drafts(self, claims: Iterable[Draft]) -> Iterator[Draft]:
        """The rows that these rest on, each after those that it needs."""
        reached, pending = set(), list(claims)
        while pending:
            if (draft := pending.pop()) not in reached:
                reached.add(draft)
                pending += draft.needs
        return (draft for draft in self._drafts if draft in reached)

    def _kept(self, draft: Draft) -> Draft:
        if not self._drafts or self._drafts[-1] is not draft:
            self._drafts.append(draft)
        return draft

    def _own_row(self, blank: Draft) -> Draft:
        """A row for exactly this position: the one that plays it, if that is new."""
        was_won = self._covering(blank.position, False)
        won = was_won or self._played(blank.position)
        if not was_won and not blank.needs:
            return won
        blank.needs.append(won)
        return blank

    def _replacement(self, atom: Signed) -> Draft:
        if atom not in self._replacing:
            draft = self._own_row(Draft(self.search.surplus(*atom)))
            draft.replaces = atom
            self._replacing[atom] = self._kept(draft)
        return self._replacing[atom]

    def _covering(self, position: Sum, first: bool) -> Draft | None:
        for draft in self._won.get(position.atoms, ()):
            if inherits(position, draft.position, first):
                return draft
        return None

    def _played(self, position: Sum) -> Draft:
        """A new row, with an answer to each of Right's moves."""
        search, draft = self.search, Draft(position)
        steps = search.steps(position, RIGHT)
        # A strategy of moves alone is for reading, so its length is counted in lines.
        self.room -= 1 if search.generator.arithmetic else len(steps)
        if self.room < max(0, position.nimber - len(self._drafts)):
            raise TooLarge
        # Right's best moves come first, since the answers to them often serve for the others.
        replies = {}
        for step in steps:
            after = search.after(position, step)
            draft.needs += map(self._replacement, step.replaced)
            replies[step.move] = self._answer(after, draft.needs)
        draft.replies += [replies[move] for move in search.generator.moves(position, RIGHT)]
        draft.replies += [self._answer(a, draft.needs) for a in simple_moves(position, RIGHT)]
        self._won.setdefault(position.atoms, []).append(draft)
        return self._kept(draft)

    def _answer(self, position: Sum, needs: list[Draft]) -> int | None:
        """Left's winning move, as a reply. The rows that it leads to are added to `needs`."""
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
