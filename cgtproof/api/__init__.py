"""Checking and verifying, with no terminal. The public names are those that `cgtproof` exports.

`checking` has `scheduling` hand each declaration to an executor, by default a `pool` of `worker`s.
There `judging` reaches a verdict; back in the caller's process, `store` keeps the certificate.
"""
