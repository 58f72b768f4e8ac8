"""Which theorems the prover may use without being told to."""

from collections import deque
from collections.abc import Sequence

from msgspec.structs import force_setattr

from cgtproof.kernel.terms import NUMBER, Term, subterms
from cgtproof.language.limits import MAX_KNOWN
from cgtproof.language.modules import library_names
from cgtproof.language.operators import BUILTINS
from cgtproof.language.theorems import Theorem
from cgtproof.language.traversal import dependencies_first


def is_general(theorem: Theorem) -> bool:
    """Whether the statement or a step speaks of all games, or of a whole family's forms.

    A library's function is known by its theorems; so is a sum of nimbers that vary, and so is a
    witness that depends on a number.
    """
    parts = subterms(theorem.statement, *[step.term for step in theorem.proof])
    return any(part.op == "game" or (part.free and _needs_lemmas(part)) for part in parts)


def _needs_lemmas(term: Term) -> bool:
    if term.op == "call":
        return term.name in library_names()
    if term.op == "exists":
        return term.args[1].op == "nat" and any(x.sort is NUMBER for x in term.free)
    is_nim_sum = term.op == "sum" and all(arg.op == "nim" for arg in term.args)
    return is_nim_sum or BUILTINS[term.op].needs_lemmas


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

    def lemmas(user: Theorem) -> list[Theorem]:
        return [c.theorem for c in reversed(user.citations) if id(c.theorem) in places]

    ranks: _Ranks = {}
    for count, theorem in enumerate(dependencies_first(theorems, lemmas)):
        reached = [ranks[id(lemma)][0] for lemma in lemmas(theorem)]
        own = places[id(theorem)] if id(theorem) in general else -1
        ranks[id(theorem)] = max([own, *reached]), count
    return ranks
