"""Checks on the options that public functions share."""


def valid_timeout(timeout: float) -> float:
    if not (isinstance(timeout, int | float) and timeout > 0):
        raise ValueError(f"timeout must be a positive number of seconds, not {timeout!r}")
    return timeout
