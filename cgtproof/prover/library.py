"""The proofs that are shipped with a library, so that importing it costs no search."""

from functools import cache
from pathlib import Path
from typing import cast

import msgspec
from msgspec.structs import replace

from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.encoding import decode
from cgtproof.kernel.terms import Term
from cgtproof.language import Theorem
from cgtproof.language.modules import LIBRARY
from cgtproof.language.traversal import definitions_reached, dependencies_first
from cgtproof.prover.lemmas import Lemma, lemmas_in, steps_of


def certificate_of(library: str) -> Path:
    """One certificate, for the conjunction of the library's theorems."""
    return LIBRARY / f"{library}.json"


@cache
def _certificate(library: str) -> Certificate | None:
    path = certificate_of(library)
    return decode(path.read_bytes()) if path.is_file() else None


@cache
def shipped(library: str) -> dict[Term, Lemma]:
    """By goal. They are not verified here: the kernel checks each where it is used."""
    certificate = _certificate(library)
    return lemmas_in(certificate.steps) if certificate else {}


def definitions_for(theorem: Theorem, proof: Lemma) -> list[Definition] | None:
    """Those of a library's theorem and its shipped proof; None if a user has taken their names."""
    reached = dependencies_first([theorem], lambda t: [*t.known, *[c.theorem for c in t.citations]])
    here = {d.name: d for each in reached for d in each.definitions}
    needed = {d.name: d for d in theorem.definitions}
    for definition in _called(theorem.library, proof):
        own = here.get(definition.name)
        if own is None or replace(own, measure=definition.measure) != definition:
            return None
        needed.setdefault(own.name, own)
    return list(needed.values())


@cache
def _called(library: str, proof: Lemma) -> list[Definition]:
    terms: list[Term] = []
    msgspec.to_builtins(steps_of([proof]), enc_hook=terms.append)
    return definitions_reached(cast(Certificate, _certificate(library)).definitions, *terms)
