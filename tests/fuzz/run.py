"""Runs a fuzzer for a while: `python tests/fuzz/run.py tampering --minutes 10 --seed 1000`."""

import argparse
import sys
import time
import traceback
from collections import Counter
from importlib import import_module
from itertools import count
from pathlib import Path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fuzzer", choices=["tampering", "claims", "meanings"])
    parser.add_argument("--minutes", type=float, default=10, help="of CPU; 0 runs one seed")
    parser.add_argument("--seed", type=int, default=0, help="the first one")
    options = parser.parse_args()
    sys.path[0] = str(Path(__file__).parents[1])
    sys.setrecursionlimit(5000)
    trial, tally = import_module(f"fuzz.{options.fuzzer}").trial, Counter()
    for seed in count(options.seed):
        try:
            tally[trial(seed)] += 1
        except KeyboardInterrupt:
            break
        except BaseException:
            tally["FAULT"] += 1
            print(f"seed {seed}: {traceback.format_exc(-3)[-1500:]}", flush=True)
        if time.process_time() > 60 * options.minutes:
            break
    print(f"{tally.total()} trials: {dict(tally.most_common())}")
    return bool(tally["FAULT"])


if __name__ == "__main__":
    sys.exit(main())
