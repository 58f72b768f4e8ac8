"""`check` deletes nothing, and replaces only a theorem's own certificate."""

import gzip
import json
import os
import shutil
import sys

import pytest
from cli.running import HALVES, results, run, write
from runtime.executors import Inline
from store.checking import check, stored

import cgtproof
from cgtproof.runtime import verdict


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def from_a_colleague(folder, text):
    """The folder of certificates for their `hw.cgt`."""
    check(write(folder / "theirs/hw.cgt", text), certificates=folder / "theirs/certificates")
    return folder / "theirs/certificates/hw"


def test_what_belongs_to_no_theorem_is_counted_and_goes_only_when_asked(tmp_path):
    check(write(tmp_path / "a.cgt", HALVES + "theorem gone: 0 = 0"))
    shutil.copytree(from_a_colleague(tmp_path, "theorem t: 1 > 0"), "certificates/hw")
    shutil.copytree("certificates/hw", "certificates/hw_backup")
    shutil.copy("certificates/hw/t.json", "certificates/a/t.json")
    write(tmp_path / "a.cgt", HALVES)
    before = stored(tmp_path)
    done = run(tmp_path, "check", "a.cgt")
    assert (done.returncode, stored(tmp_path)) == (0, before)
    assert "4 certificates belong to no theorem" in done.stdout
    orphans = [f"certificates/{name}" for name in before if name != "a/halves.json"]
    assert json.loads(run(tmp_path, "check", "a.cgt", "--json").stdout)["orphans"] == orphans
    lines = run(tmp_path, "check", "a.cgt", "--prune").stdout.splitlines()
    assert [line for line in lines if "Removed" in line] == [f"Removed {path}" for path in orphans]
    assert (os.listdir("certificates"), list(stored(tmp_path))) == (["a"], ["a/halves.json"])


def test_an_emptied_file_keeps_its_certificates(tmp_path):
    check(write(tmp_path / "a.cgt", HALVES))
    before = stored(tmp_path)
    assert check(write(tmp_path / "a.cgt", "")) == ["error"]
    assert stored(tmp_path) == before


def test_pruning_spares_what_a_typo_may_hide(tmp_path):
    check(write(tmp_path / "a.cgt", HALVES + "theorem t: 0 = 0"))
    before = stored(tmp_path)
    check(write(tmp_path / "a.cgt", HALVES + "theorm t: 0 = 0"), prune=True)
    assert stored(tmp_path) == before


@pytest.mark.parametrize("checked", ["theorems", "theorems/week/new.cgt"])
def test_pruning_follows_a_renamed_file(tmp_path, checked):
    check(old := write(tmp_path / "theorems/week/old.cgt", HALVES))
    old.rename(old.with_name("new.cgt"))
    check(checked, prune=True)
    assert os.listdir("certificates/week") == ["new"]


def test_pruning_spares_copies_and_what_was_not_checked(tmp_path):
    for name in ("theorems/gone.cgt", "theorems/kept.cgt", "unchecked/gone.cgt"):
        check(write(tmp_path / name, HALVES))
    for copy in ("gone/copy.json", "from_a_friend/halves.json"):
        shutil.copy("certificates/gone/halves.json", write(tmp_path / "certificates" / copy, ""))
    shutil.copytree("certificates/kept", "certificates/kept_backup")
    write(tmp_path / "certificates/kept/notes.json", '{"name": "notes"}')
    os.remove("theorems/gone.cgt")
    shutil.rmtree("unchecked")
    before = stored(tmp_path)
    check("theorems", prune=True)
    assert before.keys() - stored(tmp_path).keys() == {"gone/halves.json"}


@pytest.mark.parametrize("order", [1, -1])
def test_a_second_file_of_one_name_never_takes_the_folder_of_the_first(tmp_path, order):
    first, second = ["stops.cgt", "theorems/stops.cgt"][::order]
    check(write(tmp_path / first, "theorem t: 0 = 0"))
    before = stored(tmp_path)
    write(tmp_path / second, "theorem t: 1 = 1")
    assert check(second, first, prune=True) == ["proved", "proved"]
    after = stored(tmp_path)
    assert (len(after), after.items() > before.items()) == (2, True)
    os.remove(first)
    assert (check(second), stored(tmp_path)) == (["proved"], after)


@pytest.mark.parametrize("name", ["t.json", "t.json.gz"])
@pytest.mark.parametrize("content", [b'{"name": "t"}', b"notes", b"\xff\x00\x01", b"{}"])
def test_a_users_own_file_in_the_way_is_an_error(tmp_path, name, content):
    check(write(tmp_path / "a.cgt", HALVES))
    (tmp_path / "certificates/a" / name).write_bytes(content)
    before = stored(tmp_path)
    write(tmp_path / "a.cgt", HALVES + "theorem t: 0 = 0")
    _, result = cgtproof.check("a.cgt", executor=Inline(), prune=True)
    assert (result.status, f"{name} is in the way" in result.message) == ("error", True)
    assert stored(tmp_path) == before


def test_another_theorems_certificate_in_the_way_is_an_error(tmp_path):
    check(write(tmp_path / "a.cgt", HALVES))
    shutil.copy("certificates/a/halves.json", "certificates/a/t.json")
    before = stored(tmp_path)
    assert check(write(tmp_path / "a.cgt", HALVES + "theorem t: 0 = 0")) == ["proved", "error"]
    assert stored(tmp_path) == before


def test_a_received_certificate_of_the_same_name_is_not_taken_for_an_earlier_draft(tmp_path):
    theirs = from_a_colleague(tmp_path, HALVES + "theorem t: 1 > 0")
    shutil.copytree(theirs, "certificates/hw", ignore=shutil.ignore_patterns(".source"))
    before = stored(tmp_path)
    write(tmp_path / "hw.cgt", HALVES + "theorem t: 2 > 0")
    for _ in range(2):
        assert (check("hw.cgt"), stored(tmp_path)) == (["proved", "error"], before)
    check(write(tmp_path / "hw.cgt", HALVES + "theorem t: 1 > 0"))
    assert check(write(tmp_path / "hw.cgt", HALVES + "theorem t: 2 > 0")) == ["proved"] * 2


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [
        ("", lambda _: b""),
        ("", lambda data: data[:20]),
        ("", lambda data: data[:100]),
        ("", lambda data: bytes(len(data))),
        (".gz", lambda data: gzip.compress(data)[:-20]),
    ],
)
def test_a_damaged_certificate_is_replaced(tmp_path, suffix, damage):
    check(write(tmp_path / "a.cgt", HALVES))
    before = stored(tmp_path)
    os.remove("certificates/a/halves.json")
    (tmp_path / f"certificates/a/halves.json{suffix}").write_bytes(damage(before["a/halves.json"]))
    assert (check("a.cgt"), stored(tmp_path)) == (["proved"], before)


@pytest.mark.skipif(sys.platform != "linux", reason="faults are planted by forking")
def test_a_limit_sets_nothing_aside(tmp_path):
    check(write(tmp_path / "a.cgt", "theorem t: forall n: nat, n·↑ >= 0"))
    before = stored(tmp_path)
    prelude = (
        "import time, cgtproof.runtime.verdict as verdict\n"
        "verdict.decode = lambda _: (b'x' * (50 << 20), time.sleep(1000))"
    )
    _, found = results(tmp_path, "check", "a.cgt", "--memory", 20, prelude=prelude)
    assert ([r["status"] for r in found], stored(tmp_path)) == (["unknown"], before)


@pytest.mark.parametrize("error", [MemoryError, RecursionError, PermissionError, KeyError])
def test_an_exception_sets_nothing_aside(tmp_path, monkeypatch, fresh_workers, error):
    def fail(_):
        raise error

    check(write(tmp_path / "a.cgt", HALVES))
    before = stored(tmp_path)
    monkeypatch.setattr(verdict, "decode", fail)
    fresh_workers()
    assert (check("a.cgt"), stored(tmp_path)) == (["unknown"], before)
