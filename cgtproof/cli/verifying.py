"""`verify` on a terminal. It loads neither the engine nor the prover."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from cgtproof.api.certificates import Certificate
from cgtproof.api.failures import describe
from cgtproof.api.files import find
from cgtproof.api.packing import SUFFIXES
from cgtproof.api.verifying import Verification, verify
from cgtproof.cli import terminal
from cgtproof.cli.results import tally


def verify_files(paths: Sequence[Path], as_json: bool, smt_folder: Path | None = None) -> int:
    statuses, results = [], []
    for verification, text in examine_all(paths):
        statuses.append(verification.status)
        if smt_folder and verification.certificate:
            _dump(verification.certificate, verification.path, smt_folder)
        if as_json:
            results.append(json_of(verification) | {"seconds": round(verification.seconds, 3)})
        else:
            print_verification(verification, text)
    if as_json:
        terminal.say_json({"results": results})
    else:
        terminal.say("", tally(statuses))
    return int("rejected" in statuses)


def _dump(certificate: Certificate, path: Path, folder: Path) -> None:
    """A file is named for its query too, so that no two different ones share a name."""
    folder.mkdir(parents=True, exist_ok=True)
    stem = re.sub(r"[^\w-]", "_", path.name.partition(".")[0])[:50]
    for number, script in enumerate(certificate.smt_queries(), 1):
        digest = hashlib.sha256(script.encode()).hexdigest()[:10]
        (folder / f"{stem}-{number}-{digest}.smt2").write_bytes(script.encode())


def examine_all(paths: Sequence[Path]) -> Iterator[tuple[Verification, str]]:
    """Each certificate's verification, with what was accepted or why it was not."""
    for path in find(paths, SUFFIXES, "certificates"):
        yield examine(path, Certificate.statement)


def examine(path: Path, view: Callable[[Certificate], str]) -> tuple[Verification, str]:
    """A certificate that cannot be printed is of no use to a reader, and so fails too."""
    verification = verify(path)
    if verification.certificate:
        try:
            return verification, view(verification.certificate)
        except Exception as error:
            verification = Verification(path, "rejected", message=describe(error))
    return verification, verification.message


def print_verification(verification: Verification, text: str) -> None:
    terminal.announce(verification.status, str(verification.path))
    terminal.say(*text.split("\n"), indent=4)


def json_of(verification: Verification) -> dict[str, object]:
    certificate = verification.certificate
    return {
        "file": str(verification.path),
        "name": certificate.name if certificate else "",
        "status": verification.status,
        "counterexample": certificate.counterexample if certificate else {},
        "certificate": str(verification.path),
        "message": verification.message,
        "warnings": certificate.warnings() if certificate else [],
        "source": certificate.source if certificate else None,
    }
