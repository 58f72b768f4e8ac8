"""Text that could be taken for another statement than its writer means."""

from unicodedata import normalize

import pytest
from kernel.shorthand import t
from runtime.executors import Inline

import cgtproof
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.theory import Theory
from cgtproof.language import Fault, load, read_claim, read_source, show
from cgtproof.language.parse.lexer import tokenize
from cgtproof.language.parse.spellings import SYMBOLS

BOUND = "forall a, t: int, G, Gᴸ: game, "


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2ᵃ > 0", "2^a > 0"),
        ("1/2ᵗ > 0", "1/2^t > 0"),
        ("2ᵃ⁺ᵗ > 0", "2^(a+t) > 0"),
        ("Gᴸ ⧏ G", "GL ⧏ G"),
        ("a/-2/4 = t", "(a/(-2))/4 = t"),
        ("a/2 - 1/4 = t", "(a/2) - (1/4) = t"),
        ("a != t and !(a = t)", "a ≠ t and not a = t"),
        ("a = t mod 3", "a = (t mod 3)"),
        ("⧾ₐ > 0", "tiny(a) > 0"),
        ("𝐺 = G + 𝑎", "G = G + a"),
        (r"forall ℋ: game, \mathcal{H} = G", "forall H: game, H = G"),
        (r"forall 𝐇: game, \mathbf{H} = G", "forall H: game, H = G"),
        ("forall n: ℕ, m: nat, n = m", "forall n, m: nat, n = m"),
    ],
)
def test_text_is_read_as_meant(text, meant):
    assert read_claim(BOUND + text).statement is read_claim(BOUND + meant).statement


@pytest.mark.parametrize("end", "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029")
def test_whatever_ends_a_line_ends_a_comment(end):
    (theorem,) = read_source(f"theorem t: 0 = 0 # so far{end}and 0 = 1")
    assert theorem.statement is read_claim("0 = 0 and 0 = 1").statement


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("theorem t: forall a: int, 2ₐ = 2a", "subscript"),
        ("theorem t: forall a: int, 0 +ₐ = a", "`+ₐ` has no meaning"),
        ("theorem t: forall G: game, exists 𝒢: game, 𝒢 = G", "`𝒢` and `G` differ only in style"),
        ("theorem t: forall 𝐆: game, exists 𝔊: game, 𝐆 = 0", "only in style"),
        (r"theorem t: forall G: game, exists \mathcal{G}: game, G = 0", "only in style"),
        (r"theorem t: forall G: game, exists \mathbf{G}: game, G = 0", "only in style"),
        ("def 𝒢 = 1 theorem t: G = 1", "only in style"),
        ("theorem t: forall L: game, exists 𝓛: game, L = 0", "outcome class"),
        ("theorem t: forall 𝓛: game, 𝓛 > 𝓡", "outcome class"),
    ],
)
def test_a_letter_that_could_be_taken_for_another_is_an_error(text, said):
    assert said in read_source(text)[-1].error.message


def test_each_theorem_may_have_its_own_style():
    text = "theorem a: forall G: game, G = G theorem b: forall 𝒢: game, 𝒢 = 𝒢"
    plain, script = read_source(text)
    assert plain.statement is script.statement


@pytest.mark.parametrize(
    "text",
    [
        "def a = 1 def a = 2 theorem t: a = 1",
        "def a = 1 def a = 2 def b = a theorem t: b = 1",
        "lemma a: 0 = 0 lemma a: 1 = 1 theorem t: 1 = 1 using a",
    ],
)
def test_a_name_that_is_declared_twice_cannot_be_used(text):
    theorem = read_source(text)[-1]
    assert isinstance(theorem, Fault)
    assert "declared twice" in theorem.error.message


def test_nor_can_one_that_an_import_declares_twice(tmp_path):
    (tmp_path / "lib.cgt").write_text("def a = 1\ndef a = 2")
    (tmp_path / "main.cgt").write_text('import "lib.cgt" theorem t: a = 1')
    (theorem,) = load(tmp_path / "main.cgt")
    assert "declared twice" in theorem.error.message
    assert "line 2 of" in theorem.error.message


@pytest.mark.parametrize("keyword", ["definition", "let", "deff"])
def test_a_definition_under_a_wrong_keyword_hides_an_imported_one(keyword):
    theorem = read_source(f'import rulesets\n{keyword} push = 1\ntheorem t: push("L") = 1')[-1]
    assert "this uses `push` (line 2)" in theorem.error.message


@pytest.mark.parametrize(
    "claim",
    [
        "(has_canonical_form #1 {ZERO #0 | })",
        "(=== ZERO #0)",
        "(all_small ZERO)",
        "(in #0 (left {ZERO | }))",
        "(in ZERO (day 0))",
        "(in ZERO (list #0))",
        "(= (formal_birthday ZERO) 0)",
        "(= (ordinal_sum ZERO #1) #1)",
    ],
)
def test_a_false_claim_about_a_form_is_not_printed_as_a_true_one(claim):
    """Each holds for 0, and fails for 1 − 1, which would be read back as 0."""
    holds = Theory(Definitions()).evaluator.holds
    false = t(claim.replace("ZERO", "(sum #1 #-1)"))
    assert holds(t(claim.replace("ZERO", "#0")))
    assert not holds(false)
    assert not holds(read_claim(show(false)).statement)


@pytest.mark.parametrize(
    "text",
    [
        "theorem t: forall k in 1..3, {0 if k > 0 for k in 0..0 | } = 0",
        "def f(k: nat) = {0 if k > 0 for k in 0..0 | }",
        "def f(k: list) = {0 if 1 in k for k in 0..0 | } theorem t: f([1]) = 0",
        "def k = 1 theorem t: {0 if k > 0 for k in 0..0 | } = 0",
        "theorem t: forall k in 1..3, {0 for j in 0..0 if k > 0 for k in 0..0 | } = 0",
        "theorem t: {0 if k > 0 for k in 0..0 for k in 1..1 | } = 0",
        "theorem t: {0 if {0 if k > 0 for k in 0..0 | } > 0 for k in 1..1 | } = 0",
    ],
)
def test_a_guard_that_could_mean_either_of_two_variables_is_an_error(text):
    assert "`k` in this guard can be read in two ways" in read_source(text)[-1].error.message


@pytest.mark.parametrize("guard", ["(exists L in 0..1, L > 0)", "outcome(1) in {L, N}"])
def test_a_guard_stays_first_if_its_name_is_not_the_later_variable(guard):
    claim = read_claim(f"{{0 if {guard} for L in 0..0 | }} = 1").statement
    assert claim.args[0].args[0].args[0].op == "when"


def test_a_list_cannot_be_taken_for_a_type():
    text = "def f(nat: list) = exists k in nat, k = 5 theorem t: f([1])"
    assert "both a type and a list" in read_source(text)[-1].error.message


@pytest.mark.parametrize("text", ["^<2>* = *", "v<2>* < 0", "1↑<3>* > 0", "{0|^<2>} > 0"])
def test_an_exponent_in_angle_brackets_is_not_a_chain(text):
    assert "import small" in read_source(f"theorem t: {text}")[0].error.message


def test_several_arrows_take_no_exponent():
    assert "two ways" in read_source("theorem t: forall n: nat, ⇑<n>0")[0].error.message


def test_with_spaces_it_is_a_chain():
    assert read_claim("↑ < 2 > *").statement is read_claim("↑ < 2 and 2 > *").statement


@pytest.mark.parametrize(
    "text",
    [
        "theorem t: integer(2^(-1)) = 1/2",
        "theorem t: forall j: int, integer(2^j) > 0",
        "theorem t: 1/integer(2^(-1)) = 2",
        "theorem t: 1 mod integer(2^(-1)) = 0",
        "def half = integer(2^(-1)) theorem t: half = 1/2",
        "def f(A: list) = {a for a in A | } theorem t: f([integer(2^(-1))]) = 1",
        "def f(A: list) = 0 theorem t: f([*(-1)]) = 0",
        "def f(A: list) = 0 def g(A: list) = f(A) theorem t: g([simplest(1, 0)]) = 0",
        "theorem t: not *(-1) in []",
        "theorem t: not outcome(*(-1)) in {}",
    ],
)
def test_an_undefined_term_is_not_dropped(tmp_path, text):
    (tmp_path / "a.cgt").write_text(text)
    results = cgtproof.check(tmp_path / "a.cgt", certificates=None, executor=Inline())
    assert results[-1].status == "error"


def test_what_is_defined_may_still_be_converted_or_listed(tmp_path):
    (tmp_path / "a.cgt").write_text(
        "def f(A: list) = {a for a in A | } def g(A: list) = f(A) def h(A: list) = 0\n"
        "theorem a: forall j: nat, integer(2^j) >= 1\n"
        "theorem b: g([simplest(0, 1)]) = 1 and h([*2]) = 0 and not *(2-1) in []"
    )
    results = cgtproof.check(tmp_path / "a.cgt", certificates=None, executor=Inline())
    assert [result.status for result in results] == ["proved", "proved"]


@pytest.mark.parametrize("symbol", [s for s in SYMBOLS if normalize("NFD", s) != s])
def test_a_decomposed_symbol_is_the_same_symbol(symbol):
    (whole,), (parts,) = tokenize(symbol), tokenize(normalize("NFD", symbol))
    assert parts.kind == whole.kind != "error"


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("↑ ≱ * and 0 ∉ oops", "oops"),
        ("0 ∦ 1", "∦"),
        ("0 ⩽\u0338 1", "⩽"),
        ("0 ≢ 0 + 1 mod 3", "1"),
    ],
)
def test_an_error_among_decomposed_symbols_has_its_column(text, place):
    text, place = normalize("NFD", f"theorem t: {text}"), normalize("NFD", place)
    assert read_source(text)[0].error.span.column == text.index(place) + 1


def test_a_decomposed_cell_is_one_cell():
    text = 'ruleset r: left "é." -> ".é" theorem t: r("é..") = 2'
    assert read_source(normalize("NFD", text))[0].statement is read_source(text)[0].statement


@pytest.mark.parametrize("end", ["", "??", " # who wins\n"])
def test_a_question_is_sent_to_eval(end):
    said = read_source(f"theorem t: outcome(*) = ?{end}")[0].error.render()
    assert "cgtproof eval" in said
    assert "UTF-8" not in said
