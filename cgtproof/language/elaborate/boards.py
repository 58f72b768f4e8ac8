"""A call of a ruleset to a board: `name("text")`, `name("a"^n "b")` or `name(rows, columns)`."""

from cgtproof.kernel.boards import FREE, MAX_CELLS, board, interpreter
from cgtproof.kernel.terms import INT, Term, make
from cgtproof.kernel.words import Factor, Word, fixed, word
from cgtproof.language.elaborate.scope import Scope
from cgtproof.language.errors import SourceError
from cgtproof.language.parse.syntax import Node, unbracketed
from cgtproof.language.rulesets.cells import (
    Cells,
    escaped,
    listed,
    quoted,
    read_cells,
    require_rectangle,
)
from cgtproof.language.rulesets.elaborate import DeclaredRuleset

_TOO_LARGE = f"this board is too large: the limit is {MAX_CELLS:,} cells"
# What other sources write in a board, and what it likely is here. Left is bLue or bLack.
_LIKELY = {"B": "L", "W": "R", "G": "E", "L": "T", "R": "F", ".": "_", "_": ".", "-": "._"}
_SEPARATORS = "/,;\\"


def read_board(scope: Scope, call: Node, rules: DeclaredRuleset) -> Term:
    args = list(map(unbracketed, call.args))
    strings = [arg for arg in args if arg.kind in ("string", "word")]
    if [arg.kind for arg in args] == ["string"]:
        return _written(read_cells(scope.module.source, strings[0]), call.text, rules)
    if [arg.kind for arg in args] == ["word"]:
        factors = _factors(scope, args[0], call.text, rules)
        if any(factor.copies for factor in factors):
            return word(rules.term, factors)
        return board(rules.term, "".join(factor.cells for factor in factors))
    if len(args) == 2 and not strings and FREE in interpreter(rules.term).cells:
        return _rectangle(scope, call, rules.term)
    raise _misused(scope, call, rules.term, len(strings))


def _written(cells: Cells, name: str, rules: DeclaredRuleset) -> Term:
    text, known = (
        cells.text.translate(str.maketrans(rules.spellings)),
        interpreter(rules.term).cells,
    )
    for at, cell in enumerate(text):
        if cell not in known and cell != "|":
            message = (
                f"`{escaped(cell)}` is not a cell of `{name}`, whose cells are {listed(known)}"
            )
            raise cells.error(message, _cell_fix(cell, known, rules.spellings), at)
    require_rectangle(cells, list(map(len, text.split("|"))), "board")
    if len(text) - text.count("|") > MAX_CELLS:
        raise cells.error(_TOO_LARGE)
    return board(rules.term, text)


def _factors(scope: Scope, node: Node, name: str, rules: DeclaredRuleset) -> Word:
    if node.kind == "string":
        cells = read_cells(scope.module.source, node)
        if "|" in cells.text:
            fix = f"Write a board of several rows as one string, or as `{name}(rows, columns)`."
            raise cells.error(
                "a word that is repeated or joined has one row", fix, cells.text.index("|")
            )
        return fixed(_written(cells, name, rules).name)
    if node.kind == "word":
        factors = tuple(f for part in node.args for f in _factors(scope, part, name, rules))
        if len(factors) > MAX_CELLS:
            raise scope.error(node, _TOO_LARGE)
        return factors
    block, copies = _factors(scope, node.args[0], name, rules), scope.sorted(node.args[1], INT)
    if not block or any(factor.copies for factor in block):
        raise scope.error(node.args[0], "only a fixed word of one or more cells can be repeated")
    constant = scope.callees.constants.value(copies)
    if constant is None or constant < 0:  # which the check for undefined terms reports
        return (Factor("".join(factor.cells for factor in block), copies),)
    if len(block) * constant > MAX_CELLS:
        raise scope.error(node, _TOO_LARGE)
    return block * int(constant)


def _cell_fix(cell: str, known: str, spellings: dict[str, str]) -> str:
    if cell in _SEPARATORS:
        return "Write the cells side by side, with `|` between rows."
    likely = [each for each in (cell.swapcase(), *_LIKELY.get(cell.upper(), "")) if each in known]
    fix = f"Did you mean `{likely[0]}`?" if likely else "Write one of those in its place."
    others = ", ".join(f"{listed(other)} as {listed(cell)}" for other, cell in spellings.items())
    return fix + f" It also reads {others}." * bool(others)


def _rectangle(scope: Scope, call: Node, rules: Term) -> Term:
    sides = [scope.sorted(arg, INT) for arg in call.args]
    rows, columns = (max(scope.callees.constants.value(side) or 0, 0) for side in sides)
    if rows * columns > MAX_CELLS:
        raise scope.error(call, _TOO_LARGE)
    return make("rectangle", rules, *sides)


def _misused(scope: Scope, call: Node, rules: Term, strings: int) -> SourceError:
    name, known = call.text, interpreter(rules)
    fix = f"Write a board in quotation marks, as in `{name}({quoted(known.live[:4] * 2)})`"
    fix += f", or an empty one as `{name}(rows, columns)`." if FREE in known.cells else "."
    if call.kind == "name":
        return scope.error(call, f"`{name}` is a ruleset, and needs a board to be a game", fix)
    if strings == len(call.args) > 1:
        fix = "Write the board as one string, with `|` between its rows."
    elif len(call.args) == 2 and not strings:
        message = f"`{name}` has no cell `{FREE}`, so it has no empty board of a given size"
        return scope.error(call, message, fix)
    elif any(part.kind == "string" for part in call.walk()):
        fix = f"Repeat cells with `^`, as in `{name}({quoted(known.live[:1])}^n)`."
    wanted = "one string" + " or two integers" * (FREE in known.cells)
    return scope.error(call, f"the arguments of the ruleset `{name}` must be {wanted}", fix)
