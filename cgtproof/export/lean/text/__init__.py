"""Terms, names and boards in Lean's syntax, and the file that holds them."""

# Proved by computation in Lean's kernel, which needs no axiom.
DECIDE = "(by decide +kernel)"
