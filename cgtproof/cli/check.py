"""`check` and `prove` on a terminal."""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cgtproof.api.check import check, prove
from cgtproof.cli import terminal
from cgtproof.cli.cluster import connected
from cgtproof.cli.results import exit_status, print_result, tally
from cgtproof.results.results import Result
from cgtproof.runtime.options import Limits


def check_files(
    paths: Sequence[Path],
    root: Path,
    limits: Limits,
    jobs: int | None,
    prune: bool,
    as_json: bool,
    scheduler: str | None,
) -> int:
    started = time.monotonic()
    orphans: list[str] = []
    pruned: list[str] = []
    with connected(scheduler) as cluster, terminal.progress() as progress:

        def report(result: Result) -> None:
            cluster.require_connection()
            if not as_json:
                print_result(result)

        def waiting(number: int, total: int, name: str) -> None:
            cluster.require_connection()
            _draw(progress, number, total, name)

        results = check(
            paths,
            certificates=root,
            timeout=limits.timeout,
            memory=limits.memory,
            jobs=jobs or cluster.threads or None,
            executor=cluster.executor,
            prune=prune,
            on_result=report,
            on_wait=waiting,
            on_orphan=lambda path, is_removed: (orphans, pruned)[is_removed].append(str(path)),
        )
    statuses = [result.status for result in results]
    if as_json:
        listed = [result.as_json() for result in results]
        terminal.say_json({"results": listed, "orphans": orphans, "pruned": pruned})
    else:
        terminal.say("", *[f"Removed {path}" for path in pruned], *_orphan_lines(orphans, prune))
        terminal.say(f"{tally(statuses)} in {time.monotonic() - started:.1f} s")
    return exit_status(statuses)


def _orphan_lines(orphans: Sequence[str], prune: bool) -> list[str]:
    if prune or not orphans:
        return [f"{path} belongs to no theorem, but cannot be removed." for path in orphans]
    if len(orphans) == 1:
        return [f"1 certificate belongs to no theorem: {orphans[0]}. --prune removes it."]
    many = f"{len(orphans):,} certificates belong to no theorem"
    return [f"{many}, such as {orphans[0]}. --prune removes them."]


def prove_claim(
    text: str, imports: Sequence[Path], limits: Limits, audit: bool, as_json: bool
) -> int:
    with terminal.progress() as progress:
        result = prove(
            text,
            imports=imports,
            timeout=limits.timeout,
            memory=limits.memory,
            on_wait=partial(_draw, progress),
        )
    certificate = result.certificate if audit else None
    found = certificate.axioms() if certificate else None
    if as_json:
        terminal.say_json({"results": [result.as_json() | (found.as_json() if found else {})]})
    else:
        # A refutation opens with the statement, which is the heading here.
        terminal.announce(result.status, result.statement or result.name)
        terminal.say(*result.details().splitlines()[result.status == "refuted" :], indent=4)
        terminal.say(*found.lines() if found else (), indent=4)
    return exit_status([result.status])


def _draw(progress: terminal.Progress, number: int, total: int, name: str) -> None:
    progress.draw(f"[{number}/{total}] working on {name}")
