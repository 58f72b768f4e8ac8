"""Lean reads each printed term as the kernel means it."""

import re
from fractions import Fraction
from random import Random

import pytest

from cgtproof.export.lean.project import prelude
from cgtproof.export.lean.text.module import LeanModule
from cgtproof.export.lean.text.names import Names
from cgtproof.export.lean.text.printer import TYPE_OF
from cgtproof.export.lean.text.terms import is_cast, is_numeric
from cgtproof.kernel.build import FALSE, TRUE, UP, form, le, minus, num
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.terms import (
    CLAIM,
    GAME,
    INT,
    NUMBER,
    OUTCOME,
    RELATIONS,
    SIGNATURES,
    literal,
    make,
    variable,
)
from cgtproof.kernel.theory import Theory

OPENING = """import Cgt
set_option autoImplicit false
set_option linter.unusedVariables false
noncomputable section
namespace Cgt.Theorems.printed
"""
VARIABLES = n, x, G = variable("n", INT), variable("x", NUMBER), variable("G", GAME)
ONE, TWO, HALF = literal(1), literal(2), literal(Fraction(1, 2))
# The operators of each sort, with the sorts of their arguments.
OPERATORS = {
    sort: [(op, wanted[:-1]) for op, wanted in SIGNATURES.items() if op in names.split()]
    for sort, names in {
        INT: "integer birthday formal_birthday",
        NUMBER: "pow2 step simplest LS RS",
        GAME: "num nim sum negative times canonical ordinal_sum",
        CLAIM: "not -> <-> left_wins_first right_wins_second infinitesimal all_small is_number",
        OUTCOME: "outcome L R N P",
    }.items()
}
for _sort in (INT, NUMBER):
    OPERATORS[_sort] += [(op, (_sort, _sort)) for op in ("add", "mul", "min", "max")]
    OPERATORS[_sort] += [(op, (_sort,)) for op in ("neg", "abs")]
OPERATORS[CLAIM] += [(op, (CLAIM,) * count) for op in ("and", "or") for count in (1, 2, 3)]


class Terms:
    """Random terms with every operator. Most leaves are numerals, whose type Lean must infer."""

    def __init__(self, seed):
        self.pick = Random(seed).choice

    def __call__(self, sort, depth):
        pick, depth = self.pick, depth - 1
        if depth < 0 and sort is not OUTCOME:
            integers = [ONE, TWO, literal(-3), n]
            numbers = [*integers, HALF, literal(Fraction(-3, 4)), x]
            leaves = {INT: integers, NUMBER: numbers, GAME: [G, UP], CLAIM: [TRUE, FALSE, le(n, x)]}
            return pick(leaves[sort])
        kind = pick(["operator"] * 3 + ["own"] * 3 + ["if"])
        if kind == "operator" or sort is OUTCOME:
            op, wanted = pick(OPERATORS[sort])
            return make(op, *[self(each, depth) for each in wanted])
        if kind == "if":
            return make("if", self(CLAIM, depth), self(sort, depth), self(sort, depth))
        if sort is GAME:
            return form(*[[self.option(depth) for _ in range(pick([0, 1, 2]))] for _ in "LR"])
        if sort is CLAIM:
            return self.claim(depth)
        op, dividend = pick([("div", pick([INT, NUMBER])), ("mod", sort)])
        return make(op, self(dividend, depth), TWO if dividend is INT else pick([TWO, HALF]))

    def claim(self, depth):
        op, bound = self.pick(["relation"] * 3 + ["in", "forall", "exists"]), self.pick(VARIABLES)
        if op == "relation":
            sort = self.pick([INT, NUMBER, NUMBER, GAME, OUTCOME])
            return make(self.pick(RELATIONS), self(sort, depth), self(sort, depth))
        types = {INT: ["nat", "int"], NUMBER: ["number"], GAME: ["game"]}[bound.sort]
        domain = self.pick([make(self.pick(types)), *[self.domain(bound.sort, depth)] * 2])
        if op == "in":
            return make(op, self(bound.sort, depth), domain)
        return make(op, bound, domain, self(CLAIM, depth))

    def domain(self, sort, depth):
        op = self.pick(
            ["list", {INT: "range", NUMBER: "list", GAME: self.pick(["left", "day"])}[sort]]
        )
        wanted = [sort] * self.pick([0, 1, 2]) if op == "list" else SIGNATURES[op][:-1]
        return make(op, *[self(each, depth) for each in wanted])

    def option(self, depth):
        op, bound = self.pick(["game", "game", "when", "each"]), self.pick(VARIABLES)
        if op == "game" or depth < 0:
            return self(GAME, depth)
        if op == "when":
            return make(op, self(CLAIM, depth), self.option(depth - 1))
        return make(op, bound, self.domain(bound.sort, depth), self.option(depth - 1))


# Lean's functions, with no notation. `T` is the type of the first argument.
FUNCTIONS = {
    **dict.fromkeys(["add", "sum"], "@Add.add {T} _ {0} {1}"),
    **dict.fromkeys(["neg", "negative"], "@Neg.neg {T} _ {0}"),
    "mul": "@Mul.mul {T} _ {0} {1}",
    "abs": "@abs {T} _ _ {0}",
    "min": "@Min.min {T} _ {0} {1}",
    "max": "@Max.max {T} _ {0} {1}",
    "integer": "floorDiv {0} 1",
    "times": "@SMul.smul Int Game _ {0} {1}",
    "formal_birthday": "formalBirthday {0}",
    "ordinal_sum": "ordinalSum {0} {1}",
    "not": "Not {0}",
    "->": "{0} → {1}",
    "<->": "Iff {0} {1}",
    "left_wins_first": "WinsFirst .left {0}",
    "right_wins_second": "Not (WinsFirst .left {0})",
    "infinitesimal": "Infinitesimal {0}",
    "all_small": "AllSmall {0}",
    "is_number": "IsNumber {0}",
    **{name: f"Outcome.{name}" for name in "LRNP"},
    "<=": "@LE.le {T} _ {0} {1}",
    ">=": "@LE.le {T} _ {1} {0}",
    "<": "@LT.lt {T} _ {0} {1}",
    ">": "@LT.lt {T} _ {1} {0}",
    "<|": "Not (@LE.le {T} _ {1} {0})",
    "|>": "Not (@LE.le {T} _ {0} {1})",
    "||": "And (Not (@LE.le {T} _ {0} {1})) (Not (@LE.le {T} _ {1} {0}))",
}


def spelled(term, element=None):
    """A lifted term with every type given, so that Lean has nothing to infer."""
    return f"({_spelled(term, element)})"


def _spelled(term, element):
    op, args = term.op, term.args
    match op, args:
        case "literal", _ if term.sort is INT:
            return f"Int.ofNat {term.value}"
        case "literal", _:
            return f"@Div.div Dyadic _ {term.value.numerator} {term.value.denominator}"
        case "variable", _:
            return term.name
        case "call", (whole,) if is_cast(term):
            return f"@Int.cast Dyadic _ {spelled(whole)}"
        case "if", _:
            return f"@choose {TYPE_OF[term.sort]} {' '.join(map(spelled, args))}"
        case "and" | "or", ():
            return "True" if op == "and" else "False"
        case "and" | "or", (first, *rest):
            joined = f"{op.title()} {spelled(first)} {spelled(make(op, *rest))}"
            return joined if rest else spelled(first)
        case "div" | "mod", (a, c) if a.sort is INT:
            return f"Int.e{op} {spelled(a)} {spelled(c)}"
        case "div" | "mod", (a, c):
            divisor = spelled(c) if c.sort is NUMBER else f"(@Int.cast Dyadic _ {spelled(c)})"
            whole = f"(floorDiv {spelled(a)} {divisor})"
            rest = f"Dyadic.sub {spelled(a)} (Dyadic.mul {divisor} (@Int.cast Dyadic _ {whole}))"
            return whole if op == "div" else rest
        case "=" | "===" | "!=", (a, b):
            is_equality = is_numeric(a) or (op == "===" and a.sort is GAME)
            same = f"{'Eq' if is_equality else 'HasEquiv.Equiv'} {spelled(a)} {spelled(b)}"
            return f"Not ({same})" if op == "!=" else same
        case "list", _:
            return f"[{', '.join(map(spelled, args))}] : List {TYPE_OF[element]}"
        case "side", (first, *rest) if rest:
            return f"List.append {_run(first)} {spelled(make(op, *rest))}"
        case "side", _:
            return _run(*args) if args else "[]"
        case "when", (condition, option):
            return f"when {spelled(condition)} {_run(option)}"
        case "each", (bound, domain, option):
            body = f"fun {bound.name} : {TYPE_OF[bound.sort]} => {_run(option)}"
            return f"each {spelled(domain, bound.sort)} {body}"
        case "in", (member, domain):
            return _member(member, domain) or "True"
        case "forall" | "exists", (bound, domain, body):
            symbol, joint = "∀→" if op == "forall" else "∃∧"
            own, kind = variable("own", bound.sort), TYPE_OF[bound.sort]
            claim = f"(fun {bound.name} : {kind} => {spelled(body)}) own"
            parts = filter(None, [_member(own, domain), claim])
            return f"{symbol} own : {kind}, {f' {joint} '.join(parts)}"
    texts = [spelled(arg) for arg in args]
    if op in FUNCTIONS:
        return FUNCTIONS[op].format(*texts, T=TYPE_OF[args[0].sort] if args else "")
    return " ".join([op, *texts])


def _run(option):
    return f"[{spelled(option)}]" if option.sort is GAME else spelled(option)


def _member(member, domain):
    if domain.op in ("nat", "int", "number", "game"):
        return f"Int.le 0 {spelled(member)}" if domain.op == "nat" else None
    return f"List.Mem {spelled(member)} {spelled(domain, member.sort)}"


def tricky():
    """Lean could capture the variable in its own domain, or take its type from a cast."""
    yield make("forall", n, make("range", ONE, n), le(n, ONE))
    yield make("exists", G, make("left", G), le(G, UP))
    items = [make("div", n, TWO), minus(ONE, TWO), make("abs", minus(ONE, TWO))]
    items += [make("if", TRUE, minus(ONE, TWO), n), make("max", make("div", ONE, TWO), n)]
    for item in items:
        for domain in (make("list", item), make("list", item, n), make("list", ONE, item)):
            yield make("forall", n, domain, le(n, x))
            yield make("exists", n, domain, le(num(n), G))
            yield make("in", x, domain)
            yield le(G, form([make("each", n, domain, num(n))], []))


def arithmetic(pick, depth):
    """A closed term that Lean's kernel can compute, and its value."""
    if depth == 0:
        value = pick([1, 2, 7, -3, -8, Fraction(1, 2), Fraction(-11, 8)])
        return literal(value), value
    (s, a), (t, b) = arithmetic(pick, depth - 1), arithmetic(pick, pick(range(depth)))
    c = pick([2, 3, Fraction(3, 4)])
    return pick(
        [
            (make("add", s, t), a + b),
            (minus(s, t), a - b),
            (make("mul", s, t), a * b),
            (make("neg", s), -a),
            (make("div", s, literal(c)), a // c),
            (make("mod", s, literal(c)), a % c),
            (make("integer", s), a // 1),
            (make("step", s), Fraction(1, a.denominator)),
        ]
    )


def source(count=150):
    module, terms = LeanModule(Theory(Definitions([]))), Terms(0)
    lines, parameters = [], module.written.parameters(VARIABLES)
    for number, claim in enumerate([*tricky(), *[terms(CLAIM, 4) for _ in range(count)]]):
        lifted = module.lifted.lift(claim, None)
        lines.append(f"def claim{number}{parameters} : Prop := {module.written(lifted)}")
        lines.append(f"example{parameters} : claim{number} n x G = {spelled(lifted)} := rfl")
    for _ in range(count // 2):
        term, value = arithmetic(terms.pick, 3)
        claim = module.lifted.lift(make("=", term, literal(value)), None)
        lines.append(f"example : {module.written(claim)} := by decide +kernel")
    return OPENING + "\n".join(lines)


def test_lean_reads_terms_as_they_are_meant(lean):
    checked = lean(source())
    assert checked.returncode == 0, checked.stdout


def test_a_variable_is_renamed_if_its_domain_mentions_it():
    claim = make("forall", n, make("range", ONE, n), le(n, ONE))
    assert LeanModule(Theory(Definitions([]))).written(claim) == "∀ n' ∈ range 1 n, n' ≤ 1"


@pytest.mark.parametrize("wishes", [("_a", "x_a"), ("2nd", "x2nd"), ("end", "end"), ("a b", "ab")])
def test_names_differ_without_their_guillemets(wishes):
    names = Names()
    first, second = (names.of(*wish).strip("«»") for wish in enumerate(wishes))
    assert first != second


@pytest.mark.parametrize("word", ["true", "false", "up", "left", "Int", "If", "fun", "h1", "term2"])
def test_a_word_that_exports_use_is_not_given_away(word):
    assert Names().of(word, word) != word


def test_only_the_files_that_a_reader_believes_give_notation_a_meaning():
    symbols = "LE|LT|HasEquiv|Zero|OfNat|Add|Sub|Neg|Mul|Div|Mod|SMul|Max|Min|Coe|Membership"
    instance = rf"instance\b[^=]*: H?({symbols})\w* (?!(Int |Nat )?Value\b)"
    notation = r"^(notation|infix|prefix|postfix|macro_rules|syntax)|^macro.*: term"
    for file in prelude():
        if file.path not in ("Cgt/Definitions.lean", "Cgt/Rulesets.lean"):
            assert not re.search(f"{instance}|{notation}", file.text, re.MULTILINE), file.path
