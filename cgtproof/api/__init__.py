"""Checking, verifying and calculating, with no terminal. What `cgtproof` exports is public.

`checking` has `scheduling` hand each declaration to an executor, by default a `pool` of `worker`s.
There `judging` reaches a verdict; back in the caller's process, `store` keeps the certificate.
`games` and `parsing` use the engine in the caller's process, through `calculating`.
"""
