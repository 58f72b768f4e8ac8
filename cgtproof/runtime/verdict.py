"""One declaration's verdict, worked out in a worker. `proved` and `refuted` are the kernel's."""

import time
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from cgtproof.explain.axioms import METHODS, basis
from cgtproof.explain.remarks import vacuity_lines, witness_lines, witness_of
from cgtproof.explain.statement import counterexample_texts
from cgtproof.kernel.certificate import Certificate, Deduction
from cgtproof.kernel.checker import verify
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.encoding import decode, encode
from cgtproof.kernel.errors import LimitReached, Rejected, require
from cgtproof.language import Def, SourceError, Theorem
from cgtproof.language.errors import printable
from cgtproof.results.failures import describe
from cgtproof.results.results import Result, faulty, result_of
from cgtproof.runtime.transport import lemmas_of
from cgtproof.store.store import STALE, StoredFile, Update, update_for

# Reading a witness repeats part of the kernel's work, and may take this many times as long.
_WITNESS_COST = 3


class Refutation(NamedTuple):
    """What an explanation needs: the certificate without its steps, and what was read from them."""

    outline: bytes
    remarks: list[str]
    note: str

    def explain(self, seconds: float) -> str:
        """Its message, with the reasons that can be found in this time."""
        from cgtproof.engine import forget
        from cgtproof.explain.refutation import reasons

        forget()  # how far its allowance of work goes must not depend on what ran here before
        outline = decode(self.outline)
        return _message(outline, [*self.remarks, *reasons(outline, seconds)], self.note)


class Judgement(NamedTuple):
    """A result, if there is anything to report, and the certificate that backs it."""

    result: Result | None
    update: Update | None = None
    refutation: Refutation | None = None

    @property
    def has_verdict(self) -> bool:
        """Whether it would have a verdict reported, or a file written."""
        is_settled = self.result is not None and self.result.status not in ("unknown", "error")
        return is_settled or self.update is not None


class _Verified(NamedTuple):
    """A certificate, its bytes, and how long the kernel took over it."""

    certificate: Certificate
    data: bytes
    seconds: float


def judge(declaration: Theorem | Def, stored: StoredFile | None, timeout: float) -> Judgement:
    started = time.thread_time()
    try:
        found = _reused(declaration, stored, started + timeout) or _searched(
            declaration, stored, timeout
        )
    except Exception as error:
        found = Judgement(result_of(declaration, "unknown", describe(error)))
    return _timed(found, time.thread_time() - started)


def confirm(
    theorem: Theorem | Def, claimed: Judgement, stored: StoredFile | None, timeout: float
) -> Judgement:
    """Another machine's judgement, made again by this kernel from its certificate alone."""
    end, (result, update, refutation) = time.thread_time() + timeout, claimed
    file = StoredFile(update.suffix, update.content) if update and update.content else stored
    try:
        if not (isinstance(theorem, Theorem) and result is not None and file):
            raise Rejected("it came with no certificate")
        accepted = _verified(decode(data := file.json()), data, theorem)
        label = accepted.certificate.name, accepted.certificate.title
        require(label == (theorem.name, theorem.title), "it has another name or title")
        require(not (forbidden := breach(accepted.certificate, theorem)), f"it uses {forbidden}")
    except LimitReached:
        raise
    except Rejected as error:
        message = f"the kernel here rejected the verdict that a worker sent: {error}"
        return Judgement(result_of(theorem, "unknown", printable(message)))
    is_matched = stored and (file is stored or _is_about(stored, theorem))
    matched, note = stored if is_matched else None, refutation.note if refutation else ""
    found = _judgement(theorem, accepted, matched, end, result.method, note)
    return _timed(found, result.seconds)


def _timed(found: Judgement, seconds: float) -> Judgement:
    if found.result is None:
        return found
    return found._replace(result=replace(found.result, seconds=seconds))


def is_stale(theorem: Theorem, stored: StoredFile) -> bool:
    """Whether a certificate, not yet set aside, can be read and is about another statement."""
    return stored.suffix != STALE and _is_about(stored, theorem) is False


def _is_about(stored: StoredFile, theorem: Theorem) -> bool | None:
    """None if it cannot be read. Its steps are not checked."""
    try:
        return not _mismatch(decode(stored.json()), theorem)
    except (Rejected, RecursionError):
        return None


def _reused(declaration: Theorem | Def, stored: StoredFile | None, end: float) -> Judgement | None:
    if stored and isinstance(declaration, Theorem) and (good := _still_good(stored, declaration)):
        return _judgement(declaration, good, stored, end, "stored")
    return None


def _searched(declaration: Theorem | Def, stored: StoredFile | None, timeout: float) -> Judgement:
    from cgtproof.prover import IllDefined, Undecided, check_defined

    try:
        if isinstance(declaration, Theorem):
            return _proved(declaration, stored, timeout)
        check_defined(declaration.definitions, None, timeout)
        return Judgement(None)
    except IllDefined as error:
        span = declaration.spans.get(error.term, declaration.span)
        return Judgement(faulty(declaration.name, SourceError(str(error), span)))
    except Undecided as error:
        return Judgement(result_of(declaration, "unknown", str(error)))
    except LimitReached:
        raise
    except Rejected as error:
        message = f"the kernel rejected what the prover found, which is a bug in cgtproof: {error}"
        return Judgement(result_of(declaration, "unknown", message))


def _proved(theorem: Theorem, stored: StoredFile | None, timeout: float) -> Judgement:
    from cgtproof.prover import prove

    end = time.thread_time() + timeout
    proof = prove(theorem, timeout)
    data, method, note = (
        _encoded(proof.certificate, theorem),
        proof.method,
        proof.note,
    )
    del proof  # a large one is not held twice
    accepted = _verified(decode(data), data, theorem)
    if forbidden := breach(accepted.certificate, theorem):
        message = f"the proof that was found uses {forbidden}; without that hint it would stand"
        return Judgement(result_of(theorem, "unknown", message))
    is_matched = stored and _is_about(stored, theorem)
    return _judgement(theorem, accepted, stored if is_matched else None, end, method, note)


def _judgement(
    theorem: Theorem,
    accepted: _Verified,
    matched: StoredFile | None,
    end: float,
    method: str,
    note: str = "",
) -> Judgement:
    """At the time `end` the worker is stopped, and no remark is worth the verdict."""
    certificate, update = accepted.certificate, update_for(accepted.data, matched)
    has_time = time.thread_time() + _WITNESS_COST * accepted.seconds < end
    witness = witness_of(certificate) if has_time else {}
    said = witness_lines(witness)
    if certificate.verdict == "proved":
        message = "\n".join([*said, *vacuity_lines(certificate)])
        result = replace(result_of(theorem, "proved", message), method=method, witness=witness)
        return Judgement(result, update)
    result = result_of(theorem, "refuted", _message(certificate, said, note))
    return Judgement(
        replace(result, method=method, counterexample=counterexample_texts(certificate)),
        update,
        Refutation(encode(structs.replace(certificate, steps=())), said, note),
    )


def _message(certificate: Certificate, reasons: list[str], note: str) -> str:
    from cgtproof.explain.refutation import closing, opening

    return "\n".join([*opening(certificate), *reasons, *closing(note)])


def _encoded(certificate: Certificate, theorem: Theorem) -> bytes:
    return encode(structs.replace(certificate, name=theorem.name, title=theorem.title))


def _verified(certificate: Certificate, data: bytes, theorem: Theorem) -> _Verified:
    """Give this only what was decoded from the very bytes that are to be stored."""
    require(not (mismatch := _mismatch(certificate, theorem)), mismatch)
    started = time.thread_time()
    verify(certificate)
    return _Verified(certificate, data, time.thread_time() - started)


def _mismatch(certificate: Certificate, theorem: Theorem) -> str:
    if certificate.statement is not theorem.statement:
        return "it is for another statement"
    given, needed = _meanings(certificate.definitions), _meanings(theorem.definitions)
    return "" if needed <= given and _are_available(given, theorem) else "it has other definitions"


def _meanings(definitions: tuple[Definition, ...]) -> set[Definition]:
    """A measure is only evidence, and so is a shape, which the kernel lets no statement call."""
    return {
        structs.replace(definition, measure=()) for definition in definitions if not definition.word
    }


def _are_available(definitions: set[Definition], theorem: Theorem) -> bool:
    """Whether each belongs to the theorem, or to a lemma that it may rest on."""
    missing, reached, seen = set(definitions), [theorem], {id(theorem)}
    # Nearest first, and no further than needed: the lemmas may lead through the whole file.
    for lemma in reached:
        missing -= _meanings(lemma.definitions)
        if not missing:
            return True
        unseen = {id(each): each for each in lemmas_of(lemma) if id(each) not in seen}
        seen.update(unseen)
        reached += unseen.values()
    return False


def _still_good(stored: StoredFile, theorem: Theorem) -> _Verified | None:
    """A stored proof, if it proves the theorem as it now stands."""
    # A certificate does not record hints, so only a search can check steps and named lemmas.
    if theorem.proof or theorem.using:
        return None
    try:
        certificate = decode(data := stored.json())
        if certificate.verdict != "proved":
            return None
        if (certificate.name, certificate.title) != (theorem.name, theorem.title):
            data = _encoded(certificate, theorem)
            certificate = decode(data)
        accepted = _verified(certificate, data, theorem)
        return None if breach(certificate, theorem) else accepted
    except Exception:  # however a stored file is damaged, the cure is to prove afresh
        return None


# The other derived rules only turn a claim into comparisons, which are then played.
_NOT_PLAY = ("group", "evaluate")


def breach(certificate: Certificate, theorem: Theorem) -> str:
    """What an accepted proof uses against the theorem's hints. A refutation may use anything."""
    if certificate.verdict == "refuted" or not (theorem.by_play or theorem.by_definition):
        return ""
    used, hint = basis(certificate), "by definition" if theorem.by_definition else "by play"
    bare = basis(structs.replace(certificate, steps=(Deduction(certificate.statement),)))
    # A statement that speaks of `day(2)`, say, cannot even be read without the evaluator.
    allowed = {"moves", "induction", *bare.methods}
    rules = [
        r.name for r in used.of_kind("derived") if theorem.by_definition or r.name in _NOT_PLAY
    ]
    found = [f"the derived rule `{name}`" for name in rules]
    found += [METHODS[method] for method in used.methods if method not in allowed]
    return f"{found[0]}, which `{hint}` forbids" if found else ""
