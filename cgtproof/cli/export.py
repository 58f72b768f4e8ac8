"""`export` on a terminal."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from cgtproof.api.export import Export, ExportFolder, export_each
from cgtproof.cli import terminal
from cgtproof.cli.results import all_accepted, tally
from cgtproof.cli.verify import print_verification, watched_verifier
from cgtproof.explain.document import Depth
from cgtproof.export.latex import HEADER, STATEMENT
from cgtproof.results.certificates import Certificate
from cgtproof.runtime.options import Limits
from cgtproof.store.lookup import gather


def export_latex(
    wanted: Sequence[str], certificates: Path, folder: Path, depth: Depth, limits: Limits
) -> int:
    paths, view = gather(wanted, certificates), partial(_fragment, depth)
    fragments = ExportFolder(folder, ".tex", HEADER)
    with watched_verifier(limits) as verifier:
        statuses = _printed(export_each(paths, fragments, lambda _: view, STATEMENT, verifier))
    return int(not all_accepted(statuses))


def _fragment(depth: Depth, certificate: Certificate) -> str:
    return certificate.latex(depth) + "\n"


def export_lean(wanted: Sequence[str], certificates: Path, folder: Path, limits: Limits) -> int:
    from cgtproof.api.export_lean import export_project

    paths = gather(wanted, certificates)
    with watched_verifier(limits) as verifier:
        statuses = _printed(export_project(paths, folder, verifier))
    if any(all_accepted([status]) for status in statuses):
        terminal.say(f"To have Lean check the files, run `lake build` in {folder}.")
    return int(not all_accepted(statuses))


def _printed(exports: Iterable[Export]) -> list[str]:
    """Prints each as it comes, and gives their statuses."""
    statuses: list[str] = []
    conflicts = []
    for verification, file, reason, conflict, kept in exports:
        statuses.append("error" if conflict else "skipped" if reason else verification.status)
        if file:
            terminal.announce(verification.status, str(file))
        elif conflict:
            conflicts.append(conflict)
        elif reason:
            terminal.announce("skipped", str(verification.path))
            terminal.say(f"It cannot be exported: {reason}.", indent=4)
        else:
            print_verification(verification)
        if kept:
            terminal.say(f"The earlier export is now {kept}.", indent=4)
    terminal.say("", tally(statuses))
    if conflicts:  # only now, so that no later rejection goes unseen
        error = FileExistsError(conflicts[0])
        for conflict in conflicts[1:]:
            error.add_note(conflict)
        raise error
    return statuses
