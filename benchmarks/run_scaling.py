"""Shows how the time to verify a strategy grows with the size of its certificate."""

import sys
import tempfile
from pathlib import Path

import cgtproof
from cgtproof.store.compression import read

# Domineering boards, with their outcomes.
BOARDS = {(4, 4): "N", (5, 5): "P", (5, 6): "R", (6, 6): "N", (6, 7): "L"}


def main() -> None:
    print("| Board | JSON | `verify` | For each kB |\n|---|---|---|---|")
    for (rows, columns), outcome in BOARDS.items():
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "board.cgt")
            claim = f"outcome(domineering({rows}, {columns})) = {outcome}"
            file.write_text(f"import rulesets\ntheorem board: {claim}\n")
            (result,) = cgtproof.check(file, certificates=folder, timeout=600)
            if not result or result.path is None:
                sys.exit(f"{claim} is {result.status}")
            size, seconds = len(read(result.path).data) / 1000, cgtproof.verify(result.path).seconds
        cells = [f"{size:.0f} kB", f"{seconds:.2f} s"]
        print(f"| {rows}×{columns} | {' | '.join(cells)} | {1000 * seconds / size:.1f} ms |")


if __name__ == "__main__":
    main()
