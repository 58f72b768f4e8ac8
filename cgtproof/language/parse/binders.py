"""Parsing of what binds names: quantifiers, `for` and `let`, with their types and domains."""

from abc import ABC

from cgtproof.language.errors import SourceError, suggest
from cgtproof.language.keywords import (
    TYPE_NAMES,
)
from cgtproof.language.parse.operators import (
    AFTER_A_STEP,
    RELATIONS,
    OperatorParser,
    Power,
    Within,
)
from cgtproof.language.parse.syntax import Node, Token

_AFTER_A_CLAIM = (*AFTER_A_STEP, "->", "<->", "and", "or", "then", "else", "by", "using", "proof")


class BinderParser(OperatorParser, ABC):
    def _accept_quantifier(self) -> str:
        if self.token.text == "there" and self.peek().kind == "exists":
            self.advance()
        if self.accept("forall", "exists"):
            return self.previous.kind
        if self.token.text in ("for", "For") and self.peek().text in ("all", "every", "each"):
            self.advance(2)
            return "forall"
        return ""

    def _quantified(self, quantifier: str, first: Token) -> Node:
        binders = self._binders(in_option=self.within is not Within.FREE)
        separated = self.accept(",", ":", ".")
        separated |= self.accept_words("such", "that")
        if not separated and self.token.kind not in ("forall", "exists", "("):
            raise self.unexpected("a comma", "Write, say, `forall n: nat, n >= 1 -> …`.")
        return self.node(quantifier, first, *binders, self.expression())

    def _binders(self, in_option: bool) -> list[Node]:
        binders = [self._binder()]
        while self.token.kind == "," and self._binder_follows(in_option):
            self.advance()
            binders.append(self._binder())
        return binders

    def _binder(self) -> Node:
        names = self.names("a variable")
        if self.accept(":"):
            domain = self.type_name("nat", "int", "number", "game")
        elif self.accept("in"):
            domain = self._domain()
        else:
            raise self._untyped(names[0])
        return self.node("bind", names[0], domain, *names)

    def _untyped(self, name: Node) -> SourceError:
        relation, count = self._operator()
        is_bounded = relation in RELATIONS and self.peek(count + 1).kind == ","
        bound = f"{self.quote(self.previous, self.peek(count))} -> " if is_bounded else ""
        fix = (
            f"Write `forall {name.text}: int, {bound}…`, choosing among nat, int, number and game;"
            f" or give a range, as in `{name.text} in 1..9`."
        )
        return self.error(name, f"`{name.text}` needs a type or a range", fix)

    def _binder_follows(self, in_option: bool) -> bool:
        """Whether the comma at hand leads to more variables, and not to the claim."""
        ahead = 1
        while self.peek(ahead).kind in ("name", "class", "arrow"):
            ahead += 1
            if self.peek(ahead).kind == ":":
                return True
            if self.peek(ahead).kind == "in":
                return in_option or self._comma_ends_domain(ahead + 1)
            if self.peek(ahead).kind == ",":
                if in_option:
                    return False  # These are more options.
                ahead += 1
        return False

    def _comma_ends_domain(self, ahead: int) -> bool:
        depth = 0
        while (kind := self.peek(ahead).kind) != "end" and depth >= 0:
            if depth == 0 and kind in (",", ":", "forall", "exists", *_AFTER_A_CLAIM):
                return kind not in _AFTER_A_CLAIM
            is_full_stop = kind == "." and self.peek(ahead + 1).spaced
            if depth == 0 and (is_full_stop or self.peek(ahead).text == "such"):
                return self.peek(ahead + 1).kind not in _AFTER_A_CLAIM
            depth += (kind in ("(", "[", "{")) - (kind in (")", "]", "}"))
            ahead += 1
        return False

    def names(self, role: str) -> list[Node]:
        names = [self.name(role)]
        while True:
            if self.token.kind == "," and self.peek().kind in ("name", "class", "arrow"):
                self.advance()
            elif self.token.kind != "name":
                return names
            names.append(self.name(role))

    def type_name(self, *allowed: str) -> Node:
        token = self.token
        word = token.text.lower().removesuffix("s")
        found = TYPE_NAMES.get(word, word)
        if token.kind != "name" or found not in allowed:
            choices = f"The types here are {', '.join(allowed)}; a number is dyadic."
            raise self.unexpected("a type", f"{suggest(token.text, allowed)} {choices}".strip())
        self.advance()
        return self.node("type", token, text=found)

    def _domain(self) -> Node:
        if self.token.kind == "name" and self.token.text in ("nat", "int", "number", "game"):
            return self.type_name(self.token.text)
        parts = [self._or_range(self.expression(Power.SUM))]
        while self.accept("∪"):
            parts.append(self.atom())
        return self.node("set", parts[0], *parts, text="∪") if parts[1:] else parts[0]

    def _at_local_name(self, ahead: int) -> bool:
        is_name = self.peek(ahead).kind in ("name", "arrow", "class")
        return is_name and self.peek(ahead + 1).kind in ("=", ":=")

    def _let(self, power: int) -> Node:
        keyword, binders = self.token, list[Node]()
        while (not binders or self.token.kind == ",") and self._at_local_name(1):
            self.advance()
            name = self.name("a name")
            self.advance()
            value = self._inside(Within.FREE, lambda: self.expression(Power.SUM))
            binders.append(self.node("bind", name, value, name))
        self.expect("in", "Write `let G = {1 | 0} in …`, for a number or a game.")
        body = self.expression(Power.SUM if power > Power.RELATION else Power.OPEN)
        return self.node("let", keyword, *binders, body)
