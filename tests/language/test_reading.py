"""Which term each piece of notation stands for."""

from fractions import Fraction

import pytest

from cgtproof.kernel.build import STAR, UP, ZERO_GAME, form, num
from cgtproof.kernel.terms import GAME, INT, NUMBER, literal, make, variable
from cgtproof.language import read_claim, read_expression

VARIABLES = dict.fromkeys("nmj", INT) | dict.fromkeys("xy", NUMBER) | dict.fromkeys("GH", GAME)
n, m, j, x, y, G, H = (variable(name, sort) for name, sort in VARIABLES.items())
ONE, TWO, HALF = literal(1), literal(2), literal(Fraction(1, 2))


def read(text):
    return read_expression(text, variables=VARIABLES).term


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("↑", UP),
        ("*", STAR),
        ("↓", make("negative", UP)),
        ("⇑", make("sum", UP, UP)),
        ("↑5", make("times", literal(5), UP)),
        ("-3·↑", make("times", literal(-3), UP)),
        ("*n", make("nim", n)),
        ("{|}", form([], [])),
        ("{0, x | G}", form([ZERO_GAME, num(x)], [G])),
        ("±1", form([num(ONE)], [num(literal(-1))])),
        ("G - H", make("sum", G, make("negative", H))),
        ("x - y", make("add", x, make("neg", y))),
        ("x + G", make("sum", num(x), G)),
        ("x·y", make("mul", x, y)),
        ("x/2", make("mul", x, HALF)),
        ("x/2^j", make("mul", x, make("pow2", make("neg", j)))),
        ("n // 2", make("div", n, TWO)),
        ("2^j·↑", make("times", make("integer", make("pow2", j)), UP)),
        ("-1 27/64", literal(Fraction(-91, 64))),
        ("3/6", HALF),
        ("x >= G", make(">=", num(x), G)),
        ("x < y <= n", make("and", make("<", x, y), make("<=", y, n))),
        ("outcome(G) = N", make("=", make("outcome", G), make("N"))),
        ("½ + ½ = 1", make("=", make("sum", num(HALF), num(HALF)), num(ONE))),
        ("½ + ½ ≅ 1", make("===", num(make("add", HALF, HALF)), num(ONE))),
        ("2·½ = 1", make("=", make("mul", TWO, HALF), ONE)),
        ("{G if 1 < 2 | }", form([make("when", make("<", ONE, TWO), G)], [])),
        ("if 1 < 2 then n else G", make("if", make("<", ONE, TWO), num(n), G)),
    ],
)
def test_terms(text, term):
    assert read(text) is term


def pairs(table):
    return [tuple(map(str.strip, row.split(" ⟼ "))) for row in table.strip().splitlines()]


GROUPING = r"""
(n−1)·↑* ⟼ ((n-1)·↑) + *
-2↑ ⟼ (-2) + ↑
x − 2↑ ⟼ x - (2 + ↑)
-½↓*2 ⟼ ((-1/2) + ↓) + *2
1*2 ⟼ 1 + *2
2↑3 ⟼ 2 + 3·↑
1^3 ⟼ 1 + 3·↑
↑*n ⟼ ↑ + *n
1/2^j↑ ⟼ (1/2^j) + ↑
*n+1 ⟼ (*n) + 1
*2^j ⟼ *(2^j)
-2^j ⟼ -(2^j)
-2n ⟼ (-2)·n
2(n+1) ⟼ 2·(n+1)
x/2/4 ⟼ (x/2)/4
n mod 4/2 ⟼ (n mod 4)/2
1-1/4 ⟼ 1 - (1/4)
3±1 ⟼ 3 + {1 | -1}
3+-1 ⟼ 3 + {1 | -1}
3 + -1 ⟼ 3 - 1
±(G, H) ⟼ {G, H | -G, -H}
±x/2 ⟼ ±(x/2)
±1* ⟼ (±1) + *
⧾1/2 ⟼ {0 || 0 | -1/2}
⧿G ⟼ {G | 0 || 0}
{3 || 2 | 1} ⟼ {3 | {2 | 1}}
{4 | 3 ||| 2 || 1 | 0} ⟼ {{4 | 3} | {2 | {1 | 0}}}
{1 if n > 0 || 2 | 3} ⟼ {1 if n > 0 | {2 | 3}}
{1 if n > 0 ‖ 2 | 3} ⟼ {1 if n > 0 | {2 | 3}}
{1 if is_number(G) || 2 | 3} ⟼ {1 if is_number(G) | {2 | 3}}
{1 if G || 0 | 3} ⟼ {1 if (G ∥ 0) | 3}
{1 if G |> 0 | 3} ⟼ {1 if (G ⧐ 0) | 3}
{k if k < n for k in 1..3 | } ⟼ {k for k in 1..3 if k < n | }
{a + b for a in 1..2, b in a..3, G | } ⟼ {a + b for a in 1..2 for b in a..3, G | }
not n = 0 and m = 0 or j = 0 ⟼ ((not (n = 0)) and m = 0) or j = 0
n = 0 -> m = 0 -> j = 0 ⟼ n = 0 -> (m = 0 -> j = 0)
n = 0 -> m = 0 <-> j = 0 ⟼ (n = 0 -> m = 0) <-> j = 0
n = 0 and forall a: nat, a > n or a = 0 ⟼ n = 0 and (forall a: nat, (a > n or a = 0))
G = if n = 0 then 1 else * and m > 0 ⟼ (G = (if n = 0 then 1 else *)) and m > 0
forall a, b: nat, z: number, a < z ⟼ forall a: nat, forall b: nat, forall z: number, a < z
forall A in left(G), B in right(G), A < B ⟼ forall A in left(G), forall B in right(G), A < B
forall a: nat, a in 1..3 -> a > 0 ⟼ forall a: nat, ((a in 1..3) -> a > 0)
"""

SPELLINGS = r"""
<0|> ⟼ {0|}
<|0> ⟼ {|0}
G =<0|1> ⟼ G = {0|1}
<|>=0 ⟼ {|} = 0
<0|1>>=<|> ⟼ {0|1} ≥ {|}
<<0|1>||2|<|0>> ⟼ {{0|1} | {2 | {|0}}}
<k for k in 1..n if k > 1 | 0 if n > 0> > 0 ⟼ {k for k in 1..n if k > 1 | 0 if n > 0} > 0
⟨0 ∣ 1⟩ ⟼ {0|1}
-1/2v*2 ⟼ -½↓∗2
2^^* ⟼ 2⇑*
^^^ + vv + v5 ⟼ ⤊ + ⇓ + 5·↓
n.^ ⟼ n·↑
n×⬆️ ⟼ n·↑
0.75 + .5 + 1½ + 1 1/2 + 1¹⁄₂ ⟼ 3/4 + 1/2 + 3/2 + 3/2 + 3/2
2³ + 2ʲ⁺¹ + 2^-j ⟼ 2^(3) + 2^(j+1) + 2^(-j)
G <> H and G ‖ H and G <| H and G |> H ⟼ G || H ∧ G ∥ H ∧ G ⧏ H ∧ G ⧐ H
G === H => G == H <=> G != H ⟼ G ≅ H → G = H ↔ G ≠ H
G = * iff H = ↑* implies G = 1* ⟼ G = * <-> H = ↑* -> G = 1*
n % 2 /= 0 && m =/= 0 & !G !== H /\ G ≡ H ⟼ n mod 2 ≠ 0 ∧ m ≠ 0 ∧ ¬ ¬ G ≅ H ∧ G ≅ H
n > 0 \/ m > 0 ==> j > 0 --> G = +/-1 <==> x > 0 ⟼ n > 0 ∨ m > 0 → j > 0 → G = ±1 ↔ x > 0
for every a: naturals, b: Z, c: dyadic: a > b + c ⟼ ∀ a: ℕ, b: ℤ, c: 𝔻, a > b + c
for each a: N. a > 0 <--> n > 0 ⟼ ∀ a: ℕ, a > 0 ↔ n > 0
G ≱ H ⟼ G ⧏ H
G ≮ H ⟼ not G < H
𝑛 ＋ １ ⟼ n + 1
∀a∈ℕ ∃b∈ℤ. a > b ⟼ forall a: nat, exists b: int, a > b
∀ a ∈ ℕ, z ∈ 𝔻: a > z ⟼ forall a: nat, z: number, a > z
for all a: Integer, if a > 0 then a >= 1 ⟼ forall a: int, a > 0 -> a >= 1
there exists z: number such that z > x ⟼ exists z: number, z > x
outcome(G) ∈ {𝓛, 𝓟} ⟼ outcome(G) = L or outcome(G) = P
G ∈ \mathcal{N} ⟼ outcome(G) = N
outcome(G) = if n = 0 then P else N ⟼ if n = 0 then outcome(G) = P else outcome(G) = N
G in [↑, *] ⟼ G = ↑ or G = *
min(1, 2, x) ⟼ min(min(1, 2), x)
n % 2³ ⟼ n mod 8
$\frac{x+1}{2^{j}} + 1\tfrac12$ ⟼ (x+1)/2^j + 3/2
$-\frac{3}{4} \downarrow \ast 2$ ⟼ -3/4↓*2
$\left\{ 0 \,\middle|\, {\uparrow}{*} \right\}$ ⟼ {0 | ↑*}
$\forall a \in \mathbb{N},~a \not\geq 1 \implies a \le n$ ⟼ forall a: nat, not a >= 1 -> a <= n
\mathrm{LS}(G) \ge \operatorname{RS}\left(G\right) \text{ and } G \| H ⟼ LS(G) ≥ RS(G) and G ∥ H
+_2 + ⧿_{x} ⟼ tiny(2) + miny(x)
"""


@pytest.mark.parametrize(("text", "plain"), pairs(GROUPING) + pairs(SPELLINGS))
def test_reads_as(text, plain):
    assert read(text) is read(plain)


def test_outcome_letters_stay_free_as_names():
    count = variable("N", INT)
    claim = make("=", make("outcome", make("nim", count)), make("N"))
    assert read("forall N: nat, outcome(*N) = N") is make("forall", count, make("nat"), claim)


def test_numbers_of_any_size_are_exact():
    assert read("1" + "0" * 5000) is literal(10**5000)


def test_hints_leave_the_statement_alone():
    claim = "forall G, H: game, G + H = H + G"
    theorem = read_claim(f"{claim} by induction on H, G by play")
    assert (theorem.name, theorem.by_play, theorem.induction) == ("claim", True, ("H", "G"))
    assert theorem.statement is read_claim(claim).statement
