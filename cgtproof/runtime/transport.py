"""How declarations reach workers: all together, and at most once for each process.

A theorem links to its lemmas, and they to theirs, so to send each alone would take quadratic time.
A call carries only a ticket. Threads and forked workers have the declarations already; any other
worker says that it lacks them, and is sent the call again with the parcel.
"""

import os
import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from cgtproof.language import Def, Theorem
from cgtproof.runtime import pickling
from cgtproof.stack import with_deep_stack

Declarations = Sequence[Theorem | Def]

# A caller's executor outlives a run, and may serve a few at once.
_MOST_RECEIVED = 4
_sent: dict[bytes, Declarations] = {}
_received: dict[bytes, Declarations] = {}


class Ticket(NamedTuple):
    key: bytes
    number: int
    contents: bytes | None = None

    def redeem(self) -> Theorem | Def | None:
        """None if this process needs the contents. Only one thread may call this at a time."""
        declarations = _sent.get(self.key) or _received.get(self.key)
        if declarations is None and self.contents is not None:
            _, declarations = pickle.loads(self.contents)
            _received[self.key] = declarations
            if len(_received) > _MOST_RECEIVED:
                del _received[next(iter(_received))]
        return declarations[self.number] if declarations else None


class Parcel:
    def __init__(self, declarations: Declarations) -> None:
        self.key, self._declarations = os.urandom(16), declarations
        self._numbers = {id(each): number for number, each in enumerate(declarations)}
        self._contents: bytes | None = None

    def ticket(self, declaration: Theorem | Def) -> Ticket:
        return Ticket(self.key, self._numbers[id(declaration)])

    def filled(self, ticket: Ticket) -> Ticket:
        if self._contents is None:
            contents = list(_lemmas_first(self._declarations)), self._declarations
            self._contents = with_deep_stack(lambda: pickling.dumps(contents))
        return ticket._replace(contents=self._contents)


@contextmanager
def parcel_of(declarations: Declarations) -> Iterator[Parcel]:
    parcel = Parcel(declarations)
    _sent[parcel.key] = declarations
    try:
        yield parcel
    finally:
        del _sent[parcel.key]


def _lemmas_first(declarations: Declarations) -> Iterator[Theorem]:
    """Pickling in this order never recurses along a chain of lemmas."""
    seen: set[int] = set()
    stack = [(each, False) for each in reversed(declarations) if isinstance(each, Theorem)]
    while stack:
        theorem, is_ready = stack.pop()
        if is_ready:
            yield theorem
        elif id(theorem) not in seen:
            seen.add(id(theorem))
            stack.append((theorem, True))
            stack += [(lemma, False) for lemma in lemmas_of(theorem) if id(lemma) not in seen]


def lemmas_of(theorem: Theorem) -> list[Theorem]:
    return [*[citation.theorem for citation in theorem.citations], *theorem.known]
