"""Results as people read them, and as an exit status."""

from collections import Counter
from collections.abc import Sequence

from cgtproof.cli import terminal
from cgtproof.results.results import Result

_STATUSES = ("proved", "refuted", "unknown", "skipped", "rejected", "error")


def print_result(result: Result) -> None:
    heading = result.name + (f' "{result.title}"' if result.title else "")
    if result.status != "error":  # whose own report gives the place
        heading += f"  ({result.file}:{result.line})"
    terminal.announce(result.status, heading)
    terminal.say(*result.details().splitlines(), indent=4)


def tally(statuses: Sequence[str]) -> str:
    counts = Counter(statuses)
    words = {"error": "error" if counts["error"] == 1 else "errors"}
    return ", ".join(f"{counts[s]} {words.get(s, s)}" for s in _STATUSES if counts[s])


def exit_status(statuses: Sequence[str]) -> int:
    return 2 if "error" in statuses else int(any(status != "proved" for status in statuses))


def all_accepted(statuses: Sequence[str]) -> bool:
    return set(statuses) <= {"proved", "refuted"}
