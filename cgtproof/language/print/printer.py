"""Terms to text that reads back to the same term, or at least to the same meaning."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import ClassVar

from msgspec import Struct

from cgtproof.kernel.build import STAR, UP
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.dyadic import Dyadic, numeral
from cgtproof.kernel.errors import LimitReached, require
from cgtproof.kernel.terms import GAME, INT, RELATIONS, TYPES, Term, listed, make, subterms
from cgtproof.kernel.words import Factor, factors_of
from cgtproof.language import sugar
from cgtproof.language.errors import printable
from cgtproof.language.keywords import FUNCTIONS, SPARE_FUNCTIONS
from cgtproof.language.limits import MAX_PRINTED_TERMS
from cgtproof.language.operators import AGGREGATES, BUILTINS, OUTCOMES
from cgtproof.language.parse.declarations import is_theorem_name
from cgtproof.language.parse.operators import Power
from cgtproof.language.print import names, patterns
from cgtproof.language.print.tokens import Phrase, PrintedToken, Tokens, flattened, scanned, text_of
from cgtproof.language.rulesets.cells import quoted
from cgtproof.language.rulesets.printer import declaration
from cgtproof.stack import with_room_for

_SYMBOLS = {"!=": "≠", "<=": "≤", ">=": "≥", "||": "∥", "<|": "⧏", "|>": "⧐", "===": "≅"}
_SCRIPT = dict(zip(OUTCOMES, "𝓛𝓡𝓝𝓟", strict=True))
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# Operators that see the form of a game, and those that pass on whether its form matters.
_SEE_FORMS = {op for op, builtin in BUILTINS.items() if builtin.sees_form}
_BUILD_FORMS = {"form", "side", "when", "each", "sum", "negative", "times", "if", "total"}
_ROUNDED = ("div", "mod", "quotient", "remainder")
_CALLED = {"item", *AGGREGATES, "call", "board", "rectangle", "word", "if", *SPARE_FUNCTIONS}


_TWO = PrintedToken("number", "2")


def show(term: Term, exact_form: bool = False, is_value: bool = False) -> str:
    return text_of(tokens_of(term, exact_form, is_value))


def tokens_of(term: Term, exact_form: bool = False, is_value: bool = False) -> Tokens:
    """With `exact_form`, a game reads back as the same form, and not just an equal one.

    A calculated value is written as compactly as books write it.
    """

    def tokens() -> Tokens:
        printer = _Printer([term], as_called=True)
        printer.form_matters, printer.is_value = exact_form, is_value
        if term.op in OUTCOMES:
            return (_name(term.op),)
        return flattened(printer.opened(term.free).text(term))

    return with_room_for(term.order[0], tokens)


def source(
    statement: Term, definitions: Iterable[Definition], name: str = "claim", title: str = ""
) -> str:
    """The text of a theorem file: the rulesets, the definitions, then the theorem."""
    rulesets, defined, claim = source_parts(statement, list(definitions))
    lines = [*rulesets, *[f"def {text_of(tokens)}" for tokens in defined]]
    theorem = f"{theorem_heading(name, title)}: {text_of(claim)}"
    return "\n".join([*lines, *[""] * bool(lines), theorem, ""])


def source_parts(
    statement: Term, definitions: Sequence[Definition]
) -> tuple[list[str], list[Tokens], Tokens]:
    """Each ruleset's declaration, each definition without its `def`, and the claim."""
    terms = [*[t for d in definitions for t in (d.head, *d.terms)], statement]

    def parts() -> tuple[list[str], list[Tokens], Tokens]:
        printer = _Printer(terms, as_called=False)
        rulesets = [declaration(*named) for named in printer.rulesets.items()]
        defined = [flattened(printer.definition(definition)) for definition in definitions]
        return rulesets, defined, flattened(printer.opened(statement.free).text(statement))

    return with_room_for(max(term.order[0] for term in terms), parts)


def theorem_heading(name: str, title: str = "") -> str:
    name = name if is_theorem_name(name) else names.safe_name(name, (), "claim")
    escaped = re.sub(r'(["\\])', r"\\\1", printable(title.translate({0xFF02: '"', 0xFF3C: "\\"})))
    return f'theorem {name} "{escaped}"' if title else f"theorem {name}"


class _Text(Struct):
    text: Phrase
    power: Power = Power.ATOM


def _name(text: str) -> PrintedToken:
    return PrintedToken("name", text)


def _numeral(x: Dyadic) -> Phrase:
    digits = PrintedToken("number", numeral(abs(x.numerator)))
    top = ("-", digits) if x.numerator < 0 else digits
    return top if x.denominator == 1 else (top, "/", _numeral(x.denominator))


def _joined(between: str, phrases: Iterable[Phrase]) -> list[Phrase]:
    return [part for phrase in phrases for part in (between, phrase)][1:]


def _applied(function: str, args: Sequence[Phrase]) -> Phrase:
    return (_name(function), "(", _joined(", ", args), ")") if args else _name(function)


class _Printer:
    def __init__(self, roots: Sequence[Term], as_called: bool) -> None:
        """With `as_called`, a specialised definition is shown as its call with lists."""
        parts = list(subterms(*roots))
        calls = [part for part in parts if part.op == "call"]
        self.spare = names.spare_words(parts)
        self.lists = {
            c: found for c in calls if as_called and (found := names.split_specialised(c))
        }
        called = [self.lists[c][0] if c in self.lists else c.name for c in calls]
        self.callees = names.assign(called, self.spare, "f")
        self.reserved = {*self.spare, *self.callees.values()}
        self.rulesets = names.ruleset_names(parts, self.reserved)
        self.reserved.update(self.rulesets.values())
        self.names: dict[Term, str] = {}
        self.form_matters = self.is_value = False
        self.budget = MAX_PRINTED_TERMS

    # Names

    def opened(self, free: Iterable[Term]) -> "_Printer":
        """Name the free variables of what is printed next, valid names first."""
        self.names = {}
        for each in sorted(free, key=lambda v: (names.safe_name(v.name, ()) != v.name, v)):
            self.names[each] = names.safe_name(each.name, {*self.reserved, *self.names.values()})
        return self

    def _bind(self, bound: Term, scope: Sequence[Term], avoid: Iterable[str] = ()) -> str:
        """Name a bound variable so that it hides nothing that `scope` needs."""
        taken = {self.names[v] for term in scope for v in term.free - {bound} if v in self.names}
        taken.update(avoid)
        name = names.safe_name(bound.name, taken)
        if name in self.reserved:
            inside = list(subterms(*scope))
            taken |= {self._callee(term) for term in inside if term.op == "call"}
            taken |= {self.rulesets[term] for term in inside if term in self.rulesets}
            name = names.safe_name(name, taken | names.spare_words(inside))
        self.names = {**self.names, bound: name}
        return name

    def _callee(self, use: Term) -> str:
        return self.callees[self.lists[use][0] if use in self.lists else use.name]

    def definition(self, definition: Definition) -> Phrase:
        head, body = definition.head, definition.body
        self.names = {}
        typed = zip(head.args, definition.types, strict=True)
        parameters = [
            (_name(self._bind(p, [*definition.terms, *head.args])), f": {t.op}") for p, t in typed
        ]
        sort = ": game" if head.sort is GAME and not patterns.is_plainly_game(body) else ()
        self.form_matters = True
        text = _applied(self._callee(head), parameters), sort, " = ", self.text(body)
        self.form_matters = False
        return (text, " requires ", self.text(definition.requires)) if definition.requires else text

    # Brackets

    def text(self, term: Term, power: int = Power.OPEN) -> Phrase:
        """`term`, in brackets unless it binds at least this tightly."""
        printed = self._print(term)
        return printed.text if printed.power >= power else ("(", printed.text, ")")

    def _operand(self, term: Term, power: int) -> Phrase:
        """A right operand, in which a leading minus would be hard to see."""
        text = start = self.text(term, power)
        while not isinstance(start, (str, PrintedToken)):
            start = start[0]
        return ("(", text, ")") if start == "-" else text

    def _listed(self, terms: Iterable[Term]) -> Phrase:
        return _joined(", ", [self.text(term) for term in terms])

    def _print(self, term: Term) -> _Text:
        self.budget -= 1
        if self.budget < 0:
            raise LimitReached("a term is too large to print")
        if term in patterns.ARROWS:
            return _Text(tuple(patterns.ARROWS[term]))
        outer = self.form_matters
        self.form_matters = term.op in _SEE_FORMS or (outer and term.op in _BUILD_FORMS)
        printed = self._RULES.get(term.op, _Printer._function)(self, term)
        self.form_matters = outer
        return printed

    def _as_game(self, game: Term, power: int) -> Phrase:
        """A game that must not merge with its neighbour into arithmetic, which has other forms."""
        if self.form_matters and patterns.reads_as_number(game):
            return _applied("canonical", [self.text(game)])
        return self.text(game, power)

    # Numbers

    def _function(self, term: Term) -> _Text:
        require(term.op in FUNCTIONS or term.op in TYPES, f"`{term.op}` has no notation")
        return _Text(_applied(term.op, [self.text(arg) for arg in term.args]))

    def _literal(self, term: Term) -> _Text:
        if term.sort is not INT:
            return _Text(_numeral(term.value), Power.PRODUCT)
        return _Text(_numeral(term.value), Power.PREFIX if term.value < 0 else Power.ATOM)

    def _variable(self, term: Term) -> _Text:
        return _Text(_name(self.names[term]))

    def _call(self, term: Term) -> _Text:
        args = [self.text(arg) for arg in term.args]
        if term in self.lists:
            values = iter(args)
            args = [next(values) if slot == "_" else scanned(slot) for slot in self.lists[term][1]]
        return _Text(_applied(self._callee(term), args))

    def _inner(self, term: Term) -> _Text:
        if term.op == "integer" and not sugar.is_whole(term.args[0]):
            return self._function(term)
        return self._print(term.args[0])

    def _sum(self, term: Term) -> _Text:
        left, right = term.args
        if term.op == "sum" and patterns.is_written_together(term, self.is_value):
            return _Text((self.text(left, Power.TRAIL), self.text(right)), Power.TRAIL)
        positive = sugar.unsigned(right)
        merges = term.op == "sum" and patterns.reads_as_number(positive or right)
        first = (self._as_game if merges else self.text)(left, Power.SUM)
        # Bare, `a + b mod 3` looks like the remainder of the sum.
        is_remainder = patterns.bare(positive or right).op in ("mod", "remainder")
        second = self._operand(positive or right, Power.PREFIX if is_remainder else Power.TRAIL)
        return _Text((first, " − " if positive else " + ", second), Power.SUM)

    def _negative(self, term: Term) -> _Text:
        return _Text(("-", self._operand(term.args[0], Power.ATOM)), Power.PREFIX)

    def _product(self, term: Term) -> _Text:
        a, b = term.args
        if term.op == "mul" and (divisor := self._divisor(a, b)):
            return _Text((self.text(a, Power.PREFIX), "/", divisor), Power.PRODUCT)
        if term.op == "mul" and (a.op, a.sort, b.op) == ("literal", INT, "variable"):
            power = Power.PREFIX if a.value < 0 else Power.TOGETHER
            return _Text((self.text(a), self.text(b)), power)
        first = self.text(a, Power.PREFIX if a.op in _ROUNDED else Power.PRODUCT)
        if term.op == "times" and self.form_matters and patterns.reads_as_number(b):
            return _Text((first, "·", self._as_game(b, Power.PREFIX)), Power.PRODUCT)
        return _Text((first, "·", self._operand(b, Power.PREFIX)), Power.PRODUCT)

    def _divisor(self, number: Term, factor: Term) -> Phrase:
        """What `number` is divided by, if multiplying by `factor` is written as a division."""
        if factor.op == "literal":
            is_unit = factor.value.numerator == 1 and factor.sort is not INT
            return _numeral(factor.value.denominator) if is_unit and number.op != "literal" else ()
        exponent = factor.args[0] if factor.op == "pow2" else factor
        positive = sugar.unsigned(exponent) if factor.op == "pow2" else None
        return self._two_to(positive) if positive and sugar.negate(positive) is exponent else ()

    def _two_to(self, exponent: Term) -> Phrase:
        if exponent.op == "literal":
            return _TWO, PrintedToken(
                "superscript", numeral(exponent.value).translate(_SUPERSCRIPT)
            )
        return _TWO, "^", self._index(exponent)

    def _index(self, term: Term) -> Phrase:
        is_plain = term.op == "variable" or (term.op == "literal" and term.value >= 0)
        return self.text(term) if is_plain else ("(", self.text(term), ")")

    def _power(self, term: Term) -> _Text:
        return _Text(self._two_to(term.args[0]))

    def _rounded(self, term: Term) -> _Text:
        if patterns.is_whole_aggregate(term):
            return self._print(term.args[0])
        a, b = self.text(term.args[0], Power.PREFIX), self.text(term.args[1], Power.PREFIX)
        if term.op in ("div", "quotient"):
            return _Text((a, " // ", b), Power.PRODUCT)
        if term.args[0].op == "literal":
            return _Text(("(", a, " mod ", b, ")"))  # Bare, `n = 1 mod 3` looks like a congruence.
        return _Text((a, " mod ", b), Power.PRODUCT)

    def _aggregate(self, term: Term) -> _Text:
        options = term.args[0].args
        may_merge = term.op == "total" and self.form_matters
        if may_merge and all(patterns.reads_as_number(listed(option)) for option in options):
            # Bare, the numbers would be added by arithmetic, which gives another form.
            options = tuple(sugar.relisted(o, make("canonical", listed(o))) for o in options)
        return _Text((_name(AGGREGATES[term.op]), "(", self._listed(options), ")"))

    def _item(self, term: Term) -> _Text:
        return _Text((self.text(term.args[1]), "[", self.text(term.args[0]), "]"))

    # Games

    def _nimber(self, term: Term) -> _Text:
        return _Text("*" if term is STAR else ("*", self._index(term.args[0])))

    def _ruleset(self, term: Term) -> _Text:
        return _Text(_name(self.rulesets[term]))

    def _board(self, term: Term) -> _Text:
        rules, sides = self.rulesets[term.args[0]], term.args[1:]
        if sides:
            return _Text(_applied(rules, [self.text(side) for side in sides]))
        return _Text(PrintedToken("board", f"{rules}({quoted(term.name)})", rules, term.name))

    def _word(self, term: Term) -> _Text:
        runs: list[Phrase] = []
        for is_fixed, group in groupby(factors_of(term), lambda factor: not factor.copies):
            run = list(group)
            for cells, copies in [Factor("".join(f.cells for f in run))] if is_fixed else run:
                block = PrintedToken("cells", quoted(cells), cells=cells)
                if copies is None:
                    runs.append(block)
                elif (n := patterns.bare(copies)).op in ("variable", "literal") and n.value >= 0:
                    runs.append((block, "^", self.text(copies)))
                else:
                    runs.append((block, "^", "(", self.text(copies), ")"))
        spaced = [part for run in runs for part in (" ", run)][1:] or PrintedToken("cells", '""')
        return _Text(_applied(self.rulesets[term.args[0]], [spaced]))

    def _form(self, term: Term) -> _Text:
        if options := patterns.switch_options(term):
            plain = len(options) == 1 and options[0].op in ("literal", "variable", "call")
            inside = self._listed(options)
            inside = inside if plain or options == [UP] else ("(", inside, ")")
            return _Text(("±", inside), Power.PREFIX)
        if named := patterns.tiny_or_miny(term):
            return _Text(_applied(named[0], [self.text(named[1])]))
        return _Text(self._braces(term))

    def _braces(self, form: Term) -> Phrase:
        left, right = (self.text(side) for side in form.args)
        return "{", left, " | " if left or right else "|", right, "}"

    def _side(self, term: Term) -> _Text:
        return _Text(self._listed(term.args))

    def _option(self, term: Term) -> _Text:
        outer, clauses = self.names, list[Phrase]()
        guarded: list[str] = []  # A guard cannot name a variable that a later `for` binds again.
        while term.op in ("when", "each"):
            if term.op == "when":
                clauses += " if ", self._guard(term.args[0])
                guarded += self._words(term.args[0])
            else:
                domain = self._domain(term)
                name = self._bind(term.args[0], [term.args[2]], guarded)
                clauses += " for ", _name(name), " in ", domain
            term = term.args[-1]
        text = self.text(term, Power.SUM), clauses
        self.names = outer
        return _Text(text)

    def _words(self, claim: Term) -> list[str]:
        """The names that a claim takes from outside itself."""
        parts = list(subterms(claim))
        called = [self._callee(part) for part in parts if part.op == "call"]
        return [*[self.names[v] for v in claim.free], *called, *names.spare_words(parts)]

    def _guard(self, claim: Term) -> Phrase:
        # An ASCII terminal shows `∥` as `||`, which after a call would be the form's bar.
        may_part = any(
            part.op == "||" and patterns.bare(part.args[0]).op in _CALLED
            for part in subterms(claim)
        )
        return self.text(claim, Power.ATOM if may_part else Power.IFF)

    def _domain(self, binder: Term) -> Phrase:
        bound, domain, _ = binder.args
        if domain.op != "list" or bound.sort is not GAME or not domain.args:
            return self.text(domain)
        if not all(map(patterns.reads_as_number, domain.args)):
            return self.text(domain)
        # A list of numbers alone would make the variable a number.
        return "[", _joined(", ", [_applied("canonical", [self.text(g)]) for g in domain.args]), "]"

    def _range(self, term: Term) -> _Text:
        return _Text(_joined("..", [self.text(end, Power.SUM) for end in term.args]))

    def _list(self, term: Term) -> _Text:
        return _Text(("[", self._listed(term.args), "]"))

    def _if(self, term: Term) -> _Text:
        condition, yes, no = term.args
        text = "if ", self.text(condition, Power.IFF), " then ", self.text(yes, Power.IFF)
        return _Text((text, " else ", self.text(no)), Power.OPEN)

    # Claims

    def _class(self, term: Term) -> _Text:
        return _Text(_name(_SCRIPT[term.op]))

    def _relation(self, term: Term) -> _Text:
        return _Text(self._link(term), Power.RELATION)

    def _link(self, term: Term) -> list[Phrase]:
        # Beside `outcome(…)`, a plain letter is a class even if a variable has that name.
        plain = any(side.op == "outcome" for side in term.args)
        letters = OUTCOMES if plain else ()
        a, b = [_name(s.op) if s.op in letters else self.text(s, Power.SUM) for s in term.args]
        return [a, f" {_SYMBOLS.get(term.op, term.op)} ", b]

    def _has_canonical_form(self, term: Term) -> _Text:
        game, form = self.text(term.args[0], Power.SUM), self._braces(term.args[1])
        return _Text((game, " has canonical form ", form), Power.RELATION)

    def _member(self, term: Term) -> _Text:
        item, domain = term.args
        text = self.text(item, Power.SUM)
        if domain.op == "list" and item.sort is GAME and domain.args:
            # `in` a list reads as equality of values, but the kernel's is identity.
            cases = [(text, " ≅ ", self.text(each, Power.SUM)) for each in domain.args]
            return _Text(_joined(" or ", cases), Power.OR)
        return _Text((text, " in ", self.text(domain)), Power.RELATION)

    def _not(self, term: Term) -> _Text:
        return _Text(("not ", self.text(term.args[0], Power.NOT)), Power.NOT)

    def _junction(self, term: Term) -> _Text:
        if len(term.args) < 2:
            empty = _Text(_name("true" if term.op == "and" else "false"))
            return self._print(term.args[0]) if term.args else empty
        if term.op == "and" and patterns.is_chain(term):
            links = [self._link(link) for link in term.args]
            return _Text([links[0][0], *[link[1:] for link in links]], Power.RELATION)
        if term.op == "or" and (classes := patterns.outcome_classes(term)):
            outcome, letters = self.text(term.args[0].args[0]), _joined(", ", map(_name, classes))
            return _Text((outcome, " in ", "{", letters, "}"), Power.RELATION)
        power = Power.AND if term.op == "and" else Power.OR
        return _Text(_joined(f" {term.op} ", [self.text(a, power + 1) for a in term.args]), power)

    def _arrow(self, term: Term) -> _Text:
        symbol, power = (" → ", Power.IMPLIES) if term.op == "->" else (" ↔ ", Power.IFF)
        left, conclusion = self.text(term.args[0], Power.OR), term.args[1]
        # What runs to the end needs no brackets, but leaves the whole claim as open as itself.
        is_last = conclusion.op in ("forall", "exists", "if", "->")
        right = self._print(conclusion) if is_last else _Text(self.text(conclusion, Power.IMPLIES))
        return _Text((left, symbol, right.text), min(power, right.power))

    def _quantified(self, term: Term) -> _Text:
        outer, op = self.names, term.op
        groups: list[tuple[list[str], Tokens]] = []
        used: set[str] = set()
        while term.op == op:
            bound, domain, body = term.args
            is_type = domain.op in TYPES
            ranges = flattened(f": {domain.op}" if is_type else (" in ", self._domain(term)))
            before, mentioned = self.names, {self.names[v] for v in domain.free}
            name = self._bind(bound, [body])
            if name in used:  # One quantifier cannot bind a name twice.
                self.names = before
                break
            used.add(name)
            if groups and groups[-1][1] == ranges and mentioned.isdisjoint(groups[-1][0]):
                groups[-1][0].append(name)
            else:
                groups.append(([name], ranges))
            term = body
        binders = [(_joined(", ", map(_name, names)), ranges) for names, ranges in groups]
        text = f"{op} ", _joined(", ", binders), ", ", self.text(term)
        self.names = outer
        return _Text(text, Power.OPEN)

    _RULES: ClassVar[dict[str, Callable[["_Printer", Term], _Text]]] = {
        "literal": _literal,
        "variable": _variable,
        "call": _call,
        **dict.fromkeys(("num", "integer"), _inner),
        **dict.fromkeys(("add", "sum"), _sum),
        **dict.fromkeys(("neg", "negative"), _negative),
        **dict.fromkeys(("mul", "times"), _product),
        **dict.fromkeys(_ROUNDED, _rounded),
        **dict.fromkeys(AGGREGATES, _aggregate),
        "item": _item,
        "pow2": _power,
        "nim": _nimber,
        "ruleset": _ruleset,
        **dict.fromkeys(("board", "rectangle"), _board),
        "word": _word,
        "form": _form,
        "side": _side,
        **dict.fromkeys(("when", "each"), _option),
        "range": _range,
        "list": _list,
        "if": _if,
        **dict.fromkeys(OUTCOMES, _class),
        **dict.fromkeys(RELATIONS, _relation),
        "has_canonical_form": _has_canonical_form,
        "in": _member,
        "not": _not,
        **dict.fromkeys(("and", "or"), _junction),
        **dict.fromkeys(("->", "<->"), _arrow),
        **dict.fromkeys(("forall", "exists"), _quantified),
    }
