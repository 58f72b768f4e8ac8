"""The sort of each definition's result, as the least fixpoint over all of them.

This reads syntax alone and never fails, so recursive bodies can then be elaborated once, with
every sort known. It may guess too high for a faulty body, which the elaborator then rejects.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import IntEnum, auto

from cgtproof.kernel.terms import CLAIM, GAME, INT, NUMBER, SIGNATURES, Sort
from cgtproof.language.keywords import BUILT_IN, DOMAINS, FUNCTIONS, SPARE_CLAIMS
from cgtproof.language.modules import DEF, Symbol
from cgtproof.language.parse.syntax import CLAIM_KINDS, DefSyntax, Node, bound_by


class Level(IntEnum):
    """Sorts, each of which can stand for those before it (a claim apart)."""

    UNKNOWN = auto()
    INT = auto()
    WHOLE = auto()  # a number that may serve as an integer, such as 2^j
    NUMBER = auto()
    GAME = auto()
    CLAIM = auto()

    @property
    def sort(self) -> Sort:
        return {Level.INT: INT, Level.GAME: GAME, Level.CLAIM: CLAIM}.get(self, NUMBER)


_TYPES = {
    "nat": Level.INT,
    "int": Level.INT,
    "number": Level.NUMBER,
    "game": Level.GAME,
    "claim": Level.CLAIM,
}
_KINDS = {
    **dict.fromkeys(("arrows", "star", "trail", "±", "form"), Level.GAME),
    **dict.fromkeys(CLAIM_KINDS, Level.CLAIM),
    "power": Level.WHOLE,
    **dict.fromkeys(("//", "⊕"), Level.INT),
}
_FUNCTIONS = {
    **{op: _TYPES.get(SIGNATURES[op][-1], Level.GAME) for op in FUNCTIONS if op not in DOMAINS},
    **dict.fromkeys(("tiny", "miny", "Tiny", "Miny"), Level.GAME),
    "mex": Level.INT,
    **dict.fromkeys(SPARE_CLAIMS, Level.CLAIM),
    "integer": Level.WHOLE,
}


def infer(symbols: Sequence[Symbol]) -> dict[Symbol, Level]:
    levels = dict.fromkeys(symbols, Level.UNKNOWN)
    readers: dict[Symbol, dict[Symbol, None]] = defaultdict(dict)

    def settle(pending: list[Symbol]) -> None:
        while pending:
            symbol = pending.pop()

            def read(callee: Symbol, reader: Symbol = symbol) -> Level:
                readers[callee][reader] = None
                return levels[callee]

            if (level := _result(symbol, read)) > levels[symbol]:
                levels[symbol] = level
                pending += readers[symbol]

    settle(list(reversed(symbols)))
    # What has no base case at all is taken for a game, and found endless later.
    for symbol in symbols:
        if levels[symbol] is Level.UNKNOWN:
            levels[symbol] = Level.GAME
            settle(list(readers[symbol]))
    return levels


def _result(symbol: Symbol, read: Callable[[Symbol], Level]) -> Level:
    syntax = symbol.syntax
    if not isinstance(syntax, DefSyntax):
        return Level.GAME
    parameters = {name.text: _TYPES.get(kind, Level.UNKNOWN) for name, kind in syntax.parameters}

    def named(node: Node) -> Level:
        if node.text in parameters:
            return parameters[node.text]
        found = [] if node.text in BUILT_IN else symbol.module.candidates(DEF, node.text)
        if found:
            return read(found[0])
        # An undeclared `_y` is the subscript of a tiny.
        return Level.GAME if node.text[0] == "_" else _FUNCTIONS.get(node.text, Level.UNKNOWN)

    return _TYPES[syntax.result] if syntax.result else _level(syntax.body, named)


def _level(node: Node, named: Callable[[Node], Level]) -> Level:
    if node.kind in _KINDS:
        return _KINDS[node.kind]
    if node.kind == "number":
        return Level.INT if node.value.denominator == 1 else Level.NUMBER
    if node.kind == "aggregate" and node.text in ("mex", "count"):
        return Level.INT
    if node.kind in ("let", "option"):
        value, *clauses = node.args if node.kind == "option" else (node.args[-1], *node.args[:-1])
        for clause in [clause for clause in clauses if clause.kind == "bind"]:
            named = _binding(clause, named)
        return _level(value, named)
    if node.kind == "index":
        return max(_level(node.args[0], named), Level.INT)
    if node.kind in ("name", "call") and node.text not in ("abs", "min", "max"):
        return named(node)
    operands = node.args[1:] if node.kind == "if" else node.args
    level = max([_level(operand, named) for operand in operands], default=Level.UNKNOWN)
    if node.kind == "/":
        return max(level, Level.WHOLE if node.args[1].kind == "power" else Level.NUMBER)
    return level


def _binding(clause: Node, outer: Callable[[Node], Level]) -> Callable[[Node], Level]:
    """A list parameter is taken to hold integers."""
    domain, names = clause.args[0], bound_by([clause])
    is_options = domain.kind == "call" and domain.text in DOMAINS
    level = Level.GAME if is_options else max(_level(domain, outer), Level.INT)
    level = Level.INT if domain.kind == "range" else level
    return lambda node: level if node.text in names else outer(node)
