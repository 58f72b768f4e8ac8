"""The foundations library: proved from nothing, shipped up to date, and indexed."""

import re
from pathlib import Path

import pytest
from msgspec import structs

from cgtproof.kernel.build import and_
from cgtproof.kernel.checker import verify
from cgtproof.kernel.encoding import decode, encode
from cgtproof.language import Theorem, load
from cgtproof.language.modules import libraries
from cgtproof.prover import build_library, theorems
from cgtproof.prover.errors import Undecided
from cgtproof.prover.library import certificate_of, definitions_for, shipped
from cgtproof.prover.method import reopened
from cgtproof.stack import with_deep_stack

SOURCE = libraries()["foundations"]
THEOREMS = [d for d in load(SOURCE) if isinstance(d, Theorem)]
INDEX = (Path(__file__).parents[2] / "docs" / "foundations.md").read_text(encoding="utf-8")


def assert_proves_the_library(data):
    certificate = decode(data)
    with_deep_stack(lambda: verify(certificate))
    assert certificate.verdict == "proved"
    assert certificate.statement is and_(*[theorem.statement for theorem in THEOREMS])


def test_the_library_is_proved_from_nothing(monkeypatch):
    monkeypatch.setattr(theorems, "_lemmas", {})
    monkeypatch.setattr(theorems, "shipped", lambda _: pytest.fail("a shipped proof was used"))
    assert_proves_the_library(with_deep_stack(lambda: encode(build_library.certify(SOURCE))))


def test_the_shipped_certificate_is_for_the_library_as_it_stands():
    assert_proves_the_library(certificate_of("foundations").read_bytes())


def test_each_theorem_has_a_shipped_proof_to_import():
    proofs = shipped("foundations")
    assert [theorem.name for theorem in THEOREMS if theorem.statement not in proofs] == []


@pytest.mark.parametrize("name", ["impartial", "hot", "small"])
def test_each_other_library_is_shipped_with_its_proofs(name):
    declared = [d for d in load(libraries()[name]) if isinstance(d, Theorem)]
    certificate = decode(certificate_of(name).read_bytes())
    with_deep_stack(lambda: verify(certificate))
    assert certificate.statement is and_(*[theorem.statement for theorem in declared])
    for theorem in declared:
        # Without a name, it would have no module of its own in Lean.
        assert shipped(name)[reopened(shipped(name)[theorem.statement]).goal].deduction.name
        library_theorem = structs.replace(theorem, library=name)
        assert definitions_for(library_theorem, shipped(name)[theorem.statement]) is not None


@pytest.mark.parametrize(
    ("claim", "message"),
    [("forall G: game, G >= 0", "`flawed` is false"), ("forall G: game, G >= nothing", "nothing")],
)
def test_a_library_with_a_flaw_gets_no_certificate(tmp_path, claim, message):
    path = tmp_path / "library.cgt"
    path.write_text(f"theorem flawed: {claim}", encoding="utf-8")
    with pytest.raises(Undecided, match=message):
        with_deep_stack(lambda: build_library.certify(path))


def test_the_index_lists_each_theorem_in_order():
    listed = re.findall(r"^\| `(\w+)(?:\(.*?\))?` \|", INDEX, re.MULTILINE)
    assert listed == [theorem.name for theorem in THEOREMS]
