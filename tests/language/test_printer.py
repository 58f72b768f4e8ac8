"""What the printer writes, above all for terms that no text produced."""

from fractions import Fraction

import pytest

from cgtproof.kernel.build import FALSE, STAR, TRUE, UP, ZERO_GAME, num, same
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.errors import LimitReached
from cgtproof.kernel.terms import CLAIM, GAME, INT, NUMBER, call, literal, make, variable
from cgtproof.language import read_claim, read_expression, read_source, show, source
from cgtproof.language.print import printer

n, x, y, G = variable("n", INT), variable("x", NUMBER), variable("y", NUMBER), variable("G", GAME)
ONE = literal(1)


@pytest.mark.parametrize(
    "text",
    [
        "⇑*",
        "-3/4↓*",
        "2 + ↑ + *2",
        "±1",
        "±(G, x)",
        "x*",
        "tiny(x) + miny(2)",
        "{0, * | }",
        "n·↑ = {0 | (n − 1)·↑ + *}",
        "2·(↑*) ⧐ G − (G + G)",
        "(2n + 1)/2^n ≤ 1/2³",
        "*(2^n − 1) ∥ 2^n·↑",
        "-x < ↑ < x",
        "↑ has canonical form {0 | *}",
        "outcome(G) in {L, P} ↔ exists A in left(G), outcome(A) ≠ R",
        "forall a, b: nat, z: number, (forall A in day(2), A ≅ A) → a mod 2 = b // 2",
        "{*k for k in 0..n − 1 if k ≠ 2 | if n = 0 then 1 else G}",
        "n = 0 → (n = 1 ↔ exists a: nat, a = n)",
        "N",
    ],
)
def test_tidy_text_prints_as_written(text):
    assert show(read_expression(text, variables={v.name: v.sort for v in (n, x, G)}).term) == text


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (literal(Fraction(-3, 4)), "-3/4"),
        (make("add", x, literal(-1)), "x − 1"),
        (make("add", x, make("mul", literal(-2), y)), "x − 2y"),
        (make("add", x, make("mul", literal(-1), y)), "x − y"),
        (make("add", x, make("add", y, n)), "x + (y + n)"),
        (make("sum", G, make("times", literal(-2), UP)), "G − 2·↑"),
        (make("or", TRUE, FALSE), "true or false"),
        (make("in", n, make("nat")), "n in nat"),
        (make("in", G, make("list", UP, STAR)), "G ≅ ↑ or G ≅ *"),
        (make("times", make("integer", make("step", x)), G), "integer(step(x))·G"),
        (make(">", make("L"), make("R")), "𝓛 > 𝓡"),
        (same(make("sum", num(ONE), num(literal(-1))), ZERO_GAME), "canonical(1) − 1 ≅ 0"),
        (make("all_small", make("times", n, num(x))), "all_small(n·canonical(x))"),
    ],
)
def test_built_terms(term, text):
    assert show(term) == text


@pytest.mark.parametrize("name", ["v", "v5", "forall", "Lemma", "LS", "", "1", "a = a or a", "ℕ"])
def test_unusable_names_are_replaced(name):
    bound = variable(name, INT)
    text = show(make("forall", bound, make("nat"), make("<", bound, ONE)))
    renamed, _, body = read_claim(text).statement.args
    assert body is make("<", renamed, ONE)


def test_names_never_capture():
    twin = variable("n", GAME)
    body = make("<", num(n), make("sum", twin, call("n", GAME)))
    claim = make("forall", n, make("int"), make("exists", twin, make("game"), body))
    assert show(claim) == "forall n': int, exists n'': game, n' < n'' + n"
    assert show(make("sum", num(n), twin)) == "n' + n"
    assert show(make("and", call("true", CLAIM), TRUE)) == "true' and true"


@pytest.mark.parametrize("name", ["f([1]) = 0 or g([2])", "f([1] #])", "f(_, [1])", "LS([1])"])
def test_a_name_cannot_pose_as_a_call_with_lists(name):
    assert show(call(name, GAME)).isidentifier()


def test_source_reads_back():
    *_, theorem = read_source(
        "def even(n: int) = n mod 2 = 0 def h(n: nat) = {h(n-1) if n > 0 | h(n-1) if n > 0}"
        r'theorem 5.1 "A \"b\" \\ # c": forall n: nat, h(n) = 0 <-> even(n)'
    )
    *_, again = read_source(source(theorem.statement, theorem.definitions, "5.1", theorem.title))
    assert (again.name, again.title) == ("5.1", r'A "b" \ # c')
    assert (again.statement, again.definitions) == (theorem.statement, theorem.definitions)


def test_source_gives_each_specialisation_a_definition():
    _, theorem = read_source("def s(A: list) = {k for k in A|} theorem t: s([1]) > s([-1])")
    assert source(theorem.statement, theorem.definitions).splitlines() == [
        "def s_1 = {k for k in [1] | }",
        "def s_1' = {k for k in [-1] | }",
        "",
        "theorem claim: s_1 > s_1'",
    ]


def test_source_keeps_a_game_that_looks_like_a_number():
    one = call("one", GAME)
    claim = make("all_small", make("sum", one, make("negative", one)))
    *_, theorem = read_source(source(claim, [Definition(one, (), num(ONE))]))
    assert theorem.statement is claim


@pytest.mark.parametrize("text", ['": 0 = 0\ntheorem b "', "lemma", "a: 0 = 0 #", "＂\\", "\x1b"])
def test_names_and_titles_cannot_add_declarations(text):
    (theorem,) = read_source(source(FALSE, [], text, text))
    assert theorem.statement is FALSE


def test_size(monkeypatch):
    monkeypatch.setattr(printer, "MAX_PRINTED_TERMS", 10_000)
    tall = wide = G
    for _ in range(2000):
        tall = make("canonical", tall)
    assert show(tall) == "canonical(" * 2000 + "G" + ")" * 2000
    for _ in range(100):
        wide = make("sum", wide, wide)
    with pytest.raises(LimitReached):
        show(wide)
