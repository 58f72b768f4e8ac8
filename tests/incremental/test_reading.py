"""Which edits change a fingerprint, and that the caller of a reading gets no term."""

from functools import partial

import pytest
from cli.running import REPOSITORY

from cgtproof.incremental.reading import read
from cgtproof.kernel import terms
from cgtproof.language import Fault, load
from cgtproof.runtime.options import TIMEOUT, Limits
from cgtproof.runtime.worker import Worker
from cgtproof.stack import with_deep_stack

BASE = "def g = 1\nlemma law: forall G: game, G = G\n"
TEXT = """import "base.cgt"
def h(n: nat) = n·g
theorem closed: h(2) = 2
lemma step: forall n: nat, n + 1 > n
theorem cites: 1 > 0 using step(0)
theorem general: forall G: game, G + 1 > G
proof
  have 1 > 0
  have 2 > 0
qed
theorem last: 0 = 0
"""


def fingerprints(folder, text, base):
    path = folder / "main.cgt"
    reading = with_deep_stack(lambda: read(path, {path: text, folder / "base.cgt": base}))
    assert not reading.faults
    return {entry.header.name: entry.fingerprint for entry in reading.entries}


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("theorem closed: ", "\n# Moved.\ntheorem  closed:\n  ", set()),
        ("n·g", "n·g + 1", {"h", "closed"}),
        ("def g = 1", "def g = 2", {"h", "closed", "general"}),
        ("G = G", "G >= G", {"general"}),
        ("n + 1 > n", "n + 2 > n", {"step", "cites", "general"}),
        ("step(0)", "step(1)", {"cites"}),
        ("h(2) = 2", "h(2) = 2 by play", {"closed"}),
        ("have 2 > 0", "have 3 > 0", {"general"}),
        ("0\n  have 2", "0; have 2", {"general"}),
        ("0 = 0", "1/2 = 0", {"last"}),
    ],
)
def test_an_edit_changes_just_what_depends_on_it(tmp_path, old, new, changed):
    before = fingerprints(tmp_path, TEXT, BASE)
    after = fingerprints(tmp_path, TEXT.replace(old, new), BASE.replace(old, new))
    assert {name for name in before if before[name] != after[name]} == changed


def test_a_reading_is_the_same_in_another_process_and_brings_no_term(tmp_path):
    path = tmp_path / "main.cgt"
    call = partial(read, path, {path: "def g = 987651\ntheorem t: g + 987652 > 0"})
    worker, count = Worker(), len(terms._interned)
    try:
        theirs = worker.run(call, Limits(TIMEOUT))
    finally:
        worker.close()
    assert len(terms._interned) == count
    assert [e.fingerprint for e in theirs.entries] == [e.fingerprint for e in call().entries]


@pytest.mark.parametrize(
    "path", sorted(REPOSITORY.glob("tests/cli/data/errors/*.cgt")), ids=lambda path: path.stem
)
def test_it_finds_the_faults_that_check_does(path):
    expected = [each.error.render() for each in load(path) if isinstance(each, Fault)]
    assert [fault.error.render() for fault in read(path, {}).faults] == expected
