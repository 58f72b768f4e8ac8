"""Large certificates are compressed, and all that reads certificates reads both forms."""

import gzip

import pytest
from cli.running import HALVES, files_in, results, run, write
from runtime.executors import Inline

import cgtproof
from cgtproof.language import load
from cgtproof.runtime import verdict
from cgtproof.store import compression
from cgtproof.store.store import StoredFile

# A long title is the cheapest way to a large certificate.
LARGE = f'theorem halves "{"long " * 20_000}": ½ + ½ = 1\n'


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def checked(folder, text):
    """The one certificate that is left by checking this text."""
    (result,) = cgtproof.check(write(folder / "a.cgt", text), executor=Inline())
    assert result.status == "proved"
    assert files_in(folder / "certificates") == [f"a/{result.path.name}"]
    return result.path


def test_only_what_is_over_the_threshold_is_packed():
    small = b" " * compression.LARGEST_PLAIN
    assert compression.pack(small) == small
    packed = compression.pack(small + b" ")
    assert gzip.decompress(packed) == small + b" "
    assert packed[:10] == b"\x1f\x8b\x08\0\0\0\0\0\0\xff"  # no name, time or system


def test_each_form_replaces_the_other(tmp_path):
    names = [checked(tmp_path, text).name for text in (HALVES, LARGE, HALVES)]
    assert names == ["halves.json", "halves.json.gz", "halves.json"]


@pytest.mark.parametrize("text", ["", "theorem halves: simplest(2, 1) = 0"])
def test_a_packed_certificate_is_pruned_with_its_theorem_but_a_copy_stays(tmp_path, text):
    path = checked(tmp_path, LARGE)
    path.with_name("copy.json.gz").write_bytes(path.read_bytes())
    cgtproof.check(write(tmp_path / "a.cgt", text), executor=Inline(), prune=True)
    assert files_in(path.parent) == ["copy.json.gz"] + ["halves.json.stale"] * bool(text)


@pytest.mark.parametrize("hint", ["", "proof have ½ > 0 qed"], ids=["reused", "searched"])
def test_a_file_that_another_zlib_packed_is_left_alone(tmp_path, hint):
    path = checked(tmp_path, LARGE + hint)
    other = gzip.compress(gzip.decompress(path.read_bytes()), compresslevel=1)
    assert other != path.read_bytes()
    path.write_bytes(other)
    assert checked(tmp_path, LARGE + hint).read_bytes() == other


def test_a_reused_proof_is_decoded_once_and_neither_encoded_nor_sent(tmp_path, monkeypatch):
    path = checked(tmp_path, LARGE)
    (theorem,) = load(tmp_path / "a.cgt")
    decoded, decode = [], verdict.decode
    monkeypatch.setattr(verdict, "decode", lambda data: decoded.append(data) or decode(data))
    monkeypatch.delattr(verdict, "encode")
    judgement = verdict.judge(theorem, StoredFile(".json.gz", path.read_bytes()), 30)
    assert (judgement.result.status, judgement.update.content) == ("proved", None)
    assert len(decoded) == 1


@pytest.mark.parametrize(
    ("suffix", "change"),
    [(".json", gzip.decompress), (".json.gz", gzip.decompress), (".json", bytes)],
)
def test_either_form_is_read_under_either_name_and_check_restores_it(tmp_path, suffix, change):
    path = checked(tmp_path, LARGE)
    good, moved = path.read_bytes(), path.with_name("halves" + suffix)
    path.unlink()
    moved.write_bytes(change(good))
    assert cgtproof.verify(moved).status == "proved"
    assert checked(tmp_path, LARGE).read_bytes() == good


def test_the_commands_read_packed_certificates(tmp_path):
    cgtproof.check(write(tmp_path / "a.cgt", LARGE + "theorem small: 0 = 0"))
    for command in ("verify", "axioms"):
        status, found = results(tmp_path, command, "certificates")
        assert (status, [result["name"] for result in found]) == (0, ["halves", "small"])
    assert "Case 1." in run(tmp_path, "show", "certificates/a/halves.json.gz").stdout


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda good: good[: len(good) // 2], "cut short"),
        (lambda good: good[:-1], "cut short"),
        (lambda good: good[:2], "cut short"),
        (lambda good: good[:10] + b"\xff" * 50, "damaged"),
        (lambda good: good[:-8] + bytes(4) + good[-4:], "damaged"),
        (lambda good: good + b"more", "damaged"),
        (lambda good: gzip.compress(good), "not a valid certificate"),
    ],
)
def test_a_damaged_archive_is_rejected_and_check_replaces_it(tmp_path, damage, cause):
    path = checked(tmp_path, LARGE)
    good = path.read_bytes()
    path.write_bytes(damage(good))
    verification = cgtproof.verify(path)
    assert verification.status == "rejected"
    assert cause in verification.message
    assert checked(tmp_path, LARGE).read_bytes() == good


def test_unpacking_stops_at_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(compression, "LARGEST", 1 << 20)
    path = tmp_path / "large.json.gz"
    # CertificateText to the end would find that the archive is cut short.
    path.write_bytes(gzip.compress(bytes(20 << 20))[:-20])
    assert "at most 1 MiB" in cgtproof.verify(path).message


def test_a_certificate_too_large_to_read_back_is_not_stored(tmp_path, monkeypatch):
    monkeypatch.setattr(compression, "LARGEST", 1000)
    (result,) = cgtproof.check(write(tmp_path / "a.cgt", LARGE), executor=Inline())
    assert (result.status, result.path) == ("unknown", None)
    assert "a certificate may hold at most" in result.message
