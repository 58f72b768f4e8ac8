"""`verify` on a terminal. It loads neither the engine nor the prover."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from cgtproof.api.verify import Examiner, examiner
from cgtproof.cli import terminal
from cgtproof.cli.results import all_accepted, tally
from cgtproof.explain.remarks import vacuity_lines
from cgtproof.results.certificates import Certificate
from cgtproof.results.verification import Verification
from cgtproof.store.atomic import write_whole


@dataclass(frozen=True)
class Reading:
    """All that is printed of a certificate. It is empty for one that was not accepted."""

    name: str = ""
    statement: str = ""
    source: str | None = None
    counterexample: Mapping[str, str] = field(default_factory=dict)
    warnings: Sequence[str] = ()
    queries: Sequence[str] = ()
    notes: Sequence[str] = ()


def reading_of(found: Certificate, with_queries: bool = False) -> Reading:
    texts = found.name, found.statement(), found.source
    queries = found.smt_queries() if with_queries else ()
    return Reading(
        *texts, found.counterexample, found.warnings(), queries, found.view(vacuity_lines)
    )


@contextmanager
def watched_examiner(timeout: float, memory: float) -> Iterator[Examiner]:
    """With a progress line while a certificate is slow."""
    with (
        terminal.progress() as line,
        examiner(timeout, memory, lambda path: line.draw(f"checking {path}")) as bounded,
    ):
        yield bounded


def verify_files(
    paths: Sequence[Path], timeout: float, memory: float, as_json: bool, smt_folder: Path | None
) -> int:
    statuses, results = [], []
    view = partial(reading_of, with_queries=smt_folder is not None)
    with watched_examiner(timeout, memory) as bounded:
        for path in paths:
            verification, reading = bounded.examine(path, view)
            statuses.append(verification.status)
            if smt_folder and reading:
                _dump(reading.queries, path, smt_folder)
            reading = reading or Reading()
            if as_json:
                seconds = round(verification.seconds, 3)
                results.append(json_of(verification, reading) | {"seconds": seconds})
            else:
                print_verification(verification, reading.statement)
    if as_json:
        terminal.say_json({"results": results})
    else:
        terminal.say("", tally(statuses))
    return int(not all_accepted(statuses))


def _dump(queries: Sequence[str], path: Path, folder: Path) -> None:
    """A file is named for its query too, so that no two different ones share a name."""
    folder.mkdir(parents=True, exist_ok=True)
    stem = re.sub(r"[^\w-]", "_", path.name.partition(".")[0])[:50]
    for number, script in enumerate(queries, 1):
        digest = hashlib.sha256(script.encode()).hexdigest()[:10]
        write_whole(folder / f"{stem}-{number}-{digest}.smt2", script.encode())


def print_verification(verification: Verification, text: str = "") -> None:
    """With `text` if it was accepted, and otherwise with the reason."""
    terminal.announce(verification.status, str(verification.path))
    terminal.say(*(text or verification.message).split("\n"), indent=4)


def json_of(verification: Verification, reading: Reading) -> dict[str, object]:
    return {
        "file": str(verification.path),
        "name": reading.name,
        # Scripts are promised three statuses, so `limit` is what tells of one that was stopped.
        "status": "rejected" if verification.status == "unknown" else verification.status,
        "limit": verification.limit,
        "counterexample": reading.counterexample,
        "certificate": str(verification.path),
        "message": verification.message or "\n".join(reading.notes),
        "warnings": reading.warnings,
        "source": reading.source,
    }
