"""The default executor."""

import multiprocessing
import os
import time
from concurrent.futures import as_completed

import pytest
from cli.running import PATIENCE

from cgtproof.api import worker
from cgtproof.api.failures import Stopped
from cgtproof.api.pool import WorkerPool


@pytest.fixture
def new_children():
    before = set(multiprocessing.active_children())
    return lambda: set(multiprocessing.active_children()) - before


def test_it_is_an_executor(new_children):
    with WorkerPool(2, PATIENCE) as pool:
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
    with WorkerPool(1, PATIENCE) as pool:
        dying, following = pool.submit(os._exit, 3), pool.submit(abs, -1)
        with pytest.raises(Stopped, match="exit status 3"):
            dying.result()
        assert following.result() == 1


def test_a_call_that_hangs_is_stopped(monkeypatch, new_children):
    monkeypatch.setattr(worker, "GRACE", 0)
    with WorkerPool(1, 0.1) as pool:
        with pytest.raises(Stopped, match="time limit"):
            pool.submit(time.sleep, 1000).result()
        assert not new_children()


def hoard(megabytes):
    globals()["held"] = b"x" * (megabytes << 20)
    return os.getpid()


def test_a_call_is_not_charged_for_what_the_caller_or_an_earlier_call_holds():
    held = b"x" * (150 << 20)
    with WorkerPool(1, PATIENCE, memory=100) as pool:
        first, same, other = (pool.submit(hoard, size).result() for size in (1, 60, 1))
    del held
    assert first == same != other


def test_what_cannot_be_pickled_fails_only_its_own_call():
    with WorkerPool(1, PATIENCE) as pool:
        assert "pickle" in str(pool.submit(lambda: 0).exception())
        assert "pickle" in str(pool.submit(memoryview, b"").exception())
        assert pool.submit(abs, -1).result() == 1


def test_an_exception_leaves_no_worker(new_children):
    futures = []

    def interrupted():
        with WorkerPool(2, 1000) as pool:
            futures.extend(pool.submit(time.sleep, 1000) for _ in range(5))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert [future.done() for future in futures] == [True] * 5
    assert not new_children()
