"""CPU time and peak memory of `cgtproof check` at a size and at ten times that size. POSIX only."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path


def lines(count: int, line: str) -> str:
    return "".join(line.format(n=n, before=n - 1) + "\n" for n in range(1, count + 1))


def imports(count: int) -> list[str]:
    link = 'import "{0}.cgt"\ndef d{1} = {{d{0} |}}\ntheorem t{1}: d{1} > 0'
    return ["def d0 = 0", *[link.format(n - 1, n) for n in range(1, count + 1)]]


def cases(count: int) -> str:
    games = ", ".join(f"{{{n // 40} | {n % 40} - 20}}" for n in range(count))
    return f"theorem t: forall G in [{games}], RS(G) <= LS(G) and (G > 0 -> RS(G) >= 0)"


# Each job's smaller size, and its theorem file at a size. Several files are named 0.cgt, 1.cgt, …
JOBS: dict[str, tuple[int, Callable[[int], str | list[str]]]] = {
    "theorems": (200, lambda n: lines(n, "theorem t{n}: 1/2 + 1/2 = 1")),
    "mistakes": (200, lambda n: lines(n, "def d{n} = 0\ntheorem t{n}: missing{n} = 0")),
    "definitions": (2_000, lambda n: lines(n, "def d{n} = {{{n} | 0}}") + "theorem t: d1 || 0"),
    "chain": (
        200,
        lambda n: "def d0 = 0\n" + lines(n, "def d{n} = {{d{before} |}}") + f"theorem t: d{n} > 0",
    ),
    "imports": (9, imports),
    "cases": (150, cases),
    "recursion": (
        10_000,
        lambda n: f"def f(n: nat) = if n = 0 then 0 else f(n-1) + 1\ntheorem t: f({n}) = {n}",
    ),
    "braces": (100, lambda n: "theorem t: " + "{0 | " * n + "0" + "}" * n + " > 0"),
    "options": (1_000, lambda n: f"theorem t: {{{', '.join(map(str, range(n)))} |}} > 0"),
    "digits": (4_000, lambda n: f"theorem t: {'9' * n} > 0"),
    "rules": (
        20,
        lambda n: (
            "ruleset r: left "
            + ", ".join(f'"a{k:08b}" -> "#{k:08b}"' for k in range(n))
            + '\ntheorem t: r("a00000001") > 0'
        ),
    ),
    "column": (30, lambda n: f"import rulesets\ntheorem t: domineering({n}, 1) = {n // 2}"),
    "stalk": (10, lambda n: f'import rulesets\ntheorem t: hackenbush("L{"R" * n}") = 1/2^({n})'),
    "run": (30, lambda n: f'import rulesets\ntheorem t: push("{"L" * n}") > 0'),
}


def measured(texts: str | list[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for number, text in enumerate([texts] if isinstance(texts, str) else texts):
            Path(folder, f"{number}.cgt").write_text(text, encoding="utf-8")
        options = ["--json", "--jobs", "1", "--timeout", "400", "--memory", "3000"]
        command = [sys.executable, "-m", "cgtproof", "check", ".", *options]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
            status = json.load(process.stdout)["results"][-1]["status"]
            usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    return f"{usage.ru_utime + usage.ru_stime:6.1f} s {megabytes:5} MiB {status:8}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--job", choices=JOBS, action="append", help="all by default")
    for name in parser.parse_args().job or JOBS:
        size, text = JOBS[name]
        print(f"{name:12}", *[f"{n:7} {measured(text(n))}" for n in (size, 10 * size)], flush=True)


if __name__ == "__main__":
    main()
