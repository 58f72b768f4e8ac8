"""`axioms`: what each certificate rests on, once the kernel has accepted it."""

from collections.abc import Sequence
from pathlib import Path

from cgtproof.cli import terminal
from cgtproof.cli.verifying import examine_all, json_of, print_verification
from cgtproof.views.basis import Basis


def audit_files(paths: Sequence[Path], as_json: bool) -> int:
    statuses, results = [], []
    for verification, text in examine_all(paths):
        statuses.append(verification.status)
        accepted = verification.certificate
        found = accepted.axioms() if accepted else Basis((), ())
        if as_json:
            results.append(json_of(verification) | found.as_json())
        else:
            print_verification(verification, text)
            terminal.say(*found.lines() * bool(accepted), indent=4)
    if as_json:
        terminal.say_json({"results": results})
    return int("rejected" in statuses)
