"""Lean accepts what is exported, with its standard axioms alone, and nothing that is forged."""

import re
import shutil
from pathlib import Path

import pytest
from cli.running import DATA, REPOSITORY, run, write

from cgtproof import load_certificate
from cgtproof.export.lean.translation import lean_file

STANDARD = {"propext", "Classical.choice", "Quot.sound"}
OWN_DATA = Path(__file__).parent / "data"
FEATURES = {name: OWN_DATA / f"{name}.cgt" for name in ("features", "definitions", "words")}
GREEN_STALKS = "hackenbush/green_stalks_are_nim_heaps"
ODD_NAMES = r"""
def left'(fun: nat) = {left'(fun - 1) if fun > 0 | }
def up(Rule: int) = Rule·↑
def order = ↑
theorem Rule: forall G: game, G + order > G
theorem end "-/ #exit /- sorry": forall h1, term1, α: int, left'(2) + up(h1) + α = 2 + h1·↑ + α
"""


def exported(name):
    checked = load_certificate(REPOSITORY / "certificates" / f"{name}.json")
    return checked.view(lambda certificate: lean_file(certificate, "trial"))


def axioms(output):
    """For each theorem that Lean reports on, what it depends on."""
    found = re.findall(r"'(\S+)' (?:depends on axioms: \[(.*?)\]|does not depend)", output, re.S)
    return {name: set(re.findall(r"[\w.]+", listed)) for name, listed in found}


@pytest.mark.parametrize(
    "theorems", [DATA / "core", *FEATURES.values(), ODD_NAMES], ids=["core", *FEATURES, "odd names"]
)
def test_lean_accepts_the_export(theorems, tmp_path, project, lake):
    source = write(tmp_path / "odd.cgt", theorems) if isinstance(theorems, str) else theorems
    assert "unknown" not in run(tmp_path, "check", source, "--timeout", "600").stdout
    certificates = sorted((tmp_path / "certificates").rglob("*.json"))
    stride = 2 if theorems == DATA / "core" else 1  # all of those would take too long
    assert_accepted(certificates[::stride], tmp_path, project, lake)


def test_lean_accepts_theorems_that_rest_on_libraries(tmp_path, project, lake):
    names = ["temperature/of_a_switch", "atomic_weight/two_ahead", "impartial_games/three_heaps"]
    certificates = [REPOSITORY / "certificates" / f"{name}.json" for name in names]
    assert_accepted(certificates, tmp_path, project, lake)


def assert_accepted(certificates, folder, project, lake):
    shutil.rmtree(project / "Theorems", ignore_errors=True)  # or earlier tests' would be counted
    done = run(folder, "export", "lean", *certificates, "-o", project)
    assert done.returncode == 0, done.stdout
    built = lake("build")
    assert built.returncode == 0, built.stdout
    assert "warning" not in built.stdout
    assert len(axioms(built.stdout)) == len(certificates) > 0
    assert set().union(*axioms(built.stdout).values()) <= STANDARD


@pytest.mark.parametrize(
    ("name", "true", "forged"),
    [
        ("numbers/halves", r"\.play (\d) (true|false) 0 \[[^\]]*\]", r".stay []"),
        ("numbers/halves", r"\.second \[[^\n]*?\]\)", ".second [])"),
        ("numbers/halves", r"(theorem halves : .*) ≈ num 1 ", r"\1 ≈ num 2 "),
        ("numbers/successors", r"Rule\.group \[\.form ", "Rule.group [.form <| -"),
        ("numbers/successors", r"Below (\w+) \d", r"Below \1 7"),
        ("numbers/successors", r"\(\.sum \[\(\d+, \d+\)(, )?", "(.sum ["),
        ("push/three_halves", r'cells!"RL"', 'cells!"LR"'),
        (GREEN_STALKS, r'\("E", ', '("L", '),
        (GREEN_STALKS, r"⟨(\d+), 0, \d+, some ", r"⟨\1, 1, 0, some "),
    ],
    ids=[
        "reply",
        "no replies",
        "statement",
        "atom",
        "measure",
        "arithmetic",
        "board",
        "word",
        "dead end",
    ],
)
def test_a_tampered_proof_fails(name, true, forged, lean):
    text, changes = re.subn(true, forged, exported(name))
    assert changes
    checked = lean(text)
    assert checked.returncode != 0
    assert not any(used <= STANDARD for used in axioms(checked.stdout).values())


@pytest.mark.parametrize(
    "name", ["numbers/halves", "numbers/successors", "push/three_halves", GREEN_STALKS]
)
def test_the_same_proofs_pass_untouched(name, lean):
    checked = lean(exported(name))
    assert checked.returncode == 0, checked.stdout
    assert list(axioms(checked.stdout).values()) == [STANDARD]


def test_the_definitions_give_the_textbook_examples(lean):
    """In case the definitions and the rules were wrong together."""
    checked = lean("""import Cgt
open Cgt
example : num (1/2) = ⟪⟪ | ⟫ | ⟪⟪ | ⟫ | ⟫⟫ := by
  rw [num, show (1/2 : Dyadic).toRat.num = 1 by decide +kernel,
    show (1/2 : Dyadic).toRat.den.log2 = 1 by decide +kernel]; rfl
example : nim 2 = ⟪⟪0 | 0⟫, 0 | ⟪0 | 0⟫, 0⟫ := rfl
example (G H : Game) : ⟪G, H, G | ⟫ = ⟪H, G | ⟫ := ext fun p X => by cases p <;> simp <;> grind
example : ⟪0 | 0⟫ ≠ 0 := fun h => mem_zero (h ▸ mem_left_form.2 (.head _))
example : floorDiv (-1/2) 1 = -1 ∧ step (3/8) = 1/8 ∧ pow2 (-2) = 1/4 := by decide +kernel
example : Board.row (Board.repeated 2 [1, 2]) (0, 3) = 2 ∧ Board.row [1] (1, 0) = 32 := by decide
example (a b c : Game) : item 1 [a, b, c] = b ∧ item 7 [a, b, c] = c := by simp [item, choose]
""")
    assert checked.returncode == 0, checked.stdout
