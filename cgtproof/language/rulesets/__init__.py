"""Rulesets and boards, from text to the kernel's terms and back.

`elaborate` makes the kernel's ruleset of a declaration, and `printer` is its inverse.
`termination` and `symmetry` search for what the kernel then checks, and `cycles` for a loop.
"""
