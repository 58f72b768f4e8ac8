"""How declarations reach workers: all together, and at most once for each process.

A theorem links to its lemmas, and they to theirs, so to send each alone would take quadratic time.
A call carries only a reference. Forked workers have the declarations already; any other says that
it lacks them, and is sent the call again with the payload.
"""

import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from cgtproof.language import Def, Theorem
from cgtproof.language.traversal import dependencies_first
from cgtproof.runtime import pickling
from cgtproof.stack import with_deep_stack

T = TypeVar("T")
Declarations = Sequence[Theorem | Def]

# A caller's executor outlives a run, and may serve a few at once.
_MOST_RECEIVED = 4
_sent: dict[bytes, Declarations] = {}
_received: dict[bytes, Declarations] = {}


class NotReceived(Exception):
    """This worker needs the payload."""


class PayloadIndex(NamedTuple):
    key: bytes
    number: int
    contents: bytes | None = None


def apply(function: Callable[..., T], reference: PayloadIndex, *args: object) -> T:
    """Runs in a worker, and gives the function its declaration."""
    key, number, contents = reference
    if key not in _sent and key not in _received:
        if contents is None:
            raise NotReceived
        _, _received[key] = pickle.loads(contents)
        if len(_received) > _MOST_RECEIVED:
            del _received[next(iter(_received))]
    return function((_sent.get(key) or _received[key])[number], *args)


class Payload:
    def __init__(self, declarations: Declarations) -> None:
        self.key, self._declarations = os.urandom(16), declarations
        self._numbers = {id(each): number for number, each in enumerate(declarations)}
        self._contents: bytes | None = None

    def reference(self, declaration: Theorem | Def) -> PayloadIndex:
        return PayloadIndex(self.key, self._numbers[id(declaration)])

    def attached(self, reference: PayloadIndex) -> PayloadIndex:
        if self._contents is None:
            # Pickling lemmas first never recurses along a chain of them.
            theorems = [each for each in self._declarations if isinstance(each, Theorem)]
            contents = list(dependencies_first(theorems, lemmas_of)), self._declarations
            self._contents = with_deep_stack(lambda: pickling.dumps(contents))
        return reference._replace(contents=self._contents)


@contextmanager
def payload_of(declarations: Declarations) -> Iterator[Payload]:
    payload = Payload(declarations)
    _sent[payload.key] = declarations
    try:
        yield payload
    finally:
        del _sent[payload.key]


def lemmas_of(theorem: Theorem) -> list[Theorem]:
    return [*[citation.theorem for citation in theorem.citations], *theorem.known]
