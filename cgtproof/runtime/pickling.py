"""Pickles of tall terms. Python's own way recurses once for each level, on the C stack."""

import io
import pickle
from typing import Any

from cgtproof.kernel.terms import Term, intern

_SHORT = 20


def dumps(value: object) -> bytes:
    stream = io.BytesIO()
    _Pickler(stream).dump(value)
    return stream.getvalue()


class _Pickler(pickle.Pickler):
    """A tall term is preceded by its parts, shortest first, so that each finds its own done."""

    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream)
        self._listed: set[Term] = set()

    def reducer_override(self, term: Any) -> Any:
        if not isinstance(term, Term) or term.order[0] <= _SHORT or term in self._listed:
            return NotImplemented
        return _after, (self._new_parts(term), term.op, term.args, term.sort, term.name)

    def _new_parts(self, term: Term) -> list[Term]:
        found, pending = [], list(term.args)
        while pending:
            part = pending.pop()
            if part not in self._listed:
                self._listed.add(part)
                found.append(part)
                pending += part.args
        return sorted(found, key=lambda part: part.order[0])


def _after(_parts: list[Term], *fields: Any) -> Term:
    return intern(*fields)
