"""Parsing of words: `"T"^a "..FF"`, or as in Python, `"T" * a + "..FF"`."""

from abc import ABC

from cgtproof.language.parse.notation import NotationParser
from cgtproof.language.parse.syntax import Node

_BRACKET = 'A count of more than one variable or number needs brackets, as in `"L"^(2n+1)`.'


class WordParser(NotationParser, ABC):
    def at_word(self) -> bool:
        return self._at_string(0) or self._at_leading_count()

    def word(self) -> Node:
        """A `word` of strings and `repeat`s, or a string alone."""
        self.descend()
        factors = [self._factor()]
        while self.token.kind not in (")", ","):
            self.accept("+")
            if not self.at_word():
                is_counted = factors[-1].kind == "repeat"
                raise self.unexpected("more of the word, or `)`", _BRACKET * is_counted)
            factors.append(self._factor())
        self.depth -= 1
        is_plain = len(factors) == 1 and factors[0].kind == "string"
        return factors[0] if is_plain else self.node("word", factors[0], *factors)

    def _factor(self) -> Node:
        first = self.token
        if not self._at_string(0):
            count = self._count()
            self.advance()
            self._refuse_adjacent(self.token.kind == self.peek(1).kind == "string")
            return self.node("repeat", first, self._block(), count)
        self._refuse_adjacent([self.peek(n).kind for n in (-1, 0, 1)] == ["string", "string", "*"])
        block = self._block()
        return self.node("repeat", first, block, self._count()) if self.accept("^", "*") else block

    def _refuse_adjacent(self, are_adjacent: bool) -> None:
        """Python joins adjacent strings before it repeats them, and `^` does not."""
        if are_adjacent:
            raise self.unexpected("`+` or brackets, to show which strings `*` repeats")

    def _block(self) -> Node:
        token = self.advance()
        if token.kind == "string":
            return self.node("string", token, text=token.text)
        inner = self.word()
        self.close(token)
        return inner

    def _count(self) -> Node:
        token = self.token
        if self.accept("name"):  # and no call, since a bracket after it may start another word
            return self.node("name", token, text=token.text)
        if token.kind not in ("number", "(", "{"):
            raise self.unexpected("how many times to repeat the word", _BRACKET)
        return self.argument()

    def _at_string(self, ahead: int) -> bool:
        while self.peek(ahead).kind == "(":
            ahead += 1
        return self.peek(ahead).kind == "string"

    def _at_leading_count(self) -> bool:
        ahead, depth = 1, int(self.token.kind == "(")
        while depth and self.index + ahead < len(self.tokens):
            depth += {"(": 1, ")": -1}.get(self.peek(ahead).kind, 0)
            ahead += 1
        return self.peek(ahead).kind == "*" and self._at_string(ahead + 1)
