"""Proof methods. Each is one file, and one row of `schedule.py`."""
