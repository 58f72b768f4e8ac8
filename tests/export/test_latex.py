"""`export latex`: the files that it writes, and that they compile."""

import re
import shutil
import subprocess
import sys
from functools import partial

import pytest
from cli.running import HALVES, PATIENCE, REPOSITORY, STILL_CLOCK, files_in, run, write
from msgspec.structs import replace

import cgtproof
from cgtproof.explain.proof import proof_document
from cgtproof.export.latex import fragment_lines
from cgtproof.export.latex.mathematics import formula
from cgtproof.kernel.encoding import decode, encode
from cgtproof.language import read_claim
from cgtproof.language.print.printer import tokens_of
from cgtproof.language.print.tokens import scanned, text_of
from cgtproof.stack import with_deep_stack
from cgtproof.store.compression import read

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


def state(folder, **numbers):
    """Gives each file one theorem, `main`, that its number equals itself."""
    files = [write(folder / f"{f}.cgt", f"theorem main: {n} = {n}") for f, n in numbers.items()]
    assert all(cgtproof.check(files, certificates=folder / "certificates", jobs=1))


def export(folder, *wanted, to="paper", **options):
    return run(folder, "export", "latex", *wanted, "-o", to, **options)


def stated(paper):
    """The number in each file's theorem."""
    texts = {name: (paper / name).read_text() for name in files_in(paper)}
    return {name: int(re.search(r"\$(\d+) = ", text)[1]) for name, text in texts.items()}


def append(path):
    return write(path, path.read_text() + "My remark\n").read_text()


def without_record(path):
    """As exports were before they recorded their theorems."""
    text, count = re.subn(r"% Export .*\n", "", path.read_text())
    assert count == 1
    return write(path, text)


def test_a_theorem_keeps_its_file_through_calls_edits_and_moves(tmp_path):
    state(project := tmp_path / "first", a=1, b=2)
    assert [export(project, name).returncode for name in ("a/main", "b/main")] == [0, 0]
    assert stated(project / "paper") == {"main.tex": 1, "b-main.tex": 2}
    state(project := project.rename(tmp_path / "second"), a=3, b=4)
    (tmp_path / "link.json").symlink_to(project / "certificates/a/main.json")
    export(tmp_path, "second/paper/../certificates/b", "link.json", to=project / "paper")
    assert stated(project / "paper") == {"main.tex": 3, "b-main.tex": 4}


def test_projects_that_are_laid_out_alike_share_a_paper_and_may_move(tmp_path):
    for number, name in enumerate("xy"):
        state(tmp_path / name, a=number)
        export(tmp_path / name, "main", to="../paper")
    export((tmp_path / "y").rename(tmp_path / "moved"), "main", to="../paper")
    assert stated(tmp_path / "paper") == {"main.tex": 0, "a-main.tex": 1}
    assert "moved" not in (tmp_path / "paper/a-main.tex").read_text()


@pytest.mark.parametrize("ignored", ["none", ".source"])
def test_a_received_certificate_is_another_theorem(tmp_path, ignored):
    state(tmp_path, a=1)
    export(tmp_path, "a/main")
    for number in (2, 3):
        state(tmp_path / "theirs", a=number)
        folders = tmp_path / "theirs/certificates/a", tmp_path / "certificates/sent"
        shutil.copytree(*folders, ignore=shutil.ignore_patterns(ignored), dirs_exist_ok=True)
        export(tmp_path, "sent/main")
        assert stated(tmp_path / "paper") == {"main.tex": 1, "sent-main.tex": number}


def test_an_edited_export_is_never_replaced(tmp_path):
    state(tmp_path, a=1)
    export(tmp_path, "main")
    file = tmp_path / "paper/main.tex"
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))  # which is no edit
    assert export(tmp_path, "main").returncode == 0
    edited = append(file)
    done = export(tmp_path, "main")
    assert (done.returncode, file.read_text()) == (2, edited)
    assert "main.tex was edited" in done.stderr
    mine = file.rename(file.with_name("mine.tex"))
    assert (export(tmp_path, "main").returncode, mine.read_text()) == (0, edited)
    assert files_in(file.parent) == ["main.tex", "mine.tex"]


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_rejection_sets_the_export_aside_and_keeps_its_name(tmp_path, is_edited):
    state(tmp_path, a=1, b=2)
    export(tmp_path, "a/main")
    paper, certificate = tmp_path / "paper", tmp_path / "certificates/a/main.json"
    before = append(paper / "main.tex") if is_edited else (paper / "main.tex").read_text()
    sound = certificate.read_bytes()
    certificate.write_bytes(sound.replace(b'"proved"', b'"refuted"'))
    done = export(tmp_path, "a/main")
    assert (done.returncode, (paper / "main.tex.old").read_text()) == (1, before)
    assert "main.tex.old" in done.stdout
    export(tmp_path, "b/main")
    assert stated(paper) == {"main.tex.old": 1, "b-main.tex": 2}
    certificate.write_bytes(sound)
    export(tmp_path, "a/main")
    assert files_in(paper) == ["b-main.tex", "main.tex", *["main.tex.old"] * is_edited]


def test_a_file_in_the_way_hides_no_later_rejection(tmp_path):
    state(tmp_path, a=1, b=2)
    export(tmp_path, "certificates")
    append(tmp_path / "paper/a-main.tex")
    write(tmp_path / "certificates/b/main.json", "{}")
    assert export(tmp_path, "certificates").returncode == 2
    assert files_in(tmp_path / "paper") == ["a-main.tex", "b-main.tex.old"]


@pytest.mark.skipif(sys.platform != "linux", reason="faults are planted by forking")
@pytest.mark.parametrize("fault", ["hang()", "bytes(1 << 60)"])
def test_a_limit_leaves_the_earlier_export(tmp_path, fault):
    state(tmp_path, a=1)
    export(tmp_path, "main")
    prelude = (
        STILL_CLOCK + f"import cgtproof.results.verification as v; v.accept = lambda _: {fault}"
    )
    assert export(tmp_path, "main", "--timeout", 3, prelude=prelude).returncode == 1
    assert stated(tmp_path / "paper") == {"main.tex": 1}


def test_an_export_with_no_record_is_replaced_and_copied_if_it_differs(tmp_path):
    state(tmp_path, a=1)
    export(tmp_path, "main")
    file = without_record(tmp_path / "paper/main.tex")
    assert (export(tmp_path, "main").returncode, stated(file.parent)) == (0, {"main.tex": 1})
    without_record(file)
    state(tmp_path, a=2)
    assert export(tmp_path, "main").returncode == 0
    assert stated(file.parent) == {"main.tex": 2, "main.tex.old": 1}


def test_an_export_with_no_record_is_not_given_to_a_namesake(tmp_path):
    state(tmp_path, a=1, b=2)
    export(tmp_path, "a/main")
    edited = append(without_record(tmp_path / "paper/main.tex"))
    done = export(tmp_path, "b/main")
    assert (done.returncode, stated(tmp_path / "paper")) == (2, {"main.tex": 1})
    assert "may be another theorem's" in done.stderr
    assert [export(tmp_path, name).returncode for name in ("a/main", "b/main")] == [0, 0]
    assert stated(tmp_path / "paper") == {"main.tex": 1, "main.tex.old": 1, "b-main.tex": 2}
    assert (tmp_path / "paper/main.tex.old").read_text() == edited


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
    assert formula(scanned(text)) == latex
    claim = text if "≤" in text else f"{text} = GL"
    theorem = read_claim(f"forall j, a, b: nat, GR1L, GL, n': game, {claim}")
    assert latex in formula(tokens_of(theorem.statement))


def test_the_count_of_a_word_is_raised():
    theorem = read_claim('forall n: nat, push("L."^(n + 1) "R") = 0')
    assert r"\square)^{n + 1} \allowbreak \text{\ttfamily R})" in formula(
        tokens_of(theorem.statement)
    )


@pytest.mark.parametrize("text", [MARKUP, '[f("$%"), 2⁻³ // x\'] \\input "'])
def test_a_list_in_a_name_is_kept_whole_and_stays_text(text):
    assert text_of(scanned(text)) == text
    assert not re.search(r"\\input|\\end\{document|(?<!\\)[%#]", formula(scanned(text)))
