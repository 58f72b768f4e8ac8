"""Rulesets and boards: forged certificates, and random rulesets against a naive interpreter."""

import json
from contextlib import suppress
from fractions import Fraction
from functools import cache, reduce
from graphlib import TopologicalSorter
from itertools import product
from random import Random
from typing import NamedTuple

import naive
import pytest
from kernel.shorthand import assert_verdict, cases, part, reply, steps, t

from cgtproof.kernel.boards import board, interpreter, ruleset
from cgtproof.kernel.build import TRUE, ZERO_GAME, difference, form, le, same
from cgtproof.kernel.certificate import (
    Certificate,
    Deduction,
    Play,
    Played,
    Row,
    Rule,
    Strategy,
    Table,
    Witness,
)
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.encoding import decode, encode
from cgtproof.kernel.errors import LimitReached, Rejected
from cgtproof.kernel.rewrites import GridRules, Pagoda, Rewrite
from cgtproof.kernel.strategies import WonPositions
from cgtproof.kernel.sums import MoveGenerator, Sum, at_least, inherits, simple_moves
from cgtproof.kernel.terms import make
from cgtproof.kernel.theory import Theory

LEFT, RIGHT = 0, 1
BEFORE, AFTER = (True, False), (False, True)


def rules(left, right, *measure, **more):
    return ruleset(GridRules("test", tuple(left), tuple(right), measure, **more))


def _pushes(token):
    return [
        Rewrite(f".([LR])*{token}", f"(?)*{token}."),
        Rewrite(f"[LR]([LR])*{token}", f"(?)*{token}.", BEFORE),
        Rewrite(token, ".", BEFORE),
    ]


STONES = Pagoda({"L": 1, "R": 1})
PUSH = rules(_pushes("L"), _pushes("R"), Pagoda(STONES.weights, across=1), swap="LR")
DOMINEERING = rules([Rewrite(".|.", "#|#")], [Rewrite("..", "##")], Pagoda({".": 1}), walls="@")
CRAM = rules(*[[Rewrite("..", "##", ways="all")]] * 2, Pagoda({".": 1}))
TOADS = rules(
    [Rewrite("T.", ".T"), Rewrite("TF.", ".FT")],
    [Rewrite(".F", "F."), Rewrite(".TF", "FT.")],
    Pagoda({"T": 1, "F": -1}, across=-1),
    walls="#",
    swap="TF",
)
KONANE = rules(
    [Rewrite("LR.(R.)*", "..(..)*L", ways="all")],
    [Rewrite("RL.(L.)*", "..(..)*R", ways="all")],
    STONES,
    swap="LR",
)
# Each pattern is one cell, so only the edge ties a cell to its neighbour.
ENDS = rules([Rewrite("L", "#", BEFORE)], [Rewrite("R", "#", BEFORE)], STONES)
# The swap is no symmetry: an L is worth one move, and an R two.
UNEVEN = rules(
    [Rewrite("L", "#")],
    [Rewrite("R", "r"), Rewrite("r", "#")],
    Pagoda({"L": 1, "R": 2, "r": 1}),
    swap="LR",
)


def total(rules, text):
    """A sum of boards, with spaces between them. `-` negates one, and `$` starts a number."""

    def summand(word):
        if word.startswith("-"):
            return make("negative", summand(word[1:]))
        return t("#" + word[1:]) if word.startswith("$") else board(rules, word)

    return reduce(lambda g, h: make("sum", g, h), map(summand, text.split(" ")))


def ge(rules, text, replaces=None):
    return Play(total(rules, text), False, (), replaces and total(rules, replaces))


def gf(rules, text):
    return Play(total(rules, text), True)


def strategy(*rows, arithmetic=True):
    return steps(Strategy(rows, arithmetic))


def cited(row, claim, arithmetic=True):
    return steps(Strategy((row,), arithmetic), Deduction(claim, (Played(claim, 0),)))


def evaluated(claim):
    return stating(claim, Rule("evaluate", (claim,)))


def stating(claim, *instances):
    return Certificate("test", "proved", claim, (Deduction(claim, instances),))


def is_itself(rules, domain, rows="n", columns="1"):
    """That every such rectangle is itself, which needs only that it is well-defined."""
    game = make("rectangle", rules, t(rows), t(columns))
    claim = make("forall", t("n"), t(domain), same(game, game))
    return stating(claim, Witness(claim, t("k")))


def table(*rows):
    return steps(Table(rows))


def answered_by(play, option):
    """A table in which Right's only move is to the option, and lands in a row of a strategy."""
    row = Row(TRUE, form([], [option]), False, (reply(0, part(0)),))
    return steps(Strategy((play,), True), Table((row,)))


def copies(rules, text):
    return make("times", t("n"), board(rules, text))


NOT_WON, ANOTHER = "row 0 is not won", "a row shows another game"

# Each pair is a sum of boards that is 0 with no play, and a like one in which Left loses second.
CANCELLING = {
    "regions, and touching ones": (DOMINEERING, "..#.. -.. -..", ".. .. -..|.."),
    "corners, and sides": (DOMINEERING, "..##|##.. -.. -..", ".. .. -..#|#.."),
    "walls are alike, but not free": (DOMINEERING, "..|.@ -..|.#", "..|.@ -..|.."),
    "Konane has no gaps": (KONANE, "LR.|... -...|LR.", "LR . -LR."),
    "Konane's rows are tied": (KONANE, "L|R|. -LR.", "L R . -L|R|."),
    "Toads at a wall, and at a gap": (TOADS, "T.#.F -T. -.F", "T. . -T.."),
    "Toads by rows, and by columns": (TOADS, "T.|.F -T. -.F", "T|. .|. -T.|.."),
    "a wall is an edge, a neighbour is not": (ENDS, "R#LL -R -LL", "RLL -R -LL"),
    "Push by rows, and by cells": (PUSH, "RL|LR -RL -LR", "R L -RL"),
    "Push recoloured, and mirrored": (PUSH, ".L .R", "L. -.L"),
    "Push turned over, and transposed": (PUSH, ".|L -L|.", ".|L -.L"),
    "Domineering transposed, with the sign and without": (DOMINEERING, ".. .|.", ".. -.|."),
    "Domineering mirrored, with no sign and with one": (DOMINEERING, "...|.## -...|##.", ".. .."),
    "Toads mirrored, with the swap and without": (TOADS, "T. .F", ".T -T."),
    "Toads swapped, with the mirror and without": (TOADS, "T.. ..F", "F. -.F T. .F .F .F"),
    "a false swap": (UNEVEN, "LR -RL", "L R"),
    "two of a self-negative part, and three": (CRAM, ".. .|.", ".. .. .|."),
    "two of a part that is its own transpose": (DOMINEERING, "..|.# ..|#.", "..|.# -..|.. ..|.."),
}
CASES = {
    name: case
    for title, (game, true, false) in CANCELLING.items()
    for name, case in {
        f"{title}: true": (strategy(ge(game, true)), None),
        f"{title}: forged": (strategy(ge(game, false)), NOT_WON),
        f"{title}: cited": (cited(ge(game, true), le(ZERO_GAME, total(game, false))), ANOTHER),
    }.items()
}
ONE_MOVE = ge(DOMINEERING, ".. $1", replaces="..")
UPRIGHT = ge(DOMINEERING, ".|. $-1", replaces=".|.")
CASES |= {
    "boards do not split in play": (
        strategy(ge(DOMINEERING, "..#.. -.. -.."), arithmetic=False),
        NOT_WON,
    ),
    "a part gives way to its value": (strategy(ONE_MOVE, ge(DOMINEERING, "..#..#.. $3")), None),
    "each copy gives way": (strategy(ONE_MOVE, ge(DOMINEERING, "..#..#.. $2")), "row 1 is not"),
    "a piece of a region does not": (
        strategy(UPRIGHT, ge(DOMINEERING, "..|.. $-2")),
        "row 1 is not won",
    ),
    "a lower bound does not serve the negative": (
        strategy(ge(DOMINEERING, ".. $5", replaces=".."), ge(DOMINEERING, ".|. $-2")),
        "row 1 is not won",
    ),
    "nor the negative of a self-negative part": (
        strategy(ge(CRAM, ".. $1", replaces=".."), ge(CRAM, "-.. $-1")),
        "row 1 is not won",
    ),
    "a false value": (strategy(ge(DOMINEERING, ".|. $-2", replaces=".|.")), NOT_WON),
    "a row replaces a part that it does not hold": (
        strategy(ge(DOMINEERING, "$9", replaces=".."), ge(DOMINEERING, "..")),
        "row 1 is not won",
    ),
    "two parts are replaced at once": (
        strategy(ge(DOMINEERING, "..#... -.. -...", replaces="..#...")),
        "only one atom",
    ),
    "an empty board is replaced": (strategy(ge(DOMINEERING, "#", replaces="#")), "only one atom"),
    "one text under two rulesets": (
        strategy(Play(difference(board(DOMINEERING, ".."), board(CRAM, "..")), False)),
        NOT_WON,
    ),
    "a board is no other term of its name": (
        evaluated(same(board(CRAM, ".."), board(DOMINEERING, ".."))),
        "the goal does not follow",
    ),
    "a row by play is cited split": (
        cited(ge(DOMINEERING, ".#.|.#."), le(ZERO_GAME, total(DOMINEERING, ".|. -..")), False),
        None,
    ),
    "a row is cited for the other turn": (
        cited(gf(CRAM, ".."), le(ZERO_GAME, board(CRAM, ".."))),
        "a row shows another relation",
    ),
    "boards with no cells are 0": (strategy(ge(PUSH, "| -||"), ge(PUSH, " -")), None),
    "in play too": (strategy(ge(PUSH, "| -||"), ge(PUSH, " -"), arithmetic=False), None),
    "a board with no cells has no move": (strategy(gf(PUSH, "|")), NOT_WON),
    "nor in play": (strategy(gf(PUSH, ""), arithmetic=False), NOT_WON),
    "a pattern does not wrap round a row": (strategy(gf(TOADS, ".T|..")), NOT_WON),
    "nor does a run": (evaluated(same(board(KONANE, "LR.R|...."), t("{{ | #0} | }"))), None),
    "a rectangle": (
        evaluated(same(make("rectangle", CRAM, t("2"), t("1")), board(CRAM, ".|."))),
        None,
    ),
    "rectangles of any size": (is_itself(CRAM, "nat"), None),
    "rectangles of negative size": (is_itself(CRAM, "int"), "not shown to be well-defined"),
    "rectangles of any width": (is_itself(CRAM, "nat", "1", "n"), None),
    "rectangles of negative width": (is_itself(CRAM, "int", "1", "n"), "not shown to be well"),
    "rectangles with no free cell": (is_itself(ENDS, "nat"), "not shown to be well-defined"),
    "a table of boards": (
        table(Row(t("(<= 0 n)"), copies(DOMINEERING, ".|."), False)),
        None,
    ),
    "a table forgets a move in a board": (
        table(Row(t("(<= 0 n)"), copies(DOMINEERING, ".."), False)),
        NOT_WON,
    ),
    "a table cannot list a rectangle of unknown size": (
        table(Row(TRUE, make("rectangle", DOMINEERING, t("1"), t("n")), False)),
        "the options of a game are not known",
    ),
    "a table does not take a board for its option": (
        table(
            Row(TRUE, board(CRAM, ".."), False, (reply(0, part(1)),)),
            Row(TRUE, board(CRAM, ".."), True, (reply(0, part(0)),)),
        ),
        NOT_WON,
    ),
    "a table cites a row of a strategy": (answered_by(gf(CRAM, ".."), board(CRAM, "..")), None),
    "but not for another board": (answered_by(gf(CRAM, ".."), board(CRAM, ".#")), "row 1 is not"),
}


@cases(CASES)
def test_certificates(certificate, reason):
    assert_verdict(decode(encode(certificate)), reason)


@pytest.mark.parametrize(("game", "true", "false"), CANCELLING.values(), ids=list(CANCELLING))
def test_the_forgeries_are_false(game, true, false):
    """Play on whole boards says so, and the evaluator, which splits them, agrees."""
    options = Theory(Definitions()).evaluator.options

    @cache
    def wins_first(game, player):
        return any(not wins_first(option, 1 - player) for option in options(game, player))

    true, false = total(game, true), total(game, false)
    assert not wins_first(true, LEFT)
    assert not wins_first(true, RIGHT)
    assert wins_first(false, RIGHT)
    assert_verdict(evaluated(make("=", ZERO_GAME, true)), None)
    assert_verdict(evaluated(le(ZERO_GAME, false)), "the goal does not follow")


def written(*left, measure=({"weights": {"a": 1}},), **more):
    """A ruleset as JSON. A rule is its two sides, and perhaps some further fields."""
    left = [{"before": before, "after": after, **dict(*rest)} for before, after, *rest in left]
    return ["ruleset", {"name": "test", "left": left, "right": [], "measure": measure, **more}]


def weighing(*left, **weights):
    growth = {key: weights.pop(key, 0) for key in ("down", "across")}
    return written(*left, measure=[{"weights": weights, **growth}])


TAKE = written(("a", "b"))
ENDLESS, SHAPE, MALFORMED = "play is not shown to end", "another shape", "malformed"
RULESETS = {
    "a cell is taken": (TAKE, None),
    "no rules": (written(measure=[]), None),
    "no measure": (written(("a", "b"), measure=[]), ENDLESS),
    "a measure that stays": (weighing(("ab", "ba"), a=1), ENDLESS),
    "a measure that rises": (weighing(("a", "b"), a=-1), ENDLESS),
    "a negative weight": (weighing(("a", "b"), b=-1), None),
    "a pass": (written(("a", "?")), ENDLESS),
    "a loop of two rules": (weighing(("a", "b"), ("b", "a"), a=1), ENDLESS),
    "a loop between the players": (
        written(("a", "b"), right=[{"before": "b", "after": "a"}]),
        ENDLESS,
    ),
    "a slide": (weighing(("ab", "ba"), a=1, across=-1), None),
    "a slide both ways": (weighing(("ab", "ba", {"ways": "both"}), a=1, across=-1), ENDLESS),
    "a slide down, weighed across": (weighing(("a|b", "b|a"), a=1, across=-1), ENDLESS),
    "a choice at its worst": (weighing(("[ab]", "b"), a=1), ENDLESS),
    "a choice of negative weights": (weighing(("[ab]", "b"), b=-1), ENDLESS),
    "a later total breaks a tie": (
        written(("a", "b"), ("b", "c"), measure=[{"weights": {"a": 1}}, {"weights": {"b": 1}}]),
        None,
    ),
    "a later total cannot make up for a rise": (
        written(("a", "b"), ("b", "a"), measure=[{"weights": {"a": 1}}, {"weights": {"b": 9}}]),
        ENDLESS,
    ),
    "an empty run changes nothing": (weighing(("(a)*b", "(b)*b"), a=1), ENDLESS),
    "only a long run gains": (weighing(("c(b)*", "b(a)*"), a=1, c=99), ENDLESS),
    "a run that is kept and moved": (weighing(("b([ac])*a", "(?)*ab"), a=1, across=1), None),
    "a run that is carried uphill": (
        weighing(("c([ab])*b", "bb(?)*"), a=1, c=99, across=1),
        ENDLESS,
    ),
    "a tail that shrinks beside its run": (
        weighing(("(b)*c", "(a)*b"), a=1, c=99, across=-1),
        ENDLESS,
    ),
    "a board would grow": (written(("a", "bb")), SHAPE),
    "a run would grow": (written(("a(a)*", "b(bb)*")), SHAPE),
    "a run is dropped": (written(("a(a)*", "b")), SHAPE),
    "a block is flattened": (written(("a|a", "bb")), SHAPE),
    "a ragged pattern": (written(("aa|a", "bb|b")), "differ in length"),
    "a run in a block": (written(("a(a)*|a", "b(b)*|b")), MALFORMED),
    "an edge on a block": (written(("a|a", "b|b", {"edges": BEFORE})), "only a pattern of one"),
    "two runs": (written(("a(a)*(a)*", "b(b)*(b)*")), MALFORMED),
    "a run alone": (written(("(a)*", "(b)*")), "a cell of its own"),
    "an edge alone": (written(("", "", {"edges": AFTER})), "a cell of its own"),
    "a kept cell beside a moved run": (written(("a(a)*c", "(b)*b?")), "only a run can be kept"),
    "a pattern keeps": (written(("a?", "bb")), "only a replacement"),
    "a replacement offers a choice": (written(("a", "[bc]")), "cannot offer a choice"),
    "a space as a cell": (written(("a ", "bb")), MALFORMED),
    "a wide space as a cell": (written(("a", "\u3000")), MALFORMED),
    "a space as a wall": (written(("a", "b"), walls=" "), "a wall is not a cell"),
    "a bar as a wall": (written(("a", "b"), walls="|"), "a wall is not a cell"),
    "half a character": (written(("a", "\ud800")), MALFORMED),
    "a swap with a wall": (written(("a", "b"), swap="ab"), "distinct cells"),
    "a swap of a cell with itself": (written(("a", "b"), swap="aa"), "distinct cells"),
    "a swap of one cell": (written(("a", "b"), swap="a"), "pairs of cells"),
    "too steep a measure": (weighing(("a", "b"), a=1, down=17), MALFORMED),
    "a weight that is not whole": (weighing(("a", "b"), a=0.5), MALFORMED),
    "unknown ways": (written(("a", "b", {"ways": "some"})), "a newer cgtproof"),
    "an unknown field": (written(("a", "b"), symmetries=[]), "a newer cgtproof"),
    "no fields": (["ruleset", {}], MALFORMED),
    "no object": (["ruleset"], "an operator is unknown"),
}
TERMS = {name: (["board", rules, ""], reason) for name, (rules, reason) in RULESETS.items()} | {
    "a board": (["board", TAKE, "ab|ba"], None),
    "a ragged board": (["board", TAKE, "ab|a"], "differ in length"),
    "a last row that is empty": (["board", TAKE, "ab|"], "differ in length"),
    "an unknown cell": (["board", TAKE, "ac"], "an unknown cell"),
    "a space in a board": (["board", TAKE, "a b"], "an unknown cell"),
    "a board of a number": (["board", "1", "a"], "needs a ruleset"),
    "a board of a board": (["board", ["board", TAKE, "a"], "a"], "needs a ruleset"),
    "a board with no text": (["board", TAKE], "an operator is unknown"),
    "a ruleset as a game": (TAKE, "wrong sort"),
    "a variable for a ruleset": (["board", ["variable", "r", "ruleset"], "a"], "a variable is"),
    "a call for a ruleset": (["board", ["call", "r", "ruleset"], "a"], "a definition names"),
}


def read(game):
    document = json.loads(encode(steps())) | {"statement": ["all_small", game]}
    return decode(json.dumps(document).encode()).statement.args[0]


@pytest.mark.parametrize(("game", "reason"), TERMS.values(), ids=list(TERMS))
def test_reading(game, reason):
    if reason is None:
        assert read(game).name == game[2]
    else:
        with pytest.raises(Rejected, match=reason):
            read(game)


def test_a_huge_board_is_a_limit():
    with pytest.raises(LimitReached):
        read(["board", TAKE, "a" * 10_001])


# Random rulesets. The kernel is given the text of each rule, and the naive interpreter its parts.


class Naive(NamedTuple):
    """A rule. Each side is a list of rows, or else a head, a run and a tail: lists of items."""

    before: list
    after: list
    is_block: bool
    edges: tuple
    ways: str

    def rewrite(self):
        def text(side):
            pieces = ["".join(f"[{i}]" if len(i) > 1 else i for i in piece) for piece in side]
            if self.is_block:
                return "|".join(pieces)
            return "{}({})*{}".format(*pieces) if side[1] else "".join(pieces)

        return Rewrite(text(self.before), text(self.after), self.edges, self.ways)

    def laid_out(self, side, copies):
        """Each place of a side, with its item and a label that the other side shares."""
        if self.is_block:
            return {(r, c): (i, (r, c)) for r, row in enumerate(side) for c, i in enumerate(row)}
        pieces = [("head", side[0]), *[(k, side[1]) for k in range(copies)], ("tail", side[2])]
        items = [(item, (name, k)) for name, piece in pieces for k, item in enumerate(piece)]
        return {(0, column): item for column, item in enumerate(items)}

    def directions(self):
        """Where on the board the pattern's own down and across may point."""
        compass = [(0, 1), (0, -1), (1, 0), (-1, 0)]
        if self.ways == "all":
            return [(d, a) for d in compass for a in compass if d[0] * a[0] + d[1] * a[1] == 0]
        return [((1, 0), across) for across in compass[: 1 + (self.ways == "both")]]

    def moves(self, grid, live):
        has_run = not self.is_block and self.before[1]
        for copies in range(1 + max(map(max, grid), default=0) if has_run else 1):
            before, after = (self.laid_out(side, copies) for side in (self.before, self.after))
            ends = [(0, -1)] * self.edges[0] + [(0, len(before))] * self.edges[1]
            for (y, x), (down, across) in product(grid, self.directions()):
                at = {
                    (r, c): (y + r * down[0] + c * across[0], x + r * down[1] + c * across[1])
                    for r, c in [*before, *ends]
                }
                fits = all(grid.get(at[p], " ") in item for p, (item, _) in before.items())
                if fits and not any(grid.get(at[p]) in live for p in ends):
                    old = {label: grid[at[p]] for p, (_, label) in before.items()}
                    yield {at[p]: old[label] if i == "?" else i for p, (i, label) in after.items()}

    def image(self, mirrored, transposed, swap):
        def side(pieces):
            pieces = [[item.translate(swap) for item in piece] for piece in pieces]
            if mirrored:
                pieces = [piece[::-1] for piece in pieces][:: 1 if self.is_block else -1]
            return list(map(list, zip(*pieces, strict=True))) if is_turned else pieces

        is_turned = transposed and self.is_block and len(self.before[0]) > 1
        edges = self.edges[::-1] if mirrored else self.edges
        return self._replace(before=side(self.before), after=side(self.after), edges=edges)


def grid_of(text):
    return {(r, c): cell for r, row in enumerate(text.split("|")) for c, cell in enumerate(row)}


class Game:
    """A ruleset that the kernel accepts, beside its naive reading."""

    def __init__(self, sides, measure, walls, swap):
        self.sides, self.measure = sides, measure
        self.live = {c for s in sides for rule in s for p in rule.before for i in p for c in i}
        swap = swap if set(swap) <= self.live else ""
        rewrites = [map(Naive.rewrite, side) for side in sides]
        self.term = rules(*rewrites, *measure, walls=walls, swap=swap)
        self.kernel = interpreter(self.term)
        self.options, self.form = cache(self._options), cache(self._form)

    def _options(self, text, player):
        grid, rows = grid_of(text), text.split("|")
        return {
            "|".join(
                "".join(move.get((r, c), cell) for c, cell in enumerate(row))
                for r, row in enumerate(rows)
            )
            for rule in self.sides[player]
            for move in rule.moves(grid, self.live)
        }

    def _form(self, text):
        return naive.form(*[map(self.form, self.options(text, p)) for p in (LEFT, RIGHT)])

    def weight(self, text):
        return [
            sum(
                p.weights.get(cell, 0) * Fraction(2) ** (p.down * r + p.across * c)
                for (r, c), cell in grid_of(text).items()
            )
            for p in self.measure
        ]

    def board(self, rng, most=9):
        sizes = [(r, c) for r in range(1, 8) for c in range(1, 8) if 3 <= r * c <= most]
        (rows, columns), cells = rng.choice(sizes), self.kernel.cells
        odds = [rng.choice([2, 6]) if cell in self.live else 1 for cell in cells]
        return "|".join("".join(rng.choices(cells, odds, k=columns)) for _ in range(rows))


def random_rule(rng, cells, wall, ways):
    def reads(length):
        return ["".join(rng.sample(cells, rng.choice([1, 1, 2]))) for _ in range(length)]

    def writes(length, may_keep=True):
        return rng.choices(cells + wall + "??" * may_keep, k=length)

    if rng.random() < 0.25:
        width = rng.choice([1, 1, 2])
        sides = ([side(width), side(width)] for side in (reads, writes))
        return Naive(*sides, True, (False, False), ways)
    run, length = rng.choice([0, 0, 1, 1, 1, 2]), rng.choice([1, 1, 2, 2, 3])
    old, new = (rng.randint(0, length) if run else length for _ in range(2))
    before = [reads(old), reads(run), reads(length - old)]
    after = [writes(new, old == new), writes(run), writes(length - new, old == new)]
    return Naive(before, after, False, (rng.random() < 0.2, rng.random() < 0.2), ways)


@cache
def random_game(seed):
    """Random rules, of which those stay that a random measure is accepted for.

    Right's rules are often an image of Left's, so that there are symmetries to find.
    """
    rng = Random(seed)
    *cells, wall, spare = rng.choice(["ab#_", "abc#_", "10*\0\\", "é\U0001d538^-\u0301"])
    cells, wall = "".join(cells), rng.choice([wall, wall, ""])
    while True:
        swap = str.maketrans(cells[:2], cells[1::-1]) if rng.random() < 0.7 else {}
        twin = rng.choice([None, *product([False, True], repeat=2)])
        measure = [
            Pagoda({c: rng.randint(-2, 2) for c in cells + wall}, *rng.choices([0, 0, 1, -1], k=2))
            for _ in range(rng.randint(1, 2))
        ]
        if rng.random() < 0.3:
            measure[0] = Pagoda(dict.fromkeys(cells[:2], 1))
        sides, wanted = ([], []), rng.randint(2, 4)
        for _ in range(20):
            ways = rng.choice(["one", "one", "both", "all"])
            left, right = (random_rule(rng, cells, wall, ways) for _ in range(2))
            right = left.image(*twin, swap) if twin else right
            with suppress(Rejected):
                rules([left.rewrite()], [right.rewrite()], *measure)
                sides[LEFT].append(left)
                sides[RIGHT].append(right)
            if 2 * len(sides[LEFT]) >= wanted:
                return Game(sides, measure, spare * (rng.random() < 0.3), cells[:2])


GAMES = 150


def samples(boards, most=9):
    for seed in range(GAMES):
        game, rng = random_game(seed), Random(seed)
        for _ in range(boards):
            yield game, game.board(rng, most)


def test_the_random_games_are_varied():
    games = list(map(random_game, range(GAMES)))
    lines = [r for game in games for r in game.sides[LEFT] if not r.is_block]
    symmetries = [s for game in games for s in game.kernel.symmetries]
    kinds = [
        [r for r in lines if "?" in r.after[1] and len(r.before[0]) != len(r.after[0])],
        [r for r in lines if r.before[1] and any(r.edges) and r.ways == "all"],
        [game for game in games if set(game.kernel.cells) == game.live],
        [turn for turn, swap, sign in symmetries if swap and sign < 0 and turn[0]],
        [turn for turn, swap, sign in symmetries if swap and sign > 0],
    ]
    assert min(map(len, kinds)) >= 3
    assert sum(game.form(text) is not naive.ZERO for game, text in samples(4, 6)) > 2 * GAMES


def test_options_agree():
    for (game, text), player in product(samples(12, 14), (LEFT, RIGHT)):
        expected = sorted(game.options(text, player))
        assert game.kernel.options(text, player) == expected, (game.term, text, player)


def test_a_board_is_the_sum_of_its_signed_standard_parts():
    for game, text in samples(8, 6):
        summands = []
        for least, sign in map(game.kernel.standard, game.kernel.parts(text)):
            image = game.form(board(game.term, least).name)
            assert sign or naive.negative(image) is image, (game.term, least)
            summands.append(naive.negative(image) if sign < 0 else image)
        assert reduce(naive.add, summands, naive.ZERO) is game.form(text), (game.term, text)


def test_the_evaluator_agrees():
    evaluator = Theory(Definitions()).evaluator
    for game, text in samples(4, 6):
        term, expected = board(game.term, text), game.form(text)
        assert naive.evaluate(evaluator.canonical(term)) is naive.canonical(expected), term
        assert evaluator.holds(make("all_small", term)) == naive.all_small(expected), term


def test_a_standard_part_is_its_own_standard_part():
    for game, text in samples(12, 14):
        for least, sign in map(game.kernel.standard, game.kernel.parts(text)):
            assert list(game.kernel.parts(least)) == [least], (game.term, text)
            assert game.kernel.standard(least) == (least, abs(sign)), (game.term, text)


def test_every_move_lowers_the_measure():
    for game, text in samples(12, 14):
        for option in game.options(text, LEFT) | game.options(text, RIGHT):
            assert game.weight(option) < game.weight(text), (game.term, text, option)


def test_no_small_board_is_on_a_cycle():
    for game in map(random_game, range(0, GAMES, 3)):
        texts = [
            shape.format(*cells)
            for shape in ("{}{}{}{}", "{}{}|{}{}", "{}|{}|{}|{}")
            for cells in product(sorted(game.live), repeat=4)
        ]
        graph = {text: game.options(text, LEFT) | game.options(text, RIGHT) for text in texts}
        assert set(TopologicalSorter(graph).static_order()) >= set(texts)


UP = naive.form([naive.ZERO], [naive.nimber(1)])


def simple_form(position):
    """x + n·↑ + *m, with every copy of ↑ kept apart."""
    small = naive.add(naive.times(position.ups, UP), naive.nimber(position.nimber))
    return naive.add(naive.number(position.number), small)


SIMPLE = [
    Sum(*p) for p in product([-1, Fraction(-1, 4), 0, Fraction(1, 2)], range(-3, 4), range(4))
]


def test_at_least_agrees_with_play():
    for position, other in product(SIMPLE, [Sum(), Sum(0, 1, 1), Sum(Fraction(1, 2), -1, 2)]):
        gap = naive.add(*map(naive.canonical, map(simple_form, [position, Sum().plus(other, -1)])))
        assert at_least(position, other) != naive.wins_first(gap, RIGHT), (position, other)
        assert inherits(position, other, True) == naive.wins_first(gap, LEFT), (position, other)


def test_simple_moves_are_the_options():
    for position, player in product(SIMPLE, (LEFT, RIGHT)):
        found = {naive.canonical(simple_form(p)) for p in simple_moves(position, player)}
        assert found == set(map(naive.canonical, simple_form(position)[player])), position


@pytest.mark.parametrize(("arithmetic", "ups"), [(False, False), (True, False), (True, True)])
def test_every_row_that_is_taken_is_won(arithmetic, ups):
    """Random rows, some with random replacements, are offered twice, so that they can build up."""
    extras = [t(text) for text in ("#0", "#1", "#-1", "#-1/2", "*", "up", "(negative up)")]
    verdicts = []
    for seed in range(0, GAMES, 3):
        game, rng = random_game(seed), Random(seed)
        texts = [game.board(rng, 4), game.board(rng, 4)]
        texts += sorted({o for text in texts for p in (0, 1) for o in game.options(text, p)})[:4]
        forms = {board(game.term, text): naive.canonical(game.form(text)) for text in texts}
        forms |= {make("negative", g): naive.negative(value) for g, value in forms.items()}
        boards = list(forms)
        forms |= {extra: naive.evaluate(extra) for extra in extras}
        rows = []
        for _ in range(40):
            summands = [*rng.choices(boards, k=rng.randint(1, 2)), rng.choice(extras)]
            first, value = rng.random() < 0.3, reduce(naive.add, map(forms.get, summands))
            replaces = rng.choice([None, None, summands[0], rng.choice(boards)])
            game_term = reduce(lambda g, h: make("sum", g, h), summands)
            rows.append((Play(game_term, first, (), replaces if arithmetic else None), value))
        won_positions = WonPositions(MoveGenerator(Theory(Definitions()), arithmetic, ups))
        for row, value in 2 * rows:
            with suppress(Rejected):
                if won_positions.take(row):
                    verdicts.append(naive.outcome(value) in ("LN" if row.first else "LP"))
    assert len(verdicts) > 300
    assert all(verdicts)
