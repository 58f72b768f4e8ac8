"""Bounds that turn absurd input into an error, where it would exhaust the stack or the user."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Terms this tall can still be pickled and walked under Python's default recursion limit.
MAX_DEPTH = 250
MAX_DIGITS = 40_000
MAX_IMPORT_DEPTH = 100
MAX_KNOWN = 100  # earlier theorems of its own file that a theorem is offered
MAX_LIST_LENGTH = 10_000
MAX_PATTERN_CELLS = 100
MAX_SPECIALISATIONS = 500
MAX_PRINTED_TERMS = 2_000_000

TOO_DEEP = f"this is too long or too deeply nested: the limit is {MAX_DEPTH} levels"
TOO_DEEP_FIX = "Name parts of it with `def`, or write repeated summands as `n·G`."


@contextmanager
def deep_stack(levels: int = MAX_DEPTH) -> Iterator[None]:
    """Make room for a recursive descent of this many levels, however deep the caller is."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + 32 * levels)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
