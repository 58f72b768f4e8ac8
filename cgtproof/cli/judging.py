"""One declaration's verdict, worked out in a worker. `proved` and `refuted` are the kernel's."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from cgtproof.cli import store
from cgtproof.cli.results import Result, faulty
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.checker import verify
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.encoding import decode, encode
from cgtproof.kernel.errors import LimitReached, Rejected, require
from cgtproof.kernel.terms import Term
from cgtproof.language import Def, SourceError, Theorem
from cgtproof.views.basis import basis
from cgtproof.views.statement import counterexample_texts

# The most that explaining a refutation may take, in seconds.
EXPLAINING = 5.0


class Judgement(NamedTuple):
    """A result, if there is anything to report, and the certificate that backs it."""

    result: Result | None
    data: bytes | None = None


def judge_definition(definition: Def, timeout: float) -> Iterator[Judgement]:
    from cgtproof.prover import IllDefined, Undecided, check_defined

    try:
        check_defined(definition.definitions, None, timeout)
    except IllDefined as error:
        yield _ill_defined(definition, error.term, str(error))
    except Undecided as error:
        yield Judgement(result_of(definition, "unknown", str(error)))
    else:
        yield Judgement(None)


def judge_theorem(theorem: Theorem, stored: Path | None, timeout: float) -> Iterator[Judgement]:
    """Each judgement improves on the one before."""
    deadline = time.monotonic() + timeout
    if data := _still_good(store.read(stored), theorem):
        yield Judgement(result_of(theorem, "proved"), data)
        return
    from cgtproof.prover import IllDefined, Undecided, prove

    try:
        proof = prove(theorem, timeout)
        certificate, data = _certified(proof.certificate, theorem)
    except IllDefined as error:
        yield _ill_defined(theorem, error.term, str(error))
    except Undecided as error:
        yield Judgement(result_of(theorem, "unknown", str(error)))
    except Rejected as error:
        yield Judgement(result_of(theorem, "unknown", _not_accepted(error)))
    else:
        if certificate.verdict == "proved":
            yield Judgement(result_of(theorem, "proved", proof.note), data)
        else:
            for result in _refuted(theorem, certificate, proof.note, deadline):
                yield Judgement(result, data)


def result_of(declaration: Theorem | Def, status: str, message: str = "") -> Result:
    title = declaration.title if isinstance(declaration, Theorem) else ""
    return Result(declaration.span, declaration.name, status, tuple(message.splitlines()), title)


def _ill_defined(declaration: Theorem | Def, term: Term | None, message: str) -> Judgement:
    span = declaration.spans.get(term, declaration.span) if term else declaration.span
    return Judgement(faulty(declaration.name, SourceError(message, span)))


def _not_accepted(error: Rejected) -> str:
    if isinstance(error, LimitReached):
        return f"a limit was reached: {error}"
    return f"the kernel rejected what the prover found, which is a bug in cgtproof: {error}"


def _refuted(
    theorem: Theorem, certificate: Certificate, note: str, deadline: float
) -> Iterator[Result]:
    """First the bare verdict, which must not be lost if explaining it goes wrong."""
    from cgtproof.views import refutation

    values = counterexample_texts(certificate)
    result = replace(result_of(theorem, "refuted"), counterexample=values)
    opening, closing = refutation.opening(certificate), refutation.closing(note)
    yield replace(result, message=(*opening, *closing))
    seconds = min(EXPLAINING, max(1.0, deadline - time.monotonic()))
    yield replace(result, message=(*opening, *refutation.reasons(certificate, seconds), *closing))


def _certified(certificate: Certificate, theorem: Theorem) -> tuple[Certificate, bytes]:
    """The bytes to store, and what the kernel read in them and accepted for this theorem."""
    data = encode(structs.replace(certificate, name=theorem.name, title=theorem.title))
    certificate = decode(data)
    require(certificate.statement is theorem.statement, "it is for another statement")
    given = {_meaning(definition) for definition in certificate.definitions}
    needed = {_meaning(definition) for definition in theorem.definitions}
    require(given == needed or needed <= given <= _available(theorem), "it has other definitions")
    verify(certificate)
    return certificate, data


def _meaning(definition: Definition) -> Definition:
    return structs.replace(definition, measure=())


def _available(theorem: Theorem) -> set[Definition]:
    """The definitions of a theorem and of the lemmas that it may rest on."""
    found: set[Definition] = set()
    seen, pending = set(), [theorem]
    while pending:
        lemma = pending.pop()
        if id(lemma) not in seen:
            seen.add(id(lemma))
            found.update(map(_meaning, lemma.definitions))
            pending += [*lemma.known, *[citation.theorem for citation in lemma.citations]]
    return found


def _still_good(data: bytes | None, theorem: Theorem) -> bytes | None:
    """A stored proof, if it proves the theorem as it now stands."""
    # A certificate does not record hints, so only a search can check steps and named lemmas.
    if data is None or theorem.proof or theorem.using:
        return None
    try:
        certificate = decode(data)
        if certificate.verdict == "proved" and _keeps_to_hints(certificate, theorem):
            return _certified(certificate, theorem)[1]
    except Exception:  # however a stored file is damaged, the cure is to prove afresh
        return None
    return None


def _keeps_to_hints(certificate: Certificate, theorem: Theorem) -> bool:
    if theorem.by_play and not {"arithmetic", "tables"}.isdisjoint(basis(certificate).methods):
        return False
    return not (theorem.by_definition and basis(certificate).of_kind("derived"))
