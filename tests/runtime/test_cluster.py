"""`--scheduler` and a Dask client's executor, on real clusters."""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from cli.running import (
    HALVES,
    PATIENCE,
    REPOSITORY,
    command,
    environment,
    files_in,
    results,
    run,
    write,
)
from runtime.executors import MIXED, NOT_PROVED

ENDLESS = "import rulesets\ntheorem large: outcome(domineering(8, 8)) = N\n"
# Every process of a cluster runs this as it starts.
HIDES_CALLERS = """
import sys
def refuse(event, args):
    if event == "open" and "caller" in str(args[0]):
        raise PermissionError(args[0])
sys.addaudithook(refuse)
"""


@contextmanager
def cluster_in(folder, workers, kind, startup=HIDES_CALLERS):
    """Its process and address. A package `cgtproof` in the folder is the one that it uses."""
    write(folder / "sitecustomize.py", startup)
    script = Path(__file__).with_name("local_cluster.py")
    with subprocess.Popen(
        [sys.executable, script, str(workers), kind],
        cwd=folder,
        env=environment(PYTHONPATH=f"{folder}:{REPOSITORY}"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        address = process.stdout.readline().strip()
        assert address.startswith("tcp://127.0.0.1:")
        yield process, address


@pytest.fixture(scope="module")
def workers_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("workers")


@pytest.fixture(scope="module")
def address(workers_folder):
    with cluster_in(workers_folder, 2, "processes") as (_, found):
        yield found


@pytest.fixture
def folder(tmp_path_factory):
    """One that the workers cannot open."""
    return tmp_path_factory.mktemp("caller")


def outcome(folder, *args):
    status, found = results(folder, *args)
    files = {name: (folder / name).read_bytes() for name in files_in(folder)}
    return status, [result | {"seconds": 0} for result in found], files


def test_a_cluster_gives_what_a_local_run_does_though_a_worker_is_killed(
    folder, address, workers_folder
):
    here, there = (write(folder / name / "a.cgt", MIXED).parent for name in ("here", "there"))
    check, option = ("check", "a.cgt", "--timeout", 120), ("--scheduler", address)
    _, found, files = expected = outcome(here, *check)
    assert {r["name"]: r["status"] for r in found if r["status"] != "proved"} == NOT_PROVED
    assert len(files) == 1 + 9
    write(workers_folder / "kill-4", "")
    assert outcome(there, *check, *option) == expected
    assert (workers_folder / "killed").exists()

    for each in (here, there):
        good = (each / "certificates/a/halves.json").read_text(encoding="utf-8")
        write(each / "certificates/forged.json", good.replace('"proved"', '"refuted"'))
        write(each / "certificates/empty.json", "")
    _, found, _ = expected = outcome(here, "verify", "certificates")
    assert [result["status"] for result in found].count("rejected") == 2
    assert outcome(there, "verify", "certificates", *option) == expected


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--timeout=0.1", "time ran out"), ("--memory=1", "memory limit of 1 MiB")],
)
def test_limits_hold_on_a_cluster(folder, address, option, cause):
    write(folder / "a.cgt", ENDLESS)
    status, [result] = results(folder, "check", "a.cgt", option, "--scheduler", address)
    assert (status, result["status"]) == (1, "unknown")
    assert cause in result["message"]


SCRIPT = """
import json, sys, cgtproof
from distributed import Client
with Client(sys.argv[1]) as client:
    on = {"executor": client.get_executor()}
    [first], [second] = (cgtproof.check(sys.argv[2], **on) for _ in range(2))
    verified = cgtproof.verify(first.path, **on)
    guessed = cgtproof.guess("n·↑ > *", "n", **on)
    assert guessed == cgtproof.guess("n·↑ > *", "n")
[closed] = cgtproof.check(sys.argv[2], **on)
found = [first.status, second.method, verified.certificate.name, guessed.status, closed.message]
print(json.dumps([*found, first.path.exists()]))
"""


def test_the_functions_take_a_clients_executor(folder, address):
    arguments = [sys.executable, "-c", SCRIPT, address, write(folder / "a.cgt", HALVES)]
    printed = subprocess.check_output(arguments, cwd=folder, env=environment(), timeout=PATIENCE)
    *found, closed, is_kept = json.loads(printed)
    assert found == ["proved", "stored", "halves", "proved"]
    assert closed.startswith("the executor gave no answer: ")
    assert is_kept


def test_a_worker_with_another_version_is_an_error(folder, tmp_path):
    package = tmp_path / "cgtproof"
    shutil.copytree(REPOSITORY / "cgtproof", package)
    write(folder / "a.cgt", HALVES)
    moved = (package / "runtime/remote.py").rename(tmp_path / "remote.py")
    with cluster_in(tmp_path, 1, "threads") as (_, address):
        older = run(folder, "check", "a.cgt", "--scheduler", address)
        write(package / "runtime/remote.py", moved.read_text(encoding="utf-8") + "# edited\n")
        edited = run(folder, "verify", REPOSITORY / "certificates/numbers", "--scheduler", address)
    for done in (older, edited):
        assert (done.returncode, done.stdout) == (2, "")
        assert "a worker has another version of cgtproof" in done.stderr
    assert str(package) in edited.stderr
    assert files_in(folder) == ["a.cgt"]


def test_a_scheduler_that_dies_is_an_error_and_costs_no_certificate(folder, tmp_path):
    write(folder / "a.cgt", HALVES + ENDLESS)
    with cluster_in(tmp_path, 1, "threads") as (cluster, address):
        arguments = "check", "a.cgt", "--timeout", PATIENCE, "--scheduler", address
        with subprocess.Popen(
            command(*arguments),
            cwd=folder,
            env=environment(),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ) as process:
            assert process.stdout.readline().startswith("proved   halves")
            cluster.kill()
            rest, _ = process.communicate(timeout=PATIENCE)
    assert process.returncode == 2
    assert rest.startswith(f"Error: the scheduler at `{address}` stopped answering.")
    assert len(rest.splitlines()) == 1
    assert files_in(folder) == ["a.cgt", "certificates/a/halves.json"]


def complaint(folder, address, prelude=""):
    write(folder / "a.cgt", HALVES)
    done = run(folder, "check", "a.cgt", "--scheduler", address, prelude=prelude)
    assert (done.returncode, done.stdout) == (2, "")
    return done.stderr


def test_a_scheduler_that_does_not_answer_is_an_error(folder):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        said = complaint(
            folder, address, "import cgtproof.cli.cluster as c; c.CONNECT_TIMEOUT = 0.2"
        )
    assert f"no Dask scheduler answers at `{address}`" in said


def test_a_scheduler_with_no_workers_is_an_error(folder, tmp_path):
    with cluster_in(tmp_path, 0, "threads") as (_, address):
        assert "has no workers" in complaint(folder, address)


def test_without_the_extra_the_option_says_how_to_install_it(folder):
    said = complaint(folder, "unused", "import sys; sys.modules['distributed'] = None")
    assert "pip install -e '.[cluster]'" in said
