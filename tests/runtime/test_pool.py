"""The default executor."""

import os
import subprocess
import sys
import time
from concurrent.futures import as_completed

import psutil
import pytest
from cli.running import PATIENCE, write

from cgtproof.results.failures import Stopped
from cgtproof.runtime import worker
from cgtproof.runtime.options import Limits
from cgtproof.runtime.pool import WorkerPool


@pytest.fixture
def new_children():
    before = set(psutil.Process().children())
    return lambda: set(psutil.Process().children()) - before


def test_it_is_an_executor(new_children):
    with WorkerPool(2, Limits(PATIENCE)) as pool:
        assert list(pool.map(abs, range(-9, 0))) == list(range(9, 0, -1))
        futures = [pool.submit(int, "11", base=base) for base in (2, 3)]
        assert {future.result() for future in as_completed(futures)} == {3, 4}
        assert isinstance(pool.submit(int, "x").exception(), ValueError)
        late = pool.submit(os.getpid)
    assert late.result() != os.getpid()
    assert not new_children()
    with pytest.raises(RuntimeError, match="shutdown"):
        pool.submit(abs, 0)


def test_a_worker_that_dies_is_replaced():
    with WorkerPool(1, Limits(PATIENCE)) as pool:
        dying, following = pool.submit(os._exit, 3), pool.submit(abs, -1)
        with pytest.raises(Stopped, match="exit status 3"):
            dying.result()
        assert following.result() == 1


def test_a_call_that_runs_on_is_stopped(new_children):
    with WorkerPool(1, Limits(0.1)) as pool:
        with pytest.raises(Stopped, match="time limit"):
            pool.submit(exec, "while True: pass").result()
        assert not new_children()


def test_a_call_that_is_stuck_is_stopped_by_the_clock(monkeypatch):
    monkeypatch.setattr(worker, "CLOCK_FACTOR", 0.1)
    with WorkerPool(1, Limits(1)) as pool, pytest.raises(Stopped, match="by the clock"):
        pool.submit(time.sleep, 1000).result()


def test_a_replacement_is_not_forked_from_the_pools_threads(monkeypatch):
    with WorkerPool(1, Limits(PATIENCE)) as pool:
        monkeypatch.delattr(os, "fork", raising=False)
        assert isinstance(pool.submit(os._exit, 3).exception(), Stopped)
        assert pool.submit(print, "stray output").result() is None
        assert pool.submit(abs, -1).result() == 1


def test_workers_start_within_a_multiprocessing_pool(tmp_path):
    script = """
import multiprocessing, cgtproof
def status(claim):
    return cgtproof.prove(claim).status
if __name__ == "__main__":
    with multiprocessing.Pool(1) as pool:
        print(*pool.map(status, ["1 > 0", "1 < 0"]))
"""
    output = subprocess.check_output([sys.executable, write(tmp_path / "a.py", script)], text=True)
    assert output == "proved refuted\n"


def test_a_call_is_not_charged_for_what_the_caller_or_an_earlier_call_holds():
    held = b"x" * (150 << 20)
    with WorkerPool(1, Limits(PATIENCE, 200)) as pool:
        hoard = "import os; os.held = b'x' * ({} << 20)".format
        pids = [
            (pool.submit(os.getpid).result(), pool.submit(exec, hoard(size)).result())[0]
            for size in (1, 100, 1)
        ]
    del held
    assert pids[0] == pids[1] != pids[2]


def test_what_cannot_be_pickled_fails_only_its_own_call():
    with WorkerPool(1, Limits(PATIENCE)) as pool:
        assert "pickle" in str(pool.submit(lambda: 0).exception())
        assert "pickle" in str(pool.submit(memoryview, b"").exception())
        assert pool.submit(abs, -1).result() == 1


def test_an_exception_leaves_no_worker(new_children):
    futures = []

    def interrupted():
        with WorkerPool(2, Limits(1000)) as pool:
            futures.extend(pool.submit(time.sleep, 1000) for _ in range(5))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert [future.done() for future in futures] == [True] * 5
    assert not new_children()
