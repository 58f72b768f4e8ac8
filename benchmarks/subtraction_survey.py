"""The outcome, for every heap, of each partizan subtraction game with sets drawn from 1..5.

Usage: python benchmarks/subtraction_survey.py [--jobs N] [--scheduler ADDRESS] [--csv FILE]
"""

import argparse
import csv
import re
import time
from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

import cgtproof

RULES = """
def sub(n: nat, A: list, B: list) =
  {sub(n - k, A, B) for k in A if k <= n | sub(n - k, A, B) for k in B if k <= n}
"""
SETS = [list(each) for size in range(1, 6) for each in combinations(range(1, 6), size)]
GAMES = list(product(SETS, repeat=2))


class Row(NamedTuple):
    left: list[int]
    right: list[int]
    status: str
    first: str  # the outcomes of the heaps before the period
    formula: str


def survey(sets: tuple[list[int], list[int]], executor: Executor | None = None) -> Row:
    outcome = "outcome(sub(n, {}, {}))".format(*sets)
    found = cgtproof.guess(outcome, "n", definitions=RULES, executor=executor)
    start = int(match[0]) if (match := re.search(r"\d+", found.where or "")) else 0
    status, first = found.status, []
    if found and start:
        values = cgtproof.table(outcome, n=range(start), definitions=RULES)
        first = [row[outcome] for row in values.rows]
        claim = f"forall n in 0..{start - 1}, {outcome} = [{', '.join(first)}][n]"
        status = cgtproof.prove(claim, definitions=RULES, executor=executor).status
    return Row(*sets, status, "".join(first), found.formula or "")


def survey_on(address: str, jobs: int) -> list[Row]:
    from distributed import Client

    with Client(address) as client, ThreadPoolExecutor(jobs) as threads:
        return list(threads.map(partial(survey, executor=client.get_executor()), GAMES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--scheduler", help="of a Dask cluster; set --jobs to its threads")
    parser.add_argument("--csv", type=argparse.FileType("w", encoding="utf-8"))
    options, began = parser.parse_args(), time.monotonic()
    if options.scheduler:
        rows = survey_on(options.scheduler, options.jobs)
    else:
        with ProcessPoolExecutor(options.jobs) as pool:
            rows = list(pool.map(survey, GAMES))
    if options.csv:
        csv.writer(options.csv).writerows([Row._fields, *rows])
    print(dict(Counter(row.status for row in rows)), f"in {time.monotonic() - began:.0f} s")
    periods = Counter(row.formula.count(",") + 1 for row in rows)
    print("Games by period:", dict(sorted(periods.items())))
    print("Constant outcomes:", dict(Counter(r.formula for r in rows if len(r.formula) == 1)))
    print("Latest start:", max(rows, key=lambda row: len(row.first)))
    for row in rows:
        if row.status != "proved":
            print(row)


if __name__ == "__main__":
    main()
