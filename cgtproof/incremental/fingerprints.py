"""A digest of all that a declaration's verdict depends on, which is the same in every process."""

from collections.abc import Iterable
from hashlib import blake2b

from msgspec import structs

from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.terms import Term
from cgtproof.language import Citation, Def, ProofStep, Theorem, premises
from cgtproof.language.modules import Module
from cgtproof.language.traversal import dependencies_first
from cgtproof.runtime.transport import lemmas_of

# The fields that say only where something is written.
_PLACES = ("span", "spans")


class Fingerprints:
    """For a file that was read without its imports' laws, so their text stands for them."""

    def __init__(self, module: Module) -> None:
        self._imports = _digest(each.source.text for each in module.imported())
        self._known: dict[Term | Definition, bytes] = {}
        self._theorems: dict[int, bytes] = {}

    def of(self, declaration: Theorem | Def) -> bytes:
        if isinstance(declaration, Def):
            return _digest([declaration.name, self._part(declaration.definitions)])
        for theorem in dependencies_first([declaration], self._new_lemmas):
            lines = [step.span.line for step in theorem.proof]
            # A message names a step by its line, so it matters which steps share one.
            sharing = [lines.index(line) for line in lines]
            imports = self._imports if premises.is_general(theorem) else b""
            self._theorems[id(theorem)] = _digest([self._fields(theorem), sharing, imports])
        return self._theorems[id(declaration)]

    def _new_lemmas(self, theorem: Theorem) -> list[Theorem]:
        return [lemma for lemma in lemmas_of(theorem) if id(lemma) not in self._theorems]

    def _fields(self, record: Theorem | Definition | Citation | ProofStep) -> bytes:
        fields = structs.asdict(record)
        return _digest(self._part(fields[name]) for name in fields if name not in _PLACES)

    def _part(self, part: object) -> object:
        if isinstance(part, Theorem):
            return self._theorems[id(part)]
        if isinstance(part, Term | Definition):
            if part not in self._known:
                self._known[part] = (
                    self._term(part) if isinstance(part, Term) else self._fields(part)
                )
            return self._known[part]
        if isinstance(part, Citation | ProofStep):
            return self._fields(part)
        return _digest(map(self._part, part)) if isinstance(part, tuple) else part

    def _term(self, term: Term) -> bytes:
        # In hexadecimal, since Python refuses to print a very long integer in decimal.
        value = hex(term.value.numerator), hex(term.value.denominator)
        return _digest([term.op, term.sort, term.name, value, *map(self._part, term.args)])


def _digest(parts: Iterable[object]) -> bytes:
    return blake2b(ascii(list(parts)).encode(), digest_size=16).digest()
