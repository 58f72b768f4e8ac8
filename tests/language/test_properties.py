"""Printing inverts reading, and no text raises anything but SourceError."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import cache
from random import Random

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cgtproof.kernel import dyadic
from cgtproof.kernel.build import STAR, UP, ZERO_GAME, form, num, same
from cgtproof.kernel.terms import literal, make
from cgtproof.language import (
    Def,
    Fault,
    SourceError,
    Theorem,
    read_claim,
    read_expression,
    read_source,
    show,
    source,
)

randoms = st.integers().map(Random)

# For each sort, its leaves and its compounds, in which `@I` is an integer, and so on.
GRAMMAR = {
    "I": (
        "0;1;2;-1;-3;n;k;2n;-2k;count(n)",
        "@I + @I;@I - @I;-@I;@I·@I;@X // 2;@I mod 3;abs(@I);min(@I, @I);birthday(@G);"
        "if @C then @I else @I;integer(x + @X)",  # around 2^n, `integer` goes without saying
    ),
    "W": ("n;2^n;2³;power(k)", "@I;2^(@W);@W - @W;@W·@W"),
    "X": (
        "x;1/2;-3/4;1;0;n;3x",
        "@I;@W;@X + @X;@X - @X;-@X;@X·@X;@X/4;@X/(-2);@X/2^(@I);LS(@G);simplest(@X, @X);"
        "@X mod ½;step(@X);if @C then @X else @X",
    ),
    "G": (
        "G;L;↑;↓;*;⇑;⇓;↑↑↑;*2;*n;↓5;2↑*;-½↓*2;x*;{|};0;1;-1;x",
        "@X;@G + @G;@G - @G;-@G;@W·@G;*(@W);@G*;±(@G);±(@G, @G);tiny(@G);miny(@G);{@O | @O};"
        "{@O, @O | };{@O || @O | @O};canonical(@G);ordinal_sum(@G, @G);if @C then @G else @G;"
        "pick(@G, [1, 2]);pick(@G, [↑, -1])",
    ),
    "O": ("0;G", "@G;@G if @C;@G for k in @I..@W;@G for G in left(@G) if @C;@G if @C for j in [1]"),
    "C": (
        "1 < 2;½ + ½ - 1 = 0;n > 0;true;false;𝓛 >= 𝓝;even(k)",
        "@G = @G;@X <= @X;@X < @G < @X;@I = @I = @I;@G ∥ @G;@G ⧐ @G;@G ≅ @G;not @C;@C and @C;"
        "@C and @C and @C;@C or @C;@C -> @C;@C <-> @C;if @C then @C else @C;all_small(@G);"
        "outcome(@G) in {L, N};outcome(@G) >= outcome(@G);P = outcome(@G);@X in 1..@I;"
        "@G in [@G, @G];@G in right(@G);@I in nat;@G has canonical form {@O | @O};"
        "forall n, k: int, @C;exists x: number, @C;forall G in [@G, *], @C;"
        "forall G in left(@G), L in right(@G), @C;exists k in @I..@I, @C",
    ),
}
DEFINITIONS = """
def count(n: nat) = if n = 0 then 0 else count(n-1) + 1
def power(j: int) = 2^j
def even(n: int) = n mod 2 = 0
def pick(G: game, A: list) = {G + a for a in A | }
theorem t: """
BINDERS = "forall n, k: int, x: number, G, L: game, "


def sentence(random, sort, depth):
    def part(match):
        return f"({sentence(random, match[1], depth - 1)})" if match[1] != "O" else option()

    def option():
        return sentence(random, "O", depth - 1)

    choices = GRAMMAR[sort][depth > 0 and random.random() < 0.8]
    return re.sub("@(.)", part, random.choice(choices.split(";")))


@settings(max_examples=400)
@given(randoms)
def test_printing_then_reading_gives_the_same_term(random):
    *_, theorem = read_source(DEFINITIONS + BINDERS + sentence(random, "C", 4))
    # A tower of powers is the one thing in the grammar that can be refused.
    assume(not (isinstance(theorem, Fault) and "exponent" in theorem.error.message))
    *_, again = read_source(DEFINITIONS + show(theorem.statement))
    assert again.statement is theorem.statement
    if "∥" in (text := show(theorem.statement)):  # An ASCII terminal shows it as `||`.
        assert read_source(DEFINITIONS + text.replace("∥", "||"))[-1].statement is again.statement
    *_, alone = read_source(source(theorem.statement, theorem.definitions))
    assert len(alone.definitions) == len(theorem.definitions)


@cache
def number_form(x):
    options = dyadic.left_option(x), dyadic.right_option(x)
    return tuple(frozenset([] if o is None else [number_form(o)]) for o in options)


@cache
def form_sum(g, h):
    return tuple(
        frozenset([*(form_sum(o, h) for o in g[side]), *(form_sum(g, o) for o in h[side])])
        for side in (0, 1)
    )


def form_negative(g):
    return tuple(frozenset(map(form_negative, side)) for side in reversed(g))


def evaluate(term):
    """A number's value, or a game's form as a pair of sets."""
    args = [evaluate(arg) for arg in term.args]
    if term.op == "times":
        copy, total = args[1] if args[0] > 0 else form_negative(args[1]), number_form(0)
        for _ in range(abs(args[0])):
            total = form_sum(total, copy)
        return total
    return {
        "literal": lambda: term.value,
        "add": lambda a, b: a + b,
        "mul": lambda a, b: a * b,
        "neg": lambda a: -a,
        "num": number_form,
        "canonical": lambda g: g,  # printed only around numbers
        "nim": lambda _: (frozenset([number_form(0)]),) * 2,
        "side": lambda *options: frozenset(options),
        "form": lambda *sides: sides,
        "sum": form_sum,
        "negative": form_negative,
    }[term.op](*args)


numbers = st.recursive(
    st.sampled_from([0, 1, -1, Fraction(-1, 2)]).map(literal),
    lambda x: (
        st.builds(make, st.just("neg"), x) | st.builds(make, st.sampled_from(["add", "mul"]), x, x)
    ),
    max_leaves=2,
)
games = st.recursive(
    numbers.map(num) | st.sampled_from([UP, STAR]),
    lambda g: (
        st.builds(make, st.just("negative"), g)
        | st.builds(make, st.just("sum"), g, g)
        | st.builds(make, st.just("times"), st.sampled_from([-1, 0, 1]).map(literal), g)
        | st.builds(form, st.lists(g, max_size=2), st.lists(g, max_size=1))
    ),
    max_leaves=3,
)


@settings(max_examples=400)
@given(games)
def test_a_built_game_keeps_its_form_where_the_form_matters(game):
    read = read_claim(show(same(game, ZERO_GAME))).statement.args[0]
    assert evaluate(read) == evaluate(game)


PIECES = re.findall(
    r"\S+| ",
    r"""theorem def import t f( ) ( [ ] { } | || < > <| |> = == -> <-> , : . .. + - * ^ ↑ ↓ v ± ⧾
    · / // mod 0 1 2 ½ 0.5 ² n G L 𝓟 "a" " forall exists not and if then else for in nat game list
    has canonical form by play using outcome( left( day( min( \frac \text{ \ $ # ' _""",
)


def mutated(random):
    """A sound file with a few pieces added or lost, which gets further than noise does."""
    pieces = re.findall(r"\w+|.", DEFINITIONS + BINDERS + sentence(random, "C", 2), re.DOTALL)
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(pieces) * random.choice([0, 3]) // 4, len(pieces))
        pieces[at : at + random.randint(0, 3)] = random.choices(PIECES, k=random.randint(0, 2))
    return "".join(pieces)


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join) | randoms.map(mutated))
def test_any_text_is_read_or_refused(text):
    for read in (read_claim, read_expression):
        with suppress(SourceError):
            read(text)
    for result in read_source(text) + read_source(f"theorem t: {text}"):
        assert isinstance(result, Theorem | Def) or result.error.render().startswith("<text>:")
