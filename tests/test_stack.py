"""Deep recursion works on every Python, and from many threads under a cap on memory.

CI runs this file on Python 3.13 too, with the usual Python as `CGTPROOF_OTHER_PYTHON`.
"""

import json
import os
import pickle
import subprocess
import sys
from functools import cache

import pytest
from cli.running import PATIENCE, results, write

from cgtproof.stack import with_deep_stack

OTHER_PYTHON = os.environ.get("CGTPROOF_OTHER_PYTHON", sys.executable)
DEPTH = 20_000  # past the limit on calls through C, on every platform
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")


def through_cache(depth):
    count = cache(lambda n: n and count(n - 1) + 1)
    return count(depth)


def through_generator(n):
    return n and sum(through_generator(m) + 1 for m in [n - 1])


def through_map(n):
    return n and max(map(through_map, [n - 1])) + 1


def through_data(depth):
    nested = json.loads("[" * depth + "]" * depth)
    assert pickle.loads(pickle.dumps(nested)) == nested
    return len(repr(nested)) // 2


@pytest.mark.parametrize("count", [through_cache, through_generator, through_map, through_data])
def test_recursion_through_c_goes_deep(count):
    assert with_deep_stack(lambda: count(DEPTH)) == DEPTH


DEEP = "\n".join(
    [
        "def count(n: nat) = if n = 0 then 0 else count(n - 1) + 1",
        "def tower(n: nat) = if n = 0 then 0 else {tower(n - 1) |}",
        "theorem counted: count(1500) = 1500",
        "theorem towered: tower(5000) > 0",
        "theorem nested: " + "{0|" * 1200 + "0" + "}" * 1200 + " > 0",
    ]
)


def test_deep_theorems_get_the_same_certificates_on_another_python(tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    for folder in (here, there):
        write(folder / "a.cgt", DEEP)
    check = "check", "a.cgt", "--jobs", "1", "--timeout", str(PATIENCE)
    _, found = results(here, *check)
    assert [result["status"] for result in found] == ["proved"] * 3
    if sys.executable == OTHER_PYTHON:
        there = here
    else:
        subprocess.run([OTHER_PYTHON, "-m", "cgtproof", *check], cwd=there, check=True)
        assert stored(here) == stored(there)
    _, found = results(there, "verify", "certificates")
    assert [result["status"] for result in found] == ["proved"] * 3


def stored(folder):
    return {path.name: path.read_bytes() for path in folder.glob("certificates/a/*.json*")}


def output_under_cap(kibibytes, program):
    cap = f"import resource as r; r.setrlimit(r.RLIMIT_AS, ({kibibytes} << 10,) * 2)\n"
    command = [sys.executable, "-c", cap + program]
    return subprocess.check_output(command, text=True, timeout=PATIENCE).split()


@on_linux
def test_endless_recursion_through_c_ends_before_the_stack_does():
    program = """
from functools import cache
from cgtproof.stack import with_deep_stack
cached = cache(lambda n: cached(n + 1))
mapped = lambda n: max(map(mapped, [n]))
generated = lambda n: any(generated(m) for m in [n])
for endless in (cached, mapped, generated):
    try:
        with_deep_stack(lambda: endless(0))
    except RecursionError:
        print("stopped")
"""
    assert output_under_cap(400_000, program) == ["stopped"] * 3


@on_linux
def test_threads_work_at_once_under_a_cap():
    program = """
import threading
from concurrent.futures import ThreadPoolExecutor
from cgtproof import Game, parse, prove
together = threading.Barrier(6)
def work(n):
    together.wait()
    game = parse(f"{{{n} | *}}")
    is_zero = game - game == Game()
    return is_zero and prove(f"forall k: nat, k + {n} >= 0").status
with ThreadPoolExecutor(6) as threads:
    print(*threads.map(work, range(6)))
"""
    assert output_under_cap(4_000_000, program) == ["proved"] * 6


@on_linux
def test_a_thread_that_starts_meanwhile_gets_no_deep_stack():
    program = """
import sys, threading
from cgtproof import stack
stack.HAS_ONE_STACK = False
sizes = set()
def watch(frame, event, argument):
    sizes.add(size := threading.stack_size())
    threading.stack_size(size)
sys.setprofile(watch)  # another thread can run wherever this is called
stack.with_deep_stack(int)
sys.setprofile(None)
print(*sizes)
"""
    assert output_under_cap(4_000_000, program) == ["0"]
