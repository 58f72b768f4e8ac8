"""What every test shares."""

import os

import pytest
from hypothesis import HealthCheck, settings

from cgtproof.runtime import pool

# Property tests draw the same examples on every run, and never fail for a slow machine.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.data_too_large],
)
settings.load_profile("repeatable")


@pytest.fixture
def fresh_workers():
    """Ends the idle workers, so that the next are forked with whatever has been patched."""

    def end():
        if expiry := pool._expiries.pop(os.getpid(), None):
            expiry.cancel()
            expiry.join()
            pool._shared[os.getpid()].close_idle()

    return end


@pytest.fixture(autouse=True)
def no_worker_outlives_its_test(fresh_workers):
    yield
    fresh_workers()
