"""`check --watch`."""

import os
import signal
import subprocess
import threading
from contextlib import contextmanager

import pytest
from cli.running import (
    HALVES,
    HEEDS_CTRL_C,
    PATIENCE,
    UPS,
    command,
    environment,
    files_in,
    run,
    write,
)

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it is stopped by a signal")


@contextmanager
def watching(folder, *args):
    """Gives a function that reads the verdicts up to the next summary, and then that summary."""
    with subprocess.Popen(
        command("check", "--watch", "--jobs", 1, *args, prelude=HEEDS_CTRL_C),
        cwd=folder,
        env=environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()

        def next_round():
            lines = []
            for line in process.stdout:
                if "Watching" in line:
                    return [*lines, line.partition(".")[0]]
                lines += [" ".join(line.split()[:2])] * line[0].isalpha()
            return lines

        try:
            yield next_round
            process.send_signal(signal.SIGINT)
            assert process.wait() == 130
            assert process.stderr.read().strip() == "Interrupted."
        finally:
            watchdog.cancel()
            process.kill()


def save(path, text):
    """At one stroke, as editors do."""
    write(path.with_name(".draft"), text).replace(path)


def test_it_checks_what_changes(tmp_path):
    base = write(tmp_path / "elsewhere" / "base.cgt", "def g = 1\n")
    text = f'import "../elsewhere/base.cgt"\n{HALVES}theorem t: g = 1\n'
    main = write(tmp_path / "work" / "main.cgt", text)
    with watching(tmp_path, "work") as next_round:
        assert next_round() == ["proved halves", "proved t", "2 proved"]
        assert files_in(tmp_path / "certificates") == ["work/main/halves.json", "work/main/t.json"]
        save(base, "def g = 2\n")
        assert next_round() == ["refuted t", "1 proved, 1 refuted"]
        save(main, f"{text}theorem u: 1 +\n")
        assert next_round() == ["error u", "refuted t", "1 proved, 1 refuted, 1 error"]
        main.unlink()
        assert next_round() == ["No theorem"]
        save(tmp_path / "work" / "new" / "ups.cgt", UPS)
        assert next_round() == ["proved ups", "1 proved"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--json"], "cannot be combined"),
        (["--prune"], "cannot be combined"),
        ([], "no theorem files"),
    ],
)
def test_a_wrong_call(tmp_path, options, message):
    done = run(tmp_path, "check", "--watch", ".", *options)
    assert done.returncode == 2
    assert message in done.stderr
