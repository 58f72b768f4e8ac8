"""Rulesets and boards, from text to the kernel's terms and back.

`parser` reads a declaration, `building` makes the kernel's ruleset of it, and `calls` makes boards.
`measures`, `loops` and `swaps` search for what the kernel then checks. `printing` is the inverse.
"""
