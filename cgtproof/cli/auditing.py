"""`axioms`: what each certificate rests on, once the kernel has accepted it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cgtproof.cli import files, terminal
from cgtproof.cli.verifying import examine
from cgtproof.stack import with_deep_stack
from cgtproof.views.basis import Basis, basis
from cgtproof.views.statement import statement_lines


def audit_files(paths: Sequence[Path], as_json: bool) -> int:
    statuses, results = [], []
    for path in files.find(paths, ".json", "certificates"):
        verdict = with_deep_stack(partial(examine, path, statement_lines))
        statuses.append(verdict.status)
        accepted = verdict.certificate
        found = with_deep_stack(partial(basis, accepted)) if accepted else Basis((), ())
        if as_json:
            results.append(verdict.as_json(path) | found.as_json())
        else:
            verdict.print(path)
            terminal.say(*found.lines() * bool(accepted), indent=4)
    if as_json:
        terminal.say_json({"results": results})
    return int("rejected" in statuses)
