"""Starts a worker process, with a pipe to it and a pipe from it.

`multiprocessing` is not used: it refuses to start a process from within one of its own pools, and
its fresh interpreters run the user's script again.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, NamedTuple

Serve = Callable[[IO[bytes], IO[bytes]], None]

# Ctrl-C is the parent's to answer. The pipes leave the standard streams, where a stray `print`
# would corrupt them.
_FRESH = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
pipes = open(os.dup(0), "rb"), open(os.dup(1), "wb")
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
sys.path[:] = sys.argv[1:]
from {module} import {name}
{name}(*pipes)
"""


class Process(NamedTuple):
    pid: int
    requests: IO[bytes]
    replies: IO[bytes]
    kill: Callable[[], int]  # to be called once; it gives the exit status


def start(serve: Serve) -> Process:
    """A process that calls `serve(requests, replies)`.

    Forking spares it the imports and the theorems. That is safe only on Linux, and only with no
    other thread, whose locks the child would inherit and never see released.
    """
    if sys.platform == "linux" and threading.active_count() == 1:
        return _forked(serve)
    return _fresh(serve)


def _forked(serve: Serve) -> Process:
    (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
    if not (pid := os.fork()):
        try:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            os.close(requests)
            os.close(replies)
            serve(os.fdopen(their_requests, "rb"), os.fdopen(their_replies, "wb"))
        finally:
            os._exit(1)
    os.close(their_requests)
    os.close(their_replies)

    def kill() -> int:
        with suppress(ProcessLookupError, ChildProcessError):  # a host may reap all its children
            os.kill(pid, signal.SIGKILL)
            return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        return 1

    return Process(pid, os.fdopen(requests, "wb"), os.fdopen(replies, "rb"), kill)


def _fresh(serve: Serve) -> Process:
    script = _FRESH.format(module=serve.__module__, name=serve.__name__)
    arguments = [sys.executable, "-P", "-c", script, *map(str, sys.path)]
    (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
    try:
        process = subprocess.Popen(arguments, stdin=their_requests, stdout=their_replies)
    finally:
        os.close(their_requests)
        os.close(their_replies)

    def kill() -> int:
        process.kill()
        return process.wait()

    return Process(process.pid, os.fdopen(requests, "wb"), os.fdopen(replies, "rb"), kill)
