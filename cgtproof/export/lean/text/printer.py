"""Lifted terms in Lean's syntax."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import count

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.operators import lean_operator
from cgtproof.export.lean.text.boards import blocks_of, board_text, ruleset_name
from cgtproof.export.lean.text.names import Names
from cgtproof.export.lean.text.terms import ARITHMETIC, cast, is_cast, is_numeric, opened
from cgtproof.kernel.build import STAR, ZERO, form, num
from cgtproof.kernel.dyadic import numeral
from cgtproof.kernel.terms import GAME, INT, NUMBER, OUTCOME, RELATIONS, TYPES, Sort, Term
from cgtproof.kernel.words import factors_of

# Lean's precedences.
ATOM, APPLICATION, RELATION, LOOSE = 1024, 1000, 50, 0
MAX_LENGTH = 200_000
SHORT = 24

TYPE_OF = {INT: "Int", NUMBER: "Dyadic", GAME: "Game", Sort.CLAIM: "Prop", OUTCOME: "Outcome"}
_UP = form([num(cast(ZERO))], [STAR])

Printed = tuple[str, int]


class Printer:
    def __init__(self, names: Names, rulesets: dict[Term, str]) -> None:
        self.names = names
        self.rulesets = rulesets  # those printed so far
        self._printed = cache(self._print)

    def __call__(self, term: Term, precedence: int = LOOSE) -> str:
        """The term, for a place where Lean knows its type."""
        text, own = self._printed(term)
        if len(text) > MAX_LENGTH:
            raise Unexportable("a term is too long when written out")
        return text if own >= precedence else f"({text})"

    def typed(self, term: Term, precedence: int = ATOM) -> str:
        """The term, for a place where Lean would take a numeral to be a natural number."""
        if _is_bare(term):
            return f"({self(term)} : {TYPE_OF[term.sort]})"
        return self(term, precedence)

    def applied(self, function: str, *args: Term) -> str:
        return " ".join([function, *[self(arg, ATOM) for arg in args]])

    def listed(self, terms: Iterable[Term]) -> str:
        return f"[{', '.join(self(term, 11) for term in terms)}]"

    def parameters(self, variables: Iterable[Term]) -> str:
        return "".join(f" ({self(x)} : {TYPE_OF[x.sort]})" for x in variables)

    def _print(self, term: Term) -> Printed:
        match term.op, term.args:
            case "literal", _:
                return numeral(term.value), ATOM if term.sort is INT else 70
            case "variable", _:
                return self.names.of(term, term.name), ATOM
            case "call", (n,) if is_cast(term):
                inner = self(n) if n.op == "variable" else f"({self(n)} : Int)"
                return self(n) if n.op == "literal" else f"({inner} : Dyadic)", ATOM
            case "call", args:
                name = self.names.of(term.name, term.name)
                return self.applied(name, *args), APPLICATION if args else ATOM
            case "ruleset", _:
                self.rulesets[term] = self.names.of(term, ruleset_name(term))
                return self.rulesets[term], ATOM
            case "board", (rules,):
                return f"board {self(rules)} {board_text(term.name)}", APPLICATION
            case "word", (rules, *_):
                blocks = [f"({u}, {self(n) if n else 1})" for u, n in blocks_of(factors_of(term))]
                return f"word {self(rules)} [{', '.join(blocks)}]", APPLICATION
            case "forall" | "exists", _:
                return self._quantifier(term), LOOSE
            case "if", (condition, yes, no):
                return f"If {self(condition)} then {self(yes)} else {self(no)}", LOOSE
        printed = self._claim(term) or self._arithmetic(term) or self._braces(term)
        return printed or self._application(term)

    def _application(self, term: Term) -> Printed:
        operator = lean_operator(term.op)
        if operator.function:
            return self.applied(operator.function, *term.args), APPLICATION if term.args else ATOM
        if not operator.symbol:
            raise Unexportable(f"the export cannot write `{term.op}` in Lean")
        symbol, (own, before, after), (a, b) = operator.symbol, operator.precedences, term.args
        if symbol == "+" and b.op in ("neg", "negative"):
            symbol, b = "-", b.args[0]
        return f"{self(a, before)} {symbol} {self(b, after)}", own

    def _quantifier(self, term: Term) -> str:
        bound, domain, body = term.args
        if bound in domain.free:  # in Lean, `∀ n ∈ range 1 n` binds the last `n` too
            bound, body = opened(term, bound)
        symbol, joint = ("∀", "→") if term.op == "forall" else ("∃", "∧")
        x = self(bound)
        if domain.op in TYPES and domain.op != "nat":
            return f"{symbol} {x} : {TYPE_OF[bound.sort]}, {self(body)}"
        if domain.op == "nat":
            loosest = LOOSE if body.op in ("forall", "exists") else 25 if joint == "→" else 35
            return f"{symbol} {x} : Int, 0 ≤ {x} {joint} {self(body, loosest)}"
        return f"{symbol} {x} ∈ {self.domain(domain, bound.sort, 51)}, {self(body)}"

    def domain(self, domain: Term, sort: Sort, precedence: int = ATOM) -> str:
        if domain.op == "list" and all(map(_is_bare, domain.args)):
            return f"({self(domain)} : List {TYPE_OF[sort]})"
        return self(domain, precedence)

    def _claim(self, term: Term) -> Printed | None:
        match term.op, term.args:
            case "not", (claim,):
                return f"¬ {self(claim, 40)}", 40
            case "and" | "or", (claim,):
                return self._printed(claim)
            case "and" | "or", ():
                return str(term.op == "and"), ATOM
            case "and" | "or", (*claims, last):
                symbol, own = (" ∧ ", 35) if term.op == "and" else (" ∨ ", 30)
                return symbol.join([*[self(c, own + 1) for c in claims], self(last, own)]), own
            case "in", (x, domain) if domain.op in TYPES:
                return (f"0 ≤ {self.typed(x, 51)}" if domain.op == "nat" else "True"), RELATION
            case "in", (x, domain):
                return f"{self.typed(x, 51)} ∈ {self.domain(domain, x.sort, 51)}", RELATION
            case op, (a, b) if op in RELATIONS:
                return self._relation(op, a, b)
        return None

    def _relation(self, op: str, a: Term, b: Term) -> Printed:
        is_equality = (op == "=" and is_numeric(a)) or (op == "===" and a.sort is not OUTCOME)
        symbol = "=" if is_equality else lean_operator(op).symbol
        first = self.typed(a, 51) if _is_bare(b) else self(a, 51)
        if op == "!=" and not is_numeric(a):
            return f"¬ {first} ≈ {self(b, 51)}", 40
        return f"{first} {symbol} {self(b, 51)}", RELATION

    def _arithmetic(self, term: Term) -> Printed | None:
        match term.op, term.args:
            case "neg" | "negative", (x,):
                return f"-{self(x, 76)}", 75
            case "times", (n, g):
                return f"{self.typed(n, 74)} • {self(g, 73)}", 73
            case "div" | "mod", (x, c) if x.sort is INT:
                return f"{self(x, 70)} {'/' if term.op == 'div' else '%'} {self(c, 71)}", 70
            case "div", args:
                return self.applied("floorDiv", *args), APPLICATION
            case "mod", (x, c):
                whole = self.applied("floorDiv", x, c)
                return f"{self(x, 65)} - {self(c, 70)} * ({whole} : Dyadic)", 65
            case "integer", (x,):
                return f"floorDiv {self(x, ATOM)} 1", APPLICATION
        return None

    def _braces(self, term: Term) -> Printed | None:
        match term.op, term.args:
            case "form", _ if term is _UP:
                return "up", ATOM
            case "form", (left, right) if _is_listed(left) and _is_listed(right):
                return f"⟪{self.listed(left.args)[1:-1]} | {self.listed(right.args)[1:-1]}⟫", ATOM
            case "list" | "side", _ if term.op == "list" or _is_listed(term):
                return self.listed(term.args), ATOM
            case "side", (*items, last):
                gaps = [" :: " if item.sort is GAME else " ++ " for item in items]
                tail = self.run(last, LOOSE)
                for item, gap in reversed(list(zip(items, gaps, strict=True))):
                    tail = f"{self(item, 68)}{gap}({tail})"
                return tail, 65
            case "when", (condition, option):
                return f"when {self(condition, ATOM)} {self.run(option, ATOM)}", APPLICATION
            case "each", (bound, domain, option):
                run = self.domain(domain, bound.sort, ATOM)
                return f"each {run} (fun {self(bound)} => {self.run(option, LOOSE)})", APPLICATION
        return None

    def run(self, option: Term, precedence: int = ATOM) -> str:
        """An option or a run of them, as a list."""
        return f"[{self(option)}]" if option.sort is GAME else self(option, precedence)


class AbbreviatingPrinter(Printer):
    """Gives each long term a name. Lean reads a name much faster than it reads the term again."""

    def __init__(self, plain: Printer, declare: Callable[[str], None]) -> None:
        super().__init__(plain.names, plain.rulesets)
        self._declare, self._numbers = declare, count(1)

    def _print(self, term: Term) -> Printed:
        text, precedence = super()._print(term)
        if len(text) <= SHORT or not all(x.sort in TYPE_OF for x in (term, *term.free)):
            return text, precedence
        name, variables = f"term{next(self._numbers)}", sorted(term.free)
        head = f"{name}{self.parameters(variables)} : {TYPE_OF[term.sort]}"
        self._declare(f"@[reducible] noncomputable def {head} := {text}")
        return self.applied(name, *variables), APPLICATION if variables else ATOM


def _is_listed(side: Term) -> bool:
    return side.op == "side" and all(option.sort is GAME for option in side.args)


@cache
def _is_bare(term: Term) -> bool:
    """Whether nothing in the term tells Lean its type."""
    if is_cast(term):
        return term.args[0].op == "literal"
    if term.op == "if":
        return all(map(_is_bare, term.args[1:]))
    if term.op == "item":
        return all(map(_is_bare, term.args[1].args))
    if term.op in (*ARITHMETIC, "div") and (term.op != "div" or term.args[0].sort is INT):
        return all(map(_is_bare, term.args))
    return term.op == "literal"
