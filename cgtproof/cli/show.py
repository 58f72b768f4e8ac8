"""`show` on a terminal."""

from functools import partial
from pathlib import Path

from cgtproof.cli import terminal
from cgtproof.cli.verify import print_verification, watched_verifier
from cgtproof.explain.document import Depth
from cgtproof.results.certificates import Certificate
from cgtproof.runtime.options import Limits
from cgtproof.store.lookup import locate


def show_certificate(wanted: str, certificates: Path, depth: Depth, limits: Limits) -> int:
    path = locate(wanted, certificates)
    with watched_verifier(limits) as verifier:
        verification, text = verifier.examine(path, partial(Certificate.proof, depth=depth))
    if text is None:
        print_verification(verification)
        return 1
    terminal.say(*text.split("\n"))
    return 0
