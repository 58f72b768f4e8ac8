"""The libraries' theorems are exported once, as modules that other exports import."""

import re

import pytest
from cli.running import REPOSITORY, files_in, run, write

from cgtproof.export.lean import libraries
from cgtproof.export.lean.translation import LEANS_OWN, library_file
from cgtproof.stack import with_deep_stack

SWITCH = REPOSITORY / "certificates/temperature/of_a_switch.json"


def imports(text):
    return re.findall(r"^import (Libraries\S+)", text, re.M)


@pytest.mark.parametrize("library", libraries.certificates())
def test_every_theorem_of_a_library_is_exported(library):
    """An export cannot skip a theorem for a fault of a library's, so there must be none."""
    names = [module.name for module in libraries.modules()]
    own = [module for module in libraries.modules() if module.library == library]
    assert len(own) > 1
    for module in own:
        text = with_deep_stack(lambda module=module: library_file(module)).text
        assert set(imports(text)) <= set(names[: names.index(module.name)])
        assert ("theorem holds" in text) == (module.step is not None)


def test_an_export_has_just_the_modules_that_it_imports(tmp_path):
    assert run(tmp_path, "export", "lean", SWITCH, "-o", "out").returncode == 0
    texts = {path: path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.lean")}
    wanted = {name for text in texts.values() for name in imports(text)}
    found = {f"Libraries.{p.parent.name}.{p.stem}" for p in texts if "Libraries" in p.parts}
    assert wanted == found > {"Libraries.hot.Definitions"}
    theorem = texts[tmp_path / "out/Theorems/of_a_switch.lean"]
    assert re.search(r"^open Libraries\.hot\.Definitions \(.*\btemperature\b", theorem, re.M)
    assert "recursive fun" not in theorem


def test_a_name_of_a_librarys_with_another_meaning_is_not_imported(tmp_path):
    source = write(tmp_path / "t.cgt", "def remote(G: game): int = 1\ntheorem t: remote(*) = 1")
    run(tmp_path, "check", source)
    assert run(tmp_path, "export", "lean", "t", "-o", "out").returncode == 0
    text = (tmp_path / "out/Theorems/t.lean").read_text(encoding="utf-8")
    assert "def remote (G : Game) : Int :=\n  1\n" in text
    assert "Libraries" not in files_in(tmp_path / "out")


def test_no_name_of_a_librarys_is_hidden_by_lean_or_the_prelude(lean):
    """Lean would take its own for the opened one, and so read another statement."""
    names = {d.name for each in libraries.certificates().values() for d in each.definitions}
    checked = lean("import Cgt\nnamespace Cgt\n" + "".join(f"#check @{name}\n" for name in names))
    assert names - set(re.findall(r"Unknown identifier `(\w+)`", checked.stdout)) == set(LEANS_OWN)
