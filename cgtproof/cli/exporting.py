"""`export latex` on a terminal."""

from collections.abc import Sequence
from pathlib import Path

from cgtproof.api.exporting import gather, stems_for, write
from cgtproof.cli import terminal
from cgtproof.cli.results import tally
from cgtproof.cli.verifying import examine, print_verification
from cgtproof.views.document import Depth
from cgtproof.views.latex import HEADER


def export_latex(wanted: Sequence[str], certificates: Path, folder: Path, depth: Depth) -> int:
    paths, statuses = gather(wanted, certificates), []
    for path, stem in zip(paths, stems_for(paths), strict=True):
        verification, text = examine(path, lambda certificate: certificate.latex(depth))
        statuses.append(verification.status)
        if verification.status == "rejected":
            print_verification(verification, text)
        else:
            write(target := folder / f"{stem}.tex", text + "\n", HEADER)
            terminal.announce(verification.status, str(target))
    terminal.say("", tally(statuses))
    return int("rejected" in statuses)
