"""Runs every example in README.md, docs/*.md and benchmarks/README.md, and follows every link.

A page's code blocks run from top to bottom in a new folder that holds copies of `theorems/` and
`certificates/`. To write an example, put its kind after the opening fence:

cgt         A theorem file. Each theorem is proved, unless a comment on its line (for an error, the
            line at fault) starts with `refuted`, `unknown` or `error`.
cgt NAME    The same, added to the file NAME for later commands, after a blank line. It takes the
            place of an earlier block that starts with the same two words, such as `theorem ups`.
console     Lines `$ command`, each followed by what it prints. `sh` runs them, so pipes work:
            `$ printf '1\\n' | cgtproof play halves`. Times such as `0.2 s` match any time. A line
            that is only `…` stands for any lines, and `…` within a line for any text.
sh          Commands, one a line, whose output is not shown. Each succeeds, or exits with 1 if its
            comment starts with `refuted`. Those that match `EXEMPT` are not run.
pycon       A doctest, in which `...` stands for any text. Names carry over to later blocks.
python      A script, which must not raise.
json        A certificate, which must verify.
lua         Settings for Neovim. They are not run, but the command that they name must exist.

Any other block fails, and so does an indented one. To run one page: `pytest tests/test_docs.py -k
tutorial`.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

import pytest
from cli.running import PATIENCE, REPOSITORY, command, environment, write
from markdown_it import MarkdownIt

import cgtproof

PAGES = [
    REPOSITORY / "README.md",
    REPOSITORY / "benchmarks" / "README.md",
    *sorted((REPOSITORY / "docs").rglob("*.md")),
]
# Installing, and benchmarks.
EXEMPT = re.compile(r"pip install |^npm |^python benchmarks/")
TIME = re.compile(r'\b\d+(\.\d+)? m?s\b|(?<="seconds": )[\d.e-]+')

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")


def said(line, *verdicts):
    """The verdict that the line's comment starts with."""
    found = re.search(rf"# ({'|'.join(verdicts)})\b", line)
    return found and found[1]


def matches(shown, printed):
    shown, printed = (TIME.sub("TIME", text).rstrip().splitlines() for text in (shown, printed))
    pattern = "".join(
        r"(?:.*\n)*?"
        if line.strip() == "…"
        else ".*".join(map(re.escape, line.rstrip().split("…"))) + "\n"
        for line in shown
    )
    return re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in printed)) is not None


class Reader:
    """Follows one page in the current folder. Each `run_` method takes a block of its kind."""

    def __init__(self, tools):
        launcher = write(tools / "cgtproof", f'#!/bin/sh\nexec {shlex.join(command())} "$@"\n')
        launcher.chmod(0o755)
        self.environment = environment(PATH=f"{tools}{os.pathsep}{os.environ['PATH']}")
        self.scratch = tools
        self.files = {}
        self.names = {"__name__": "__main__"}

    def faults(self, page):
        """The line and the fault of each block that goes wrong."""
        for block in MarkdownIt().parse(page):
            if block.type in ("fence", "code_block"):
                kind, *arguments = block.info.split() or [""]
                try:
                    assert hasattr(self, f"run_{kind}"), f"no test runs a block of kind {kind!r}"
                    getattr(self, f"run_{kind}")(block.content, *arguments)
                except Exception as error:
                    yield block.map[0] + 1, f"{type(error).__name__}: {error}"

    def run_cgt(self, text, name=None):
        path = self.scratch / "example.cgt"
        if name:
            blocks = self.files.setdefault(name, {})
            blocks[tuple(re.findall(r"\w+", text)[:2])] = text
            path, text = Path(name), "\n".join(blocks.values())
        results = cgtproof.check(write(path, text), certificates=None, timeout=PATIENCE, jobs=1)
        marks = [said(line, "refuted", "unknown", "error") for line in text.split("\n")]
        expected = {(number, mark) for number, mark in enumerate(marks, 1) if mark}
        found = {(result.line, result.status) for result in results if not result}
        details = "\n".join(result.details() for result in results if not result)
        if found != expected:
            raise AssertionError(f"not proved: {found}; marked: {expected}\n{details}")

    def run_console(self, text):
        before, *steps = re.split(r"(?m)^\$ ", text)
        assert steps, "a session needs a `$ command`"
        assert not before, "a session starts with a `$ command`"
        for step in steps:
            line, _, shown = step.partition("\n")
            printed = self.shell(line).stdout
            if not matches(shown, printed):
                raise AssertionError(f"`{line}` prints:\n{printed}")

    def run_sh(self, text):
        for line in text.splitlines():
            if line.strip() and not EXEMPT.search(line):
                done = self.shell(line)
                if done.returncode != (1 if said(line, "refuted") else 0):
                    raise AssertionError(f"`{line}` exits with {done.returncode}:\n{done.stdout}")

    def run_pycon(self, text):
        test = doctest.DocTestParser().get_doctest(text, self.names, "block", None, 0)
        report = []
        runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
        failed, attempted = runner.run(test, out=report.append, clear_globs=False)
        self.names = test.globs
        assert attempted, "a doctest needs a `>>>`"
        if failed:
            raise AssertionError("".join(report))

    def run_python(self, text):
        exec(text, self.names)

    def run_json(self, text):
        cgtproof.load_certificate(write(self.scratch / "example.json", text))

    def run_lua(self, text):
        (words,) = re.findall(r"cmd = \{(.*?)\}", text)
        self.run_sh(f"{words.replace(',', '')} --help")

    def shell(self, line):
        done = subprocess.run(
            ["sh", "-c", line],
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        assert "Traceback" not in done.stdout, done.stdout
        return done


@pytest.fixture
def reader(tmp_path, monkeypatch):
    (tmp_path / "clone").mkdir()
    monkeypatch.chdir(tmp_path / "clone")
    return Reader(tmp_path / "tools")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(REPOSITORY).as_posix())
def test_the_examples(page, reader):
    for folder in ("theorems", "certificates"):
        shutil.copytree(REPOSITORY / folder, folder)
    faults = [f"{page}:{line}: {fault}" for line, fault in reader.faults(page.read_text("utf-8"))]
    if faults:
        pytest.fail("\n\n".join(faults), pytrace=False)


def anchors(page):
    """The names that GitHub gives to the page's headings."""
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    headings = [text.content for tag, text in pairwise(tokens) if tag.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(REPOSITORY).as_posix())
def test_the_links(page):
    for block in MarkdownIt().parse(page.read_text("utf-8")):
        for token in block.children or ():
            link = token.attrGet("href") or token.attrGet("src")
            if link and "://" not in link:
                path, _, anchor = unquote(link).partition("#")
                target = page.parent / path if path else page
                assert target.exists(), link
                assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize(
    ("block", "fault"),
    [
        ("```\ntheorem t: 0 = 0\n```", "kind ''"),
        ("~~~ruby\nputs 1\n~~~", "kind 'ruby'"),
        ("    cgtproof check", "kind ''"),
        ("- ```cgt\n  theorem t: 0 = 1\n  ```", "(1, 'refuted')"),
        ("```cgt\ntheorem t: 0 = 0  # refuted\n```", "marked: {(1, 'refuted')}"),
        ("```cgt\ndef g = *(0-1)\n```", "(1, 'error')"),
        ("```console\n$ printf 'a\\nb\\n' | cat\na\n```", "prints:\na\nb"),
        ("```console\ncgtproof check\n```", "needs a `$ command`"),
        ("```sh\ncgtproof frobnicate\n```", "exits with 2"),
        ("```pycon\n>>> 1 + 1\n3\n```", "Expected"),
        ("```python\n1 / 0\n```", "ZeroDivisionError"),
        ('```lua\ncmd = { "cgtproof", "serve" }\n```', "exits with 2"),
        ("```json\n{}\n```", "Rejected"),
    ],
)
def test_a_wrong_example_is_caught(block, fault, reader):
    ((line, found),) = reader.faults(f"Text.\n\n{block}\n")
    assert line == 3
    assert fault in found


@pytest.mark.parametrize(
    ("shown", "is_match"),
    [
        ("a\nb c\nin 12 s", True),
        ("…\nin 0.3 s", True),
        ("a\n  …\nb …\n…", True),
        ("a…\nin 0.2 s", False),
        ("…\nb c", False),
        ("a\nb  c\n…", False),
    ],
)
def test_only_times_and_elisions_are_free(shown, is_match):
    assert matches(shown, "a\nb c\nin 0.2 s\n") == is_match
