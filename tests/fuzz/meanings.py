"""Text and its meaning, made side by side, so that a misreading shows as a wrong verdict.

The other fuzzers judge the term that was read. Here the meaning comes from the grammar below and
the naive models, and owes nothing to the parser. Names are few, so that binders often hide them.
"""

import re
from functools import cache, reduce
from random import Random

import naive
import naive_boards
from fuzz.oracle import alarm

from cgtproof.engine import OutOfWork, allowance
from cgtproof.kernel.checker import verify
from cgtproof.kernel.errors import LimitReached
from cgtproof.language import Fault, read_source, source
from cgtproof.prover import IllDefined, Undecided, prove

WORK, HANG = 100_000, 30
LONGEST, TALLEST = 6, 6
HEADER = """ruleset toads: left "T." -> ".T", "TF." -> ".FT" right ".F" -> "F.", ".TF" -> "FT."
def b = 2
def below(a: int) = sum(a - b for b in 0..a - 1)
def halved(a: int): int = if a = 1 then 0 else 1 + halved(a // 2) requires a >= 1 decreasing a
def pick(S: list, a: int) = S[a] requires a in 0..1
def moves(G: game): int = count(G for G in left(G))
"""
# The errors that a text with a meaning may still meet.
REFUSALS = "never used|division by zero|positive divisor|two ways|`mod` here applies"


class Undefined(Exception):
    pass


def given(condition, value):
    if not condition:
        raise Undefined
    return value()


def span(low, high):
    if high - low > LONGEST:
        raise naive.TooBig
    return range(low, high + 1)


def each(values, body, guard=lambda _: True):
    """Every case is visited, since one that is undefined spoils the whole."""
    return [body(lambda x=x: x) for x in values if guard(lambda x=x: x)]


def item(items, at):
    return given(0 <= at < len(items), lambda: items[at])


def divided(a, b):
    return given(b > 0, lambda: divmod(a, b))


def mex(listed):
    return next(n for n in range(len(listed) + 1) if n not in listed)


def total(*games):
    if sum(map(naive.height, games)) > TALLEST:
        raise naive.TooBig
    return reduce(naive.add, games, naive.ZERO)


def word(*runs):
    return toads("".join(given(n >= 0, lambda u=u, n=n: u * len(span(1, n))) for u, n in runs))


@cache
def toads(text):
    if len(text) > LONGEST:
        raise naive.TooBig
    return naive.form(
        *[map(toads, naive_boards.options("toads_and_frogs", text, p)) for p in (0, 1)]
    )


def number(n):
    return naive.number(len(span(1, abs(n))) * (1 if n > 0 else -1))


# Each phrase has its text, how tightly it binds, and its meaning, given those of its holes.
# `<I6>` is a hole for an integer that binds at least that tightly; `<I6 x>` is one in the scope
# of the integer variable `$x`. `$X` is a game, and `<V9 xy>` is one of those variables.
OPEN, IMPLIES, OR, AND, NOT, RELATION, SUM, PRODUCT, PREFIX, ATOM = range(10)
LEAVES = {
    "I": [(str(n), PREFIX if n < 0 else ATOM, lambda n=n: n) for n in (-1, 0, 1, 1, 2, 2, 3)],
    "G": [
        ("(*)", ATOM, lambda: naive.nimber(1)),
        ("↑", ATOM, lambda: naive.form([naive.ZERO], [naive.nimber(1)])),
        ("{0 | }", ATOM, lambda: naive.number(1)),
    ],
    "D": [("1..2", ATOM, lambda: [1, 2]), ("[2, 0, 2]", ATOM, lambda: [2, 0, 2])],
    "C": [("<I6> < <I6>", RELATION, lambda a, b: a() < b())],
}
# A `let` that carries a variable beneath a binder, which has that variable's name.
CARRIED = (
    "sum(let $y = <V9 x> in sum(<V9 xyx> - <I7 xyx> for $x in 3..4) for $x in <D0>)",
    ATOM,
    lambda a, b, c, d: sum(
        each(d(), lambda x: sum(each([3, 4], lambda z: b(x, y := lambda: a(x), z) - c(x, y, z))))
    ),
)
PHRASES = {
    "I": [
        *[CARRIED] * 3,
        ("<I6> + <I7>", SUM, lambda a, b: a() + b()),
        ("<I6> - <I7>", SUM, lambda a, b: a() - b()),
        ("<I7>·<I8>", PRODUCT, lambda a, b: a() * b()),
        ("<I7> // <I8>", PRODUCT, lambda a, b: divided(a(), b())[0]),
        ("<I7> mod <I8>", PRODUCT, lambda a, b: divided(a(), b())[1]),
        ("-<I9>", PREFIX, lambda a: -a()),
        ("if <C0> then <I1> else <I0>", OPEN, lambda c, a, b: a() if c() else b()),
        ("[<I0>, <I0>, <I0>][<I0>]", ATOM, lambda a, b, c, at: item([a(), b(), c()], at())),
        ("let $x = <I6> in <I0 x>", OPEN, lambda a, body: body(a)),
        ("let $x = <I6>, $y = <I6 x> in <I0 xy>", OPEN, lambda a, b, body: body(a, lambda: b(a))),
        ("let $X = <G6> in <I0 X>", OPEN, lambda g, body: body(g)),
        ("min(<I6 x> for $x in <D0>)", ATOM, lambda a, d: min(each(d(), a), default=0)),
        ("max(<I6>, <I6 x> for $x in <D0>)", ATOM, lambda a, b, d: max([a(), *each(d(), b)])),
        ("mex(<I6 x> for $x in <D0>)", ATOM, lambda a, d: mex(each(d(), a))),
        ("sum(<I6 x> for $x in <D0> if <C1 x>)", ATOM, lambda a, d, c: sum(each(d(), a, c))),
        (
            "sum(<I6 xy> for $x in <D0> for $y in <D0 x>)",
            ATOM,
            lambda a, d, e: sum(each(d(), lambda x: sum(each(e(x), lambda y: a(x, y))))),
        ),
        ("count(<G6 X> for $X in left(<G0>))", ATOM, lambda a, g: len(each(g().left, a))),
        ("below(<I0>)", ATOM, lambda a: sum(span(1, a()))),
        ("halved(<I0>)", ATOM, lambda a: given(a() >= 1, lambda: a().bit_length() - 1)),
        ("pick([3, 1, 2], <I0>)", ATOM, lambda a: item([3, 1], a())),
        ("moves(<G0>)", ATOM, lambda g: len(g().left)),
        ("formal_birthday(<G0>)", ATOM, lambda g: naive.height(g())),
    ],
    "D": [
        ("<I6>..<I6>", ATOM, lambda a, b: span(a(), b())),
        ("[<I0>, <I0>]", ATOM, lambda a, b: [a(), b()]),
    ],
    "G": [
        ("<G6> + <G7>", SUM, lambda g, h: total(g(), h())),
        ("<G6> - <I7>", SUM, lambda g, a: total(g(), number(-a()))),
        ("-<G9>", PREFIX, lambda g: naive.negative(g())),
        ("(*(<I0>))", ATOM, lambda a: given(a() >= 0, lambda: naive.nimber(len(span(1, a()))))),
        ("[<G0>, <I0>][<I0>]", ATOM, lambda g, a, at: item([g(), number(a())], at())),
        ("let $X = <G6> in <G0 X>", OPEN, lambda g, body: body(g)),
        ("let $x = <I6> in <G0 x>", OPEN, lambda a, body: body(a)),
        ("sum(<G6 x> for $x in <D0>)", ATOM, lambda g, d: total(*each(d(), g))),
        (
            "{<G6 X> for $X in right(<G0>) | <G6 x> for $x in <D0> if (<C0 x>)}",
            ATOM,
            lambda a, g, b, d, c: naive.form(each(g().right, a), each(d(), b, c)),
        ),
        ('toads("T"^(<I0>) ".F")', ATOM, lambda a: word(("T", a()), (".F", 1))),
        ('toads("T." * (<I0>) + (<I0>) * "F")', ATOM, lambda a, b: word(("T.", a()), ("F", b()))),
    ],
    "C": [
        ("<I6> = <I6>", RELATION, lambda a, b: a() == b()),
        ("<G6> <= <G6>", RELATION, lambda g, h: naive.le(g(), h())),
        ("<G6> ≅ <G6>", RELATION, lambda g, h: g() is h()),
        (
            "outcome(<G0>) = [P, N, L][<I0>]",
            RELATION,
            lambda g, at: naive.outcome(g()) == item("PNL", at()),
        ),
        ("not <C4>", NOT, lambda c: not c()),
        ("<C4> and <C4>", AND, lambda c, d: c() and d()),
        ("<C3> or <C3>", OR, lambda c, d: c() or d()),
        ("<C2> -> <C0>", OPEN, lambda c, d: not c() or d()),
        ("forall $x in <D0>, <C0 x>", OPEN, lambda d, c: all(each(d(), c))),
        ("exists $X in left(<G0>), <C0 X>", OPEN, lambda g, c: any(each(g().left, c))),
        ("let $x = <I6> in <C0 x>", OPEN, lambda a, body: body(a)),
    ],
}
# The primes and `k` and `X` are what the kernel itself renames variables to.
NAMES = {"I": ["a", "a", "a'", "b", "k"], "G": ["G", "G", "G'", "X"]}
HOLE = re.compile(r"<([A-Z])([0-9]) ?(\w*)>")


def named(name):
    return name, lambda values: values[name]()


def phrase(kind, power, depth, scope, random):
    """Some text, and its meaning as a function of the names in scope, each with a lazy value."""
    known = [name for name in NAMES.get(kind, ()) if name in scope]
    is_leaf = depth <= 0 or random.random() < 0.15
    if is_leaf and known and random.random() < 0.7:
        return named(random.choice(known))
    text, binding, meaning = random.choice((LEAVES if is_leaf else PHRASES)[kind])
    names = {x: random.choice(NAMES["G" if x.isupper() else "I"]) for x in "xyX"}
    holes = []

    def fill(hole):
        bound = [names[x] for x in hole[3]]
        if hole[1] == "V":
            inner, value = named(random.choice(bound))
        else:
            inner, value = phrase(hole[1], int(hole[2]), depth - 1, {*scope, *bound}, random)
        holes.append((bound, value))
        return inner

    def value(values):
        def closed(bound, value):
            return lambda *args: value(values | dict(zip(bound, args, strict=True)))

        return meaning(*[closed(*hole) for hole in holes])

    text = HOLE.sub(fill, re.sub(r"\$(\w)", lambda x: names[x[1]], text))
    return text if binding >= power else f"({text})", value


def case(seed):
    """A closed claim, and whether it is true; or None, if it is undefined."""
    random = Random(seed)
    kind = random.choice("IIC")
    text, value = phrase(kind, SUM if kind == "I" else OPEN, 3, {"b"}, random)
    try:
        meant = value({"b": lambda: 2})
    except Undefined:
        return text + " = 0" * (kind == "I"), None
    if kind == "C":
        return text, meant
    error = random.choice([0, 0, 1])
    return f"{text} = {meant + error}", not error


def verdict(text):
    theorem = read_source(text)[-1]
    if isinstance(theorem, Fault):
        assert re.search(REFUSALS, theorem.error.message), theorem.error.render()
        return "refused", None
    try:
        with allowance(WORK):
            certificate = prove(theorem, timeout=10 * HANG).certificate
        verify(certificate)
    except IllDefined:
        return "ill-defined", theorem
    except (OutOfWork, Undecided, LimitReached):
        return "unknown", theorem
    return certificate.verdict, theorem


def trial(seed):
    """What became of one claim. Raises at a wrong verdict, on it or on the way that it prints."""
    with alarm(HANG):
        try:
            claim, meant = case(seed)
        except naive.TooBig:
            return "too big"
        wanted = {True: "proved", False: "refuted", None: "ill-defined"}[meant]
        found, theorem = verdict(f"{HEADER}theorem t: {claim}")
        assert found in (wanted, "refused", "unknown"), f"{claim} is {found}, and not {wanted}"
        if found == wanted:
            printed = source(theorem.statement, theorem.definitions)
            assert verdict(printed)[0] in (wanted, "refused", "unknown"), f"{claim} as {printed}"
    return found
