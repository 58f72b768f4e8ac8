"""Running the command as a user does: in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
DATA = Path(__file__).parent / "data"
PATIENCE = 600  # only so that a hang fails and does not block

HALVES = "theorem halves: ½ + ½ = 1\n"
UPS = "theorem ups: forall n: int, n >= 1 -> n·↑ = {0 | (n-1)·↑*}\n"

# A prelude after which workers use no processor time, until one calls `hang()`. It needs fork.
STILL_CLOCK = """
import multiprocessing, os, time, types, cgtproof.runtime.worker as worker
hung = multiprocessing.RawValue("i", 0)
worker._processor_time = lambda pid: 1e6 * (pid == hung.value)
worker.time = types.SimpleNamespace(monotonic=time.monotonic, process_time=lambda: 0)
def hang():
    hung.value = os.getpid()
    time.sleep(1000)
"""
# A prelude, since a shell starts background commands with Ctrl-C ignored.
HEEDS_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"


def command(*args, prelude=""):
    """`prelude` is Python that runs first, to plant a fault or a probe."""
    start = (
        ["-c", f"{prelude}\nfrom cgtproof.cli import main\nmain()"]
        if prelude
        else ["-m", "cgtproof"]
    )
    return [sys.executable, *start, *map(str, args)]


def environment(**more):
    inherited = {k: v for k, v in os.environ.items() if k != "NO_COLOR"}
    return {**inherited, "PYTHONIOENCODING": "utf-8", "TERM": "xterm", **more}


def run(folder, *args, prelude="", **variables):
    done = subprocess.run(
        command(*args, prelude=prelude),
        cwd=folder,
        env=environment(**variables),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    assert "Traceback" not in done.stderr
    return done


def results(folder, *args, **options):
    """The exit status, and the results in the JSON output."""
    done = run(folder, *args, "--json", **options)
    return done.returncode, json.loads(done.stdout)["results"]


def statuses(found):
    return [(result["name"], result["status"]) for result in found]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def files_in(folder):
    """All but the notes of where certificates came from."""
    found = [path for path in folder.rglob("*") if path.is_file() and path.name != ".source"]
    return sorted(path.relative_to(folder).as_posix() for path in found)
