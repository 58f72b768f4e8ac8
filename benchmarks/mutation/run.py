"""Mutation testing of the kernel: does a test fail when any one check is dropped or weakened?

The tests are collected once. Each mutant is then put into a forked copy of this process, which
runs the tests that reach the changed statement, likeliest first, until one fails.
"""

import argparse
import builtins
import gc
import json
import os
import resource
import signal
import sys
import time
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any

import hypothesis
import msgspec
import pytest
import z3  # noqa: F401  # once here, and not in every fork
from _pytest.runner import runtestprotocol
from mutants import KERNEL, Mutant, functions, live_functions, mutants, with_probes

ROOT = KERNEL.parents[1]
SURVIVORS = Path(__file__).with_name("survivors.toml")
MEMORY = 2 << 30


def harmless() -> dict[str, str]:
    """Each mutant that is meant to survive, with its kind of reason."""
    groups = tomllib.loads(SURVIVORS.read_text(encoding="utf-8"))
    return {name: kind for kind, group in groups.items() for name in group}


def forked(work: Callable[[], Iterator[Any]]) -> list[Any]:
    """What `work` yields in a child process, up to its end or its death."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            for message in work():
                os.write(writing, json.dumps(message).encode() + b"\n")
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        messages = [json.loads(line) for line in pipe]
    os.waitpid(child, 0)
    return messages


def passes(test: pytest.Item, seconds: float) -> bool:
    """Run one test. Past so much processor time, the signal ends the process."""
    signal.setitimer(signal.ITIMER_PROF, seconds)
    return not any(report.failed for report in runtestprotocol(test, log=False))


class Campaign:
    """A pytest plugin that takes the place of the ordinary run."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.notes: dict[str, Any] = {"tests": {}, "killers": {}}
        if options.notes.exists():
            self.notes = json.loads(options.notes.read_text())
        self.tests: dict[str, pytest.Item] = {}
        self.results: dict[str, str] = {}
        self.harmless = harmless()

    def pytest_runtest_makereport(self, item: pytest.Item) -> None:
        # Only the outcome is read, and a traceback takes longer than most tests.
        item.repr_failure = item._repr_failure_py = lambda *_, **__: ""  # type: ignore[method-assign, assignment]

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed:
            pytest.exit("the tests could not be collected", 2)
        self.tests = {test.nodeid: test for test in session.items}
        self.live = live_functions()
        gc.freeze()  # or each fork would copy every page that the collector visits
        self.survey()
        self.reaching: dict[str, list[str]] = defaultdict(list)
        for name in self.tests:
            for place in self.notes["tests"][name][1]:
                self.reaching[place].append(name)
        for mutant in filter(self.is_chosen, mutants()):
            if self.options.survivors and mutant.name in self.notes["killers"]:
                self.results[mutant.name] = "killed"
                continue
            self.results[mutant.name] = result = self.judge(mutant)
            print(f"{result:9} {mutant.name}", file=sys.__stdout__, flush=True)
            if len(self.results) % 25 == 0:
                self.save()
        self.save()
        return True

    def save(self) -> None:
        """Whole or not at all, so that a run that is stopped can be resumed."""
        draft = self.options.notes.with_suffix(".tmp")
        draft.write_bytes(msgspec.json.encode(self.notes))
        draft.replace(self.options.notes)

    def is_chosen(self, mutant: Mutant) -> bool:
        return not self.options.only or mutant.name.startswith(tuple(self.options.only))

    def survey(self) -> None:
        """Note how long each new test takes, and which statements it reaches."""
        known = self.notes["tests"]

        def measure(name: str) -> Iterator[Any]:
            start = time.process_time()
            if passes(self.tests[name], 600):
                yield name, [time.process_time() - start, list(vars(builtins)["probed"])]

        def work() -> Iterator[Any]:
            vars(builtins)["probed"] = {}
            for function in functions():
                function.install(with_probes(function), self.live)
            # Each in a fork of its own, or the kernel's caches would hide what it reaches.
            for name in [name for name in self.tests if name not in known]:
                yield from forked(partial(measure, name))

        known.update(forked(work))
        self.save()
        if failed := self.tests.keys() - known.keys():
            pytest.exit(f"{min(failed)} fails with no mutant", 2)

    def plan(self, mutant: Mutant) -> list[str]:
        """The tests to try: the likeliest first. Few are spent on a mutant known to be harmless."""
        known, killers = self.notes["tests"], self.notes["killers"]
        module = mutant.name.partition(".")[0]
        nearby = {t for name, t in killers.items() if name.startswith(f"{mutant.function.name}:")}
        related = {t for name, t in killers.items() if name.startswith(f"{module}.")}

        def cost(test: str) -> float:
            is_named = f"[{mutant.function.qualname}]" in test
            promise = 30 if is_named or test in nearby else 4 if test in related else 1
            return float(known[test][0]) / promise

        tests = sorted(self.reaching[mutant.place], key=cost)
        if mutant.name in self.harmless:
            spent = accumulate(known[name][0] for name in tests)
            tests = tests[: sum(total <= self.options.budget for total in spent)]
        return [name for name in [killers.get(mutant.name)] if name in self.tests] + tests

    def judge(self, mutant: Mutant) -> str:
        plan = self.plan(mutant)
        while (outcomes := self.attempt(plan, mutant)) != [True] * len(plan):
            if True not in outcomes:
                self.notes["killers"][mutant.name] = plan[0]
                return "killed" if outcomes else "hung"
            # Late in a long run, a test may fail for want of memory. It must fail afresh too.
            plan = plan[outcomes.count(True) :]
        self.notes["killers"].pop(mutant.name, None)
        return "survived"

    def attempt(self, plan: list[str], mutant: Mutant) -> list[bool]:
        """Whether each test passes, as far as the first that does not."""

        def work() -> Iterator[bool]:
            mutant.function.install(mutant.tree(), self.live)
            for name in plan:
                yield (passed := passes(self.tests[name], 1 + 5 * self.notes["tests"][name][0]))
                if not passed:
                    return

        return forked(work)


def report(results: dict[str, str]) -> int:
    """Print the score. Fail if the list of survivors is not exactly those that survive."""
    kinds = harmless()
    alive = {name for name, result in results.items() if result == "survived"}
    stale = (kinds.keys() & results.keys() - alive) | (kinds.keys() - {m.name for m in mutants()})
    for label, names in (("unexplained", alive - kinds.keys()), ("no survivor", stale)):
        for name in sorted(names):
            print(f"{label}: {name}")
    counts = Counter(kinds.get(n, "unexplained") if n in alive else r for n, r in results.items())
    print(f"{len(results)} mutants:", ", ".join(f"{n} {kind}" for kind, n in counts.most_common()))
    return int(bool(stale or counts["unexplained"]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="modules or functions, such as tables.Landings")
    parser.add_argument(
        "--survivors", action="store_true", help="skip mutants killed before: resume"
    )
    parser.add_argument(
        "--budget", type=float, default=0.5, help="seconds of tests for a listed survivor"
    )
    parser.add_argument(
        "--notes",
        type=Path,
        default=ROOT / ".mutation.json",
        help="where coverage and killers are kept between runs; delete it to measure afresh",
    )
    campaign = Campaign(parser.parse_args())
    sys.path.insert(0, str(ROOT))
    # A failure need not be shrunk, and one mutant's failures must not be saved for the next.
    hypothesis.settings.register_profile("mutation", database=None, phases=["generate"])
    hypothesis.settings.load_profile("mutation")
    flags = ["-qq", "--capture=sys", "--disable-warnings"]
    flags += ["-p", "no:cacheprovider", "-p", "no:hypothesispytest"]
    status = pytest.main([str(ROOT / "tests" / "kernel"), *flags], plugins=[campaign])
    return int(status) or report(campaign.results)


if __name__ == "__main__":
    sys.exit(main())
