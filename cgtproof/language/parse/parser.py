"""A Pratt parser from tokens to the syntax tree of one expression or claim."""

from collections.abc import Callable
from enum import Enum, IntEnum, auto

from cgtproof.language.errors import Source, SourceError, suggest
from cgtproof.language.keywords import (
    AGGREGATE_NAMES,
    BUILT_IN,
    PREDICATES,
    SPARE_CLAIMS,
    STEPS,
    TYPE_NAMES,
    WORD_OPERATORS,
)
from cgtproof.language.limits import MAX_DEPTH, TOO_DEEP, TOO_DEEP_FIX
from cgtproof.language.parse.notation import OPERAND_STARTS, ungroup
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


_CONFUSED = ("||", "∥", "<>")
_RELATIONS = ("=", "!=", "<=", "<", ">=", ">", *_CONFUSED, "<|", "|>", "===", "<<")
_NEGATED = ("not <", "not >", "not ===")
_POWERS = {
    "<->": Power.IFF,
    "->": Power.IMPLIES,
    "or": Power.OR,
    "and": Power.AND,
    **dict.fromkeys((*_RELATIONS, *_NEGATED, "in", "not in", "has"), Power.RELATION),
    **{f"not {relation}": Power.RELATION for relation in _RELATIONS},
    **dict.fromkeys(("+", "-", "±", "⊕"), Power.SUM),
    **dict.fromkeys(("arrow", "^", "*"), Power.TRAIL),
    **dict.fromkeys(("·", "/", "//", "mod"), Power.PRODUCT),
}
_GLUED = {"<==>": "<->", "<=>": "<->", "==>": "->", "=>": "->", "==": "="} | {
    symbol: symbol for symbol in ("===", "<=", ">=", "||", "<>", "<|", "|>")
}
_GLUE = ("<", ">", "=", "|")
_BAR_WIDTHS = {"|": 1, "∥": 2}
_AFTER_A_STEP = ("end", "qed", *STEPS)
_AFTER_A_CLAIM = (*_AFTER_A_STEP, "->", "<->", "and", "or", "then", "else", "by", "using", "proof")


class Parser(WordParser):
    def __init__(self, source: Source, tokens: list[Token]) -> None:
        super().__init__(source, tokens)
        self.within = Within.FREE

    def expression(self, power: int = Power.OPEN) -> Node:
        """Read an operand, and every operator after it that binds at least this tightly."""
        depth = self.depth
        self.descend()
        left = self._prefix(power)
        while True:
            operator, _ = self._operator()
            binding = _POWERS.get(operator, 0)
            if binding < power or (operator in _CONFUSED and self._parts_options(left)):
                break
            left = self._infix(left, operator, binding)
            self.descend()
        if operator == "|":  # Within a form, a bar is no operator at all.
            fix = "Write `or` between claims, `||` for confused, and a form as `{A | B}`."
            raise self.error(self.token, "this bar is not in a form", fix)
        self.depth = depth
        return left

    def _inside(self, within: Within, read: Callable[[], Node]) -> Node:
        outer, self.within = self.within, within
        node = read()
        self.within = outer
        return node

    def _enclosed(self) -> Node:
        return self._inside(Within.FREE, self.expression)

    # Operators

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
            is_full_stop = after.kind in _AFTER_A_STEP or (after.spaced and not token.spaced)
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
        while operator.removeprefix("not ") in _RELATIONS:
            parts += [self._take_operator(), self.expression(Power.SUM)]
            operator, _ = self._operator()
            if operator in _CONFUSED and self.within is not Within.FREE:
                break
        return self.node("chain", left, *parts)

    # Operands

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

    def _or_range(self, first: Node) -> Node:
        if self.accept(".."):
            return self.node("range", first, first, self.expression(Power.SUM))
        return first

    def misplaced_if(self) -> SourceError:
        message = "`if` follows a value only to guard an option in braces"
        return self.error(self.token, message, "Write `if c then G else H`, or `c -> claim`.")

    # Forms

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
        if 0 < _POWERS.get(self._operator()[0], 0) <= Power.RELATION:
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

    # Quantifiers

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
        is_bounded = relation in _RELATIONS and self.peek(count + 1).kind == ","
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


def _ends_in_guard(side: Node) -> bool:
    return bool(side.args) and side.args[-1].args[-1].kind == "when"
