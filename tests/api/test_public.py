"""The names that `cgtproof` exports."""

import subprocess
import sys
from dataclasses import FrozenInstanceError

import pytest
from cli.running import HALVES, PATIENCE, files_in, write

import cgtproof


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def modules_after(code):
    script = f"import sys, cgtproof\n{code}\nprint(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=PATIENCE)
    return set(done.stdout.decode().split())


def test_only_what_is_used_is_imported(tmp_path):
    assert {name for name in modules_after("") if "cgtproof" in name} == {"cgtproof"}
    (result,) = cgtproof.check(write(tmp_path / "a.cgt", HALVES))
    loaded = modules_after(f"assert cgtproof.verify({str(result.path)!r})")
    assert "cgtproof.kernel.checker" in loaded
    assert loaded.isdisjoint({"cgtproof.engine", "cgtproof.prover", "click", "rich"})


def test_the_exports_resolve_and_no_other_name_does():
    assert [getattr(cgtproof, name).__name__ for name in cgtproof.__all__] == cgtproof.__all__
    assert set(cgtproof.__all__) <= set(dir(cgtproof))
    assert not hasattr(cgtproof, "accept")


def test_results_are_frozen_and_true_only_if_proved(tmp_path):
    write(tmp_path / "a.cgt", HALVES + "theorem no: 0 > 1\ntheorem bad: 1/3 = 0")
    seen = []
    results = cgtproof.check([tmp_path], on_result=seen.append)
    assert [(r.status, bool(r), r.line) for r in results] == [
        ("proved", True, 1),
        ("refuted", False, 2),
        ("error", False, 3),
    ]
    assert seen == results
    assert len(set(results)) == 3
    assert [bool(cgtproof.verify(result.path)) for result in results[:2]] == [True, False]
    assert results[1].certificate == cgtproof.load_certificate(results[1].path)
    assert results[2].certificate is None
    with pytest.raises(FrozenInstanceError):
        results[1].status = "proved"


def test_certificates_need_not_be_stored(tmp_path):
    (result,) = cgtproof.check(write(tmp_path / "a.cgt", HALVES), certificates=None)
    assert (result.path, result.certificate.verdict) == (None, "proved")
    assert files_in(tmp_path) == ["a.cgt"]


def test_time_need_not_be_limited(tmp_path):
    assert all(cgtproof.check(write(tmp_path / "a.cgt", HALVES), timeout=None))
    assert cgtproof.prove("forall n: nat, n·↑ >= 0", timeout=None)
    assert cgtproof.parse("1/2 + 1/2", timeout=None) == 1


def test_a_faulty_claim_is_a_result():
    result = cgtproof.prove("0 = 1/3")
    assert (result.status, result.line) == ("error", 1)
    assert "^" in result.details()
    assert "missing.cgt" in cgtproof.prove("0 = 0", imports="missing.cgt").message


def test_loading_verifies(tmp_path):
    (result,) = cgtproof.check(write(tmp_path / "a.cgt", HALVES))
    result.path.write_text(result.path.read_text().replace('"proved"', '"refuted"'))
    with pytest.raises(cgtproof.Rejected, match="no step concludes"):
        cgtproof.load_certificate(result.path)
    with pytest.raises(FileNotFoundError):
        cgtproof.load_certificate("missing.json")
    verdicts = [cgtproof.verify(path) for path in (result.path, "missing.json")]
    assert [(v.status, v.certificate) for v in verdicts] == [("rejected", None)] * 2


@pytest.mark.parametrize(
    ("paths", "options", "error", "cause"),
    [
        ("missing.cgt", {}, FileNotFoundError, "missing.cgt"),
        (".", {}, FileNotFoundError, "no theorem files"),
        ([], {}, ValueError, "at least one"),
        (".", {"timeout": float("nan")}, ValueError, "timeout"),
        (".", {"timeout": "30"}, ValueError, "timeout"),
        (".", {"jobs": 0}, ValueError, "jobs"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(paths, options, error, cause):
    with pytest.raises(error, match=cause):
        cgtproof.check(paths, **options)
