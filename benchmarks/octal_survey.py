"""The values of the 64 octal games from 0.00 to 0.77.

Usage: python benchmarks/octal_survey.py [--jobs N] [--longer SECONDS]
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import cgtproof

CODES = [f"0.{digits:02o}" for digits in range(64)]
MEMORY = 10_000  # MiB: a proof that reaches heap 1,000 lists a million moves


def survey(code: str, timeout: float) -> cgtproof.Guess:
    return cgtproof.guess(f'octal("{code}", n)', "n", timeout=timeout, memory=MEMORY)


def verdict(found: cgtproof.Guess) -> str:
    return found.status if found else "conjecture" if found.claim else "no pattern"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--longer", type=float, help="a timeout for a second try at the others")
    parser.add_argument("codes", nargs="*", default=CODES)
    options = parser.parse_args()
    codes = options.codes
    for timeout in filter(None, [30, options.longer]):
        with ProcessPoolExecutor(options.jobs) as pool:
            results = dict(
                zip(codes, pool.map(partial(survey, timeout=timeout), codes), strict=True)
            )
        for code, found in results.items():
            said = found.claim or found.message.splitlines()[0]
            print(f"{code}  {verdict(found):10}  {found.seconds:5.1f} s  {said}")
        print(
            f"With {timeout:g} s each:", dict(Counter(map(verdict, results.values()))), flush=True
        )
        codes = [code for code, found in results.items() if not found]


if __name__ == "__main__":
    main()
