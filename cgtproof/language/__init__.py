"""Text to terms and back.

Reading runs through `decoding`, `parse` and `elaborate`, and `loader` drives them.
`print` is their inverse.
"""

from cgtproof.language.errors import SourceError, Span
from cgtproof.language.loader import load, read_claim, read_expression, read_source
from cgtproof.language.print.printer import show, source
from cgtproof.language.theorems import Citation, Def, Expression, Fault, ProofStep, Theorem

__all__ = [
    "Citation",
    "Def",
    "Expression",
    "Fault",
    "ProofStep",
    "SourceError",
    "Span",
    "Theorem",
    "load",
    "read_claim",
    "read_expression",
    "read_source",
    "show",
    "source",
]
