"""What a certificate claims."""

from collections.abc import Iterable

from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.terms import Term
from cgtproof.language import show, source


def theorem_file(certificate: Certificate) -> str:
    c = certificate
    return source(c.statement, c.definitions, c.name, c.title)


def statement_lines(certificate: Certificate) -> list[str]:
    lines = [line for line in theorem_file(certificate).split("\n") if line]
    if certificate.verdict == "refuted":
        values = counterexample(certificate)
        lines.append(f"This is false at {assignment(values)}." if values else "This is false.")
    return lines


def counterexample(certificate: Certificate) -> list[tuple[Term, Term]]:
    """The statement's leading variables, each with the value at which it fails."""
    claim, pairs = certificate.statement, []
    for value in certificate.counterexample:
        while claim.op == "->":
            claim = claim.args[1]
        bound, _, claim = claim.args
        pairs.append((bound, value))
    return pairs


def assignment(values: Iterable[tuple[Term, Term]]) -> str:
    return ", ".join(f"{show(x)} = {show(value)}" for x, value in values)
