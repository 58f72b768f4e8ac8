"""Parsing of forms and aggregates, which both list options with `if` and `for`."""

from abc import ABC

from cgtproof.language.limits import MAX_DEPTH, TOO_DEEP, TOO_DEEP_FIX
from cgtproof.language.parse.binders import BinderParser
from cgtproof.language.parse.operators import (
    POWERS,
    Power,
    Within,
)
from cgtproof.language.parse.syntax import Node, Token

_BAR_WIDTHS = {"|": 1, "∥": 2}


class FormParser(BinderParser, ABC):
    def _form(self) -> Node:
        opener = self.advance()
        sides, bars = [self._side()], []
        while bar := self._bars():
            bars.append(bar)
            sides.append(self._side())
            self._check_after_guard(sides[-2], bar)
        self.close(opener)
        if not bars:
            items = [o.args[0] if len(o.args) == 1 else o for o in sides[0].args]
            return self.node("set", opener, *items)
        if len(bars) > MAX_DEPTH:
            raise self.error(opener, TOO_DEEP, TOO_DEEP_FIX)
        return self.node("form", opener, *self._split(sides, bars).args)

    def _check_after_guard(self, before: Node, bar: Node) -> None:
        """A claim that follows a guard and a bar was meant as more of the guard."""
        may_close = self.within is Within.ANGLES and self.token.kind == ">"
        if not _ends_in_guard(before) or may_close or self.token.kind in _BAR_WIDTHS:
            return
        if 0 < POWERS.get(self._operator()[0], 0) <= Power.RELATION:
            message = f"this `{self.quote(bar)}` is a bar of the form, so no claim can follow it"
            raise self.error(bar, message, "Write `or` between the claims of a guard.")

    def _bars(self) -> Node | None:
        first, width = self.token, 0
        while self.token.kind in _BAR_WIDTHS and not (width and self.token.spaced):
            width += _BAR_WIDTHS[self.advance().kind]
        return Node("bars", (), first.start, self.previous.end, value=width) if width else None

    def _split(self, sides: list[Node], bars: list[Node]) -> Node:
        """The form whose two sides meet at the widest bar."""
        widest = max(bar.value for bar in bars)
        at, *ties = [i for i, bar in enumerate(bars) if bar.value == widest]
        if ties:
            message = "two bars of one width leave it unclear which divides Left from Right"
            fix = "Widen the main bar, as in `{2 || 1 | 0}` or `{2 | 1 || 0}`, or nest braces."
            fix += " Within a guard, write `or`." * _ends_in_guard(sides[at])
            raise self.error(bars[ties[0]], message, fix)
        left = self._as_side(sides[: at + 1], bars[:at])
        right = self._as_side(sides[at + 1 :], bars[at + 1 :])
        return Node("form", (left, right), left.start, right.end)

    def _as_side(self, sides: list[Node], bars: list[Node]) -> Node:
        if not bars:
            return sides[0]
        form = self._split(sides, bars)
        return Node("side", (Node("option", (form,), form.start, form.end),), form.start, form.end)

    def _side(self) -> Node:
        first = self.token
        if first.kind in (*_BAR_WIDTHS, "}", "⟩", ">", "end"):
            return Node("side", (), first.start, first.start)
        options = [self._option()]
        while self.accept(","):
            options.append(self._option())
        return self.node("side", first, *options)

    def _option(self) -> Node:
        value = self._or_range(self.expression(Power.SUM))
        clauses = []
        while (keyword := self.token).kind in ("if", "for"):
            self.advance()
            if keyword.kind == "for":
                clauses += self._binders(in_option=True)
                continue
            clauses.append(self.node("when", keyword, self.expression()))
            if self.token.kind == "else":
                message = "a guard after an option takes no `else`"
                raise self.error(self.token, message, "Write `if c then G else H`.")
        return self.node("option", value, value, *clauses)

    def _has_for(self) -> bool:
        """Whether the brackets that open here may hold a `for` of their own."""
        depth = 0
        for ahead in range(len(self.tokens) - self.index):
            kind = self.peek(ahead).kind
            depth += (kind in ("(", "[", "{", "⟨")) - (kind in (")", "]", "}", "⟩"))
            if depth == 0 or (depth == 1 and kind == "for"):
                return depth == 1
        return False

    def _aggregate(self, name: Token) -> Node:
        opener = self.advance()
        options = self._side().args
        self.close(opener)
        if all(len(option.args) == 1 for option in options):  # the `for` was an argument's own
            return self.node("call", name, *[each.args[0] for each in options], text=name.text)
        return self.node("aggregate", name, *options, text=name.text)


def _ends_in_guard(side: Node) -> bool:
    return bool(side.args) and side.args[-1].args[-1].kind == "when"
