"""The outcome, for every heap, of each partizan subtraction game with sets drawn from 1..5.

Usage: python benchmarks/subtraction_survey.py [--jobs N] [--csv FILE]
"""

import argparse
import csv
import re
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, product
from typing import NamedTuple

import cgtproof

RULES = """
def sub(n: nat, A: list, B: list) =
  {sub(n - k, A, B) for k in A if k <= n | sub(n - k, A, B) for k in B if k <= n}
"""
SETS = [list(each) for size in range(1, 6) for each in combinations(range(1, 6), size)]


class Row(NamedTuple):
    left: list[int]
    right: list[int]
    status: str
    first: str  # the outcomes of the heaps before the period
    formula: str


def survey(sets: tuple[list[int], list[int]]) -> Row:
    outcome = "outcome(sub(n, {}, {}))".format(*sets)
    found = cgtproof.guess(outcome, "n", definitions=RULES)
    start = int(match[0]) if (match := re.search(r"\d+", found.where or "")) else 0
    status, first = found.status, []
    if found and start:
        values = cgtproof.table(outcome, n=range(start), definitions=RULES)
        first = [row[outcome] for row in values.rows]
        claim = f"forall n in 0..{start - 1}, {outcome} = [{', '.join(first)}][n]"
        status = cgtproof.prove(claim, definitions=RULES).status
    return Row(*sets, status, "".join(first), found.formula or "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--csv", type=argparse.FileType("w", encoding="utf-8"))
    options, began = parser.parse_args(), time.monotonic()
    with ProcessPoolExecutor(options.jobs) as pool:
        rows = list(pool.map(survey, product(SETS, repeat=2)))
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
