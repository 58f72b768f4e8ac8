"""Scores the prover on the claims in parametric/. README.md says what the figures mean."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

CLAIMS = Path(__file__).resolve().parent / "parametric"
EXPECTED = {"true.cgt": "proved", "false.cgt": "refuted"}

Result = dict[str, Any]


def cgtproof(*args: object) -> list[Result]:
    command = [sys.executable, "-m", "cgtproof", *map(str, args), "--json"]
    done = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8")
    if not done.stdout:
        sys.exit(f"cgtproof {args[0]} gave no results, and ended with status {done.returncode}")
    return json.loads(done.stdout)["results"]


def measure(timeout: float) -> tuple[list[Result], list[Result]]:
    """The searches and the verifications. An empty folder leaves no proof to be reused."""
    files = [CLAIMS / name for name in EXPECTED]
    with tempfile.TemporaryDirectory() as folder:
        options = ["--certificates", folder, "--timeout", timeout, "--jobs", 1]
        searches = cgtproof("check", *files, *options)
        certificates = [result["certificate"] for result in searches if result["certificate"]]
        return searches, cgtproof("verify", *certificates) if certificates else []


def slowest(results: list[Result]) -> str:
    if not results:
        return "none"
    result = max(results, key=lambda result: result["seconds"])
    return f"{result['seconds']:.2f} s ({result['name']})"


def report(searches: list[Result], verifications: list[Result]) -> bool:
    """Print the figures, and say whether all is sound. An `unknown` only lowers the score."""
    missed = [r for r in searches if r["status"] != EXPECTED[Path(r["file"]).name]]
    wrong = [r for r in missed if r["status"] in EXPECTED.values()]
    rejected = [r for r in verifications if r["status"] == "rejected"]
    for result in missed + rejected:
        reason = result["message"].partition("\n")[0]
        print(f"{result['status']:8} {result['name'] or result['file']}: {reason}")
    print(f"score                 {len(searches) - len(missed)} of {len(searches)}")
    print(f"wrong verdicts        {len(wrong)}")
    print(f"median search         {statistics.median(r['seconds'] for r in searches):.2f} s")
    print(f"slowest search        {slowest(searches)}")
    print(f"slowest verification  {slowest(verifications)}")
    return not rejected and all(result["status"] == "unknown" for result in missed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timeout", type=float, default=30, help="seconds for each theorem")
    return 0 if report(*measure(parser.parse_args().timeout)) else 1


if __name__ == "__main__":
    sys.exit(main())
