"""Each shipped ruleset has the moves of its game, on small boards."""

import subprocess
import sys
from itertools import product
from random import Random

import naive_boards
import pytest

from cgtproof.kernel.boards import interpreter
from cgtproof.language import load, read_expression
from cgtproof.language.errors import Span
from cgtproof.language.modules import Importer, libraries, read_text

MOST_BOARDS = 1024  # of one size
STRIPS = [(1, length) for length in range(8)] + [(2, 1), (2, 2), (2, 3)]
GRIDS = [*STRIPS, *[(length, 1) for length in range(3, 8)], (3, 2), (3, 3), (2, 4), (4, 2)]
# The cells, the sizes of board, and how many symmetries there are, with those that negate.
GAMES = {
    "push": (".LR", STRIPS, 4),
    "shove": (".LR", STRIPS, 4),
    "toads_and_frogs": (".FT", STRIPS, 4),
    "toppling_dominoes": ("ELR_", STRIPS, 8),
    "hackenbush": ("ELR_", STRIPS, 4),
    "domineering": (".#", [*GRIDS, (3, 4), (4, 3)], 8),
    "cram": (".#", [*GRIDS, (3, 4), (4, 3)], 16),
    "clobber": (".LR", GRIDS, 16),
    "konane": (".LR", GRIDS, 16),
    "col": ("#.lr", STRIPS, 8),
    "snort": ("#.lr", STRIPS, 8),
    "kayles": (".#", STRIPS, 8),
}


def rules_of(game):
    return interpreter(read_expression(f'{game}("")').term.args[0])


def boards(cells, sizes):
    for height, width in sizes:
        rows = ["".join(row) for row in product(cells, repeat=width)]
        every = list(map("|".join, product(rows, repeat=height)))
        yield from Random(0).sample(every, min(len(every), MOST_BOARDS))


@pytest.mark.parametrize("game", GAMES)
def test_moves_agree_with_the_naive_ones(game):
    (cells, sizes, _), rules = GAMES[game], rules_of(game)
    assert set(cells) <= set(rules.cells) <= {*cells, "#"}  # a hole
    for text, player in product(boards(cells, sizes), (0, 1)):
        expected = sorted(naive_boards.options(game, text, player))
        assert rules.options(text, player) == expected, (text, player)


@pytest.mark.parametrize("game", GAMES)
def test_every_symmetry_is_found(game):
    assert len(rules_of(game).symmetries) == GAMES[game][2]


def test_the_library_holds_these_games_and_no_fault():
    path = libraries()["rulesets"]
    module = Importer().module(read_text(path, Span("", 1, 1, 1, "")), path)
    assert [symbol.name for symbol in module.symbols] == list(GAMES)
    assert load(path) == []


def test_reading_the_library_needs_no_solver():
    script = (
        "import sys; from cgtproof.language import load, modules; "
        "print(load(modules.libraries()['rulesets']), 'z3' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "[] False\n"
