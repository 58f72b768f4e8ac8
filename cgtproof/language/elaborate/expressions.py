"""Elaboration of numbers and games: arithmetic, notation, names and calls."""

from abc import abstractmethod
from fractions import Fraction
from functools import reduce

from msgspec.structs import replace

from cgtproof.kernel.build import ONE, num
from cgtproof.kernel.dyadic import MAX_EXPONENT, is_dyadic
from cgtproof.kernel.terms import (
    DOMAIN,
    GAME,
    INT,
    NUMBER,
    SIGNATURES,
    Term,
    call,
    element_sort,
    literal,
    make,
    subterms,
)
from cgtproof.language import sugar
from cgtproof.language.elaborate.boards import read_board
from cgtproof.language.elaborate.octal import read_octal_code
from cgtproof.language.elaborate.scope import Scope
from cgtproof.language.errors import SourceError, Span
from cgtproof.language.keywords import (
    ALIASES,
    BUILT_IN,
    DOMAINS,
    LIBRARY_NOTATION,
    SPARE_CLAIMS,
    SPARE_FUNCTIONS,
)
from cgtproof.language.modules import DEF, Symbol, library_of, where
from cgtproof.language.parse.syntax import DefSyntax, Malformed, Node

_DYADIC = "A dyadic number has a power of two as its denominator, as 3/8 and 0.75 do."


class ValueElaborator(Scope):
    @abstractmethod
    def constant_list(self, node: Node) -> Term:
        """The value of an argument of type `list`."""

    def _number(self, node: Node) -> Term:
        return self._literal(node.value, node)

    def _literal(self, value: int | Fraction, node: Node) -> Term:
        if not is_dyadic(value):
            raise self.error(node, f"`{self.quote(node)}` is not a dyadic number", _DYADIC)
        return literal(value)

    def _sum(self, node: Node) -> Term:
        total = self.value(node.args[0])
        for summand, sign in zip(node.args[1:], node.text[1:], strict=True):
            total = sugar.add(total, self.value(summand), sign == "-")
            self.place(total, Node("sum", (), node.start, summand.end))
        return total

    def _negative(self, node: Node) -> Term:
        return sugar.negate(self.value(node.args[0]))

    def _product(self, node: Node) -> Term:
        left, right = node.args
        a, b = self.value(left), self.value(right)
        if a.sort is GAME and sugar.is_number(b):
            fix = f"Write the multiplier first: `{self.quote(right)}·{self.quote(left)}`."
            raise self.error(node, "a game cannot be a multiplier", fix)
        if sugar.is_number(b):
            return make("mul", a, b)
        return make("times", self.convert(a, left, INT), b)

    def _quotient(self, node: Node) -> Term:
        top, bottom = (self.sorted(operand, NUMBER) for operand in node.args)
        constant = self.callees.constants.value(bottom)
        if constant == 0:
            raise self.error(node, "division by zero")
        if top.op == bottom.op == "literal":
            return self._literal(Fraction(top.value) / bottom.value, node)
        factor = sugar.reciprocal(bottom) or (constant and sugar.reciprocal(literal(constant)))
        if not factor:
            message = f"`{self.quote(node)}` may not be dyadic: `/` divides only by a power of two"
            raise self.error(node, message, "Write `//` to round down, or multiply both sides.")
        return make("mul", top, factor)

    def _rounded(self, node: Node) -> Term:
        top, bottom = (self.sorted(operand, NUMBER) for operand in node.args)
        constant = self.callees.constants.value(bottom)
        if constant == 0:
            raise self.error(node, "division by zero")
        if constant is None:
            args = [self.convert(*pair, INT) for pair in zip((top, bottom), node.args, strict=True)]
            return make("quotient" if node.kind == "//" else "remainder", *args)
        if constant < 0:
            message = f"`{node.kind}` needs a positive divisor, not `{self.quote(node.args[1])}`"
            raise self.error(node.args[1], message, f"Write, say, `n {node.kind} 3`.")
        return make("div" if node.kind == "//" else "mod", top, literal(constant))

    def _power(self, node: Node) -> Term:
        exponent = self.sorted(node.args[0], INT)
        if abs(int(self.callees.constants.value(exponent) or 0)) > MAX_EXPONENT:
            raise self.error(node, f"this exponent is beyond the limit of {MAX_EXPONENT:,}")
        return make("pow2", exponent)

    def _arrows(self, node: Node) -> Term:
        if not node.args:
            return sugar.arrows(int(node.value))
        power = self.notation(node, node.text, self.sorted(node.args[0], INT))
        return power if node.value > 0 else sugar.negate(power)

    def _nim_sum(self, node: Node) -> Term:
        return self.notation(node, node.kind, *[self.sorted(arg, INT) for arg in node.args])

    def notation(self, node: Node, symbol: str, *args: Term) -> Term:
        """A call of the library's definition, even where a user's own has taken its name."""
        name, library = LIBRARY_NOTATION[symbol], library_of(symbol)
        for module in self.module.reached():
            if module.library == library:
                return call(*self.callees.head(module.own[DEF, name], ()), *args)
        raise self.lacks_import(node, self.quote(node), library)

    def _subscripted(self, node: Node) -> Term:
        """`+_y` is a tiny, unless something is named `_y`."""
        (name,) = node.args
        if self.has_meaning(name.text):
            return self.term(name) if node.text == "+" else self._negative(node)
        index = self.value(replace(name, text=name.text[1:], start=name.start + 1))
        return (sugar.tiny if node.text == "+" else sugar.miny)(index)

    def _star(self, node: Node) -> Term:
        return make("nim", self.sorted(node.args[0], INT) if node.args else ONE)

    def _trail(self, node: Node) -> Term:
        left, suffix = node.args
        base = self.value(left)
        # A `let` gives its name a literal, which is still no numeral to the reader.
        is_named = base.sort is INT and any(part.kind == "name" for part in left.walk())
        if suffix.kind != "star" and (is_named or _could_be_a_count(base)):
            a, b = self.quote(left), self.quote(suffix)
            fix = f"Write `{a}·{b}` for the multiple, or `{a} + {b}` for the sum."
            raise self.error(node, f"`{self.quote(node)}` can be read in two ways", fix)
        return sugar.add(base, self.term(suffix))

    def _switch(self, node: Node) -> Term:
        return sugar.switch([self.value(option) for option in node.args])

    # Names

    def _named(self, node: Node) -> Term:
        name = node.text
        if name in self.bound:
            return self._variable(node)
        if name in BUILT_IN:
            return self._built_in(node)
        if symbol := self.module.find(DEF, node):
            return self._call(node, symbol)
        if name in SPARE_FUNCTIONS and node.kind == "call":
            return self._built_in(node)
        if name in ALIASES and node.kind == "call":
            return self._built_in(replace(node, text=ALIASES[name]))
        if name == "misere_outcome" and node.kind == "call":
            self.check_count(node, 1)
            return make("outcome", self.notation(node, name, self.sorted(node.args[0], GAME)))
        if name == "mex" and node.kind == "call":
            return make(name, make("side", *[num(self.sorted(arg, NUMBER)) for arg in node.args]))
        if name in SPARE_CLAIMS and node.kind == "name":
            return make(SPARE_CLAIMS[name])
        raise self.unknown(node)

    def _variable(self, node: Node) -> Term:
        name, term = node.text, self.bound[node.text]
        if term.sort is DOMAIN:
            fix = f"Run over it with `for k in {name}`, or pass it to a `list` parameter."
            raise self.error(node, f"`{name}` is a list, not one value", fix)
        if node.kind == "call":
            fix = f"Write a product as `{name}·(…)`."
            raise self.error(node, f"`{name}` is a variable here, not a function", fix)
        self.mentioned.add(term)
        return term

    def _built_in(self, node: Node) -> Term:
        name = node.text
        if name in DOMAINS:
            fix = f"Run over it, as in `forall X in {name}(…), …`."
            raise self.error(node, f"`{name}(…)` is a collection of games, not one value", fix)
        if name in ("tiny", "miny"):
            self.check_count(node, 1)
            return (sugar.tiny if name == "tiny" else sugar.miny)(self.value(node.args[0]))
        if name in ("min", "max") and len(node.args) > 2:
            numbers = [self.sorted(arg, NUMBER) for arg in node.args]
            return reduce(lambda a, b: self.place(make(name, a, b), node), numbers)
        term = self.apply(node)
        return term.args[0] if name == "integer" and term.args[0].sort is INT else term

    def apply(self, node: Node) -> Term:
        """A call of the kernel's operator of the same name."""
        sorts = SIGNATURES[node.text][:-1]
        self.check_count(node, len(sorts))
        return make(node.text, *[self.sorted(*pair) for pair in zip(node.args, sorts, strict=True)])

    def check_count(self, node: Node, count: int, fix: str = "") -> None:
        if len(node.args) != count:
            wanted = {0: "no arguments", 1: "1 argument"}.get(count, f"{count} arguments")
            message = f"`{node.text}` takes {wanted}, but is given {len(node.args) or 'none'}"
            raise self.error(
                node, message, fix or f"Write `{node.text}({', '.join('…' * count)})`."
            )

    def _call(self, node: Node, symbol: Symbol) -> Term:
        syntax = symbol.syntax
        if isinstance(syntax, Malformed):
            raise faulty_use(symbol, syntax.error, self.module.span(node))
        rules = self.callees.rules(symbol)
        if isinstance(rules, SourceError):
            raise faulty_use(symbol, rules, self.module.span(node))
        if rules:
            return read_board(self, node, rules)
        if (symbol.module.library, symbol.name) == ("impartial", "octal") and len(node.args) == 2:
            digits = read_octal_code(self, node.args[0])
            return call(*self.callees.head(symbol, digits), self.sorted(node.args[1], INT))
        parameters = syntax.parameters if isinstance(syntax, DefSyntax) else ()
        declared = ", ".join(f"{name.text}: {kind}" for name, kind in parameters)
        usage = f"{symbol.name}({declared})" if declared else symbol.name
        self.check_count(node, len(parameters), f"It is declared as `{usage}`.")
        args, lists = [], []
        for arg, (_, kind) in zip(node.args, parameters, strict=True):
            if kind == "list":
                lists.append(self.constant_list(arg))
            else:
                args.append(self.sorted(arg, element_sort(make(kind))))
        return call(*self.callees.head(symbol, tuple(lists)), *args)


def _could_be_a_count(term: Term) -> bool:
    """Whether `term` before an arrow may be meant to say how many arrows."""
    if term.op == "literal" or not sugar.is_number(term) or not sugar.is_whole(term):
        return False
    divides = any(part.op == "pow2" and sugar.unsigned(part.args[0]) for part in subterms(term))
    return term.sort is INT or not divides


def faulty_use(
    symbol: Symbol, cause: SourceError, use: Span, through: Symbol | None = None
) -> SourceError:
    """The error for a use of a declaration at fault, perhaps through one that depends on it."""
    chain = dict.fromkeys([through or symbol, symbol])
    names = ", which needs ".join(f"`{each.name}` ({where(each.span, use)})" for each in chain)
    message = f"this uses {names}, which has an error: {cause.message}"
    return SourceError(message, use, f"Correct {where(cause.span, use)} first. {cause.fix}".strip())
