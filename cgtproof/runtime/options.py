"""Checks on the options that public functions share."""

import math

MEMORY = 4096  # MiB for each worker, unless the caller says otherwise
TIMEOUT = 30.0  # seconds for a search or a calculation
CERTIFICATE_TIMEOUT = 120.0  # seconds to check and print a certificate


def valid_timeout(timeout: float | None) -> float:
    if timeout is None:
        return math.inf
    if not (isinstance(timeout, int | float) and timeout > 0):
        raise ValueError(f"timeout must be a positive number of seconds, not {timeout!r}")
    return timeout


def valid_memory(memory: float) -> float:
    if not (isinstance(memory, int | float) and memory > 0):
        raise ValueError(f"memory must be a positive number of MiB, not {memory!r}")
    return memory
