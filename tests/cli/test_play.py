"""`play`, through a pipe."""

import signal
import subprocess

import pytest
from cli.running import HALVES, HEEDS_CTRL_C, PATIENCE, UPS, command, environment, run, write

THEOREMS = f"""{HALVES}{UPS}
import rulesets
theorem square: outcome(domineering(2, 2)) = N
theorem wrong: forall n: nat, n·↑ > *
theorem arithmetic: forall n: nat, n + 1 > n
theorem all: forall G: game, x: number, x > 0 -> G + x > G
theorem born: forall G in day(1), G + G >= G + G
theorem marked "<b>\x1b[31m\x07": ↑ > 0
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("play")
    write(path / "a.cgt", THEOREMS)
    assert run(path, "check", "a.cgt").returncode == 1
    return path


def play(folder, typed, *args):
    done = subprocess.run(
        command("play", *args),
        cwd=folder,
        env=environment(),
        input=typed if isinstance(typed, bytes) else typed.replace(" ", "\n").encode(),
        capture_output=True,
        timeout=PATIENCE,
    )
    out, errors = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in errors
    return done.returncode, out, errors


def test_the_strategy_answers_until_the_user_has_no_move(folder):
    status, out, _ = play(folder, "2 1 1", "halves")
    assert status == 0
    assert "Left wins 1/2 + 1/2 − 1, moving second. You are Right." in out
    assert "Left plays 1/2 to 0 [case " in out
    assert "You have no move, so Left wins." in out


def test_undo_goes_back_one_exchange(folder):
    _, out, _ = play(folder, "2 u 1 u 2", "halves")
    assert out.count("There is no move to undo.") == 1
    assert out.count("Position: 1/2 + 1/2 − 1\n") == 2
    assert "You play -1 to 0." in out


def test_quitting_reads_no_further(folder):
    status, out, _ = play(folder, "2 q 1", "halves")
    assert (status, "You play" in out) == (0, False)


@pytest.mark.parametrize("typed", ["0", "3", "-1", "²", "x", "9" * 5000, "\x1b[2J"])
def test_a_mistyped_move_is_asked_for_again(folder, typed):
    _, out, _ = play(folder, f"2 {typed} 1", "halves")
    assert "Type a number from 1 to 2, u to undo" in out
    assert out.count("You play") == 1
    assert "\x1b" not in out


def test_input_may_come_as_windows_writes_it(folder):
    _, out, _ = play(folder, b"\xef\xbb\xbf2\r\n\xff\r\n1\r\n", "halves")
    assert "You play 1/2 to 1." in out


def test_values_are_given_or_asked_for(folder):
    assert "With n = 1000000:" in play(folder, "1 1 1", "ups", "n=1000000")[1]
    _, out, _ = play(folder, "0 1/2 3 q", "ups")
    assert "the theorem needs n ≥ 1, which fails at n = 0" in out
    assert "n must be an integer" in out
    assert "With n = 3:" in out


def test_a_suggested_value_is_taken_by_an_empty_line(folder):
    assert "With G = " in play(folder, b"\n\nq\n", "all")[1]


def test_a_game_born_by_a_day_may_be_typed_in_any_form(folder):
    assert "With G = *:" in play(folder, "q", "born", "G={0, * , -1 | 0} - ↑")[1]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("ups", "n=0"), "needs n ≥ 1"),
        (("ups", "m=1"), "one of n"),
        (("ups", "n=1", "n=2"), "given twice"),
        (("ups", "n=(("), "cannot be read"),
        (("ups", "n=↑"), "must be an integer"),
        (("all", "G=*(0-1)"), "cannot be read"),
        (("born", "G=2"), "day(1)"),
        (("halves", "n=1"), "no values to choose"),
        (("absent",), "no theorem of that name"),
    ],
)
def test_a_wrong_call_names_its_cause(folder, args, cause):
    status, _, errors = play(folder, "", *args)
    assert status == 2
    assert cause in errors


def test_the_engine_says_when_a_move_is_its_own(folder):
    _, out, _ = play(folder, "1 1 1", "all", "G=↑", "x=1")
    assert "[engine: " in out
    assert "[case" not in out


def test_a_refutation_is_played_at_its_counterexample(folder):
    _, out, _ = play(folder, "1", "wrong")
    assert "This is false at n = 0." in out
    assert "You have no move" in out


def test_boards_are_drawn(folder):
    _, out, _ = play(folder, "1", "square")
    assert "[# .]" in out or "[. #]" in out


def test_a_claim_about_numbers_has_no_game(folder):
    status, out, _ = play(folder, "", "arithmetic", "n=2")
    assert (status, "no game to play" in out) == (0, True)


def test_a_title_stays_text(folder):
    _, out, _ = play(folder, "q", "marked")
    assert "<b>" in out
    assert not {"\x1b", "\x07"} & set(out)


def test_a_certificate_that_does_not_verify_is_not_played(folder, tmp_path):
    text = (folder / "certificates/a/halves.json").read_text().replace('"proved"', '"refuted"')
    status, out, _ = play(tmp_path, "1 1", write(tmp_path / "forged.json", text))
    assert (status, out.split()[0], "Game" in out) == (1, "rejected", False)


def test_an_interrupt_at_a_prompt_ends_the_game(folder):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        command("play", "halves", prelude=HEEDS_CTRL_C), cwd=folder, env=environment(), **pipes
    ) as game:
        seen = b""
        while not seen.endswith(b"Game: "):
            more = game.stdout.read(1)
            assert more
            seen += more
        game.send_signal(signal.SIGINT)
        assert game.wait(PATIENCE) == 130
        assert game.stderr.read().split() == [b"Interrupted."]
