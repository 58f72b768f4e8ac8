"""What `cgtproof report` writes, and what it leaves alone."""

import json
import re
import shutil
import sys

import pytest
from cli.running import HALVES, REPOSITORY, STILL_CLOCK, files_in, run, write

SHARED = ["index.html", "report.css", "report.js"]
HALVES_JSON = REPOSITORY / "certificates" / "numbers" / "halves.json"


def halves(path, **changes):
    return write(path, json.dumps(json.loads(HALVES_JSON.read_text("utf-8")) | changes))


def report(folder, *args):
    return run(folder, "report", *args, "-o", "site")


def test_a_theorem_file_gives_every_verdict_and_no_certificates(tmp_path):
    write(tmp_path / "a.cgt", f"{HALVES}theorem no: ↑* > 0\ntheorem bad: 1/3 = 0\n")
    done = report(tmp_path, "a.cgt")
    assert done.returncode == 2
    assert "1 proved, 1 refuted, 1 error" in done.stdout
    pages = ["a-bad.html", "a-halves.html", "a-no.html", *SHARED]
    assert files_in(tmp_path) == ["a.cgt", *[f"site/{page}" for page in pages]]
    assert "This is false" in (tmp_path / "site" / "a-no.html").read_text("utf-8")


def test_a_forgery_is_rejected_and_takes_the_place_of_its_proof(tmp_path):
    halves(tmp_path / "c" / "halves.json")
    assert report(tmp_path, "c").returncode == 0
    page = tmp_path / "site" / "c-halves.html"
    assert "Left answers" in page.read_text("utf-8")
    halves(tmp_path / "c" / "halves.json", verdict="refuted")
    done = report(tmp_path, "c")
    assert done.returncode == 1
    assert done.stdout.startswith("rejected c/halves")
    for html in (page.read_text("utf-8"), (tmp_path / "site" / "index.html").read_text("utf-8")):
        assert re.findall(r'class="badge (\w+)"', html) == ["rejected"]
        assert "1/2 + 1/2" not in html


@pytest.mark.skipif(sys.platform != "linux", reason="faults are planted by forking")
@pytest.mark.parametrize(
    ("fault", "option", "cause"),
    [
        ("hang()", ("--timeout", 3), "time limit of 3 s"),
        ("(b'x' * (300 << 20), time.sleep(1000))", ("--memory", 200), "memory limit of 200 MiB"),
    ],
)
def test_a_page_that_passes_a_limit_is_unknown(tmp_path, fault, option, cause):
    prelude = (
        f"{STILL_CLOCK}import cgtproof.views.report.pages as p; p.Exhibits = lambda *_: {fault}"
    )
    done = run(tmp_path, "report", HALVES_JSON, "-o", "site", *option, prelude=prelude)
    assert done.returncode == 1
    assert "1 unknown" in done.stdout
    assert cause in (tmp_path / "site" / "numbers-halves.html").read_text("utf-8")


def test_no_name_leads_out_of_the_folder_or_takes_another_page(tmp_path):
    names = ["../../escape", "/escape", "index", "é", "è", "x" * 300]
    for number, name in enumerate(names):
        halves(tmp_path / "in" / f"{number}~.json", name=name)
    for name in ("A", "a", "..json", "con"):
        halves(tmp_path / "in" / "sub" / f"{name.lstrip('.')}.json")
    before = files_in(tmp_path)
    assert report(tmp_path, "in").returncode == 0
    made = sorted(set(files_in(tmp_path)) - set(before))
    assert len({name.lower() for name in made}) == len(before) + len(SHARED)
    assert all(re.fullmatch(r"site/[a-z0-9_-]{1,130}\.(html|css|js)", name) for name in made)


@pytest.mark.parametrize("name", ["index.html", "numbers-halves.html"])
def test_a_users_file_is_never_replaced(tmp_path, name):
    own = write(tmp_path / "site" / name, "mine")
    done = report(tmp_path, HALVES_JSON)
    assert done.returncode == 2
    assert "not written by cgtproof" in done.stderr
    assert own.read_text() == "mine"


def test_a_link_is_not_followed(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "report.js").symlink_to(tmp_path / "outside.js")
    assert report(tmp_path, HALVES_JSON).returncode == 2
    assert not (tmp_path / "outside.js").exists()


def test_a_second_run_deletes_nothing_and_writes_the_same(tmp_path):
    write(tmp_path / "site" / "notes.html", "mine")
    ups = REPOSITORY / "certificates" / "ups" / "multiples_of_up.json"
    report(tmp_path, HALVES_JSON, ups, "--moves", "200")
    shutil.copytree(tmp_path / "site", tmp_path / "first")
    assert report(tmp_path, ups, "--moves", "200").returncode == 0
    assert files_in(tmp_path / "site") == files_in(tmp_path / "first")
    changed = [
        name
        for name in files_in(tmp_path / "site")
        if (tmp_path / "site" / name).read_bytes() != (tmp_path / "first" / name).read_bytes()
    ]
    assert changed == ["index.html"]


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (["empty", "-o", "site"], "there are no certificates or theorem files"),
        (["a.cgt", "-o", "a.cgt"], "is a file"),
        (["a.cgt", "-o", "a.cgt/site"], "Error: a.cgt"),
        (["a.cgt"], "Missing option"),
    ],
)
def test_a_wrong_call_is_explained(tmp_path, args, complaint):
    (tmp_path / "empty").mkdir()
    write(tmp_path / "a.cgt", HALVES)
    done = run(tmp_path, "report", *args)
    assert done.returncode == 2
    assert complaint in done.stderr
    assert files_in(tmp_path) == ["a.cgt"]
