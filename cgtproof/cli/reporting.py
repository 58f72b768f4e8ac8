"""`report` on a terminal."""

from collections.abc import Sequence
from pathlib import Path

from cgtproof.api.reporting import report
from cgtproof.cli import terminal
from cgtproof.cli.results import tally
from cgtproof.views.report.pages import INDEX, Entry

_ACCEPTED = ("proved", "refuted")


def write_report(paths: Sequence[Path], folder: Path, moves: int, timeout: float) -> int:
    with terminal.progress() as line:

        def tell(entry: Entry) -> None:
            line.erase()
            if entry.status not in _ACCEPTED:
                terminal.announce(entry.status, f"{entry.group}/{entry.name}")
                terminal.say(*entry.text.split("\n"), indent=4)
            line.draw(f"Wrote {entry.page}")

        entries = report(paths, folder, moves=moves, timeout=timeout, on_entry=tell)
    statuses = [entry.status for entry in entries]
    terminal.say(f"{tally(statuses) or 'No theorems'}: open {folder / INDEX}")
    return 2 if "error" in statuses else int(any(s not in _ACCEPTED for s in statuses))
