"""Times each workload in speed/ beside two calculators. README.md says what the figures mean."""

import argparse
import compileall
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

from speed.peers import FACTS, PEERS, UNSUPPORTED

import cgtproof

FOLDER = Path(__file__).resolve().parent / "speed"
COLUMNS = ["Workload", "cgtproof", *PEERS, "`verify`", "Memory", "Certificate"]


class Run(NamedTuple):
    status: int
    seconds: float
    megabytes: float  # of the largest process
    output: bytes


def timed(command: list[object], limit: float) -> Run:
    """Run a fresh process, and kill it at the limit."""
    with tempfile.TemporaryFile() as output:
        started = time.monotonic()
        process = subprocess.Popen(list(map(str, command)), stdout=output)
        watchdog = threading.Timer(limit, process.kill)
        watchdog.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - started
        watchdog.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        unit = 1 << 20 if sys.platform == "darwin" else 1 << 10
        return Run(process.returncode, seconds, usage.ru_maxrss / unit, output.read())


def theorem_file(name: str) -> str:
    text = (FOLDER / "workloads.cgt").read_text(encoding="utf-8")
    return re.sub(rf"(?m)^theorem (?!{name}:).*\n", "", text)


def ours(name: str, limit: float) -> tuple[Run, Run, int]:
    """Checking from nothing; verifying what that wrote; and its size in bytes."""
    command = [sys.executable, "-m", "cgtproof"]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "workload.cgt")
        file.write_text(theorem_file(name), encoding="utf-8")
        options = ["--certificates", folder, "--timeout", limit, "--jobs", 1, "--json"]
        check = timed([*command, "check", file, *options], 2 * limit)
        if check.status:
            sys.exit(f"{name} was not proved: {check.output.decode()}")
        certificate = Path(json.loads(check.output)["results"][0]["certificate"])
        verify = timed([*command, "verify", certificate], limit)
        if verify.status:
            sys.exit(f"the certificate of {name} was rejected")
        return check, verify, certificate.stat().st_size


def theirs(peer: str, name: str, seconds: float, options: argparse.Namespace) -> str:
    command = [options.python, FOLDER / "peers.py", peer, name]
    runs = [timed(command, options.limit)]
    if runs[0].status == UNSUPPORTED:
        return "lacks it"
    if runs[0].status < 0:
        return f"over {options.limit:.0f} s (over {options.limit / seconds:.0f}×)"
    if runs[0].status:
        sys.exit(f"{peer} failed on {name}")
    runs += [timed(command, options.limit) for _ in range(options.repeat - 1)]
    best = min(run.seconds for run in runs)
    return f"{best:.2f} s ({best / seconds:.1f}×)"


def row(name: str, options: argparse.Namespace) -> list[str]:
    checks, verifies, sizes = zip(
        *[ours(name, options.limit) for _ in range(options.repeat)], strict=True
    )
    seconds = min(run.seconds for run in checks)
    return [
        f"`{name}`",
        f"{seconds:.2f} s",
        *[theirs(peer, name, seconds, options) for peer in PEERS],
        f"{min(run.seconds for run in verifies):.2f} s",
        f"{max(run.megabytes for run in checks):.0f} MB",
        f"{sizes[0] / 1000:.0f} kB",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(FACTS), help="all workloads by default")
    parser.add_argument("--limit", type=float, default=60, help="seconds for each process")
    parser.add_argument("--repeat", type=int, default=1, help="report the best of this many")
    parser.add_argument("--python", default=sys.executable, help="one that has the calculators")
    options = parser.parse_args()
    # pip compiled the calculators as it installed them, but does not compile a checkout.
    compileall.compile_dir(Path(cgtproof.__file__).parent, quiet=1)
    print(f"| {' | '.join(COLUMNS)} |\n|{'---|' * len(COLUMNS)}")
    for name in options.names:
        print(f"| {' | '.join(row(name, options))} |", flush=True)


if __name__ == "__main__":
    main()
