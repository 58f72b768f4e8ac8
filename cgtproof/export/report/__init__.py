"""A static site of theorems, which works from a file with no server.

`pages` sets out the index and each theorem's page, with its `proof` and its `exhibits`. To play,
a browser only walks the `graphs` that `cgtproof.play` has expanded here, so `assets/` knows no rule
of any game. All but `markup` need a deep stack.
"""
