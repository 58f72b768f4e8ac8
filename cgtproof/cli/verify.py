"""`verify` on a terminal. It loads neither the engine nor the prover."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from cgtproof.api.verify import Verifier
from cgtproof.cli import terminal
from cgtproof.cli.cluster import connected
from cgtproof.cli.results import all_accepted, tally
from cgtproof.explain.remarks import vacuity_lines
from cgtproof.results.certificates import Certificate
from cgtproof.results.verification import Verification
from cgtproof.runtime.options import Limits
from cgtproof.store.atomic import write_whole


@dataclass(frozen=True)
class CertificateText:
    """All that is printed of a certificate. It is empty for one that was not accepted."""

    name: str = ""
    statement: str = ""
    source: str | None = None
    counterexample: Mapping[str, str] = field(default_factory=dict)
    warnings: Sequence[str] = ()
    queries: Sequence[str] = ()
    notes: Sequence[str] = ()


def text_of(found: Certificate, with_queries: bool = False) -> CertificateText:
    texts = found.name, found.statement(), found.source
    queries = found.smt_queries() if with_queries else ()
    return CertificateText(
        *texts, found.counterexample, found.warnings(), queries, found.view(vacuity_lines)
    )


@contextmanager
def watched_verifier(
    limits: Limits, waiting: Callable[[], None] = lambda: None
) -> Iterator[Verifier]:
    """With a progress line while a certificate is slow."""

    def draw(path: Path) -> None:
        waiting()
        line.draw(f"checking {path}")

    with terminal.progress() as line, closing(Verifier(limits, draw)) as verifier:
        yield verifier


def verify_files(
    paths: Sequence[Path],
    limits: Limits,
    as_json: bool,
    smt_folder: Path | None,
    scheduler: str | None,
) -> int:
    statuses, results = [], []
    view = partial(text_of, with_queries=smt_folder is not None)
    with ExitStack() as stack:
        executor, threads, require_connection = stack.enter_context(connected(scheduler))
        verifier = stack.enter_context(watched_verifier(limits, require_connection))
        examined = (verifier.examine(path, view) for path in paths)
        if executor:
            examined = verifier.examine_on(executor, threads, paths, view)
        for verification, text in stack.enter_context(closing(examined)):
            require_connection()
            statuses.append(verification.status)
            if smt_folder and text:
                _dump(text.queries, verification.path, smt_folder)
            text = text or CertificateText()
            if as_json:
                seconds = round(verification.seconds, 3)
                results.append(json_of(verification, text) | {"seconds": seconds})
            else:
                print_verification(verification, text.statement)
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


def json_of(verification: Verification, text: CertificateText) -> dict[str, object]:
    return {
        "file": str(verification.path),
        "name": text.name,
        # Scripts are promised three statuses, so `limit` is what tells of one that was stopped.
        "status": "rejected" if verification.status == "unknown" else verification.status,
        "limit": verification.limit,
        "counterexample": text.counterexample,
        "certificate": str(verification.path),
        "message": verification.message or "\n".join(text.notes),
        "warnings": text.warnings,
        "source": text.source,
    }
