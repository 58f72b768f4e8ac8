"""Verdicts, and the certificates that the kernel has accepted."""
