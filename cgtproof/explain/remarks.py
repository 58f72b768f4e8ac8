"""What a result says of an accepted certificate, beyond its verdict.

It depends on the certificate alone, so a stored one gets the same as a fresh one.
"""

from contextlib import suppress

from cgtproof.explain.statement import assignment
from cgtproof.explain.vacuity import is_vacuous
from cgtproof.explain.witnesses import CitedWitnesses
from cgtproof.kernel.certificate import Certificate


def witness_lines(certificate: Certificate) -> list[str]:
    with suppress(Exception):  # whatever goes wrong with a remark, the verdict stands
        if choices := CitedWitnesses(certificate).leading():
            return [f"Witness: {assignment((c.name, c.value) for c in choices)}"]
    return []


def vacuity_lines(certificate: Certificate) -> list[str]:
    with suppress(Exception):
        if certificate.verdict == "proved" and is_vacuous(certificate):
            return ["Note: no values meet the hypotheses, so this says nothing."]
    return []
