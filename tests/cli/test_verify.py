"""`verify` and `show`, and the certificates that the repository ships."""

import sys

import pytest
from cli.running import HALVES, REPOSITORY, STILL_CLOCK, UPS, files_in, results, run, write
from msgspec.structs import replace

import cgtproof
from cgtproof.kernel.build import and_, not_
from cgtproof.kernel.certificate import Deduction
from cgtproof.kernel.encoding import decode, encode
from cgtproof.language import read_claim
from cgtproof.store.compression import read

CERTIFICATES = REPOSITORY / "certificates"
BARRED = "import sys; sys.modules |= dict.fromkeys(['cgtproof.engine', 'cgtproof.prover', 'rich'])"


def falsified(certificate):
    """The certificate with false statements; then with its steps' goals changed to match."""
    true = certificate.statement
    for false in (not_(true), and_(true, read_claim("↑ < 0").statement)):
        yield replace(certificate, statement=false)
        steps = [
            replace(step, goal=false) if isinstance(step, Deduction) and step.goal is true else step
            for step in certificate.steps
        ]
        yield replace(certificate, statement=false, steps=tuple(steps))
    yield replace(certificate, verdict="refuted")


def test_a_shipped_certificate_with_a_false_statement_is_rejected(tmp_path):
    """The kinds of forgery take turns, since each costs as much as verifying."""
    for number, path in enumerate(sorted(CERTIFICATES.rglob("*.json*"))):
        forgeries = list(falsified(decode(read(path).data)))
        forged = forgeries[number % len(forgeries)]
        (tmp_path / f"{path.stem}-{number}.json").write_bytes(encode(forged))
    status, found = results(tmp_path, "verify", ".")
    assert len(found) == len(files_in(CERTIFICATES)) > 0
    assert [r["file"] for r in found if r["status"] != "rejected"] == []
    assert not any("internal error" in r["message"] for r in found)
    assert status == 1


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checked")
    wrong = "def g(n: nat) = n·↑\ntheorem wrong: forall n: nat, g(n) > 0"
    write(folder / "a.cgt", HALVES + UPS + wrong)
    run(folder, "check", "a.cgt")
    return folder


def test_verify_prints_the_statement_with_its_definitions(checked):
    done = run(checked, "verify", "certificates/a/wrong.json")
    assert [line.strip() for line in done.stdout.splitlines()] == [
        "refuted  certificates/a/wrong.json",
        "def g(n: nat) = n·↑",
        "theorem wrong: forall n: nat, g(n) > 0",
        "This is false at n = 0.",
        "",
        "1 refuted",
    ]
    assert done.returncode == 0


@pytest.mark.parametrize("args", [("verify", "certificates"), ("show", "certificates/a/ups.json")])
def test_neither_the_engine_nor_the_prover_is_loaded(checked, args):
    done = run(checked, *args, prelude=BARRED)
    assert (done.returncode, done.stdout) == (0, run(checked, *args).stdout)


def test_show_refuses_what_the_kernel_rejects(checked, tmp_path):
    certificate = decode((checked / "certificates/a/halves.json").read_bytes())
    (tmp_path / "forged.json").write_bytes(encode(next(falsified(certificate))))
    done = run(tmp_path, "show", "forged.json")
    assert done.returncode == 1
    assert done.stdout.startswith("rejected")
    assert "Case" not in done.stdout


def test_what_is_not_a_certificate_is_rejected_with_a_reason(tmp_path):
    write(tmp_path / "a.cgt", HALVES)
    write(tmp_path / "other.json", "{}")
    status, found = results(tmp_path, "verify", "a.cgt", "other.json")
    assert (status, [r["status"] for r in found]) == (1, ["rejected"] * 2)
    assert not any(r["limit"] for r in found)
    assert "cgtproof check" in found[0]["message"]
    assert "not a cgtproof certificate" in found[1]["message"]


@pytest.mark.skipif(sys.platform != "linux", reason="faults are planted by forking")
@pytest.mark.parametrize(
    ("fault", "option", "cause"),
    [
        ("hang()", ("--timeout", 3), "time limit of 3 s"),
        ("(b'x' * (300 << 20), time.sleep(1000))", ("--memory", 200), "memory limit of 200 MiB"),
        ("os._exit(1)", (), "died"),
    ],
)
def test_a_certificate_that_is_stopped_is_reported_as_a_limit(checked, fault, option, cause):
    prelude = STILL_CLOCK + (
        "import cgtproof.results.certificates as c; honest = c.verify\n"
        f"c.verify = lambda found, z3: {fault} if found.name == 'ups' else honest(found, z3)"
    )
    paths = "certificates/a/ups.json", "certificates/a/halves.json"
    status, found = results(checked, "verify", *paths, *option, prelude=prelude)
    assert status == 1
    assert [(r["status"], r["limit"]) for r in found] == [("rejected", True), ("proved", False)]
    assert cause in found[0]["message"]


@pytest.mark.parametrize("name", ["verify", "show", "axioms", "play"])
def test_whatever_reads_a_certificate_keeps_to_the_time_limit(checked, name):
    done = run(checked, name, "certificates/a/ups.json", "--timeout", 1e-9)
    assert (done.returncode, done.stdout.split()[0]) == (1, "unknown")


@pytest.mark.skipif(sys.platform != "linux", reason="faults are planted by forking")
@pytest.mark.parametrize(
    "verb", ["verify", "show", "axioms", "play", "export latex", "export lean", "report"]
)
def test_by_default_no_certificate_hangs_a_command_or_keeps_it_silent(checked, tmp_path, verb):
    prelude = STILL_CLOCK + (
        "import sys, cgtproof.results.certificates as c, cgtproof.cli.terminal as terminal\n"
        "terminal.Progress.draw = lambda _, text: (print(text), drawn.set())\n"
        "drawn = multiprocessing.Event(); c.verify = lambda *_: (drawn.wait(), hang())"
    )
    output = ("-o", tmp_path / "out") * verb.startswith(("export", "report"))
    done = run(checked, *verb.split(), "certificates/a/ups.json", *output, prelude=prelude)
    assert (done.returncode, "time limit of 120 s" in done.stdout) == (1, True)
    assert "ups" in done.stdout.splitlines()[0]


@pytest.mark.skipif(sys.platform != "linux", reason="faults are planted by forking")
def test_play_keeps_to_the_memory_limit(checked):
    prelude = (
        "import time, cgtproof.play.session as s\n"
        "s.Session.run = lambda *_: (b'x' * (300 << 20), time.sleep(1000))"
    )
    done = run(checked, "play", "halves", "--memory", 200, prelude=prelude)
    assert (done.returncode, "memory limit of 200 MiB" in done.stderr) == (1, True)


def test_a_theorem_that_says_nothing_is_verified_with_its_note(tmp_path):
    write(tmp_path / "a.cgt", "theorem t: forall x: number, 3x = 1 -> x = 7")
    run(tmp_path, "check", "a.cgt")
    assert "says nothing" in run(tmp_path, "verify", "t").stdout
    assert "says nothing" in results(tmp_path, "verify", "t")[1][0]["message"]


def test_the_function_takes_the_same_limits(checked):
    path = checked / "certificates/a/ups.json"
    assert cgtproof.verify(path, memory=1000).certificate == cgtproof.verify(path).certificate
    assert cgtproof.verify(path, timeout=1e-9).status == "unknown"
