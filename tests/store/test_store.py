"""Where certificates go, and when they are reused."""

import errno
from pathlib import Path

import pytest
from cli.running import HALVES, UPS, files_in, results, run, statuses, write

from cgtproof.store.store import CertificateStore, Update

NO_PROVER = "import sys; sys.modules['cgtproof.prover'] = None"


def stamps(folder):
    return {p: (p.stat().st_mtime_ns, p.stat().st_ino) for p in folder.rglob("*")}


def test_a_second_check_touches_nothing(tmp_path):
    write(tmp_path / "theorems/a.cgt", HALVES + UPS + "theorem wrong: forall n: nat, n·↑ > 0")
    run(tmp_path, "check", "theorems/")
    before = stamps(tmp_path)
    assert files_in(tmp_path / "certificates") == ["a/halves.json", "a/ups.json", "a/wrong.json"]
    run(tmp_path, "check", tmp_path / "theorems/a.cgt")
    assert stamps(tmp_path) == before


def test_a_stored_proof_needs_no_prover_even_under_a_new_title(tmp_path):
    write(tmp_path / "a.cgt", HALVES)
    run(tmp_path, "check", "a.cgt")
    write(tmp_path / "a.cgt", 'theorem halves "New": ½ + ½ = 1')
    assert run(tmp_path, "check", "a.cgt", prelude=NO_PROVER).returncode == 0
    assert '"New"' in (tmp_path / "certificates/a/halves.json").read_text()


@pytest.mark.parametrize(
    "edited", ["def g = {0|1}\ntheorem t: g + g = 2", "def g = {0|}\ntheorem t: g + g = 1"]
)
def test_a_stored_proof_does_not_serve_for_an_edited_theorem(tmp_path, edited):
    write(tmp_path / "a.cgt", "def g = {0|1}\ntheorem t: g + g = 1")
    assert run(tmp_path, "check", "a.cgt").returncode == 0
    write(tmp_path / "a.cgt", edited)
    assert statuses(results(tmp_path, "check", "a.cgt")[1]) == [("t", "refuted")]


def test_a_stored_table_does_not_serve_for_by_play(tmp_path):
    write(tmp_path / "a.cgt", UPS)
    assert run(tmp_path, "check", "a.cgt").returncode == 0
    write(tmp_path / "a.cgt", UPS + "by play")
    _, found = results(tmp_path, "check", "a.cgt", prelude=NO_PROVER)
    assert statuses(found) == [("ups", "unknown")]


def test_files_of_one_name_do_not_collide_even_in_separate_runs(tmp_path):
    project = tmp_path / "project"
    files = ["theorems/x.cgt", "x.cgt", "x.txt", "a/x.cgt", "../x.cgt", "../b/x.cgt"]
    for name in files:
        write(project / name, "")
    paths = {
        CertificateStore(project / "certificates", project / name, ["t"]).path("t")
        for name in files
    }
    assert len(paths) == len(files)
    assert all(path.resolve().is_relative_to(project / "certificates") for path in paths)


def test_theorem_names_give_distinct_safe_file_names(tmp_path):
    names = ["up", "Up", "UP", "../up", "..", "nul", "é" * 300, "é" * 301, "5.48"]
    store = CertificateStore(tmp_path / "out", tmp_path / "a.cgt", names)
    for name in names:
        store.save(name, Update(".json", b"{}"))
    stored = files_in(tmp_path / "out/a")
    assert len({name.casefold() for name in stored}) == len(files_in(tmp_path)) == len(names)
    assert "5.48.json" in stored
    assert "nul.json" not in stored


def test_a_failed_write_keeps_the_old_certificate_and_leaves_no_draft(tmp_path, monkeypatch):
    store = CertificateStore(tmp_path / "out", tmp_path / "a.cgt", ["t"])
    store.save("t", Update(".json", b"old"))

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "replace", full)
    with pytest.raises(OSError, match="No space"):
        store.save("t", Update(".json", b"new", matched=".json"))
    assert files_in(tmp_path) == ["out/a/t.json"]
    assert store.path("t", ".json").read_bytes() == b"old"


def test_a_link_out_of_the_folder_is_an_error(tmp_path):
    write(tmp_path / "a.cgt", HALVES)
    for name in ("certificates", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "certificates/a").symlink_to(tmp_path / "elsewhere")
    status, (result,) = results(tmp_path, "check", "a.cgt")
    assert (status, result["status"]) == (2, "error")
    assert "cannot be written" in result["message"]
    assert files_in(tmp_path / "elsewhere") == []
