"""What a Dask cluster adds to the cost of each theorem of the subtraction survey. POSIX only."""

import argparse
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial

import psutil
from subtraction_survey import GAMES, RULES, survey

import cgtproof

Games = Sequence[tuple[list[int], list[int]]]


def processor_time() -> float:
    """Of this process and all below it, those that have ended included."""
    total = sum(os.times()[:4])
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total


def surveyed(games: Games, executor: Executor | None) -> list[object]:
    return [survey(game, executor) for game in games]


def checked(claims: Sequence[str], executor: Executor | None) -> list[object]:
    """The results hold their certificates' bytes, which `==` compares."""
    text = RULES + "".join(f"theorem t{n}: {claim}\n" for n, claim in enumerate(claims))
    return cgtproof.check(text=text, jobs=1, executor=executor)


def measured(work: Callable[[], list[object]]) -> tuple[list[object], float, float]:
    processor, clock = processor_time(), time.monotonic()
    found = work()
    return found, processor_time() - processor, time.monotonic() - clock


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=10, metavar="N", help="take every Nth game")
    games = GAMES[:: parser.parse_args().every]
    outcomes = ["outcome(sub(n, {}, {}))".format(*game) for game in games]
    claims = [cgtproof.guess(outcome, "n", definitions=RULES).claim for outcome in outcomes]
    workloads = {"survey": partial(surveyed, games), "check": partial(checked, claims)}
    local = {name: measured(partial(work, None)) for name, work in workloads.items()}

    from distributed import Client  # only now, since with its threads no worker could be forked

    options = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": None}
    print(f"Seconds for each of {len(games)} games: processor time (and by the clock)")
    with Client(host="127.0.0.1", **options) as client:
        for name, work in workloads.items():
            here, there = local[name], measured(partial(work, client.get_executor()))
            cells = [f"{p / len(games):.3f} ({c / len(games):.3f})" for _, p, c in (here, there)]
            same = sum(a == b for a, b in zip(here[0], there[0], strict=True))
            proved = sum(each.status == "proved" for each in there[0])
            print(f"{name:7} local {cells[0]}  cluster {cells[1]}  {proved} proved, {same} alike")


if __name__ == "__main__":
    main()
