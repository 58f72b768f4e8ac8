"""Rulesets and boards in Lean, and proofs of what the kernel computes about them.

Lean checks every hint that is given here. The theorems are in prelude/Cgt/Boards.lean.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, product
from typing import NamedTuple

from msgspec.structs import replace

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.text import DECIDE
from cgtproof.kernel.boards import GridRuleset, has_free_cell, interpreter
from cgtproof.kernel.rewrites import (
    KEEP,
    TURNS,
    Pagoda,
    Rewrite,
    Shape,
    Turn,
    sections_of,
    shapes_of,
)
from cgtproof.kernel.terms import Term
from cgtproof.kernel.words import Word

_ITEM = re.compile(r"\[([^\]]+)\]|(.)")

Place = tuple[int, int]
Cells = dict[Place, str]


class _Image(NamedTuple):
    """Which symmetry maps a part to a board, and the place that goes to that board's corner."""

    symmetry: int
    sign: int
    corner: Place


def ruleset_name(rules: Term) -> str:
    return interpreter(rules).rules.name


def board_text(text: str) -> str:
    return f"cells!{_string(text)}"


def blocks_of(factors: Word) -> Iterator[tuple[str, Term | None]]:
    """Each block as a string, with its count. Fixed cells are joined, and have none."""
    for is_block, group in groupby(factors, lambda factor: bool(factor.copies)):
        if is_block:
            yield from ((_string(cells), copies) for cells, copies in group)
        else:
            yield _string("".join(cells for cells, _ in group)), None


def turns_a_column_into_a_row(rules: Term) -> bool:
    """Whether a rule is written one cell wide, and also applies turned through a right angle."""
    declared = interpreter(rules).rules
    turned = [each for side in (declared.left, declared.right) for each in _turned(side).values()]
    tops = [sections_of(rule.before.split("|")[0]) for rule, turn in turned if turn[0]]
    return any(len(head) + len(tail) < 2 for head, _, tail in tops)


def ruleset_definition(rules: Term, name: str) -> str:
    declared = interpreter(rules).rules
    left, right = (_list(map(_rule, side), ",\n    ") for side in (declared.left, declared.right))
    return f"def {name} : Ruleset where\n  left := {left}\n  right := {right}"


def ruleset_lemmas(rules: Term, name: str) -> str:
    """That play ends, that a table for computing is right, and the symmetries."""
    game = interpreter(rules)
    measure = _list(map(_pagoda, game.rules.measure))
    lemmas = [
        f"theorem {name}.ends : Board.Ends {name} :=\n  Board.ends {measure} {DECIDE}",
        f"def {name}.table : Board.Table where\n{_table(game)}",
        f"theorem {name}.sound : Board.Sound {name} {name}.table :=\n"
        f"  Board.sound {name}.ends {DECIDE}",
    ]
    for number, (turn, swap, sign) in enumerate(game.symmetries):
        pairs = _list(f"({a}, {b})" for a, b in swap.items())
        claim = f"Board.Symmetry {name} {_inverse(turn)} {pairs} {_bool(sign < 0)}"
        reason = _reason(game, number, name)
        lemmas.append(f"theorem {name}.symmetry{number} : {claim} :=\n  {reason} {DECIDE}")
    return "\n\n".join(lemmas)


def options_proof(board: Term, name: str, player: int) -> str:
    count = len(interpreter(board.args[0]).options(board.name, player))
    steps = ["(.four "] * (count // 4) + ["(.cons "] * (count % 4)
    return f"{name}.sound.options {''.join(steps)}.nil{')' * len(steps)} {DECIDE}"


def parts_proof(board: Term, name: str) -> str:
    game, total = interpreter(board.args[0]), ".zero"
    for count, (text, part) in enumerate(_parts(game, board.name)):
        least, sign = game.standard(text)
        summand = _summand(name, _image(game, part, _live(game, least), sign or 1))
        total = f"(.add {total} {summand})" if count else f"(.one {summand})"
    return f"{name}.sound.parts {total} {DECIDE}"


def paired_proof(board: Term, name: str) -> str:
    game = interpreter(board.args[0])
    cells = _live(game, board.name)
    return f"{name}.sound.parts (.one {_summand(name, _image(game, cells, cells, -1))}) {DECIDE}"


def rectangle_proof(rules: Term, name: str, rows: int, columns: int) -> str:
    if min(rows, columns) > 0 and has_free_cell(rules):
        return f"Board.rectangle_eq {DECIDE}"
    return f"{name}.sound.no_rectangle {DECIDE}"


def _parts(game: GridRuleset, text: str) -> Iterator[tuple[str, Cells]]:
    """Each part, and where it lies. It holds the first live cell that no earlier part does."""
    rest = _live(game, text)
    for part in game.parts(text):
        cells = _live(game, part)
        (row, column), (top, left) = next(iter(rest)), min(cells)
        places = [(i + row - top, j + column - left) for i, j in cells]
        yield part, {place: rest.pop(place) for place in places}


def _live(game: GridRuleset, text: str) -> Cells:
    rows = enumerate(text.split("|"))
    return {(i, j): cell for i, row in rows for j, cell in enumerate(row) if cell in game.live}


def _image(game: GridRuleset, part: Cells, target: Cells, wanted: int) -> _Image:
    for number, (turn, swap, sign) in enumerate(game.symmetries):
        if sign != wanted:
            continue
        found = {_undone(turn, place): cell.translate(swap) for place, cell in target.items()}
        (row, column), (top, left) = min(part, default=(0, 0)), min(found, default=(0, 0))
        row, column = row - top, column - left
        moved = {(i + row, j + column): cell for (i, j), cell in found.items()}
        if moved == part and min(row, column) >= 0:
            return _Image(number, sign, (row, column))
    raise Unexportable("no symmetry maps a board to its image")


def _undone(turn: Turn, place: Place) -> Place:
    (transposed, down, across), (i, j) = turn, place
    return (across * j, down * i) if transposed else (down * i, across * j)


def _reason(game: GridRuleset, number: int, name: str) -> str:
    """It is cheaper to compose two earlier symmetries than to compare rules."""
    (turn, swap, sign), earlier = game.symmetries[number], game.symmetries[:number]
    for (i, (t, first, s)), (j, (u, second, r)) in product(enumerate(earlier), repeat=2):
        is_same_turn = _undone(t, _undone(u, (1, 2))) == _undone(turn, (1, 2))
        if is_same_turn and (first, second, s * r) == (swap, {}, sign):
            return f"{name}.symmetry{i}.comp {name}.symmetry{j}"
    return f"{name}.sound.symmetry"


def _summand(name: str, image: _Image) -> str:
    (row, column), kind = image.corner, "plus" if image.sign > 0 else "minus"
    return f"(.{kind} {name}.symmetry{image.symmetry} (nat_lit {row}) (nat_lit {column}))"


def _rule(rule: Rewrite) -> str:
    words = ["Board.rule", _string(rule.before), _string(rule.after)]
    edges = zip(("edgeBefore", "edgeAfter"), rule.edges, strict=True)
    words += [f"({edge} := true)" for edge, wanted in edges if wanted]
    return " ".join(words if rule.ways == "one" else [*words, f"(ways := .{rule.ways})"])


def _pagoda(pagoda: Pagoda) -> str:
    weights = sorted((cell, weight) for cell, weight in pagoda.weights.items() if len(cell) == 1)
    pairs = _list(f"({ord(cell)}, {weight})" for cell, weight in weights)
    return f"⟨{pairs}, {pagoda.down}, {pagoda.across}⟩"


def _table(game: GridRuleset) -> str:
    sides = [_turned(side) for side in (game.rules.left, game.rules.right)]
    left, right = (
        _list((f"({_parsed(rule)}, {_turn(turn)})" for rule, turn in side.values()), ",\n    ")
        for side in sides
    )
    spans = [list(shape.repeated(shape.reads, 1)) for side in sides for shape in side]
    patterns = "".join(rule.before for rule in game.rules.left + game.rules.right)
    live = dict.fromkeys(cell for cell in patterns.replace(")*", "") if cell in game.live)
    fields = {
        "live": _codes("".join(live)),
        "left": left,
        "right": right,
        "down": _bool(any(spot.row != span[0].row for span in spans for spot in span)),
        "across": _bool(any(spot.column != span[0].column for span in spans for spot in span)),
    }
    return "\n".join(f"  {field} := {value}" for field, value in fields.items())


def _turned(side: Iterable[Rewrite]) -> dict[Shape, tuple[Rewrite, Turn]]:
    """One rule and turn for each of a player's shapes."""
    found: dict[Shape, tuple[Rewrite, Turn]] = {}
    for rule, turn in product(side, TURNS):
        if rule.ways == "all" or turn in TURNS[: 1 + (rule.ways == "both")]:
            (shape,) = shapes_of(replace(rule, ways="one"))
            found.setdefault(shape.image(turn, {}), (rule, turn))
    return found


def _parsed(rule: Rewrite) -> str:
    before, after = _pattern(rule.before, _codes), _pattern(rule.after, _written)
    return f"⟨{before}, {after}, {', '.join(map(_bool, rule.edges))}, .{rule.ways}⟩"


def _pattern(text: str, item: Callable[[str], str]) -> str:
    def row(cells: str) -> str:
        return _list(item(choice or cell) for choice, cell in _ITEM.findall(cells))

    top, *below = text.split("|")
    run = re.fullmatch(r"(.*)\((.*)\)\*(.*)", top)
    sections = run.groups() if run else (top, "", "")
    return f"⟨{', '.join(map(row, sections))}, {_list(map(row, below))}⟩"


def _turn(turn: Turn) -> str:
    """The kernel transposes first, and Lean last."""
    transposed, down, across = turn
    return _inverse((transposed, across, down) if transposed else turn)


def _inverse(turn: Turn) -> str:
    transposed, down, across = turn
    return f"⟨{_bool(down < 0)}, {_bool(across < 0)}, {_bool(transposed)}⟩"


def _written(cell: str) -> str:
    return "none" if cell == KEEP else f"some {ord(cell)}"


def _codes(cells: str) -> str:
    return _list(str(ord(cell)) for cell in cells)


def _bool(value: bool) -> str:
    return str(value).lower()


def _list(items: Iterable[str], separator: str = ", ") -> str:
    return f"[{separator.join(items)}]"


def _string(text: str) -> str:
    """Lean has escapes for the first 65,536 characters only, and reads the others as they are."""

    def escaped(c: str) -> str:
        is_plain = c.isprintable() or ord(c) > 0xFFFF
        return f"\\{c}" if c in '\\"' else c if is_plain else f"\\u{ord(c):04x}"

    return f'"{"".join(map(escaped, text))}"'
