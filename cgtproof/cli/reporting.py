"""`report` on a terminal."""

from collections.abc import Sequence
from pathlib import Path

from cgtproof.api.reporting import Limits, report
from cgtproof.cli import terminal
from cgtproof.cli.results import all_accepted, tally
from cgtproof.views.report.pages import INDEX, Entry


def write_report(paths: Sequence[Path], folder: Path, limits: Limits) -> int:
    with terminal.progress() as line:

        def tell(entry: Entry) -> None:
            line.erase()
            if not all_accepted([entry.status]):
                terminal.announce(entry.status, f"{entry.group}/{entry.name}")
                terminal.say(*entry.text.split("\n"), indent=4)
            line.draw(f"Wrote {entry.page}")

        entries = report(paths, folder, limits, tell)
    statuses = [entry.status for entry in entries]
    terminal.say(f"{tally(statuses) or 'No theorems'}: open {folder / INDEX}")
    return 2 if "error" in statuses else int(not all_accepted(statuses))
