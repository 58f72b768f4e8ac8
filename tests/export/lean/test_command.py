"""`export lean` itself, which needs no Lean."""

import re
import shutil

import pytest
from cli.running import HALVES, REPOSITORY, UPS, files_in, run, write

from cgtproof.export.lean.project import prelude
from cgtproof.export.lean.text.names import Names, comment

HALVES_JSON = REPOSITORY / "certificates/numbers/halves.json"
TOO_MANY = "theorem rally: count(k for k in 1..2001) = 2001\n"


def export(folder, theorems):
    run(folder, "check", write(folder / "t.cgt", theorems), "--timeout", "600")
    return run(folder, "export", "lean", "certificates", "-o", "out")


def read(folder, name):
    return (folder / "out" / name).read_text(encoding="utf-8")


def test_statements_read_like_the_originals(tmp_path):
    done = export(tmp_path, HALVES + UPS + "theorem wrong: forall x: number, x >= 0 -> ↑ < x")
    assert done.returncode == 0
    assert "2 proved, 1 refuted" in done.stdout
    for name, statement in {
        "halves": "num (1/2) + num (1/2) ≈ num 1",
        "ups": "∀ n : Int, n ≥ 1 → n • up ≈ ⟪num 0 | (n - 1) • up + nim 1⟫",
        "wrong": "¬ (∀ x : Dyadic, x ≥ 0 → up < num x)",
    }.items():
        assert f"theorem {name} : {statement} :=" in read(tmp_path, f"Theorems/{name}.lean")
        assert f"import Theorems.{name}\n" in read(tmp_path, "Theorems.lean")
    assert {"lakefile.toml", "lean-toolchain", "Cgt.lean"} <= set(files_in(tmp_path / "out"))


def test_a_recursive_definition_tests_only_what_lean_s_types_do_not(tmp_path):
    export(
        tmp_path,
        "def f(G: game) = {f(A) for A in left(G) | }\n"
        "def g(G: game, n: nat) = if n = 0 then G else g(G, n - 1)\n"
        "theorem t: f(0) = g(0, 1)",
    )
    assert "recursive fun f G =>\n  form (each" in read(tmp_path, "Theorems/t.lean")
    assert "recursive fun g G n =>\n  If 0 ≤ n then" in read(tmp_path, "Theorems/t.lean")


def test_what_cannot_be_exported_is_listed(tmp_path):
    done = export(tmp_path, TOO_MANY + HALVES)
    assert done.returncode == 1
    assert re.search(r"skipped .*rally\.json\n.*more than 2,000 members", done.stdout)
    assert files_in(tmp_path / "out" / "Theorems") == ["halves.lean"]
    assert "rally" not in read(tmp_path, "Theorems.lean")


def test_a_rejected_certificate_is_not_exported(tmp_path):
    text = HALVES_JSON.read_text(encoding="utf-8")
    write(tmp_path / "forged.json", text.replace('"proved"', '"refuted"'))
    done = run(tmp_path, "export", "lean", "forged.json", "-o", "out")
    assert (done.returncode, done.stdout.split()[0]) == (1, "rejected")
    assert read(tmp_path, "Theorems.lean").endswith("\nNo theorem was exported.\n")


def test_an_export_is_repeatable_and_replaces_only_its_own_files(tmp_path):
    export(tmp_path, UPS)
    first = read(tmp_path, "Theorems/ups.lean")
    again = run(tmp_path, "export", "lean", "ups", "-o", "out", PYTHONHASHSEED="7")
    assert (again.returncode, read(tmp_path, "Theorems/ups.lean")) == (0, first)
    shutil.rmtree(tmp_path / "out")
    write(tmp_path / "out" / "lakefile.toml", "mine")
    refused = run(tmp_path, "export", "lean", "ups", "-o", "out")
    assert (refused.returncode, read(tmp_path, "lakefile.toml")) == (2, "mine")
    assert "lakefile.toml is in the way" in refused.stderr


def imported(folder):
    return re.findall(r"^import Theorems\.(.*)", read(folder, "Theorems.lean"), re.M)


def test_a_later_export_keeps_earlier_theorems_in_the_build(tmp_path):
    files = [write(tmp_path / f"{f}.cgt", f"theorem t: {n} = {n}") for n, f in enumerate("ab")]
    run(tmp_path, "check", *files)
    for name in ("a/t", "b/t", "a/t"):
        assert run(tmp_path, "export", "lean", name, "-o", "out").returncode == 0
    assert imported(tmp_path) == ["«b-t»", "t"]
    assert "theorem t: 0 = 0" in read(tmp_path, "Theorems/t.lean")
    assert "namespace Cgt.Theorems.«b-t»" in read(tmp_path, "Theorems/b-t.lean")


def test_the_export_of_what_is_now_rejected_or_skipped_is_set_aside(tmp_path):
    export(tmp_path, HALVES + "theorem rally: 1 = 1\ntheorem kept: 0 = 0")
    run(tmp_path, "check", write(tmp_path / "t.cgt", TOO_MANY + HALVES))
    write(tmp_path / "certificates/t/halves.json", "{}")
    assert run(tmp_path, "export", "lean", "halves", "rally", "-o", "out").returncode == 1
    assert files_in(tmp_path / "out/Theorems") == ["halves.lean.old", "kept.lean", "rally.lean.old"]
    assert imported(tmp_path) == ["kept"]


@pytest.mark.parametrize(
    "name", ["lakefile.lean", "lakefile.toml", "Theorems.lean", "Theorems", "Libraries"]
)
def test_another_project_is_refused_before_anything_is_written(tmp_path, name):
    write(tmp_path / "out" / name, "mine")
    done = run(tmp_path, "export", "lean", HALVES_JSON, "-o", "out")
    assert (done.returncode, files_in(tmp_path / "out")) == (2, [name])
    assert f"{name} is in the way" in done.stderr


@pytest.mark.parametrize("name", ["lakefile.toml", "Cgt/Definitions.lean", "Theorems/halves.lean"])
def test_an_edited_file_is_never_replaced(tmp_path, name):
    run(tmp_path, "export", "lean", HALVES_JSON, "-o", "out")
    write(tmp_path / "out" / name, edited := read(tmp_path, name) + "mine")
    done = run(tmp_path, "export", "lean", HALVES_JSON, "-o", "out")
    assert (done.returncode, read(tmp_path, name), imported(tmp_path)) == (2, edited, ["halves"])
    assert f"{name} was edited" in done.stderr


def test_the_prelude_takes_nothing_on_trust():
    for file in prelude():
        code = re.sub(r"/-.*?-/|--[^\n]*", "", file.text, flags=re.S)
        assert not re.search(r"\b(sorry|admit|axiom|native_decide|native|bv_decide|unsafe)\b", code)
        assert all(module.startswith("Cgt") for module in re.findall(r"^import (\S+)", code, re.M))


@pytest.mark.parametrize("text", ["-/", "/-", "/-/", "-/-/", "a\nb\x1b[0m\u202e"])
def test_a_comment_cannot_be_closed(text):
    assert comment(text).isprintable()
    assert not re.search("-/|/-", comment(text))


def test_names_are_distinct_and_never_code():
    wishes = ["n", "n", "n'", "fun", "up", "h1", "α", "a»b", "", "_", "1", "a.b", "a b", "ab"]
    names = Names()
    given = [names.of(number, wish) for number, wish in enumerate(wishes)]
    assert len({name.strip("«»") for name in given}) == len(wishes)
    assert given[:6] == ["n", "n'", "n''", "«fun»", "up'", "h1'"]
    assert all(re.fullmatch(r"[A-Za-z][\w']*|«[\w']+»", name) for name in given)


def test_a_renamed_definition_leaves_others_their_names(tmp_path):
    export(tmp_path, "def h(n: int) = n + 1\ndef h'(n: int) = n + 2\ntheorem t: h(0) < h'(0)")
    assert "theorem t : h'' 0 < h' 0" in read(tmp_path, "Theorems/t.lean")
