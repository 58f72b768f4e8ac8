"""Bounds that turn absurd input into an error, where it would exhaust the stack or the user."""

MAX_CHAIN = 2_500  # definitions, each of which uses the next
MAX_DEPTH = 2_500
MAX_FILE_BYTES = 16 << 20
MAX_DIGITS = 40_000
MAX_GATHERED = 10_000_000  # terms of definitions, counted once for each theorem that uses them
MAX_IMPORT_DEPTH = 100
MAX_KNOWN = 100  # earlier theorems of its own file that a theorem is offered
MAX_LIST_LENGTH = 10_000
MAX_PATTERN_CELLS = 100
MAX_READINGS = 5  # notes on how one statement was read
MAX_RULE_CELLS = 2_000  # in all the patterns of a ruleset
MAX_RULES = 200
MAX_WEIGHINGS = 5_000_000  # of a pattern's cell, in one search for a measure
MAX_SPECIALISATIONS = 500
MAX_PRINTED_TERMS = 2_000_000

TOO_DEEP = f"this is too long or too deeply nested: the limit is {MAX_DEPTH:,} levels"
TOO_DEEP_FIX = "Name parts of it with `def`, or write repeated summands as `n·G`."
