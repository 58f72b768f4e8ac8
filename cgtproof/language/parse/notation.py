"""Parsing of what is written without operators: `1 1/2`, `2^j`, `*n`, `-½↓*2`.

`*` and `^` mean other things outside this field, so much of this file refuses text that has
two readings.
"""

from abc import ABC, abstractmethod
from decimal import Decimal
from fractions import Fraction

from cgtproof.language.errors import SourceError
from cgtproof.language.keywords import CLAUSES, WORD_OPERATORS
from cgtproof.language.limits import MAX_DEPTH, MAX_DIGITS
from cgtproof.language.parse.cursor import Cursor, Place
from cgtproof.language.parse.syntax import Node, Token

_INDEX_STARTS = ("number", "name", "(")
OPERAND_STARTS = (*_INDEX_STARTS, "fraction", "frac", "arrow", "^", "*", "{", "⟨", "⧾", "⧿")


class NotationParser(Cursor, ABC):
    @abstractmethod
    def atom(self) -> Node:
        """Read a name, a call, or something in brackets."""

    # Numbers

    def numeral(self) -> Node:
        """Read a literal number, or a power of two."""
        first = self.token
        # In `x/2/4` and `n mod 4/2`, the second slash divides all that comes before it.
        before = [token.kind for token in self.tokens[max(self.index - 2, 0) : self.index]]
        before = [kind for kind in before if kind not in ("+", "-")]
        is_divisor = bool(before) and before[-1] in ("/", "//", "mod")
        if self._at_power(0):
            return self._power()
        value: int | Fraction
        if self._at_fraction() and (first.kind == "fraction" or not is_divisor):
            value = self._fraction()
        else:
            value = self._value(self.advance())
            if _is_whole(first) and self._at_fraction():
                value += self._fractional_part(first)
        return Node("number", (), first.start, self.previous.end, value=value)

    def _value(self, token: Token, digits: str = "") -> int | Fraction:
        if len(token.text) > MAX_DIGITS:
            raise self.error(token, f"this number is beyond the limit of {MAX_DIGITS:,} digits")
        text = digits or token.text
        # `Decimal` has none of the limits that `int` puts on the number of digits.
        return int(text) if len(text) < 20 and "." not in text else Fraction(Decimal(text))

    def _at_fraction(self) -> bool:
        if self.token.kind == "fraction":
            return True
        spelt_out = _is_whole(self.token) and self.peek().kind == "/" and _is_whole(self.peek(2))
        return spelt_out and not self._at_power(2)

    def _fraction(self) -> Fraction:
        first = self.advance()
        if first.kind == "fraction":
            top, bottom = (self._value(first, part) for part in first.text.split("/"))
        else:
            top, bottom = self._value(first), self._value(self.peek())
            self.advance(2)
        if not bottom:
            raise self.error(first, "division by zero", last=self.previous)
        return Fraction(top, bottom)

    def _fractional_part(self, whole: Token) -> Fraction:
        part = self._fraction()
        if part >= 1:
            message = f"the fraction in `{self.quote(whole, self.previous)}` is not below 1"
            fix = "Put `+`, `·` or a comma between the two numbers."
            raise self.error(whole, message, fix, self.previous)
        return part

    def _at_power(self, ahead: int) -> bool:
        """Whether the token this far ahead is the base of a power."""
        if self.peek(ahead + 1).kind != "^" or self.peek(ahead).text != "2":
            return False
        after, then = self.peek(ahead + 2), self.peek(ahead + 3)
        if after.kind == "-":
            return not after.spaced and not then.spaced and then.kind in _INDEX_STARTS
        return after.kind in (*_INDEX_STARTS, "{")

    def _power(self) -> Node:
        base = self.advance(2)
        minus = self.token if self.token.kind == "-" else None
        self.accept("-")
        if self.token.kind == "number":
            digits = ("-" if minus else "") + self.quote(self.token)
            as_arrow = f"2↑ - {digits[1:]}" if minus else f"2 + {digits}·↑"
            raise self.two_readings(
                base, self.token, f"`2^({digits})` for the power", f"`{as_arrow}` for the game"
            )
        exponent = self.argument()
        return self.node("power", base, self.node("neg", minus, exponent) if minus else exponent)

    def argument(self) -> Node:
        """Read an exponent, an index or part of a `\\frac`, where braces may only group."""
        if self.token.kind == "number":
            token = self.advance()
            return Node("number", (), token.start, token.end, value=self._value(token))
        return ungroup(self.atom())

    # Arrows and stars

    def arrows(self) -> Node:
        first = self.advance()
        arrows = [_arrow_text(first)]
        if raised := self._raised(first):
            return raised
        while self.token.kind in ("arrow", "^") and not self.token.spaced:
            if (self.token.kind, _arrow_text(self.token)[0]) != (first.kind, arrows[0][0]):
                raise self._mixed_arrows(first)
            arrows.append(_arrow_text(self.advance()))
        count = min(sum(map(len, arrows)), MAX_DEPTH + 1)
        value = count if arrows[0][0] == "↑" else -count
        node = Node("arrows", (), first.start, self.previous.end, value=value)
        if self.token.kind in _INDEX_STARTS and not self.token.spaced:
            return self._counted(node, arrows[0][0])
        if self._at_angled_exponent():
            chain = f"`{self.quote(node)} < {self.quote(self.peek())} > …` for two comparisons"
            raise self.two_readings(node, self.peek(2), "`^<2>`, with one arrow, for ↑²", chain)
        return node

    def _at_angled_exponent(self) -> bool:
        """CGSuite prints ↑² as `^<2>`. With any space, that starts the chain `↑ < 2 > …`."""
        opener, exponent, closer = tokens = [self.peek(ahead) for ahead in range(3)]
        is_angled = (opener.kind, closer.kind) == ("<", ">") and exponent.kind in ("number", "name")
        return is_angled and not any(token.spaced for token in tokens)

    def _raised(self, arrow: Token) -> Node | None:
        """Read the rest of `↑²`, `^<2>`, `↑^[2]` or `^[2]`."""
        if self.token.spaced or len(_arrow_text(arrow)) > 1:
            return None
        if self._at_angled_exponent():
            self.advance()
            exponent = self.argument()
            self.advance()
        elif self.token.kind == "[":
            exponent = self.atom()
        elif (arrow.kind, self.token.kind) == ("arrow", "^") and self._at_exponent(self.peek()):
            self.advance()
            exponent = self.argument()
        else:
            return None
        is_sum = exponent.kind == "list" and len(exponent.args) == 1
        args, text = (exponent.args, "^[]") if is_sum else ((exponent,), "^<>")
        sign = 1 if _arrow_text(arrow) == "↑" else -1
        return Node("arrows", args, arrow.start, self.previous.end, text, sign)

    def _at_exponent(self, token: Token) -> bool:
        return token.kind in (*_INDEX_STARTS, "{", "[") and not token.spaced

    def _counted(self, arrows: Node, arrow: str) -> Node:
        """Read the 5 of `↑5`."""
        token = self.token
        if token.text == "2" and abs(arrows.value) == 1:
            double, square = ("⇑", "^<2>") if arrow == "↑" else ("⇓", "v<2>")
            readings = f"`{double}` for {arrow} + {arrow}", f"`{square}` for {arrow}²"
            raise self.two_readings(arrows, token, *readings)
        if not _is_whole(token) or abs(arrows.value) != 1:
            message = "only digits can follow an arrow, and only a single arrow"
            raise self.error(arrows, message, f"Write a multiple as `n·{arrow}`.", token)
        count = self.argument()
        return self.node("·", arrows, count, arrows)

    def _mixed_arrows(self, first: Token) -> SourceError:
        left, after = self.quote(first, self.previous), self.peek()
        if self.token.kind == "^" and after.kind == "*":
            readings = f"`{left}*` for {left} + *", f"`{left} + ↑*` if the caret is an up"
            return self.two_readings(first, after, *readings)
        if self.token.kind == "^" and after.kind in (*_INDEX_STARTS, "{", "["):
            fix = "Write a multiple as `n·↑`, and a power with no space, as `↑²` or `↑^(n)`."
            return self.error(first, "only a single arrow can take an exponent", fix, after)
        message = f"`{self.quote(first, self.token)}` mixes two kinds of arrow"
        return self.error(first, message, "Put `+` between them.", self.token)

    def star(self) -> Node:
        star = self.advance()
        if self.token.kind not in _INDEX_STARTS or self._is_word_operator(self.token):
            return self.node("star", star)
        if self.token.spaced:
            index = self.quote(self.token)
            fix = f"Write a nimber with no space, as `*{index}`; or add a comma or an operator."
            raise self.error(star, f"a space parts `*` from `{index}`", fix, self.token)
        index_node = self._power() if self._at_power(0) else self.argument()
        if self.token.kind in (*_INDEX_STARTS, "/") and not self.token.spaced:
            message = "it is unclear where the index of this nimber ends"
            raise self.error(star, message, "Bracket the index, as in `*(2n)`.", self.token)
        return self.node("star", star, index_node)

    def _is_word_operator(self, token: Token) -> bool:
        """Whether this is the `iff` of `G = * iff …`, and so no index."""
        return token.kind == "name" and token.spaced and token.text in (*WORD_OPERATORS, *CLAUSES)

    def trail(self, left: Node) -> Node:
        """Read the arrows or the star that follow `left`."""
        last = _last_part(left)
        if self.token.kind == "*":
            self._check_star(left, last)
            suffix = self.star()
        else:
            self._check_arrow(left, last)
            suffix = self.arrows()
        return self.node("trail", left, left, suffix)

    def _check_star(self, left: Node, last: Node) -> None:
        star, after = self.token, self.peek()
        if after.kind == "*" and last.kind != "arrows":
            raise self.error(star, "`**` has no meaning", "Write a power as `2^(j)`.", after)
        if after.kind in OPERAND_STARTS and not self._is_word_operator(after):
            as_printed = last.kind == "number" and _is_whole(after) and not star.spaced
            is_nimber = as_printed or (last.kind == "arrows" and after.kind in _INDEX_STARTS)
            if after.spaced or not is_nimber:
                raise self._star_as_times(left, after)
        elif (
            last.kind != "arrows" and star.spaced and after.kind == "-" and not self.peek(2).spaced
        ):
            raise self._star_as_times(left, self.peek(2))
        if last.kind == "star":
            raise self.error(star, "a star follows a star", "Put `+` between them.")
        if last.kind != "arrows":
            self._check_together(left)

    def _star_as_times(self, left: Node, last: Token) -> SourceError:
        a, b = self.quote(left), self.quote(self.peek(), last)
        b += {"(": "…)", "{": "…}", "⟨": "…⟩"}.get(last.kind, "")
        nimber = f"*{b}" if self.peek().kind in _INDEX_STARTS else f"* + {b}"
        product = f"{b}·{a}" if _last_part(left).kind in ("arrows", "form") else f"{a}·{b}"
        message = f"`{self.quote(left, last)}` can be read in two ways: `*` is star, never times"
        fix = f"Write `{product}` for the product, or `{a} + {nimber}` for the sum."
        return self.error(left, message, fix, last)

    def _check_arrow(self, left: Node, last: Node) -> None:
        after = self.peek()
        if self.token.kind == "^" and after.kind in (*_INDEX_STARTS, "{"):
            # CGSuite prints `1^3` and `3^4*`, which nobody would write for a power.
            as_printed = last.kind == "number" and _is_whole(after)
            if not as_printed or not (last.value == 1 or self.peek(2).kind == "*"):
                raise self._other_power(left, after)
        negative_exponent = after.kind == "-" and not after.spaced and not self.peek(2).spaced
        could_be_a_base = last.value > 2 or last.kind in ("name", "group")
        if self.token.kind == "^" and negative_exponent and could_be_a_base:
            raise self._other_power(left, after)
        if last.kind in ("arrows", "star"):
            message = "written together, the order is a number, then arrows, then a star"
            raise self.error(self.token, message, "Write `↑*` or `2⇑*`, or use `+`.")
        self._check_together(left)

    def _other_power(self, left: Node, after: Token) -> SourceError:
        base = self.quote(left)
        if after.text in ("L", "R"):
            domain = "left" if after.text == "L" else "right"
            fix = f"Bind a name to the options: `forall {base}{after.text} in {domain}({base}), …`."
            return self.error(left, f"`{base}^{after.text}` is not a name", fix, after)
        count = self.quote(after) if _is_whole(after) else "n"
        fix = f"Write the product out with `·`, or `{base} + {count}·↑` if the caret is an up."
        return self.error(left, "only 2 can be raised to a power", fix, after)

    def _check_together(self, left: Node) -> None:
        """Space before a trailing symbol more likely hides a lost comma, except in LaTeX."""
        token = self.token
        if token.spaced and self.source.text[token.start] not in "\\{":
            a, b = self.quote(left), self.quote(token)
            fix = f"Write `{a} + {b}` for the sum, or `{a}·{b}` for a multiple; or add a comma."
            raise self.error(left, f"an operator is missing between `{a}` and `{b}`", fix, token)

    def two_readings(self, first: Place, last: Place, one: str, other: str) -> SourceError:
        message = f"`{self.quote(first, last)}` can be read in two ways"
        return self.error(first, message, f"Write {one}, or {other}.", last)


def ungroup(node: Node) -> Node:
    """Read `{x}`, with no bar, as LaTeX does."""
    return node.args[0] if node.kind == "set" and len(node.args) == 1 else node


def _is_whole(token: Token) -> bool:
    return token.kind == "number" and "." not in token.text


def _arrow_text(token: Token) -> str:
    return "↑" if token.kind == "^" else token.text


def _last_part(node: Node) -> Node:
    """The part of `node` that a trailing symbol touches."""
    while node.kind in ("trail", "neg", "·", "±") and node.args[-1].end == node.end:
        node = node.args[-1]
    counted = node.kind == "·" and node.args[-1].kind == "arrows"
    return node.args[-1] if counted else node
