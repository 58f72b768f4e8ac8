"""The executors that a caller might pass, and theorems of every kind to run on them."""

from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_all_start_methods, get_context

import pytest
from cli.running import HALVES, UPS

MIXED = f"""
import foundations
def heap(n: nat) = {{heap(n-k) for k in 1..2 if k <= n | heap(n-k) for k in 1..2 if k <= n}}
def endless = {{endless |}}
{HALVES}{UPS}
theorem period: forall n: nat, heap(n+3) = heap(n)
theorem wrong "With a title": forall n: nat, n·↑ > 0
theorem confused: {{3 | 1}} + ↑ > 2
theorem total: forall G, H: game, G <= H or H <= G
lemma gain: forall G: game, G + 1 > G
theorem cites: forall G: game, G + 1 + 1 > G + 1 using gain
theorem unasked: forall G, H: game, G >= H -> G + 1 > H
theorem rests_on_false: 1 > 0 using wrong
theorem third: 1/3 = 0
theorem undefined: forall n: nat, *(n-1) = *(n-1)
"""
NOT_PROVED = {
    **dict.fromkeys(["endless", "third", "undefined"], "error"),
    **dict.fromkeys(["wrong", "confused", "total"], "refuted"),
    "rests_on_false": "unknown",
}


class Inline(Executor):
    def submit(self, fn, /, *args, **kwargs):
        future = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


def processes(method, count=2):
    if method not in get_all_start_methods():
        pytest.skip(f"this system cannot {method}")
    return ProcessPoolExecutor(count, get_context(method))


EXECUTORS = {
    "inline": Inline,
    "threads": lambda: ThreadPoolExecutor(3),
    "fork": lambda: processes("fork"),
    "spawn": lambda: processes("spawn"),
}
