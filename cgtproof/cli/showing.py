"""`show` on a terminal."""

from pathlib import Path

from cgtproof.api.locating import locate
from cgtproof.cli import terminal
from cgtproof.cli.verifying import examine, print_verification
from cgtproof.views.document import Depth


def show_certificate(wanted: str, certificates: Path, depth: Depth) -> int:
    verification, text = examine(locate(wanted, certificates), lambda found: found.proof(depth))
    if verification.status == "rejected":
        print_verification(verification, text)
        return 1
    terminal.say(*text.split("\n"))
    return 0
