"""The proofs that are shipped with a library, so that importing it costs no search."""

from functools import cache
from pathlib import Path

from cgtproof.kernel.encoding import decode
from cgtproof.kernel.terms import Term
from cgtproof.language.modules import LIBRARY
from cgtproof.prover.lemmas import Lemma, lemmas_in


def certificate_of(library: str) -> Path:
    """One certificate, for the conjunction of the library's theorems."""
    return LIBRARY / f"{library}.json"


@cache
def shipped(library: str) -> dict[Term, Lemma]:
    """By goal. They are not verified here: the kernel checks each where it is used."""
    path = certificate_of(library)
    return lemmas_in(decode(path.read_bytes()).steps) if path.is_file() else {}
