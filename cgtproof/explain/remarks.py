"""What a result says of an accepted certificate, beyond its verdict.

It depends on the certificate alone, so a stored one gets the same as a fresh one.
"""

from collections.abc import Mapping
from contextlib import suppress

from cgtproof.explain.statement import equations, written_form
from cgtproof.explain.vacuity import is_vacuous
from cgtproof.explain.witnesses import CitedWitnesses
from cgtproof.kernel.certificate import Certificate
from cgtproof.language import show


def witness_of(certificate: Certificate) -> dict[str, str]:
    with suppress(Exception):  # whatever goes wrong with a remark, the verdict stands
        return {show(c.name): written_form(c.value) for c in CitedWitnesses(certificate).leading()}
    return {}


def witness_lines(witness: Mapping[str, str]) -> list[str]:
    return [f"Witness: {equations(witness)}"] if witness else []


def vacuity_lines(certificate: Certificate) -> list[str]:
    with suppress(Exception):
        if certificate.verdict == "proved" and is_vacuous(certificate):
            return ["Note: no values meet the hypotheses, so this says nothing."]
    return []
