"""The limits that public functions share, and their defaults."""

import math
from typing import NamedTuple

MEMORY = 4096  # MiB for each worker, unless the caller says otherwise
TIMEOUT = 30.0  # seconds for a search or a calculation
CERTIFICATE_TIMEOUT = 120.0  # seconds to check and print a certificate
GRACE = 2.0  # seconds in which a search that has run out of time may say how far it got


class Limits(NamedTuple):
    """For one call in a worker, which is stopped at `timeout + grace` seconds of processor time."""

    timeout: float
    memory: float = MEMORY
    grace: float = 0.0


def valid_timeout(timeout: float | None) -> float:
    if timeout is None:
        return math.inf
    if not (isinstance(timeout, int | float) and timeout > 0):
        raise ValueError(f"timeout must be a positive number of seconds, not {timeout!r}")
    return timeout


def valid_limits(timeout: float | None, memory: float, grace: float = 0.0) -> Limits:
    if not (isinstance(memory, int | float) and memory > 0):
        raise ValueError(f"memory must be a positive number of MiB, not {memory!r}")
    return Limits(valid_timeout(timeout), memory, grace)
