"""A prover that hangs, dies or lies costs one theorem its verdict, and no more."""

import select
import signal
import subprocess
import sys

import pytest
from cli.running import (
    HALVES,
    HEEDS_CTRL_C,
    PATIENCE,
    STILL_CLOCK,
    command,
    files_in,
    results,
    run,
    statuses,
    write,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="faults are planted by forking")

FILE = "theorem target: 1 > 0\n" + HALVES


def planted(fault):
    """Python that makes the prover misbehave on the theorem `target`."""
    return f"""{STILL_CLOCK}
import cgtproof.prover as prover
from msgspec.structs import replace
from types import SimpleNamespace
from cgtproof.language import read_claim
honest = prover.prove
def forged(certificate):
    return SimpleNamespace(certificate=certificate, counterexample={{}}, note="", method="")
def prove(theorem, timeout):
    if theorem.name == "target":
        {fault}
    return honest(theorem, 60)
prover.prove = prove
"""


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("os.kill(os.getpid(), 9)", "died (signal 9"),
        ("raise KeyError('oops')", "internal error"),
        ("raise MemoryError", "memory"),
        ("raise prover.Undecided('no table closes')", "no table closes"),
        ("return honest(read_claim('2 > 0'), 60)", "another statement"),
        ("return forged(replace(honest(theorem, 60).certificate, steps=()))", "kernel rejected"),
    ],
)
def test_a_failing_prover_gives_unknown_and_the_rest_go_on(tmp_path, fault, cause):
    write(tmp_path / "a.cgt", FILE)
    status, found = results(tmp_path, "check", "a.cgt", "--jobs", 1, prelude=planted(fault))
    assert statuses(found) == [("target", "unknown"), ("halves", "proved")]
    assert cause in found[0]["message"]
    assert status == 1
    assert files_in(tmp_path / "certificates") == ["a/halves.json"]


def test_a_hang_ends_at_the_time_limit_and_the_old_certificate_is_set_aside(tmp_path):
    write(tmp_path / "a.cgt", "theorem target: 2 > 0\n" + HALVES)
    run(tmp_path, "check", "a.cgt")
    write(tmp_path / "a.cgt", FILE)
    arguments = "check", "a.cgt", "--timeout", 1, "--jobs", 1
    _, found = results(tmp_path, *arguments, prelude=planted("hang()"))
    assert statuses(found) == [("target", "unknown"), ("halves", "proved")]
    assert "time limit of 1 s" in found[0]["message"]
    assert files_in(tmp_path / "certificates") == ["a/halves.json", "a/target.json.stale"]


def test_the_memory_limit_stops_one_theorem(tmp_path):
    write(tmp_path / "a.cgt", FILE)
    prelude = planted("held = b'x' * (300 << 20); time.sleep(1000)")
    _, found = results(tmp_path, "check", "a.cgt", "--memory", 200, "--jobs", 1, prelude=prelude)
    assert statuses(found) == [("target", "unknown"), ("halves", "proved")]
    assert "memory limit of 200 MiB" in found[0]["message"]


def test_results_keep_the_file_order_when_a_later_one_is_ready_first(tmp_path):
    write(tmp_path / "a.cgt", FILE)
    prelude = planted("ready.wait()") + (
        "import cgtproof.store.store as store\n"
        "ready, save = multiprocessing.Event(), store.CertificateStore.save\n"
        "store.CertificateStore.save = lambda *args: (save(*args), ready.set())[0]"
    )
    _, found = results(tmp_path, "check", "a.cgt", "--jobs", 2, prelude=prelude)
    assert statuses(found) == [("target", "proved"), ("halves", "proved")]


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_no_worker_outlives_the_command(tmp_path, sent, status):
    write(tmp_path / "a.cgt", FILE)
    prelude = HEEDS_CTRL_C + planted("print('busy', flush=True); time.sleep(2000)")
    arguments = command("check", "a.cgt", "--jobs", 2, prelude=prelude)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(arguments, cwd=tmp_path, **pipes) as process:
        assert select.select([process.stdout], [], [], PATIENCE)[0]
        process.send_signal(sent)
        # The pipes stay open for as long as any worker lives.
        _, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == status
    assert b"Traceback" not in errors


def test_a_process_with_threads_is_not_forked(tmp_path):
    write(
        tmp_path / "a.cgt", "def half = {0|1}\ntheorem t: half = 1\ntheorem e: 1/3 = 0\n" + HALVES
    )
    prelude = (
        "import os, threading; del os.fork\n"
        "threading.Thread(target=threading.Event().wait, daemon=True).start()"
    )
    _, found = results(tmp_path, "check", "a.cgt", prelude=prelude)
    assert statuses(found) == [("t", "refuted"), ("e", "error"), ("halves", "proved")]


def test_time_in_which_a_worker_does_not_run_is_not_counted(tmp_path):
    write(tmp_path / "a.cgt", HALVES)
    prelude = (
        "import time, cgtproof.prover.proving as p; settle = p.settle\n"
        "p.settle = lambda *args: (time.sleep(3), settle(*args))[1]"
    )
    _, found = results(tmp_path, "check", "a.cgt", "--timeout", 0.5, prelude=prelude)
    assert statuses(found) == [("halves", "proved")]


@pytest.mark.parametrize("fault", ["os._exit(1)", "1 / 0", "hang()"])
def test_a_refutation_survives_a_failed_explanation(tmp_path, fault):
    write(tmp_path / "a.cgt", "theorem wrong: forall n: nat, n·↑ > 0\n" + HALVES)
    prelude = STILL_CLOCK + (
        "import cgtproof.prover, cgtproof.explain.refutation as refutation\n"
        f"refutation.reasons = lambda *_: {fault}"
    )
    _, found = results(tmp_path, "check", "a.cgt", "--jobs", 1, prelude=prelude)
    assert statuses(found) == [("wrong", "refuted"), ("halves", "proved")]
    assert "Counterexample: n = 0" in found[0]["message"]
    assert files_in(tmp_path / "certificates") == ["a/halves.json", "a/wrong.json"]
