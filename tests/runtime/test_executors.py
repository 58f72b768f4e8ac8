"""Any executor, and any number of jobs, gives the same results and the same certificates."""

import os
import pickle
import sys
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import chdir

import psutil
import pytest
from cli.running import HALVES, PATIENCE, UPS, files_in, write
from runtime.executors import EXECUTORS, Inline, processes

import cgtproof
from cgtproof.language import read_source
from cgtproof.runtime import pool, transport
from cgtproof.runtime.options import Limits
from cgtproof.runtime.pool import LimitedExecutor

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


def outcome(folder, **options):
    write(folder / "a.cgt", MIXED)
    with chdir(folder):
        results = cgtproof.check("a.cgt", timeout=120, **options)
    return results, {name: (folder / name).read_bytes() for name in files_in(folder)}


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    results, files = outcome(tmp_path_factory.mktemp("reference"), jobs=1)
    assert {result.name: result.status for result in results if not result} == NOT_PROVED
    assert len(files) == 1 + 9
    return results, files


def test_the_number_of_jobs_changes_nothing(tmp_path, reference):
    assert outcome(tmp_path, jobs=4) == reference


@pytest.mark.parametrize("kind", EXECUTORS)
def test_the_executor_changes_nothing_and_is_left_open(tmp_path, reference, kind):
    with EXECUTORS[kind]() as executor:
        assert outcome(tmp_path, executor=executor) == reference
        # Now with stored certificates, and with workers that are older than the run.
        assert outcome(tmp_path, executor=executor) == reference
        assert executor.submit(abs, -1).result() == 1


def test_a_worker_reuses_a_certificate_whose_file_it_cannot_see(tmp_path):
    class Hiding(Inline):
        def submit(self, fn):
            os.rename(tmp_path / "out", tmp_path / "hidden")
            future = super().submit(fn)
            os.rename(tmp_path / "hidden", tmp_path / "out")
            return future

    path, options = write(tmp_path / "a.cgt", HALVES), {"certificates": tmp_path / "out"}
    cgtproof.check(path, **options)
    assert [r.method for r in cgtproof.check(path, executor=Hiding(), **options)] == ["stored"]


def test_threads_may_call_at_once():
    claims = [f"forall n: nat, n >= {k} -> n·↑ > *" for k in range(6)]
    limit = sys.getrecursionlimit()

    def settle(claim):
        result = cgtproof.prove(claim, executor=Inline())
        return result, result.certificate.proof()

    with ThreadPoolExecutor(6) as callers:
        together = list(callers.map(settle, claims))
    assert together == list(map(settle, claims))
    assert [result.status for result, _ in together] == ["refuted"] * 2 + ["proved"] * 4
    assert sys.getrecursionlimit() == limit


def test_a_broken_executor_gives_unknown_and_costs_no_certificate(tmp_path):
    path = write(tmp_path / "a.cgt", HALVES)
    options = {"certificates": tmp_path / "out"}
    cgtproof.check(path, **options)
    with processes("spawn", 1) as executor:
        with pytest.raises(BrokenExecutor):
            executor.submit(os._exit, 1).result()
        (result,) = cgtproof.check(path, executor=executor, **options)
    assert result.status == "unknown"
    assert "the executor gave no answer" in result.message
    assert files_in(tmp_path / "out") == ["a/halves.json"]


class Recording(Inline):
    def __init__(self):
        self.sizes = []

    def submit(self, fn):
        self.sizes.append(len(pickle.dumps(fn)))
        return super().submit(fn)


def test_a_call_does_not_carry_the_lemmas():
    executor = Recording()
    assert cgtproof.prove("forall G: game, G + 1 > G", imports="foundations", executor=executor)
    assert max(executor.sizes) < 500


def test_an_interrupted_check_submits_no_more(tmp_path):
    def interrupt(_):
        raise KeyboardInterrupt

    path = write(tmp_path / "a.cgt", "".join(f"theorem t{n}: 0 = 0\n" for n in range(50)))
    executor = Recording()
    with pytest.raises(KeyboardInterrupt):
        cgtproof.check(path, certificates=None, jobs=1, executor=executor, on_result=interrupt)
    assert len(executor.sizes) <= 3


def test_a_long_chain_of_lemmas_pickles_without_deep_recursion(monkeypatch):
    chain = "".join(f"lemma t{n}: 0 = 0 using t{n + 1}\n" for n in range(2000))
    theorems = read_source(chain + "lemma t2000: 0 = 0")
    monkeypatch.setattr(transport, "with_deep_stack", lambda job: job())
    monkeypatch.setattr(transport, "_received", {})
    payload = transport.Payload(theorems)
    reference = payload.reference(theorems[0])
    with pytest.raises(transport.NotReceived):
        transport.apply(id, reference)
    assert transport.apply(lambda t: t, payload.attached(reference)) == theorems[0]
    cited = transport.apply(lambda t: t.using[0].theorem, reference)
    assert cited is transport.apply(lambda t: t, payload.reference(theorems[1]))


@pytest.mark.parametrize("kind", EXECUTORS)
def test_limits_hold_on_any_executor(kind):
    claim = "outcome(domineering(8, 8)) = N"
    with EXECUTORS[kind]() as executor:
        result = cgtproof.prove(claim, memory=1, executor=executor)
        assert (result.status, "memory limit of 1 MiB" in result.message) == ("unknown", True)
        endless = LimitedExecutor(executor, Limits(0.1)).submit(exec, "while True: pass")
        assert "time limit of 0.1 s" in str(endless.exception())
        assert cgtproof.prove("1 > 0", executor=executor)


def test_the_workers_within_an_executor_end_when_idle(monkeypatch):
    monkeypatch.setattr(pool, "_IDLE", 0)
    pid = LimitedExecutor(Inline(), Limits(PATIENCE)).submit(os.getpid).result()
    pool._expiries[os.getpid()].join()
    assert not psutil.pid_exists(pid)
