"""Runs jobs on an executor, by default a pool of workers with limits on time and memory."""
