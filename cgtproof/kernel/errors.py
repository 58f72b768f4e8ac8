"""How the kernel says no."""


class Rejected(Exception):
    """A term is ill-formed, or a certificate does not show what it claims."""


class LimitReached(Rejected):
    """Checking stopped at a resource limit, which says nothing about the claim."""


def require(condition: object, reason: str) -> None:
    """Reject unless `condition` holds. Unlike `assert`, this survives `python -O`."""
    if not condition:
        raise Rejected(reason)
