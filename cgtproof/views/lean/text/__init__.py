"""Terms, names and boards in Lean's syntax, and the file that holds them."""
