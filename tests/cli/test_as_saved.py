"""Files as people save, name and send them give the usual result, or a message with the cause."""

import gzip
import sys

import pytest
from cli.running import HALVES, REPOSITORY, files_in, run, write
from runtime.executors import Inline

import cgtproof

CERTIFICATE = (REPOSITORY / "certificates/numbers/halves.json").read_text().replace("Two", "Twö")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.cgt", rb"{\rtf1\ansi theorem t: 0 = 0}", "word processor"),
        ("a.cgt", b"PK\x03\x04 theorem t: 0 = 0", "word processor"),
        ("a.cgt", b"\n<!DOCTYPE html> theorem t: 0 = 0", "web page"),
        ("a.cgt", "theorem t: ↑ > 0".encode().decode("cp1252").encode(), "wrong encoding"),
        ("a.cgt", "theorem t: ↑ > 0".encode("cp1252", "replace"), "lost in saving"),
        ("a.cgt", b"theorem t: 0 = 0\n```", "Markdown"),
        ("a.cgt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        ("a.json", CERTIFICATE.encode(), "use `verify`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_theorem_file_is_named(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    (result,) = cgtproof.check(tmp_path / name, certificates=None, executor=Inline())
    assert (result.status, cause in result.message) == ("error", True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems ignore letter case")
def test_an_import_in_the_wrong_case_is_named(tmp_path):
    write(tmp_path / "ups.cgt", "")
    path = write(tmp_path / "a.cgt", 'import "Ups.cgt"')
    (result,) = cgtproof.check(path, certificates=None, executor=Inline())
    assert "named `ups.cgt`" in result.message


@pytest.mark.parametrize("name", ["my work [1]/week 2.cgt", "Übung/A.CGT", "a.b/-c.d.cgt"])
def test_any_name_of_file_or_folder_will_do(tmp_path, name):
    options = {"certificates": tmp_path / "out", "executor": Inline(), "prune": True}
    write(tmp_path / name, HALVES)
    (result,) = cgtproof.check(tmp_path, **options)
    assert cgtproof.verify(result.path).status == "proved"
    write(tmp_path / name, "")
    cgtproof.check(tmp_path, **options)
    assert files_in(tmp_path / "out") == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_certificate_may_be_saved_again(tmp_path, encoding, pack):
    (tmp_path / "a.JSON").write_bytes(pack(CERTIFICATE.replace("\n", " \r\n").encode(encoding)))
    assert cgtproof.load_certificate(tmp_path / "a.JSON").title.startswith("Twö halves")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (CERTIFICATE.encode("cp1252"), "not in UTF-8"),
        (b"<!doctype html><html>", "web page"),
        (b"version https://git-lfs.github.com/spec/v1", "Git LFS"),
        (f"```json\n{CERTIFICATE}```".encode(), "line 1 is not JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_certificate_that_was_spoilt_on_the_way_is_named(tmp_path, content, cause):
    (tmp_path / "a.json").write_bytes(content)
    assert cause in cgtproof.verify(tmp_path / "a.json").message


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have Unicode file names")
def test_an_ascii_locale(tmp_path):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    write(tmp_path / "a.cgt", "theorem größe: ↑ > 0")
    assert run(tmp_path, "check", "a.cgt", **locale).stdout.startswith("proved   größe")
    assert "ASCII spelling" in run(tmp_path, "prove", "↑ > 0", **locale).stdout


@pytest.mark.parametrize("encoding", ["cp437", "cp1252"])
def test_a_legacy_code_page_gets_spellings_that_read_back(tmp_path, encoding):
    done = run(tmp_path, "prove", "↑ − ↓* ⧐ 0", PYTHONIOENCODING=encoding)
    assert done.stdout == "proved   ^ - v* |> 0\n"
