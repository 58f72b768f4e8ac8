"""Workers are killed when their call is cancelled, and replaced before they grow."""

import asyncio
import os
from contextlib import closing
from functools import partial

import psutil
import pytest
from cli.running import PATIENCE

from cgtproof.incremental import workers
from cgtproof.runtime.options import Limits

pytestmark = pytest.mark.asyncio
LIMITS = Limits(PATIENCE)


async def ended(pid):
    async with asyncio.timeout(PATIENCE):
        while psutil.pid_exists(pid):
            await asyncio.sleep(0.01)


async def test_cancelling_a_call_kills_its_worker(tmp_path):
    with closing(workers.AsyncWorkers(1, os.getpid)) as pool:
        pid = await pool.run(os.getpid, LIMITS)
        script = f"import time; open({str(tmp_path / 'started')!r}, 'w'); time.sleep(1e6)"
        task = asyncio.create_task(pool.run(partial(exec, script), LIMITS))
        while not (tmp_path / "started").exists():
            await asyncio.sleep(0.01)
        task.cancel()
        assert await pool.run(os.getpid, LIMITS) != pid
        assert not psutil.pid_exists(pid)


async def test_a_worker_is_replaced_after_many_calls(monkeypatch):
    monkeypatch.setattr(workers, "CALLS_BEFORE_REPLACEMENT", 3)
    with closing(workers.AsyncWorkers(1, os.getpid)) as pool:
        first, second, _ = [await pool.run(os.getpid, LIMITS) for _ in range(3)]
        assert first == second
        await ended(first)
        last = await pool.run(os.getpid, LIMITS)
    assert last != first
    assert not psutil.pid_exists(last)
