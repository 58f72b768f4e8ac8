"""Text that could be taken for another statement than its writer means."""

import pytest
from kernel.shorthand import t

from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.theory import Theory
from cgtproof.language import Fault, load, read_claim, read_source, show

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
