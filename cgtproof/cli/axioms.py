"""`axioms`: what each certificate rests on, once the kernel has accepted it."""

from collections.abc import Sequence
from pathlib import Path

from cgtproof.cli import terminal
from cgtproof.cli.results import all_accepted
from cgtproof.cli.verify import Reading, json_of, print_verification, reading_of, watched_examiner
from cgtproof.explain.axioms import Basis
from cgtproof.results.certificates import Certificate


def audit_files(paths: Sequence[Path], timeout: float, memory: float, as_json: bool) -> int:
    statuses, results = [], []
    with watched_examiner(timeout, memory) as bounded:
        for path in paths:
            verification, audit = bounded.examine(path, _audit)
            statuses.append(verification.status)
            reading, found = audit or (Reading(), Basis((), ()))
            if as_json:
                results.append(json_of(verification, reading) | found.as_json())
            else:
                print_verification(verification, reading.statement)
                terminal.say(*found.lines() * bool(audit), indent=4)
    if as_json:
        terminal.say_json({"results": results})
    return int(not all_accepted(statuses))


def _audit(certificate: Certificate) -> tuple[Reading, Basis]:
    return reading_of(certificate), certificate.axioms()
