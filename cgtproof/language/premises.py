"""Which theorems the prover may use without being told to."""

from collections import deque
from collections.abc import Iterator, Sequence

from msgspec.structs import force_setattr

from cgtproof.kernel.terms import subterms
from cgtproof.language.limits import MAX_KNOWN
from cgtproof.language.theorems import Theorem

# Strategies keep only values, so claims with these need lemmas.
ABOUT_FORMS = ("birthday", "formal_birthday", "canonical", "ordinal_sum", "===")


def is_general(theorem: Theorem) -> bool:
    """Whether the statement or a step speaks of all games, or of a whole family's forms."""
    parts = subterms(theorem.statement, *[step.term for step in theorem.proof])
    return any(part.op == "game" or (part.op in ABOUT_FORMS and part.free) for part in parts)


def is_law(theorem: Theorem) -> bool:
    return theorem.statement.op == "forall"


def share(theorems: Sequence[Theorem], imported: tuple[Theorem, ...]) -> None:
    """Fill in `known` for one file's theorems. They cite each other, so this is done in place."""
    general = {id(theorem) for theorem in theorems if is_general(theorem)}
    ranks = _ranks(theorems, general)
    earlier: list[Theorem] = []
    for theorem in theorems:
        if id(theorem) in general:
            force_setattr(theorem, "known", (*imported, *_latest(earlier, theorem, ranks)))
        if is_law(theorem):
            earlier.append(theorem)


_Ranks = dict[int, tuple[int, int]]


def _latest(earlier: Sequence[Theorem], user: Theorem, ranks: _Ranks) -> deque[Theorem]:
    found: deque[Theorem] = deque()
    for theorem in reversed(earlier):
        if len(found) == MAX_KNOWN:
            break
        if ranks[id(theorem)] < ranks[id(user)]:
            found.appendleft(theorem)
    return found


def _ranks(theorems: Sequence[Theorem], general: set[int]) -> _Ranks:
    """An order in which lemmas come before their users. Knowing only lower ranks closes no cycle.

    A theorem ranks with the last general one that it rests on, as that knows what lies between.
    """
    places = {id(theorem): place for place, theorem in enumerate(theorems)}
    ranks: _Ranks = {}
    for count, theorem in enumerate(_lemmas_first(theorems)):
        reached = [ranks[id(c.theorem)][0] for c in theorem.citations if id(c.theorem) in places]
        own = places[id(theorem)] if id(theorem) in general else -1
        ranks[id(theorem)] = max([own, *reached]), count
    return ranks


def _lemmas_first(theorems: Sequence[Theorem]) -> Iterator[Theorem]:
    unvisited = {id(theorem) for theorem in theorems}
    stack = [(theorem, False) for theorem in reversed(theorems)]
    while stack:
        theorem, is_ready = stack.pop()
        if is_ready:
            yield theorem
        elif id(theorem) in unvisited:
            unvisited.remove(id(theorem))
            stack += [(theorem, True), *[(c.theorem, False) for c in theorem.citations]]
