"""No mishap costs a good certificate, and none that is out of date passes for current."""

import os
import subprocess
import sys

import pytest
from cli.running import (
    HALVES,
    PATIENCE,
    REPOSITORY,
    STILL_CLOCK,
    UPS,
    command,
    files_in,
    results,
    run,
    statuses,
    write,
)
from runtime.executors import Inline
from store.checking import check, stored

import cgtproof

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="faults are planted by forking")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@linux_only
@pytest.mark.parametrize("fault", ["hang()", "os._exit(1)"])
def test_a_stopped_worker_leaves_the_certificate_of_an_unchanged_theorem(tmp_path, fault):
    check(write(tmp_path / "a.cgt", HALVES))
    before = stored(tmp_path)
    prelude = STILL_CLOCK + f"import cgtproof.runtime.verdict as v; v._reused = lambda *_: {fault}"
    _, found = results(tmp_path, "check", "a.cgt", prelude=prelude)
    assert statuses(found) == [("halves", "unknown")]
    assert stored(tmp_path) == before


@pytest.mark.parametrize(
    ("draft", "name"),
    [
        ("def h = {0|1}\ntheorem t: h + = 1", "a/t.json"),
        ("def h = {0|1}\ntheorm t: h + h = 1", "a/t.json"),
        ("def h = {0|1\ntheorem t: h + h = 1", "a/t.json"),
        ("def h = simplest(1, 0)\ntheorem t: h + h = 1", "a/t.json.stale"),
    ],
)
def test_a_certificate_outlasts_a_mistake(tmp_path, draft, name):
    text = "def h = {0|1}\ntheorem t: h + h = 1"
    check(write(tmp_path / "a.cgt", text))
    before = stored(tmp_path)
    for _ in range(2):
        assert "error" in check(write(tmp_path / "a.cgt", draft))
        assert stored(tmp_path) == {name: before["a/t.json"]}
    (result,) = cgtproof.check(write(tmp_path / "a.cgt", text), executor=Inline())
    assert (result.status, result.method) == ("proved", "stored")
    assert stored(tmp_path) == before


def test_what_is_set_aside_is_not_verified_and_is_pruned_with_its_theorem(tmp_path):
    check(write(tmp_path / "a.cgt", HALVES + "theorem t: 0 = 0"))
    check(write(tmp_path / "a.cgt", HALVES + "theorem t: 0 = simplest(1, 0)"))
    assert statuses(results(tmp_path, "verify", "certificates")[1]) == [("halves", "proved")]
    check(write(tmp_path / "a.cgt", HALVES), prune=True)
    assert list(stored(tmp_path)) == ["a/halves.json"]


def test_runs_from_two_folders_may_share_one_for_certificates(tmp_path, monkeypatch):
    for name in ("one", "two", "one", "two"):
        monkeypatch.chdir(write(tmp_path / name / "a.cgt", f"theorem {name}: 0 = 0").parent)
        check("a.cgt", certificates=tmp_path / "shared/certificates")
    found = sorted(name.partition("/")[2] for name in stored(tmp_path / "shared"))
    assert found == ["one.json", "two.json"]


def test_an_import_writes_nothing(tmp_path):
    write(tmp_path / "outside.cgt", HALVES)
    assert check(write(tmp_path / "in/a.cgt", 'import "../outside.cgt"\ntheorem t: 0 = 0'))
    assert files_in(tmp_path) == ["certificates/in/a/t.json", "in/a.cgt", "outside.cgt"]


@linux_only
@pytest.mark.parametrize(
    ("edited", "suffix"),
    [('theorem halves "New": ½ + ½ = 1', ".json"), ("theorem halves: 1 > 0", ".json.stale")],
)
def test_a_full_disk_is_an_error_and_the_old_certificate_survives(tmp_path, edited, suffix):
    check(write(tmp_path / "a.cgt", HALVES))
    (good,) = stored(tmp_path).values()
    write(tmp_path / "a.cgt", edited)
    prelude = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (50, 50))"
    options = {"prelude": prelude, "PYTHONDONTWRITEBYTECODE": "1"}
    status, (result,) = results(tmp_path, "check", "a.cgt", **options)
    assert (status, "cannot be written" in result["message"]) == (2, True)
    assert stored(tmp_path) == {f"a/halves{suffix}": good}


@linux_only
def test_a_kill_while_writing_leaves_the_old_certificate_and_a_draft_that_expires(tmp_path):
    check(write(tmp_path / "a.cgt", HALVES))
    before = stored(tmp_path)
    write(tmp_path / "a.cgt", 'theorem halves "New": ½ + ½ = 1')
    prelude = "import os, pathlib; pathlib.Path.replace = lambda *_: os.kill(os.getpid(), 9)"
    assert run(tmp_path, "check", "a.cgt", prelude=prelude).returncode == -9
    assert stored(tmp_path).items() > before.items()
    (draft,) = tmp_path.rglob("*.tmp")
    check("a.cgt", prune=True)
    assert draft.exists()  # it might be another run's
    os.utime(draft, (0, 0))
    check("a.cgt", prune=True)
    assert list(stored(tmp_path)) == ["a/halves.json"]


def test_two_runs_at_once_write_what_one_does(tmp_path):
    write(tmp_path / "a.cgt", UPS + "".join(f"theorem t{n}: {n}·↑ >= 0\n" for n in range(20)))
    arguments = command("check", "a.cgt", "--jobs", 1)
    runs = [subprocess.Popen(arguments, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [each.wait(PATIENCE) for each in runs] == [0, 0]
    check("a.cgt", certificates="alone/certificates")
    assert stored(tmp_path) == stored(tmp_path / "alone")


@linux_only
@pytest.mark.parametrize("verb", [("export", "latex"), ("export", "lean"), ("report",)], ids=str)
def test_a_full_disk_leaves_an_earlier_export_whole(tmp_path, verb):
    def exported():
        return {name: (tmp_path / "out" / name).read_bytes() for name in files_in(tmp_path / "out")}

    arguments = *verb, REPOSITORY / "certificates/numbers/halves.json", "-o", "out"
    run(tmp_path, *arguments)
    before = exported()
    prelude = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (10, 10))"
    done = run(tmp_path, *arguments, prelude=prelude, PYTHONDONTWRITEBYTECODE="1")
    assert done.returncode == 2
    assert any(f"out/{name}: File too large" in done.stderr for name in before)
    assert exported() == before


def test_an_interrupted_report_keeps_the_earlier_index(tmp_path):
    arguments = "report", REPOSITORY / "certificates/numbers/halves.json", "-o", "out"
    run(tmp_path, *arguments)
    prelude = (
        "import cgtproof.api.report as r\ndef stop(*_): raise KeyboardInterrupt\nr._awaited = stop"
    )
    assert run(tmp_path, *arguments, prelude=prelude).returncode == 130
    assert "numbers-halves.html" in (tmp_path / "out/index.html").read_text("utf-8")
