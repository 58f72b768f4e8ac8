"""Checking files as they change, for the language server and `check --watch`.

The kernel keeps every term for the life of a process. So terms are made only in workers, which are
replaced from time to time, and the caller holds only text.
"""
