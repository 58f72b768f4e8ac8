"""Times `cgtproof check` on files of many small theorems: afresh, then with stored certificates."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

DEFINITIONS = """\
def half = {0 | 1}
def switch(n: int) = {n | -n}
def heap(n: nat) = {heap(n-k) for k in 1..2 if k <= n | heap(n-k) for k in 1..2 if k <= n}
"""
HEADERS = {"plain": "", "defs": DEFINITIONS, "foundations": "import foundations\n"}


def claims(i: int, variant: str) -> list[str]:
    """One true claim of each kind. Their sizes stay bounded, so that only their count grows."""
    a, b, n = i % 16, i // 16 % 16, 1 + i % 50
    found = [
        f"{a}/8 + {b}/4 = {a + 2 * b}/8",
        f"{{{n} | -{n}}} || 0",
        f"*{a} + *{b} = *{a ^ b}",
        f"{{0 | {n}}} > 0",
        f"forall n: nat, n + {i + 1} > 0" if i % 2 else f"forall n: nat, {{n + {n} | 0}} |> 0",
    ]
    if variant == "defs":
        found += [f"half + {a} > {a}", f"switch({n}) || 0", f"heap({a}) = *{a % 3}"]
    if variant == "foundations":
        found += [f"forall G: game, G + {n} > G"]
    return found


def theorem_file(count: int, variant: str) -> str:
    statements = [claim for i in range(count) for claim in claims(i, variant)][:count]
    return HEADERS[variant] + "".join(f"theorem t{i}: {c}\n" for i, c in enumerate(statements))


def timed_check(folder: Path, count: int, options: list[str]) -> str:
    """Seconds on the clock, and of CPU in all processes."""
    command = [sys.executable, "-m", "cgtproof", "check", "many.cgt", "--json", *options]
    before, started = os.times(), time.monotonic()
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE)
    after, wall = os.times(), time.monotonic() - started
    results = json.loads(done.stdout)["results"] if done.stdout else []
    proved = sum(result["status"] == "proved" for result in results)
    if proved != count:
        sys.exit(f"only {proved} of {count} theorems were proved")
    cpu = sum(after[2:4]) - sum(before[2:4])
    return f"{wall:8.1f} {cpu:8.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=int, nargs="*", default=[2_000, 20_000])
    parser.add_argument("--variant", choices=HEADERS, action="append", help="all by default")
    parser.add_argument("--jobs", help="passed on to `check`")
    arguments = parser.parse_args()
    options = ["--jobs", arguments.jobs] if arguments.jobs else []
    print(f"{'variant':12} {'theorems':>8} {'first':>8} {'(CPU)':>8} {'rerun':>8} {'(CPU)':>8}")
    for variant in arguments.variant or HEADERS:
        for count in arguments.counts:
            with tempfile.TemporaryDirectory() as name:
                folder = Path(name)
                (folder / "many.cgt").write_text(theorem_file(count, variant), encoding="utf-8")
                first, rerun = (timed_check(folder, count, options) for _ in range(2))
            print(f"{variant:12} {count:8} {first} {rerun}", flush=True)


if __name__ == "__main__":
    main()
