"""Output on terminals old and new, and in pipes."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest
from cli.running import HALVES, PATIENCE, command, environment, run, write
from msgspec.structs import replace

from cgtproof.kernel.encoding import decode, encode

NASTY = "\x1b[2J[bold]x\x07\x9b\u202e"
SLOW_START = """
import multiprocessing, cgtproof.runtime.verdict as judging, cgtproof.cli.check as checking
judge, draw, drawn = judging._searched, checking._draw, multiprocessing.Event()
judging._searched = lambda *args: drawn.wait() and judge(*args)
checking._draw = lambda *args: (draw(*args), drawn.set())
"""
posix_only = pytest.mark.skipif(sys.platform != "linux", reason="needs a pty, and forking")


def on_a_terminal(folder, *args, prelude="", **variables):
    screen, terminal = os.openpty()
    options = {"cwd": folder, "env": environment(**variables), "stdin": subprocess.DEVNULL}
    output = b""
    arguments = command(*args, prelude=prelude)
    with subprocess.Popen(arguments, stdout=terminal, stderr=terminal, **options):
        os.close(terminal)
        with suppress(OSError):  # how a terminal says that its other end is closed
            while chunk := os.read(screen, 4096):
                output += chunk
    os.close(screen)
    return output.decode()


@posix_only
def test_colour_is_for_terminals_without_no_color(tmp_path):
    write(tmp_path / "a.cgt", HALVES)
    assert "\x1b[32m" in on_a_terminal(tmp_path, "check", "a.cgt")
    assert "\x1b[32m" not in on_a_terminal(tmp_path, "check", "a.cgt", NO_COLOR="1")
    assert "\x1b" not in run(tmp_path, "check", "a.cgt").stdout


@posix_only
def test_progress_is_only_for_terminals(tmp_path):
    write(tmp_path / "a.cgt", HALVES)
    assert "[1/1] working on halves" in on_a_terminal(
        tmp_path, "check", "a.cgt", prelude=SLOW_START
    )
    done = run(tmp_path, "check", "a.cgt", prelude=SLOW_START)
    assert "working on" not in done.stdout + done.stderr


@posix_only
def test_titles_names_and_paths_stay_text(tmp_path):
    path = write(
        tmp_path / f"{NASTY}\nproved.cgt", f'theorem t "{NASTY}": 0 = 0\ntheorem u: {NASTY}'
    )
    outputs = [on_a_terminal(tmp_path, "check", path.name, NO_COLOR="1")]
    (stored,) = tmp_path.rglob("*.json")
    stored.write_bytes(encode(replace(decode(stored.read_bytes()), name=NASTY, title=NASTY)))
    for args in (("verify", stored), ("show", stored), ("show", stored, NASTY)):
        outputs.append(on_a_terminal(tmp_path, *args, NO_COLOR="1"))
    for output in outputs:
        assert "[bold]x" in output
        # The progress line may use escapes of its own, but never these.
        assert not any(part in output for part in ("\x1b[2J", "\x07", "\x9b", "\u202e"))
        assert "\nproved.cgt" not in output


@posix_only
def test_boards_and_names_stay_text_in_every_view(tmp_path):
    rules = 'ruleset odd:\n  left "<" -> "b"\n  right ">" -> "b"\n'
    write(tmp_path / "a.cgt", f'{rules}theorem t "{NASTY}": odd("<b>>") = -1\n')
    assert run(tmp_path, "check", "a.cgt").returncode == 0
    (stored,) = tmp_path.rglob("*.json")
    renamed = stored.with_name(f"{NASTY}.json")
    renamed.write_bytes(encode(replace(decode(stored.read_bytes()), name=NASTY)))
    for args, expected in (
        (("show", NASTY), "[< b > >]"),
        (("show", NASTY[:-1] + "?"), "[bold]x"),
        (("play", renamed), "[bold]x"),
        (("export", "latex", renamed, "-o", NASTY), "[bold]x"),
        (("eval", "--import", "a.cgt", 'odd("<b>>")'), "[< b > >]"),
        (("eval", "--import", "a.cgt", f'odd("{NASTY}")'), "[bold]x"),
        (("prove", "--import", "a.cgt", f'odd("{NASTY}") = 0'), "[bold]x"),
    ):
        output = on_a_terminal(tmp_path, *args, NO_COLOR="1")
        assert expected in output
        assert not any(part in output for part in ("\x1b[2J", "\x07", "\x9b", "\u202e"))


def test_an_ascii_terminal_gets_spellings_that_read_back(tmp_path):
    done = run(tmp_path, "prove", "3·↑ ≥ ↓* and ±1 ∥ 0", PYTHONIOENCODING="ascii")
    verdict, claim = done.stdout.split(maxsplit=1)
    assert (verdict, claim.isascii()) == ("proved", True)
    assert run(tmp_path, "prove", claim).stdout == "proved   3·↑ ≥ ↓* and ±1 ∥ 0\n"


def test_a_closed_pipe_ends_the_command_quietly(tmp_path):
    write(tmp_path / "a.cgt", HALVES)
    reader, writer = os.pipe()
    os.close(reader)
    options = {"cwd": tmp_path, "stderr": subprocess.PIPE, "timeout": PATIENCE}
    done = subprocess.run(command("check", "a.cgt"), stdout=writer, **options)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
