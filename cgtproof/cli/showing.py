"""`show` on a terminal."""

from functools import partial
from pathlib import Path

from cgtproof.api.certificates import Certificate
from cgtproof.api.locating import locate
from cgtproof.cli import terminal
from cgtproof.cli.verifying import print_verification, watched_examiner
from cgtproof.views.document import Depth


def show_certificate(
    wanted: str, certificates: Path, depth: Depth, timeout: float, memory: float
) -> int:
    path = locate(wanted, certificates)
    with watched_examiner(timeout, memory) as bounded:
        verification, text = bounded.examine(path, partial(Certificate.proof, depth=depth))
    if text is None:
        print_verification(verification)
        return 1
    terminal.say(*text.split("\n"))
    return 0
