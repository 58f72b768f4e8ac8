"""Boards as grids of text."""

import pytest

from cgtproof.explain import boards
from cgtproof.kernel.boards import board, ruleset
from cgtproof.kernel.rewrites import GridRules
from cgtproof.language import read_expression, read_source


def term(text):
    return read_expression(text).term


def bare(text):
    return board(ruleset(GridRules("bare", (), (), walls=text.replace("|", ""))), text)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('domineering(".#|..") + 1/2', ["[. #]  +  1/2", "[. .]"]),
        ('-push("L") - (↑* - push(".R"))', ["−  [L]  −  ↑*  +  [. R]"]),
        ('push("L") + cram(2, 0 + 1)', ["push     cram", "[L]   +  [.]", "         [.]"]),
        ('{push("L") | } = shove("") + push("L")', ["push   shove", "[L]    []"]),
        ("domineering(1, 80)", ["[1 by 80]"]),
        ("domineering(-1, 2)", []),
        ("↑ + *", []),
    ],
)
def test_drawing(text, lines):
    assert boards.drawing(term(text)) == lines


def test_wide_cells_align():
    blocks = [boards.grid(bare("象.|..")), boards.grid(bare("a|b"))]
    assert boards.side_by_side(blocks, between="+") == ["[象 . ]  +  [a]", "[.  . ]     [b]"]


def test_cells_that_a_terminal_would_obey_are_replaced():
    assert boards.grid(bare("\x1b\u0301a")) == ["[\ufffd \ufffd a]"]


def test_a_long_line_goes_on_below():
    lines = boards.side_by_side([["[L R]"]] * 3, ["one", "two", "three"], "+", width=16)
    assert lines == ["one       two", "[L R]  +  [L R]", "", "   three", "+  [L R]"]


def test_only_definitions_that_name_boards_are_opened():
    *_, theorem = read_source("""import rulesets
        def strip(n: nat) = cram(1, n)
        def pair = strip(1) + strip(2)
        def stack(n: nat) = {stack(n-1) if n > 0 |} + cram(1, 3)
        theorem t: pair + stack(2) = 0""")
    opened = boards.with_named_boards(theorem.statement.args[0], theorem.definitions)
    assert boards.drawing(opened) == ["[.]  +  [. .]  +  stack(2)"]
