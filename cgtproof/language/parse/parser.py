"""A Pratt parser from tokens to the syntax tree of one expression or claim."""

from cgtproof.language.errors import SourceError
from cgtproof.language.keywords import (
    AGGREGATE_NAMES,
)
from cgtproof.language.parse.forms import FormParser
from cgtproof.language.parse.notation import ungroup
from cgtproof.language.parse.operators import (
    CONFUSED,
    POWERS,
    RELATIONS,
    Power,
    Within,
)
from cgtproof.language.parse.syntax import Node


class Parser(FormParser):
    def expression(self, power: int = Power.OPEN) -> Node:
        depth = self.depth
        self.descend()
        left = self._prefix(power)
        while True:
            operator, _ = self._operator()
            binding = POWERS.get(operator, 0)
            if binding < power or (operator in CONFUSED and self._parts_options(left)):
                break
            left = self._infix(left, operator, binding)
            self.descend()
        if operator == "|":  # Within a form, a bar is no operator at all.
            fix = "Write `or` between claims, `||` for confused, and a form as `{A | B}`."
            raise self.error(self.token, "this bar is not in a form", fix)
        self.depth = depth
        return left

    def _infix(self, left: Node, operator: str, binding: int) -> Node:
        if binding == Power.SUM:
            return self._nim_sum(left) if operator == "⊕" else self._sum(left)
        if binding == Power.TRAIL:
            return self.trail(left)
        if binding == Power.RELATION:
            return self._relation(left, operator)
        self._take_operator()
        operands = [left, self.expression(binding if operator == "->" else binding + 1)]
        while binding < Power.NOT and self._operator()[0] == operator:
            if operator == "<->":
                fix = "Write `(A <-> B) and (B <-> C)`, or add brackets."
                raise self.error(self.token, "`<->` does not chain", fix)
            self._take_operator()
            operands.append(self.expression(binding + 1))
        return self.node(operator, left, *operands)

    def _sum(self, first: Node) -> Node:
        summands, signs = [first], ["+"]
        while self.token.kind in ("+", "-", "±"):
            signs.append("-" if self.token.kind == "-" else "+")
            self.accept("+", "-")  # A `±` stays, to start the next summand.
            summands.append(self.expression(Power.TRAIL))
        return self.node("sum", first, *summands, text="".join(signs))

    def _nim_sum(self, left: Node) -> Node:
        self.advance()
        right = self.expression(Power.TRAIL)
        if left.kind == "sum" or self.token.kind in ("+", "-", "±"):
            message = "a nim-sum and a sum can be grouped in two ways"
            raise self.error(left, message, "Add brackets, as in `(a xor b) + 1`.", right)
        return self.node("⊕", left, left, right, text="⊕")

    def _relation(self, left: Node, operator: str) -> Node:
        if operator == "has":
            self.advance()
            self.accept_words("the")
            if not self.accept_words("canonical", "form"):
                raise self.unexpected("`canonical form`", "Write `G has canonical form {A | B}`.")
            return self.node("has", left, left, self.expression(Power.SUM))
        if operator in ("in", "not in"):
            self._take_operator()
            member = self.node("in", left, left, self._domain())
            return member if operator == "in" else self.node("not", left, member)
        parts = [left]
        while operator.removeprefix("not ") in RELATIONS:
            parts += [self._take_operator(), self.expression(Power.SUM)]
            operator, _ = self._operator()
            if operator in CONFUSED and self.within is not Within.FREE:
                break
        return self.node("chain", left, *parts)

    def _prefix(self, power: int) -> Node:
        token = self.token
        match token.kind:
            case "number" | "fraction":
                return self._coefficient()
            case "arrow" | "^":
                return self.arrows()
            case "*":
                return self.star()
            case "-" | "+":
                return self._signed()
            case "±" | "⧾" | "⧿":
                return self._switch_or_tiny()
            case "not":
                self.advance()
                return self.node("not", token, self.expression(max(power, Power.NOT)))
            case "if":
                return self._conditional(power)
        if token.text == "let" and self._at_local_name(1):
            return self._let(power)
        quantifier = self._accept_quantifier()
        return self._quantified(quantifier, token) if quantifier else self._indexed(self.atom())

    def _indexed(self, items: Node) -> Node:
        if items.kind not in ("list", "name") or self.token.kind != "[" or self.token.spaced:
            return items
        opener = self.advance()
        index = self._enclosed()
        self.close(opener)
        return self.node("index", items, items, index)

    def _coefficient(self) -> Node:
        number = self.numeral()
        if self.token.kind in ("name", "(") and not self.token.spaced:
            return self.node("·", number, number, self.atom(), text="together")
        return number

    def _signed(self) -> Node:
        sign = self.advance()
        is_subscript = self.token.text.startswith("_") and not self.token.spaced
        operand = self.expression(Power.PREFIX)
        if is_subscript and operand.kind == "name" and operand.text != "_":
            return self.node("subscripted", sign, operand, text=sign.kind)
        if sign.kind == "+":
            return operand
        if operand.kind == "·" and operand.text == "together":
            number, rest = operand.args
            return self.node("·", sign, Node("neg", (number,), sign.start, number.end), rest)
        return self.node("neg", sign, operand)

    def _switch_or_tiny(self) -> Node:
        symbol = self.advance()
        operand = ungroup(self.expression(Power.PRODUCT))
        if symbol.kind == "±":
            is_several = operand.kind in ("tuple", "set") and operand.args
            return self.node("±", symbol, *(operand.args if is_several else [operand]))
        return self.node("call", symbol, operand, text="tiny" if symbol.kind == "⧾" else "miny")

    def _conditional(self, power: int) -> Node:
        keyword = self.advance()
        parts = [self._enclosed()]
        self.accept(",")
        self.expect("then", "Write `if c then G else H`.")
        branch_power = Power.SUM if power > Power.RELATION else Power.OPEN
        parts.append(self.expression(branch_power))
        if self.accept("else"):
            parts.append(self.expression(branch_power))
        return self.node("if", keyword, *parts)

    def atom(self) -> Node:
        token = self.token
        if self.accept("name"):
            if self.token.kind != "(":
                return self.node("name", token, text=token.text)
            if token.text in AGGREGATE_NAMES and self._has_for():
                return self._inside(Within.FREE, lambda: self._aggregate(token))
            return self.node("call", token, *self._items(in_call=True), text=token.text)
        if self.accept("class", "string"):
            return self.node(token.kind, token, text=token.text)
        if self.accept("frac"):
            self.descend()
            return self.node(
                "group", token, self.node("/", token, self.argument(), self.argument())
            )
        if token.kind in ("(", "["):
            items = self._items()
            kind = "list" if token.kind == "[" else "group" if len(items) == 1 else "tuple"
            return self.node(kind, token, *items)
        if token.kind in ("{", "⟨", "<"):
            return self._inside(Within.ANGLES if token.kind == "<" else Within.BRACES, self._form)
        fix = "Write `abs(x)` for |x|, and a form inside braces." if token.kind == "|" else ""
        raise self.unexpected("a number, a game or a claim", fix)

    def _items(self, in_call: bool = False) -> list[Node]:
        opener = self.advance()
        items: list[Node] = []
        while self.token.kind not in (")", "]") and (not items or self.accept(",")):
            is_word = in_call and self.at_word()
            items.append(self.word() if is_word else self._or_range(self._enclosed()))
        if self.token.kind == "if":
            raise self.misplaced_if()
        self.close(opener)
        return items

    def misplaced_if(self) -> SourceError:
        message = "`if` follows a value only to guard an option in braces"
        return self.error(self.token, message, "Write `if c then G else H`, or `c -> claim`.")
