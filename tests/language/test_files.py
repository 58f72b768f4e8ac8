"""Whole files: encodings, definitions, lemmas and imports."""

import pickle

import pytest

from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.terms import CLAIM, GAME, INT, NUMBER, subterms
from cgtproof.language import (
    Citation,
    Def,
    Fault,
    SourceError,
    Theorem,
    load,
    modules,
    read_claim,
    read_expression,
    read_source,
    show,
)

TAKE = """def take(n: nat, A: list, B: list) =
  {take(n-k, A, B) for k in A if k <= n | take(n-k, A, B) for k in B if k <= n}
"""


def names(result):
    return [definition.name for definition in result.definitions]


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_files_as_editors_save_them(tmp_path, encoding, line_end):
    path = tmp_path / "saved.cgt"
    text = "# café\nTheorem halves “Two ½s”:\xa0½ + ½ – 1 = 0\n"
    path.write_bytes(text.replace("\n", line_end).encode(encoding))
    (theorem,) = load(path)
    assert (theorem.name, theorem.title, theorem.span.line) == ("halves", "Two ½s", 2)
    assert show(theorem.statement) == "1/2 + 1/2 − 1 = 0"


def test_an_unreadable_file_is_a_fault(tmp_path):
    for path in (tmp_path, tmp_path / "missing.cgt"):
        (fault,) = load(path)
        assert fault.error.message.startswith(f"cannot read {path}")


def test_a_file_of_comments_declares_nothing():
    assert read_source("# theorem t: 0 = 1\n\n") == []


@pytest.mark.parametrize("name", ["5.48", "key-lemma", "v5", "if", "G'", "größe"])
def test_names_of_theorems(name):
    lemma, theorem = read_source(f"lemma {name}: 0 = 0 theorem t: 0 = 0 using {name}.")
    assert (lemma.name, theorem.using) == (name, (Citation(lemma),))


@pytest.mark.parametrize(
    ("text", "sort"),
    [
        ("def f(n: nat) = if n = 0 then 0 else f(n-1) + 1", INT),
        ("def f(n: nat) = if n = 0 then 1 else f(n-1)/2", NUMBER),
        ("def f(n: nat) = if n = 0 then 0 else f(n-1) + *", GAME),
        ("def f(r, b: nat) = if r = 0 then b else {f(r-1, b) | }", GAME),
        ("def f(n: nat) = n = 0 or g(n-1) def g(n: nat) = if n = 0 then 1 < 0 else f(n-1)", CLAIM),
        ("def f(n: nat) = if n = 0 then 0 else g(n-1) def g(n: nat) = f(n) + ↑", GAME),
        ("def f(j: nat) = 2^j def g(j: nat) = f(j)·↑", NUMBER),
        ("def f(n: nat): game = n", GAME),
        ("def f = f", GAME),
        ("def f(n: nat) = n mod period def period = 2·3 + 1", INT),
    ],
)
def test_result_sorts(text, sort):
    results = read_source(text)
    assert all(isinstance(result, Def) for result in results)
    checked = Definitions(results[0].definitions)
    assert [d.head.sort for d in checked if d.name == "f"] == [sort]


def test_a_theorem_has_what_it_reaches_with_callees_first():
    theorem, *_ = read_source("theorem t: a > 0 def a = {b|c} def b = c def c = * def unused = 0")
    assert names(theorem) == ["c", "b", "a"]


def test_spans_cover_every_subterm():
    definition, theorem = read_source("def f(n: nat) = {f(n-1) | }\ntheorem t: f(3) = *(2 - 3)")
    (f,) = theorem.definitions
    assert set(theorem.spans) == {f.head, *subterms(theorem.statement, f.body)}
    places = {show(t): (span.line, span.column, span.length) for t, span in theorem.spans.items()}
    assert (places["f(n)"], places["*(2 − 3)"]) == ((1, 1, 5), (2, 19, 8))
    assert definition.spans[f.head] == definition.span
    assert pickle.loads(pickle.dumps([definition, theorem])) == [definition, theorem]


def test_a_use_that_looks_like_the_head_keeps_its_own_place():
    _, theorem = read_source("def f(n: nat) = *n\ntheorem t: forall n: int, f(n) = 0")
    assert theorem.spans[theorem.definitions[0].head].line == 2


def test_a_fault_is_reported_at_each_use():
    results = read_source("def bad = 1/3\ndef via = {bad|}\ntheorem t: via > 0\ntheorem u: 0 = 0")
    assert [type(result) for result in results] == [Fault, Fault, Fault, Theorem]
    error = results[2].error
    assert (error.span.line, error.span.column) == (3, 12)
    assert "`via` (line 2), which needs `bad` (line 1)" in error.message


def test_lists_specialise_a_definition():
    claim = "forall n: nat, take(n, [1, 3], [2]) = take(n, [1, 2], [2])"
    take, theorem = read_source(f"{TAKE}theorem t: {claim.replace('[1, 2]', '1..2')}")
    assert names(take) == names(theorem) == ["take(_, [1, 3], [2])", "take(_, [1, 2], [2])"]
    assert show(theorem.statement) == claim
    assert "for k in [1, 3] if" in show(theorem.definitions[0].body)


def test_a_list_must_be_constant():
    _, fault = read_source(f"{TAKE}theorem t: forall n: nat, take(n, [n], [1]) = 0")
    assert "constant" in fault.error.message


def test_runaway_specialisation_is_an_error():
    _, fault = read_source(
        "def f(A, B, C, D, E, F, G: list) = {f(B, C, D, E, F, G, A) | f(B, A, C, D, E, F, G)}"
        "theorem t: f([1], [2], [3], [4], [5], [6], [7]) = 0"
    )
    assert "different lists" in fault.error.message


def test_lemmas_may_not_use_each_other_in_a_cycle():
    own, a, b = read_source("lemma t: 1 = 0 using t lemma a: 1 = 0 using b lemma b: 1 = 0 using a")
    assert "itself" in own.error.message
    assert all("cycle" in fault.error.message for fault in (a, b))


def test_a_long_chain_of_lemmas():
    chain = "".join(f"lemma t{i}: {i} >= 0 using t{i + 1}\n" for i in range(3000))
    results = read_source(chain + "lemma t3000: 0 = 0")
    assert [result.using[0].theorem.name for result in results[:-1]] == [
        r.name for r in results[1:]
    ]


def test_imports_are_relative_and_pass_names_on(write):
    write("lib/base.cgt", "def half = {0|1} lemma positive: half > 0 def unused = 1/3")
    write("lib/more.cgt", 'import "base.cgt" def one = half + half')
    text = 'import "lib\\more.cgt" import "lib/base.cgt" theorem t: one > half using positive'
    (theorem,) = load(write("main.cgt", text))
    assert (names(theorem), theorem.using[0].theorem.name) == (["half", "one"], "positive")


def test_an_imported_definition_keeps_its_meaning_when_shadowed(write):
    write("other.cgt", "def a = ↑ def b = a + a")
    _, theorem = load(write("main.cgt", 'import "other.cgt" def a = * theorem t: a < b'))
    bodies = {d.name: show(d.body) for d in theorem.definitions}
    assert bodies == {"a": "*", "a'": "↑", "b": "a' + a'"}


def test_two_imports_may_agree_but_not_differ(write):
    write("one.cgt", "def same = {0|*} def base = 1 def differs = base")
    write("two.cgt", "def same = <0 | ∗> def base = 2 def differs = base")
    text = 'import "one.cgt" import "two.cgt" theorem a: same > 0 theorem b: differs > 0'
    agreed, fault = load(write("main.cgt", text))
    assert names(agreed) == ["same"]
    assert all(word in fault.error.message for word in ("differently", "one.cgt", "two.cgt"))


def test_two_imports_may_differ_in_the_subscript_of_a_tiny(write):
    write("one.cgt", "def y = 1 def small = +_y")
    write("two.cgt", "def y = 2 def small = +_y")
    (fault,) = load(write("main.cgt", 'import "one.cgt" import "two.cgt" theorem t: small > 0'))
    assert "differently" in fault.error.message


def test_an_import_cycle_is_a_fault(write):
    write("b.cgt", 'import "a.cgt"')
    fault, theorem = load(write("a.cgt", 'import "b.cgt" theorem t: 0 = 0'))
    assert (fault.name, theorem.name) == ("b.cgt", "t")
    assert "a.cgt → b.cgt → a.cgt" in fault.error.message


def test_a_missing_import_is_blamed_for_unknown_names(write):
    missing, use = load(write("a.cgt", 'import "nowhere.cgt"\ntheorem t: heap(1) = *'))
    assert "nowhere.cgt" in missing.error.message
    assert "line 1" in use.error.fix


def test_libraries(write, monkeypatch):
    monkeypatch.setattr(modules, "LIBRARY", write("shelf/basics.cgt", "def one = 1").parent)
    fault, theorem = read_source("import basics import basic theorem t: one = 1")
    assert "available: basics" in fault.error.message
    assert names(theorem) == ["one"]


def test_claims_and_expressions_take_imports(write):
    path = write("take.cgt", TAKE + "lemma zero: 0 = 0")
    assert read_claim("take(0, [1], [1]) = 0 using zero", [path]).using[0].theorem.name == "zero"
    assert names(read_expression("take(n, [1], [2])", [path], {"n": INT})) == ["take(_, [1], [2])"]
    with pytest.raises(SourceError, match="cannot read"):
        read_claim("0 = 0", [path.with_name("missing.cgt")])


def test_a_symbol_after_much_ascii_is_read(tmp_path):
    (tmp_path / "a.cgt").write_text("# x\n" * 80_000 + "theorem t: ↑ > 0", encoding="utf-8")
    assert show(load(tmp_path / "a.cgt")[0].statement) == "↑ > 0"
