"""Any executor, and any number of jobs, gives the same results and the same certificates."""

import os
import pickle
import sys
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import chdir
from dataclasses import replace

import psutil
import pytest
from cli.running import HALVES, PATIENCE, files_in, write
from runtime.executors import EXECUTORS, MIXED, NOT_PROVED, Inline, processes

import cgtproof
from cgtproof.language import read_source
from cgtproof.runtime import pool, transport, verdict
from cgtproof.runtime.executors import LimitedExecutor
from cgtproof.runtime.options import Limits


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


def test_an_executor_that_cancels_a_call_is_given_no_more():
    class Cancelling(Inline):
        calls = 0

        def submit(self, fn):
            self.calls += 1
            (future := Future()).cancel()
            return future

    executor = Cancelling()
    results = cgtproof.check(text=HALVES + "theorem t: 0 = 0", executor=executor)
    assert ([result.status for result in results], executor.calls) == (["unknown"] * 2, 1)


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
        endless = LimitedExecutor(executor, 1, Limits(0.1)).submit(exec, "while True: pass")
        assert "time limit of 0.1 s" in str(endless.exception())
        assert cgtproof.prove("1 > 0", executor=executor)


def test_the_workers_within_an_executor_end_when_idle(monkeypatch):
    monkeypatch.setattr(pool, "_IDLE", 0)
    pid = LimitedExecutor(Inline(), 1, Limits(PATIENCE)).submit(os.getpid).result()
    pool._expiries[os.getpid()].join()
    assert not psutil.pid_exists(pid)


class Replying(Inline):
    """Answers every call alike, as a faulty machine might."""

    def __init__(self, reply):
        self.reply = reply

    def submit(self, fn):
        return super().submit(pickle.dumps, (self.reply, None))


def judged(text):
    return verdict.judge(read_source(text)[-1], None, PATIENCE)


def forged(text):
    """A refutation that calls itself a proof."""
    result, update, _ = judged(text)
    content = update.content.replace(b'"refuted"', b'"proved"')
    return verdict.Judgement(replace(result, status="proved"), update._replace(content=content))


@pytest.mark.parametrize(
    ("text", "reply", "cause"),
    [
        ("theorem t: 0 > 1", forged, ""),
        ("theorem t: 0 > 1", lambda _: judged("theorem t: 1 > 0"), "another statement"),
        ("theorem t: 1 > 0", lambda _: judged("theorem u: 1 > 0"), "another name"),
        ("theorem t: 1 > 0", lambda text: judged(text)._replace(update=None), "no certificate"),
        (
            "theorem t: forall G: game, G + 0 = G by definition",
            lambda text: judged(text.removesuffix("by definition")),
            "`by definition` forbids",
        ),
    ],
)
def test_a_verdict_from_an_executor_needs_the_kernel_here(tmp_path, text, reply, cause):
    path, executor = write(tmp_path / "a.cgt", text), Replying(reply(text))
    (result,) = cgtproof.check(path, certificates=tmp_path / "out", executor=executor)
    assert result.status == "unknown"
    assert result.message.startswith("the kernel here rejected the verdict that a worker sent")
    assert cause in result.message
    assert files_in(tmp_path) == ["a.cgt"]


def test_the_status_is_read_from_the_certificate():
    [theorem] = read_source("theorem t: 0 > 1")
    honest = verdict.judge(theorem, None, PATIENCE)
    claimed = honest._replace(
        result=replace(honest.result, status="proved", counterexample={"n": "1"})
    )
    assert verdict.confirm(theorem, claimed, None, PATIENCE) == honest


def test_a_certificate_that_an_executor_accepts_needs_the_kernel_here(tmp_path):
    path = tmp_path / "t.json"
    path.write_bytes(forged("theorem t: 0 > 1").update.content)
    assert cgtproof.verify(path, executor=Replying(None)).status == "rejected"


def test_a_call_whose_process_dies_is_tried_once_more(tmp_path):
    marker, limited = tmp_path / "died", LimitedExecutor(Inline(), 1, Limits(PATIENCE))
    dies_once = f"import os\nif not os.path.exists(p := {str(marker)!r}): os.mkdir(p); os._exit(3)"
    assert limited.submit(exec, dies_once, {}).result() is None
    assert marker.exists()
    assert "died (exit status 3)" in str(limited.submit(os._exit, 3).exception())
