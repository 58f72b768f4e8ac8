"""What `by play` and `by definition` forbid. It is read off the certificate, fresh or stored."""

from msgspec import structs

from cgtproof.kernel.certificate import Certificate, Deduction
from cgtproof.language import Theorem
from cgtproof.views.basis import METHODS, basis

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
