"""`report` on a terminal."""

from collections.abc import Sequence
from pathlib import Path

from cgtproof.api.report import report
from cgtproof.cli import terminal
from cgtproof.cli.results import all_accepted, tally
from cgtproof.export.report.pages import INDEX, IndexEntry
from cgtproof.runtime.options import Limits


def write_report(
    paths: Sequence[Path], folder: Path, moves: int, limits: Limits, jobs: int | None
) -> int:
    with terminal.progress() as line:

        def tell(entry: IndexEntry) -> None:
            if not all_accepted([entry.status]):
                terminal.announce(entry.status, f"{entry.group}/{entry.name}")
                terminal.say(*entry.text.split("\n"), indent=4)
            line.draw(f"Wrote {entry.page}")

        entries, set_aside = report(
            paths, folder, moves, limits, jobs, tell, lambda name: line.draw(f"working on {name}")
        )
    if set_aside:
        count = f"{len(set_aside):,} earlier page{'s' * (len(set_aside) > 1)}"
        terminal.say(f"Set aside {count} that this report does not list, such as {set_aside[0]}")
    statuses = [entry.status for entry in entries]
    terminal.say(f"{tally(statuses)}: open {folder / INDEX}")
    return 2 if "error" in statuses else int(not all_accepted(statuses))
