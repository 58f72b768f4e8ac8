"""Each error names its cause and its place, and gives the fix."""

import pickle
import re

import pytest

from cgtproof.language import Fault, SourceError, Theorem, read_claim, read_expression, read_source

BOUND = "forall n, j: nat, x: number, G: game, "


def error_in(text):
    with pytest.raises(SourceError) as caught:
        read_claim(text)
    return caught.value


def marked(span):
    return span.text[span.column - 1 :][: span.length]


@pytest.mark.parametrize(
    ("claim", "place", "said"),
    [
        ("2*n = 0", "2*n", r"`2·n`.*`2 \+ \*n`"),
        ("n*2 = 0", "n*2", r"`n·2`.*`n \+ \*2`"),
        ("2 * 3 = 6", "2 * 3", r"`2·3`.*`2 \+ \*3`"),
        ("2 * -3 = 0", "2 * -3", "`2·-3`"),
        ("n*↑ >= 0", "n*↑", "`n·↑`"),
        ("2^3 = 8", "2^3", r"`2\^\(3\)`.*↑"),
        ("1/2^3 > 0", "2^3", "two ways"),
        ("2^-1 > 0", "2^-1", r"`2\^\(-1\)`"),
        ("10^6 > 0", "10^6", "only 2"),
        ("4^-j > 0", "4^-", "only 2"),
        ("x^2 > 0", "x^2", "only 2"),
        ("n↑ >= 0", "n↑", r"`n·↑`.*`n \+ ↑`"),
        ("(n-1)↑* >= 0", "(n-1)↑", "two ways"),
        ("↑2 > 0", "↑2", "⇑.*↑²"),
        ("↑^* || 0", "↑^*", r"`↑\*`.*`↑ \+ ↑\*`"),
        ("*2n = 0", "*2n", r"\*\(2n\)"),
        ("*↑ = 0", "↑", r"`↑\*`"),
        ("{0 * | 0} = 0", "0 *", "comma"),
        ("n = 1 mod 3", "1 mod 3", "`n mod 3 = 1`"),
        ("n = -1 mod 3", "-1 mod 3", r"`\(a - b\) mod 3 = 0`"),
        ("5 = 2 mod 3", "2 mod 3", "`5 mod 3 = 2`"),
        ("n ≢ 0 mod 3", "0 mod 3", "congruence"),
        ("n ≡ j mod 3", "j mod 3", "congruence"),
        (r"n \not\equiv j + 1 \mod 3", r"1 \mod 3", "congruence"),
        ("n! > 0", "!", "factorial"),
        ("x^-1 > 0", "x^-", "only 2"),
        ("(½)^-j > 0", "(½)^-", "only 2"),
        ("x ∈ ℝ", "ℝ", "not something to range over"),
        (r"n \in \mathbb{P}", r"\mathbb{P}", "not something to range over"),
        ("G^L < G", "G^L", r"forall GL in left\(G\)"),
        ("1/3 > 0", "1/3", "dyadic"),
        ("0.1 > 0", "0.1", "dyadic"),
        ("x/3 > 0", "x/3", "power of two"),
        ("1/0 > 0", "1/0", "zero"),
        ("n mod -2 = 0", "-2", "positive divisor"),
        ("½·↑ > 0", "½", "integer"),
        ("G·2 > 0", "G·2", "`2·G`"),
        ("simplest({0|1}, 1) = 0", "{0|1}", r"LS\(\{0\|1\}\)"),
        ("↑ + *", "↑ + *", "claim.*comparison"),
        ("outcome(G) = 0", "0", "not an outcome"),
        ("{0, 1} = 2", "{0, 1}", "bar"),
        ("{2 | 1 | 0} > 0", "|", r"\{2 \|\| 1 \| 0\}"),
        ("{0 | 1 = 1/2", "{", "never closed.*}"),
        ("{n = 0 | 1} > 0", "=", "cannot be a claim"),
        ("{k for k in nat | } > 0", "k in nat", "finite"),
        ("(if n = 0 then 1) > 0", "if n = 0 then 1", "no `else`"),
        ("{1|0} || 0 junk", "junk", "junk"),
        ("n > 0, n >= 1", ",", "`->`"),
        ("n = 0 <-> j = 0 <-> x = 0", "<->", "does not chain"),
        ("n > 0 AND j > 0", "AND", "lower case"),
        ("infinitessimal(↑)", "infinitessimal(↑)", "`infinitesimal`"),
        ("k·↑ < y + H", "k", "`forall k: int, y: number, H: game,`"),
        ("LS(G, G) = 0", "LS(G, G)", "1 argument"),
        ("G has canonical form *", "*", "braces"),
        ("forall v: number, v < 1", "v", "↓"),
        ("forall min: nat, 1 > 0", "min", "built in"),
        ("forall a, a: nat, a > 0", "a", "twice"),
        ("forall k >= 1, k > 0", "k", "`forall k: int, k >= 1 -> …`"),
        ("forall z: real, z > 0", "real", "nat, int, number, game"),
        ("forall G, H in left(G), G < H", "G", "own range"),
        ("forall A in day(4), A = A", "day(4)", "0 to 3"),
        ("n > 0 by induction on k", "k", "n, j, x, G"),
        ("n > 0 by magic", "magic", "by play"),
        ("n > 0 proof have n > 1", "proof", "qed"),
        ("n > 0 using nothing", "nothing", "no theorem"),
        (r"n \succ 0", r"\succ", "LaTeX"),
        ("n·? > 0", "?", "UTF-8"),
        ("1 =< 2", "=<", "`<=`"),
        ("{0 if n =< 2 | } = 0", "=<", "`<=`"),
        ("↑ >> tiny(1)", ">>", "`H << G`"),
        (r"↑ \gg 0", r"\gg", "infinitely"),
        ("<<0|1> | 2 = 0", "<", "never closed"),
        ("3 XOR 5 = 6", "XOR", "nim-sum"),
        ("{∅|∅} = 0", "∅", "empty"),
        ("{·|0} = -1", "·|", "empty"),
        ("{0 | -} = 1", "| -}", "empty"),
        ("{0,1,2,...|} > 0", "...", "finite.*for k in"),
        ("{0, 1, …, n | } > 0", "…", "for k in"),
        ("*₂ = *2", "*₂", r"`\*2`"),
        ("∗ₙ = 0", "∗ₙ", r"`\*n`"),
        ("+₂ > 0", "+₂", r"`tiny\(2\)`"),
        ("↑₂ > 0", "↑₂", "`2·↑`.*power"),
        ("* is fuzzy", "is", "`G ∥ 0`"),
        ("↑* is fuzzy", "is", "`G ∥ 0`"),
        ("G is positive", "is", "`G > 0`"),
        ('push(n·"L") > 0', 'push(n·"L")', r"Repeat cells with `\^`"),
        ("outcome(G) = (L or N)", "(L or N)", r"in \{L, N\}"),
        ("up + up + star > 0", "up", r"`up` Write `↑` for `up`, `\*` for `star`\.$"),
        ("k + up > 0", "k", "`forall k: int,`"),
    ],
)
def test_error(claim, place, said):
    error = error_in(BOUND + claim)
    assert marked(error.span) == place
    assert re.search(said, f"{error.message} {error.fix}")


@pytest.mark.parametrize(
    ("text", "said"),
    [("domineering(m, n)", "`cgtproof table`: `m=0..5 n=0..5`"), ("G + 1", "G=day(1)")],
)
def test_an_expression_is_not_told_to_start_with_forall(text, said):
    with pytest.raises(SourceError) as caught:
        read_expression(text)
    assert said in caught.value.fix
    assert "forall" not in caught.value.fix


@pytest.mark.parametrize(
    "claim",
    [
        "(" * 6000,
        "2^(" * 6000,
        "\\frac" * 6000,
        "not " * 6000 + "0 = 0",
        "forall a: nat, " * 6000 + "0 = 0",
        "{" * 1300 + "0" + "|}" * 1300 + " = 0",
        "+".join(["*"] * 6000) + " = 0",
        "↑" * 6000 + " > 0",
        "9" * 100_000 + " > 0",
        "2^(2^(100)) > 0",
    ],
    ids=lambda claim: claim[:12],
)
def test_absurd_sizes_meet_a_limit(claim):
    assert "limit" in error_in(claim).message


def test_the_tallest_statement_can_be_pickled():
    theorem = read_claim("+".join(["*"] * 248) + " = 0")
    assert pickle.loads(pickle.dumps(theorem)) == theorem


def test_render_points_into_the_line_as_typed():
    (fault,) = read_source("\ntheorem t:\t$\\frac{1}{3} > 0$", "a.cgt")
    assert pickle.loads(pickle.dumps(fault)).error.render().splitlines() == [
        "a.cgt:2:13: `\\frac{1}{3}` is not a dyadic number",
        "  theorem t: $\\frac{1}{3} > 0$",
        "              ^^^^^^^^^^^",
        "  A dyadic number has a power of two as its denominator, as 3/8 and 0.75 do.",
    ]


def test_render_shortens_a_long_line():
    _, line, carets, _ = error_in("0 = 0 and " * 100 + "1/3 > 0").render().splitlines()
    assert len(line) < 110
    assert line[carets.index("^") :].startswith("1/3")


def test_control_characters_never_reach_the_terminal():
    text = 'import "\x1b[2J" theorem a "\x1b[2J\u202e": 0 = 0 theorem b: 0 \x1b[2J'
    bad_import, titled, bad_claim = read_source(text, "\x07.cgt")
    shown = [bad_import.name, bad_import.error.render(), titled.title, bad_claim.error.render()]
    assert "".join(shown).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("declaration", "name", "said"),
    [
        ("theorem t: {0 | ", "t", "never closed"),
        ('theorem t "title: 0 = 0', "t", "string is never closed"),
        ("theorem: 0 = 0", "", "name"),
        ("theorem t(n: nat): n = n", "t", "forall"),
        ("theorem before: 1 = 1", "before", "twice: on line 1 and again on line 2"),
        ("theorm t: 0 = 0", "t", "`theorem`"),
        ("corollary t: 0 = 0", "t", "`theorem`"),
        ("def LS(G: game) = 0", "LS", "built in"),
        ("def f(n) = n", "f", "`n: nat`"),
        ("def f(0) = 0", "f", "if n = 0"),
        ("def f(n: nat) = 0 if n = 0 else 1", "f", "if c then G else H"),
        ("def f(G: game) = outcome(G)", "f", "not an outcome"),
        ("def f = m", "f", "parameter"),
        ('ruleset r: left "L." -> ".L" right ".L" -> "L."', "r", "never end"),
        ("import other.cgt", "other", 'import "other.cgt"'),
        ("import no_such_library", "no_such_library", "available"),
    ],
)
def test_a_fault_spares_its_neighbours(declaration, name, said):
    before, fault, after = read_source(f"theorem before: 0 = 0\n{declaration}\nlemma after: 0 = 0")
    assert [type(each) for each in (before, fault, after)] == [Theorem, Fault, Theorem]
    assert (fault.name, fault.error.span.line) == (name, 2)
    assert said in f"{fault.error.message} {fault.error.fix}"
