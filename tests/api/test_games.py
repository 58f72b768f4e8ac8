"""Games as Python values, and `parse`."""

import copy
import inspect
import operator
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from cli.running import PATIENCE, REPOSITORY, environment, write
from hypothesis import given
from hypothesis import strategies as st

from cgtproof import Comparison, Game, ParseError, engine, parse

HUGE = 10**30
UP, STAR, SWITCH, TINY = map(parse, ["↑", "*", "±1", "tiny(1)"])
# A form is a pair of tuples of forms.
FORMS = st.recursive(
    st.just(((), ())),
    lambda forms: st.tuples(*[st.lists(forms, max_size=2).map(tuple)] * 2),
    max_leaves=10,
)


def built(form):
    return Game(*[map(built, side) for side in form])


def at_most(g, h):
    """The definition of ≤, on forms."""
    return not any(at_most(h, gl) for gl in g[0]) and not any(at_most(hr, g) for hr in h[1])


def added(g, h):
    return tuple(
        tuple([added(x, h) for x in mine] + [added(g, y) for y in theirs])
        for mine, theirs in zip(g, h, strict=True)
    )


def tower(height):
    game = TINY
    for _ in range(height):
        game = Game([0], [game])
    return game


def python(script, data=b""):
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=data,
        capture_output=True,
        env=environment(),
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@given(FORMS, FORMS)
def test_order_and_sums_follow_the_definitions(a, b):
    g, h, below, above = built(a), built(b), at_most(a, b), at_most(b, a)
    assert (g <= h, g >= h, g == h) == (below, above, below and above)
    assert (g < h, g > h) == (below and not above, above and not below)
    assert g.compare(h).value == ("∥>", "<=")[below][above]
    assert (g - h).outcome == ("NL", "RP")[below][above]
    assert g + h == built(added(a, b))
    assert -3 * g == -(g + g + g) == g * -3


@given(FORMS.map(built))
def test_a_game_survives_every_round_trip(game):
    engine.forget()
    twins = [parse(str(game)), eval(repr(game)), Game(game.left, game.right)]
    twins += [pickle.loads(pickle.dumps(game)), copy.copy(game), copy.deepcopy(game)]
    assert {game, *twins} == {game}
    assert game.birthday == max((g.birthday + 1 for g in game.left + game.right), default=0)


def test_numbers_mix_in():
    half = Game([0], [1])
    assert (1 - half, half + half, Fraction(1, 4) + half) == (Fraction(1, 2), 1, Fraction(3, 4))
    assert 0 < UP < Fraction(1, 1024)
    assert sum([half, STAR, half, STAR]) == 1
    assert len({half, Fraction(1, 2), 0.5, Game(), 0, parse("-1"), -1}) == 3
    assert [half == other for other in (Fraction(1, 3), "1/2", None)] == [False] * 3
    assert [bool(game) for game in (Game(), STAR + STAR, STAR, half)] == [False, False, True, True]


def test_a_game_is_padded_in_a_table():
    assert f"{parse('↑*'):>4}|{Game():<2}|{Game()}" == "  ↑*|0 |0"


def test_what_a_game_tells():
    game = parse("{3, 2 || 2 | 1/2}")
    assert (game.left, game.right) == ((3,), (parse("{2 | 1/2}"),))
    assert (game.outcome, game.left_stop, game.right_stop, game.birthday) == ("L", 3, 2, 4)
    assert list(map(str, parse("*3").left)) == ["0", "*", "*2"]
    assert UP.compare(STAR) is Comparison.CONFUSED
    with pytest.raises(AttributeError):
        game.left = ()
    with pytest.raises(AttributeError):
        game.name = "G"


@pytest.mark.parametrize(
    "operation", [operator.add, operator.sub, operator.le, operator.gt, lambda g, h: Game([g], [h])]
)
@pytest.mark.parametrize(
    ("other", "error", "cause"),
    [
        (Fraction(1, 3), ValueError, "1/3 is not a short game"),
        (0.5, TypeError, "write Fraction"),
        (True, TypeError, "not bool"),
        ("1", TypeError, "str"),
    ],
)
def test_what_is_no_game_is_refused(operation, other, error, cause):
    for pair in ((UP, other), (other, UP)):
        with pytest.raises(error, match=cause):
            operation(*pair)


@pytest.mark.parametrize("copies", [UP, Fraction(1, 2), 2.0, True])
def test_copies_are_counted_by_an_int(copies):
    with pytest.raises(TypeError, match="n is an int"):
        copies * UP


@pytest.mark.parametrize("side", [3, "{0 | 1}", UP])
def test_a_side_is_a_list(side):
    with pytest.raises(TypeError, match="`left` is a list of options"):
        Game(side)


def test_huge_values_are_cheap():
    nimber, ups = parse(f"*{HUGE}"), HUGE * UP
    assert (nimber + STAR, nimber.birthday) == (parse(f"*{HUGE + 1}"), HUGE)
    assert (nimber.compare(TINY), ups.compare(TINY)) == (Comparison.CONFUSED, Comparison.GREATER)
    assert ups.right == (ups - UP + STAR,)
    assert 2 * HUGE * parse("{2 | 1}") == 3 * HUGE
    game = ups + nimber + 10**5000
    assert parse(str(game)) == pickle.loads(pickle.dumps(game)) == game
    with pytest.raises(OverflowError, match="options of a nimber"):
        nimber + SWITCH


def test_a_deep_game_goes_to_another_process():
    game = tower(1500)
    assert (game + 1 - 1, -game < 0, game.birthday) == (game, True, 1503)
    assert repr(game) == "<Game {0 | {0 | {… | …}}}>"
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    assert python(script, pickle.dumps(game)).strip() == str(game)


def test_a_caller_near_the_recursion_limit_is_served():
    def descend(levels):
        return descend(levels - 1) if levels else game + TINY - TINY

    game = tower(20)
    assert descend(sys.getrecursionlimit() - len(inspect.stack(0)) - 50) == game


def test_threads_agree():
    def work(_):
        return [Game([n + UP], [Fraction(-n, 64)]) + SWITCH for n in range(5000, 5200)]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            first, *others = pool.map(work, range(4))
    finally:
        sys.setswitchinterval(interval)
    assert others == [first] * 3


@pytest.mark.skipif(os.name != "posix", reason="it needs a timer's signal")
def test_ctrl_c_frees_the_engine():
    script = """
import signal
from cgtproof import parse
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.3)
try:
    parse("if (forall a, b, c in 0..100000, a + b + c >= 0) then 1 else 0", timeout=1000)
except KeyboardInterrupt:
    print(parse("1/2") + 1)
"""
    assert python(script).strip() == "3/2"


def test_parse_reads_the_whole_language(tmp_path):
    file = write(tmp_path / "a.cgt", "def chain(n: nat) = {chain(n-1) if n > 0 |}")
    assert parse("chain(3000)", imports=file) == 3000
    assert parse('domineering(2, 2) + push("RL")', imports=["rulesets"]) == parse("3/2 ± 1")
    assert parse(r"LS(\pm 1) + \uparrow") == 1 + UP


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("1 + 1/3", (1, 5), "not a dyadic number"),
        ("0 +\n simplest(2, 1)", (2, 2), "needs a < b"),
        ("*(1 - 2)", (1, 1), "not negative"),
        ("↑ > 0", (1, 1), "a claim, not a game"),
        ("outcome(*)", (1, 1), "an outcome, not a game"),
        ("if (forall n: nat, n >= 0) then 1 else 0", (1, 1), "infinitely many"),
        ("", (1, 1), "the end of the text"),
    ],
)
def test_bad_text_is_an_error_with_its_place(text, place, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        parse(text)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.column) == place
    assert str(error).startswith(f"{error.file}:{error.line}:{error.column}: {error.message}")


def test_an_endless_definition_is_an_error_in_its_file(tmp_path):
    file = write(tmp_path / "a.cgt", "\ndef on(n: nat) = {on(n+1) |}")
    with pytest.raises(ParseError) as caught:
        parse("on(0)", imports=file)
    assert (caught.value.file, caught.value.line) == (str(file), 2)


def test_parse_checks_its_arguments_and_the_clock():
    with pytest.raises(TypeError, match="takes a string"):
        parse(1)
    with pytest.raises(ValueError, match="timeout"):
        parse("1", timeout=0)
    with pytest.raises(TimeoutError, match=r"0\.05 s"):
        parse("if (forall a, b, c in 0..100000, a + b + c >= 0) then 1 else 0", timeout=0.05)


def test_a_type_checker_sees_real_types(tmp_path, monkeypatch):
    mypy = pytest.importorskip("mypy.api")
    monkeypatch.setenv("MYPYPATH", str(REPOSITORY))
    script = """
from fractions import Fraction
from typing import assert_type
import cgtproof
game = 2 * cgtproof.parse("↑") - Fraction(1, 2) + cgtproof.Game([0], [1])
assert_type(game.left, tuple[cgtproof.Game, ...])
assert_type(game.compare(0), cgtproof.Comparison)
assert_type(0 < game, bool)
game + 0.5  # type: ignore[operator]
cgtproof.gaem  # type: ignore[attr-defined]
"""
    arguments = ["--strict", "--follow-imports=silent", f"--cache-dir={os.devnull}"]
    monkeypatch.chdir(tmp_path)
    report, _, status = mypy.run([*arguments, str(write(tmp_path / "user.py", script))])
    assert status == 0, report
