"""`export` on a terminal."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cgtproof.api.certificates import Certificate
from cgtproof.api.examining import examiner
from cgtproof.api.exporting import stems_for, write
from cgtproof.api.locating import gather
from cgtproof.cli import terminal
from cgtproof.cli.results import all_accepted, tally
from cgtproof.cli.verifying import print_verification
from cgtproof.views.document import Depth
from cgtproof.views.latex import HEADER


def export_latex(
    wanted: Sequence[str],
    certificates: Path,
    folder: Path,
    depth: Depth,
    timeout: float,
    memory: float,
) -> int:
    paths, statuses = gather(wanted, certificates), []
    with examiner(timeout, memory) as bounded:
        for path, stem in zip(paths, stems_for(paths), strict=True):
            verification, text = bounded.examine(path, partial(Certificate.latex, depth=depth))
            statuses.append(verification.status)
            if text is None:
                print_verification(verification)
            else:
                write(target := folder / f"{stem}.tex", text + "\n", HEADER)
                terminal.announce(verification.status, str(target))
    terminal.say("", tally(statuses))
    return int(not all_accepted(statuses))


def export_lean(
    wanted: Sequence[str], certificates: Path, folder: Path, timeout: float, memory: float
) -> int:
    from cgtproof.api.translating import export_project

    paths, statuses = gather(wanted, certificates), []
    with examiner(timeout, memory) as bounded:
        for verification, file, reason in export_project(paths, folder, bounded):
            statuses.append("skipped" if reason else verification.status)
            if file:
                terminal.announce(verification.status, str(file))
            elif reason:
                terminal.announce("skipped", str(verification.path))
                terminal.say(f"It cannot be exported: {reason}.", indent=4)
            else:
                print_verification(verification)
    terminal.say("", tally(statuses))
    if any(all_accepted([status]) for status in statuses):
        terminal.say(f"To have Lean check the files, run `lake build` in {folder}.")
    return int(not all_accepted(statuses))
