"""The searches for a measure, for a loop and for a swap, on rulesets that users might write."""

import os
import re
import subprocess
import sys
from itertools import pairwise
from string import ascii_lowercase

import pytest

from cgtproof.kernel.boards import interpreter
from cgtproof.language import Fault, read_source

CHAIN = ", ".join(f'"{a}" -> "{b}"' for a, b in pairwise(ascii_lowercase))
# The rules, and the most pagodas that their measure should need.
ENDING = {
    "no rules": ('walls "."', 0),
    "one player": ('right "R" -> "."', 1),
    "placing": ('left "." -> "L" right "." -> "R"', 1),
    "elephants": ('left "L." -> ".L" right ".R" -> "R."', 1),
    "pegs": ('either "oo." -> "..o" all ways', 1),
    "crossing cars": ('left "L|." -> ".|L" right "R." -> ".R"', 2),
    "pawns": (
        'left ".|L" -> "L|.", "R[LR.]|[LR.]L" -> "L?|?.", "[LR.]R|L[LR.]" -> "?L|.?" '
        'right "R|." -> ".|R", "R[LR.]|[LR.]L" -> ".?|?R", "[LR.]R|L[LR.]" -> "?.|R?"',
        2,
    ),
    "sliding any distance": ('left "L(.)*." -> ".(.)*L" right ".(.)*R" -> "R(.)*."', 1),
    "rooks to the corner": ('either ".o" -> "o.", ".|o" -> "o|."', 2),
    "passing": ('left "LR" -> "RL" right "LR" -> "RL", "R." -> ".."', 2),
    "turning turtles": (
        'either "H" -> "T", "T([HT])*H" -> "H(?)*T", "H([HT])*H" -> "T(?)*T"',
        1,
    ),
    "ruler": ('either "(T)*H" -> "(H)*T"', 1),
    "binary counter": ('left edge "(1)*0" -> "(0)*1"', 1),
    "counter in base four": (
        'left edge "(3)*0" -> "(0)*1", edge "(3)*1" -> "(0)*2", edge "(3)*2" -> "(0)*3"',
        3,
    ),
    "turning corners": ('either "TT|TH" -> "HH|HT", "HT|TH" -> "TH|HT"', 2),
    "colour chain": ('left "a" -> "b", "b" -> "c", "c" -> "d" right "d" -> "e"', 2),
    "long chain": (f"either {CHAIN}", 13),
    "splitting": ('either "3.." -> "222" all ways, "2.." -> "111" all ways, "11" -> ".."', 3),
    "tight trades": ('left "aaaaa" -> "bbb.." right "bb." -> "aaa"', 2),
    "promotion": (
        'left "L." -> ".L", "L" edge -> "K", ".K" -> "K." right "RK" -> ".R" both ways',
        3,
    ),
    "reversi in a line": (
        'left ".R(R)*L" -> "LL(L)*L" all ways right ".L(L)*R" -> "RR(R)*R" all ways',
        1,
    ),
    "burning the trail": ('left "L." -> "#L" all ways right "R." -> "#R" all ways', 1),
}
LOOPS = {
    'left "L" -> "L"': ["L", "L"],
    'left "L." -> ".L" both ways': ["L.", ".L", "L."],
    'left "a" -> "b" right "b" -> "c", "c" -> "a"': ["a", "b", "c", "a"],
    'left "L|." -> ".|L" right ".|L" -> "L|."': ["L|.", ".|L", "L|."],
    'left "L." -> ".L" right "..L" -> "L.."': ["L..", ".L.", "..L", "L.."],
    'left edge "L." -> ".L" right ".L" edge -> "L."': ["L.", ".L", "L."],
    'left "L([ab])*." -> ".(?)*L" right ".aL" -> "La."': ["La.", ".aL", "La."],
    'left "a." -> ".a" right ".a|.." -> "..|.a", "..|.a" -> "a.|.."': [
        "a.|..",
        ".a|..",
        "..|.a",
        "a.|..",
    ],
}


def read(rules):
    return read_source(f'ruleset game: {rules}\ntheorem t: game("") = 0')[0]


def found(rules):
    result = read(rules)
    assert not isinstance(result, Fault), result.error.render()
    return interpreter(result.statement.args[0].args[0]).rules


@pytest.mark.parametrize("game", ENDING)
def test_a_small_measure_is_found(game):
    rules, most = ENDING[game]
    assert len(found(rules).measure) <= most


@pytest.mark.parametrize("rules", LOOPS)
def test_a_loop_is_shown(rules):
    message = read(rules).error.message
    boards = re.findall('"(.*?)"', message)
    assert "may never end" in message
    assert boards[0] == boards[-1]
    assert sorted(boards[1:]) == sorted(LOOPS[rules][1:])


@pytest.mark.parametrize(
    ("rules", "obstacle"),
    [
        # Each ends, since `x` and `y` never change, but no weighting of single cells shows it.
        ('left "b" -> "c", "xa" -> "xb" right "yc" -> "ya", "c" -> "d"', '"yc" -> "ya"'),
        ('left "b" -> "c", "xa." -> "x.a" right "y.a" -> "ya."', '"y.a" -> "ya."'),
    ],
)
def test_the_obstacle_is_named(rules, obstacle):
    error = read(rules).error
    assert "not shown to end" in error.message
    assert f"`{obstacle}`" in error.message
    assert "those before it" in error.message
    assert error.span.text[error.span.column - 1 :][: error.span.length] == obstacle


def test_one_rule_may_be_the_obstacle():
    message = read('left "a" -> "b" right "H(T)*" -> "T(H)*"').error.message
    assert message.endswith('falls with the rule `"H(T)*" -> "T(H)*"`')


@pytest.mark.parametrize(
    ("rules", "swap"),
    [
        ('left "L." -> ".L" right ".R" -> "R."', "LR"),
        ('left "a" -> "b", "b" -> "." right "A" -> "B", "B" -> "."', "AaBb"),
        ('either "ab" -> ".."', "ab"),
        ('left "L" -> "." right "RR" -> ".."', ""),
        ('left ".|." -> "#|#" right ".." -> "##"', ""),
    ],
)
def test_swap(rules, swap):
    assert found(rules).swap == swap


def test_the_searches_repeat_from_run_to_run():
    texts = [f"ruleset g{i}: {rules}" for i, rules in enumerate(LOOPS)]
    for i, game in enumerate(["pawns", "tight trades", "promotion", "reversi in a line"]):
        texts.append(f'ruleset h{i}: {ENDING[game][0]} theorem t{i}: h{i}("") = 0')
    script = (
        "import sys; from cgtproof.language import Fault, read_source\n"
        "for r in read_source(sys.argv[1]):\n"
        "    print(ascii(r.error.message if isinstance(r, Fault) else r.statement.order))"
    )
    command = [sys.executable, "-c", script, "\n".join(texts)]
    first, second = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert first == second
    assert first.count(b"\n") == len(texts)
