"""Processor time to certify who wins large boards, beside an earlier checkout's. POSIX only."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def chequered(rows: int, columns: int) -> str:
    cells = ["".join("xo"[(r + c) % 2] for c in range(columns)) for r in range(rows)]
    return f'clobber("{"|".join(cells)}")'


# Each claim, and the seconds that MCGS 1.5 took for it on another machine, with no database.
BOARDS = {
    "Clobber 4×4": (f"outcome({chequered(4, 4)}) = N", "0.2"),
    "Clobber 4×5": (f"outcome({chequered(4, 5)}) = N", "2.4"),
    "Clobber 1×40": (f"outcome({chequered(1, 40)}) = N", "9.3"),
    "Domineering 4×8": ("outcome(domineering(4, 8)) = R", "2.9"),
    "Domineering 6×6": ("outcome(domineering(6, 6)) = N", "15.9"),
    "Domineering 6×7": ("outcome(domineering(6, 7)) = L", "over 75"),
    "Cram 5×5": ("outcome(cram(5, 5)) = P", ""),
    "Cram 6×6": ("outcome(cram(6, 6)) = P", ""),
}


def seconds(checkout: Path, claim: str, timeout: float) -> float | None:
    """For `check` in a fresh process, with no stored certificate. None if it proves nothing."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.cgt").write_text(f"import rulesets\ntheorem t: {claim}", encoding="utf-8")
        options = ["--json", "--jobs", "1", "--timeout", str(timeout)]
        command = [sys.executable, "-m", "cgtproof", "check", "a.cgt", *options]
        variables = {**os.environ, "PYTHONPATH": str(checkout.resolve())}
        with subprocess.Popen(
            command, cwd=folder, env=variables, stdout=subprocess.PIPE
        ) as process:
            status = json.load(process.stdout)["results"][0]["status"]
            usage = os.wait4(process.pid, 0)[2]
    if status not in ("proved", "unknown"):
        sys.exit(f"{claim}: {status}")
    return usage.ru_utime + usage.ru_stime if status == "proved" else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(BOARDS), help="all boards by default")
    parser.add_argument("--before", type=Path, help="a checkout to compare with")
    parser.add_argument("--timeout", type=float, default=30)
    options = parser.parse_args()
    checkouts = [Path(__file__).parents[1], *filter(None, [options.before])]
    for name in options.names:
        claim, mcgs = BOARDS[name]
        times = [seconds(checkout, claim, options.timeout) for checkout in checkouts]
        cells = [f"{t:.1f} s" if t else "unknown" for t in times]
        ratio = f"{times[0] / times[1]:.2f}" if len(times) == 2 and all(times) else ""
        print(f"| {' | '.join([name, *cells, ratio, mcgs])} |", flush=True)


if __name__ == "__main__":
    main()
