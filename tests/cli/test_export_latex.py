"""`export latex`: the files that it writes, and that they compile."""

import re
import shutil
import subprocess
from functools import partial

import pytest
from cli.running import HALVES, PATIENCE, REPOSITORY, files_in, run, write
from msgspec.structs import replace

import cgtproof
from cgtproof.api.packing import read
from cgtproof.kernel.encoding import decode, encode
from cgtproof.stack import with_deep_stack
from cgtproof.views.latex import fragment_lines
from cgtproof.views.latex.mathematics import formula
from cgtproof.views.proof import proof_document

needs_latex = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")),
    reason="needs pdflatex and pdftotext: apt-get install texlive-latex-base poppler-utils",
)
SHIPPED = REPOSITORY / "certificates"
MARKUP = r"\end{document} \input{none} $x^2_y$ 100% #1 & ~ ^^M } { <b>[red]"
CONTROLS = "\x1b[2J\x00\x7f\r\n\n\x9b\u202e\u2028 é象😀"
FALSE = r"""
import rulesets
theorem closed: ↑* > 0
theorem family: forall n: nat, n·↑ > 0
theorem every_game: forall G: game, infinitesimal(G) -> all_small(G)
theorem stop: LS({3 || 2 | 1}) = 2
theorem form: ⇑ has canonical form {↑ | ↑*}
theorem board: outcome(domineering(2, 2)) = P
"""
ODD = r"""
ruleset odd_one:
  left  "%$" -> "~&", "_" -> "^"
  right "&象" -> "$$", "é" -> "%"
def α'(x_1: nat) = {x_1 | -1/2^x_1}
def 象 = ⧾2
theorem cells: outcome(odd_one("%$&象|_é~^")) in {L, R, N, P} and odd_one("_é") = 0
theorem names: α'(3) || 象
theorem long: 2^(300) + 1/2^(300) > 0
"""


def typeset(folder):
    """The text of a paper that has every fragment in the folder, and TeX's log."""
    inputs = "".join(rf"\input{{{name}}}" + "\n" for name in files_in(folder))
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb,longtable}"
    write(folder / "_paper.tex", rf"{preamble}\begin{{document}}{inputs}Finis\end{{document}}")
    options = {"cwd": folder, "capture_output": True, "timeout": PATIENCE, "errors": "replace"}
    flags = "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"
    done = subprocess.run(["pdflatex", *flags, "_paper.tex"], **options)
    assert done.returncode == 0, done.stdout[-2000:]
    text = subprocess.run(["pdftotext", "_paper.pdf", "-"], **options, encoding="utf-8").stdout
    assert "Finis" in text
    log = (folder / "_paper.log").read_text("latin-1")
    assert "Missing character" not in log
    return text, log


def certify(folder, text):
    results = cgtproof.check(
        write(folder / "a.cgt", text), certificates=folder / "certificates", jobs=1
    )
    assert all(result.path for result in results), [result.details() for result in results]
    return results


def fragment_of(path):
    """Without verifying it, which test_trust.py does."""
    return "\n".join(fragment_lines(proof_document(decode(read(path).data))))


@needs_latex
def test_every_shipped_certificate_compiles_within_the_margins(tmp_path):
    paths = sorted(SHIPPED.rglob("*.json*"))
    for number, path in enumerate(paths):
        write(tmp_path / f"{number}.tex", with_deep_stack(partial(fragment_of, path)))
    text, log = typeset(tmp_path)
    assert len(re.findall(r"(?:Theorem|False claim) \(", text)) >= len(paths) > 0
    assert "Overfull" not in log
    assert "[U+" not in text


@needs_latex
def test_refutations_compile_at_full_depth(tmp_path):
    results = certify(tmp_path, FALSE)
    done = run(tmp_path, "export", "latex", "certificates", "-o", "out", "--depth", "all")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, f"{len(results)} refuted")
    text, _ = typeset(tmp_path / "out")
    assert text.count("False claim (") == len(results)
    assert "This is false at n = 0." in text


@needs_latex
def test_titles_names_boards_and_file_names_stay_text(tmp_path):
    stored = certify(tmp_path, ODD + HALVES)[-1].path
    halves = decode(stored.read_bytes())
    for name, title in (("t", MARKUP), (MARKUP, ""), (CONTROLS, ""), ("t", CONTROLS + "x" * 999)):
        stem = re.sub(r"[/\0]", "", name + title)[:60]
        stored.with_name(f"{stem}.json").write_bytes(
            encode(replace(halves, name=name, title=title))
        )
    done = run(tmp_path, "export", "latex", "certificates", "-o", "out")
    assert done.returncode == 0
    names = files_in(tmp_path / "out")
    assert len(names) == 8
    assert all(re.fullmatch(r"[\w-]+\.tex", name, re.ASCII) for name in names)
    assert all(re.fullmatch(r"[ -~\n]+", (tmp_path / "out" / n).read_text()) for n in names)
    text, log = typeset(tmp_path / "out")
    assert "Overfull" not in log
    text = "".join(text.split())
    assert text.count(r"\end{document}\input{none}$x") == 2
    assert text.count("100%#1&") == 2
    assert "[U+8C61]" in text


def test_a_certificate_that_does_not_verify_gives_no_file(tmp_path):
    true, false = certify(tmp_path, HALVES + "theorem wrong: 1/2 = 1")
    false.path.write_bytes(encode(replace(decode(false.path.read_bytes()), verdict="proved")))
    done = run(tmp_path, "export", "latex", true.path, "wrong", "-o", "out")
    assert (done.returncode, files_in(tmp_path / "out")) == (1, ["halves.tex"])
    assert done.stdout.endswith("1 proved, 1 rejected\n")


def test_only_an_earlier_export_is_replaced(tmp_path):
    arguments = "export", "latex", SHIPPED / "numbers" / "halves.json", "-o", "."
    assert [run(tmp_path, *arguments).returncode for _ in range(2)] == [0, 0]
    mine = write(tmp_path / "halves.tex", "My paper")
    done = run(tmp_path, *arguments)
    assert (done.returncode, mine.read_text()) == (2, "My paper")
    assert "halves.tex is in the way" in done.stderr


def test_theorems_with_one_name_get_a_file_each(tmp_path):
    names = "dyadics/halving", "shove/halving"
    run(tmp_path, "export", "latex", *names, "-o", ".", "--certificates", SHIPPED)
    assert files_in(tmp_path) == ["dyadics-halving.tex", "shove-halving.tex"]


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("1/2^(j + 1)", r"\frac{1}{2^{j + 1}}"),
        ("(a + b)/2 − 1", r"\frac{a + b}{2} - 1"),
        ("{0 | ↑*}", r"\{ 0 \mid {\uparrow} {\ast} \}"),
        ("GR1L", "{G^{R_{1}L}}"),
        ("GL ≤ n'", r"{G^{L}} \leq n'"),
    ],
)
def test_notation(text, latex):
    assert formula(text) == latex
