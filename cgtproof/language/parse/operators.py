"""Infix operators: how tightly each binds, and which one the tokens at hand spell."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, IntEnum, auto

from cgtproof.language.errors import Source
from cgtproof.language.keywords import (
    BUILT_IN,
    PREDICATES,
    SPARE_CLAIMS,
    STEPS,
    WORD_OPERATORS,
)
from cgtproof.language.parse.notation import OPERAND_STARTS
from cgtproof.language.parse.syntax import CLAIM_KINDS, Node, Token
from cgtproof.language.parse.words import WordParser


class Power(IntEnum):
    """How tightly a construct binds. The printer uses the same scale."""

    OPEN = auto()  # `forall` and `if`, which run as far to the right as they can
    IFF = auto()
    IMPLIES = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    RELATION = auto()
    SUM = auto()
    TRAIL = auto()
    PRODUCT = auto()
    PREFIX = auto()
    TOGETHER = auto()  # `2n`
    ATOM = auto()


class Within(Enum):
    """The nearest enclosing brackets, which decide what `|` and `>` mean."""

    FREE = auto()
    BRACES = auto()
    ANGLES = auto()


CONFUSED = ("||", "∥", "<>")
RELATIONS = ("=", "!=", "<=", "<", ">=", ">", *CONFUSED, "<|", "|>", "===", "<<")
_NEGATED = ("not <", "not >", "not ===")
POWERS = {
    "<->": Power.IFF,
    "->": Power.IMPLIES,
    "or": Power.OR,
    "and": Power.AND,
    **dict.fromkeys((*RELATIONS, *_NEGATED, "in", "not in", "has"), Power.RELATION),
    **{f"not {relation}": Power.RELATION for relation in RELATIONS},
    **dict.fromkeys(("+", "-", "±", "⊕"), Power.SUM),
    **dict.fromkeys(("arrow", "^", "*"), Power.TRAIL),
    **dict.fromkeys(("·", "/", "//", "mod"), Power.PRODUCT),
}
_GLUED = {"<==>": "<->", "<=>": "<->", "==>": "->", "=>": "->", "==": "="} | {
    symbol: symbol for symbol in ("===", "<=", ">=", "||", "<>", "<|", "|>")
}
_GLUE = ("<", ">", "=", "|")
AFTER_A_STEP = ("end", "qed", *STEPS)


class OperatorParser(WordParser, ABC):
    def __init__(self, source: Source, tokens: list[Token]) -> None:
        super().__init__(source, tokens)
        self.within = Within.FREE

    @abstractmethod
    def expression(self, power: int = Power.OPEN) -> Node:
        """Read an operand, and every operator after it that binds at least this tightly."""

    def _inside(self, within: Within, read: Callable[[], Node]) -> Node:
        outer, self.within = self.within, within
        node = read()
        self.within = outer
        return node

    def _enclosed(self) -> Node:
        return self._inside(Within.FREE, self.expression)

    def _or_range(self, first: Node) -> Node:
        if self.accept(".."):
            return self.node("range", first, first, self.expression(Power.SUM))
        return first

    def _operator(self, ahead: int = 0) -> tuple[str, int]:
        """The infix operator at hand, and how many tokens spell it."""
        token = self.peek(ahead) if ahead else self.token
        if token.kind in _GLUE:
            return self._glued(ahead)
        if token.kind == "name":
            return WORD_OPERATORS.get(token.text, ""), 1
        if token.kind == "not" and not ahead:
            operator, count = self._operator(1)
            return f"not {operator}", count + 1
        if token.kind == ".":
            after = self.peek(ahead + 1)
            is_full_stop = after.kind in AFTER_A_STEP or (after.spaced and not token.spaced)
            return "." if is_full_stop else "·", 1
        return token.kind, 1

    def _glued(self, ahead: int) -> tuple[str, int]:
        text = self.peek(ahead).kind
        found = text, 1
        for count in range(2, 5):
            token = self.peek(ahead + count - 1)
            if token.spaced or token.kind not in _GLUE:
                break
            text += token.kind
            if text in _GLUED:
                found = _GLUED[text], count
        if text.startswith("<<") and not self._opens_a_form(ahead + 1):
            found = "<<", 2
        return ("", 0) if self._ends_guard(text, found[1] + ahead) else found

    def _opens_a_form(self, ahead: int) -> bool:
        """Whether this `<` is the second of `G <<0|1>`, and so no part of `<<`."""
        depth, has_bar = 0, False
        for token in () if self.peek(ahead + 1).spaced else self.tokens[self.index + ahead + 1 :]:
            depth += (token.kind in ("(", "{")) - (token.kind in (")", "}"))
            if depth < 0 or (depth == 0 and has_bar and token.kind == ">"):
                return depth == 0
            has_bar |= depth == 0 and token.kind == "|"
        return False

    def _ends_guard(self, text: str, count: int) -> bool:
        """Whether these symbols belong to the enclosing form, and so compare nothing."""
        if self.within is Within.FREE:
            return False
        if text[0] == "|":
            return text != "||" and (self.within is Within.ANGLES or not text.startswith("|>"))
        before_operand = self.peek(count).kind in (*OPERAND_STARTS, "-")
        return self.within is Within.ANGLES and text[0] == ">" and not before_operand

    def _parts_options(self, left: Node) -> bool:
        """Whether a double bar follows a whole guard, and so does not mean `confused with`."""
        if self.within is Within.FREE:
            return False
        while left.kind in ("group", "if", "let"):
            left = left.args[-1]
        if left.kind == "call" and left.text not in BUILT_IN:
            # A definition may name either a claim or a game, so the spelling decides.
            return self.token.kind == "|"
        if left.kind == "name":
            return left.text in SPARE_CLAIMS and self.token.kind == "|"
        return left.kind in CLAIM_KINDS or (left.kind == "call" and left.text in PREDICATES)

    def _take_operator(self) -> Node:
        operator, count = self._operator()
        return self.node("relation", self.advance(count), text=operator.replace("<>", "∥"))
