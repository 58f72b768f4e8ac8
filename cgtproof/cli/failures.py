"""The calculator's words for work that stopped, which are those of `check`."""

from cgtproof.api.failures import out_of_time

__all__ = ["out_of_time"]
