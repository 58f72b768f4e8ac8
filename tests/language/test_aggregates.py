"""Aggregates, `let`, indices, preconditions and other people's notation, as they are read."""

import pytest
from kernel.shorthand import t

from cgtproof.engine import Calculator
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.terms import GAME, INT, NUMBER
from cgtproof.kernel.theory import Theory
from cgtproof.language import Fault, SourceError, read_expression, read_source, show
from cgtproof.language.print.printer import source

VARIABLES = {"n": INT, "m": INT, "y": NUMBER, "G": GAME, "H": GAME}


def read(text):
    return read_expression(text, variables=VARIABLES).term


def holds(claim, definitions=""):
    """By the kernel and by the engine, which must agree; and the printed theorem reads back."""
    theorem = read_source(f"{definitions}\ntheorem t: {claim}")[-1]
    assert not isinstance(theorem, Fault), theorem
    theory = Theory(Definitions(theorem.definitions))
    answer = theory.evaluator.holds(theorem.statement)
    assert Calculator(theory).value(theorem.statement) == answer
    again = read_source(source(theorem.statement, theorem.definitions))[-1]
    assert Theory(Definitions(again.definitions)).evaluator.holds(again.statement) == answer
    return answer


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("^<2>", "up_nth(2)"),
        ("↑²", "up_nth(2)"),
        (r"\uparrow^{n}", "up_nth(n)"),
        ("v<2>*", "-up_nth(2) + *"),
        ("1^<2>*", "1 + up_nth(2) + *"),
        ("^[2]", "up_sum(2)"),
        (r"\downarrow^{[n]}", "-up_sum(n)"),
        ("↑ < 2 > *", "↑ < 2 and 2 > *"),
        ("Tiny(1) + Miny(y)", "tiny(1) + miny(y)"),
        ("+_y", "tiny(y)"),
        ("G + -_y", "G + miny(y)"),
        ("+-{1, *}", "±(1, *)"),
        ("o(G) = N", "outcome(G) = N"),
        ("G in N", "outcome(G) = N"),
        ("G in L ∪ N", "outcome(G) in {L, N}"),
        ("G in {L, P}", "outcome(G) in {L, P}"),
        ("G not in {L, P}", "not outcome(G) in {L, P}"),
        ("n xor m xor 2n", "xor(xor(n, m), 2n)"),
        ("n ⊕ m = 1", "xor(n, m) = 1"),
        ("G << H", "far_below(G, H)"),
        ("G≪H", "far_below(G, H)"),
        ("G <<0|1>", "G < {0|1}"),
        ("misere_outcome(G) = P", "outcome(misere(G)) = P"),
        ('octal("4.07", n)', "octal([2], [2], [0, 2], n)"),
        ('hackenbush("BRG")', 'hackenbush("LRE")'),
        ('toppling_dominoes("xoelr")', 'toppling_dominoes("LRELR")'),
        ("let K = G + H, x = y/2 in K > x", "G + H > y/2"),
        ("let n = n + 1 in let n = 2n in n", "2(n + 1)"),
        ("{let K = G in K | H}", "{G | H}"),
        ("max(k for k in 1..n, j in 1..k)", "max(k for k in 1..n for j in 1..k)"),
    ],
)
def test_notation(text, same):
    assert read(text) is read(same)
    assert read(show(read(text), exact_form=True)) is read(text)


@pytest.mark.parametrize(
    ("claim", "definitions"),
    [
        ("min(3, k/2 for k in 1..4 if k != 1) = 1 and max(k for k in 1..0) = 0", ""),
        ("mex(0, 1, 3) = 2 and *(mex(k for k in [1])) = 0", ""),
        ("sum(k·↑ for k in 1..3) = 6·↑ and sum(1/2 for k in [0, 0]) = 1", ""),
        ("count(X for X in left({* + 0, *, 1 | })) = 2", ""),
        ("count(G for G in day(2) if G in N) = 9", ""),
        ("forall d in 1..5, 7 = d·(7 // d) + (7 mod d)", ""),
        ("[1/2, *][1] = * and [1, 2][0] = 1", ""),
        ("forall n in 0..1, let G = n·↑ in forall n in 5..5, G < 2·↑", ""),
        ("f(3) = 6 and *(f(1)) = *", "def f(n: nat) = sum(k for k in 1..n)"),
        ("*(f(↑)) = *2", "def f(G: game) = let H = G + 0 in birthday(H)"),
        ("f([4, 5], 1) = 5", "def f(S: list, i: nat) = S[i] requires i < 2"),
        ("f(2) = *", "def f(n: int) = * requires n > 0 decreasing n"),
        ("f(2) = *2", "def f(n: nat) =\nlet G = *n in\nlet H = G in H"),
        ("let d = c in 7 // d = 3", "def c = 2"),
        ("let S = [f(1), *] in g(S) = *", "def f(n: nat) = n def g(S: list): game = S[1]"),
        ("count(f(X) for X in left(*3)) = 3", "def f(G: game) = -G"),
        ("let x = 1/2 in x↑ = 1/2 + ↑", ""),
        # No word is reserved.
        ("let + sum(1) + o(1) = 5", "def let = 1 def sum(n: nat) = 2 def o(n: nat) = 2"),
        ("forall xor in 1..1, requires in 2..2, xor < requires", ""),
        ("forall _y in 1..1, -_y = -1 and +_y = 1", ""),
        ("sum(<k for k in 0..1 | >) = 4", "def sum(G: game) = G + G"),
        ("count(if for all k in 1..3, k > 0 then 1 else 0) = 7", "def count(n: nat) = 7"),
        ("f·↑ = ↓", "def f = -_a def _a = 1"),
        ("{0 if 0 <<1|3> | } = 1 and 0 <<1 if 1 > 0 and 2 > 0|3>", ""),
        ("1 in {L, R}", "def L = 1 def R = 2"),
        ("xor(1, 1) = 7 and 1 xor 1 = 0", "import impartial def xor(a, b: nat) = 7"),
    ],
)
def test_meaning(claim, definitions):
    assert holds(claim, definitions)
    assert not holds(f"not ({claim})", definitions)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("min(t for t: number if t > 0)", "must be finite"),
        ("max(X for X in left(G))", "a number is needed"),
        ("[][0]", "only a list with items"),
        ("[1, 2][1/2]", "integer"),
        ("n mod y", "integer"),
        ("n + 1 xor m", "grouped in two ways"),
        ("n xor m - 1", "grouped in two ways"),
        ("let K = *(n - 1) in 0", "never used"),
        ("let K = *(n - 1) in let J = K in 0", "`J` may be undefined"),
        ("let k = 2 in k↑", "two ways"),
        ("let k = 2 in -k↓", "two ways"),
        ("let K = G", "expected `in`"),
        ("+_ > 0", "`_`"),
        ("{0 if +_y > 0 for y in 1..2 | }", "two ways"),
        ("n in N", "not something to range over"),
        ("n in [1] ∪ [2]", "only outcome classes"),
        ("outcome(G) << L", "a game is needed"),
        ('octal("0.8", n)', "not the code of an octal game"),
        ("octal(0.75, n)", "quotation marks"),
        ("n > 0 requires n > 1", "Only a `def`"),
    ],
)
def test_errors(text, cause):
    with pytest.raises(SourceError) as caught:
        read(text)
    assert cause in caught.value.render()


@pytest.mark.parametrize(
    ("claim", "library"),
    [("mean(1) = 1", "hot"), ("↑² > 0", "small"), ("misere_outcome(0) = N", "impartial")],
)
def test_a_file_is_told_which_import_to_add(claim, library):
    assert f"`import {library}`" in read_source(f"theorem t: {claim}")[0].error.message


@pytest.mark.parametrize(
    "text", ["theorem t: let x = bad in true", "def f(S: list) = 0 theorem t: f([bad]) = 0"]
)
def test_an_unused_call_is_not_dropped_unchecked(text):
    assert "may be undefined" in read_source(f"def bad = *(-1) {text}")[-1].error.message


@pytest.mark.parametrize(
    "claim",
    [
        "(=== (total (side (each k (range -1 1) #k))) #0)",
        "(=== (total (side (each k (list 1 -1) (negative #k)))) #0)",
        "(=== (sum (total (side (each k (range 1 1) #k))) #-1) #0)",
        "(=== (sum (item 0 (list #1)) #-1) #0)",
        "(=== (times 2 (item 0 (list #1/2))) #1)",
        "(forall X (list (item 0 (list #1))) (=== (sum X #-1) #0))",
    ],
)
def test_a_sum_of_forms_is_not_printed_as_arithmetic(claim):
    """A certificate can refute each of these, so none may be shown as a true statement."""
    assert not Theory(Definitions()).evaluator.holds(t(claim))
    assert not holds(show(t(claim)))
