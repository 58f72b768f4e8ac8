"""`axioms`: what each certificate rests on, once the kernel has accepted it."""

from collections.abc import Sequence
from pathlib import Path

from cgtproof.cli import terminal
from cgtproof.cli.results import all_accepted
from cgtproof.cli.verify import (
    CertificateText,
    json_of,
    print_verification,
    text_of,
    watched_verifier,
)
from cgtproof.explain.axioms import Basis
from cgtproof.results.certificates import Certificate
from cgtproof.runtime.options import Limits


def audit_files(paths: Sequence[Path], limits: Limits, as_json: bool) -> int:
    statuses, results = [], []
    with watched_verifier(limits) as verifier:
        for path in paths:
            verification, audit = verifier.examine(path, _audit)
            statuses.append(verification.status)
            text, found = audit or (CertificateText(), Basis((), ()))
            if as_json:
                results.append(json_of(verification, text) | found.as_json())
            else:
                print_verification(verification, text.statement)
                terminal.say(*found.lines() * bool(audit), indent=4)
    if as_json:
        terminal.say_json({"results": results})
    return int(not all_accepted(statuses))


def _audit(certificate: Certificate) -> tuple[CertificateText, Basis]:
    return text_of(certificate), certificate.axioms()
