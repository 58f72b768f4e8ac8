"""What `cgtproof report` writes, and what it leaves alone."""

import json
import re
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


def test_an_unknown_theorem_shows_its_claim(tmp_path):
    write(tmp_path / "a.cgt", "import rulesets\ntheorem large: domineering(12, 12) > 0\n")
    assert "1 unknown" in report(tmp_path, "a.cgt", "--timeout", "2").stdout
    for page in ("index.html", "a-large.html"):
        assert "domineering(12, 12) &gt; 0" in (tmp_path / "site" / page).read_text("utf-8")


def test_a_lemmas_name_links_to_its_page(tmp_path):
    shipped = HALVES_JSON.parents[1] / "all_games"
    report(tmp_path, shipped / "difference_test.json", shipped / "transitive.json")
    page = (tmp_path / "site" / "all_games-difference_test.html").read_text("utf-8")
    assert '<a href="all_games-transitive.html">Lemma transitive</a>' in page
    assert "<b>Lemma monotone. </b>" in page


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
    prelude = f"{STILL_CLOCK}import cgtproof.export.report.pages as p\n"
    prelude += f"p.WorkedExamples = lambda *_: {fault}"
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


def test_a_page_that_is_no_longer_listed_is_set_aside_until_it_is_again(tmp_path):
    site = write(tmp_path / "site" / "notes.html", "mine").parent
    ups = REPOSITORY / "certificates" / "ups" / "multiples_of_up.json"

    def contents():
        return {name: (site / name).read_bytes() for name in files_in(site)}

    report(tmp_path, HALVES_JSON, ups, "--moves", "200")
    first = contents()
    done = report(tmp_path, ups, "--moves", "200")
    assert (done.returncode, "site/numbers-halves.html.old" in done.stdout) == (0, True)
    expected = first | {"index.html": contents()["index.html"]}
    expected["numbers-halves.html.old"] = expected.pop("numbers-halves.html")
    assert contents() == expected
    report(tmp_path, HALVES_JSON, ups, "--moves", "200")
    assert contents() == first


def test_a_page_belongs_to_one_theorem_whether_from_its_file_or_its_certificate(tmp_path):
    write(tmp_path / "x" / "a.cgt", "theorem t: 1 = 1")
    write(tmp_path / "y" / "a.cgt", "theorem t: 2 = 2")
    run(tmp_path, "check", "x", "y")
    report(tmp_path, "y", "x")
    report(tmp_path, "certificates")
    assert files_in(tmp_path / "site") == ["a-t-2.html", "a-t.html", *SHARED]
    assert "certificates/y/a/t.json" in (tmp_path / "site" / "a-t.html").read_text("utf-8")


@pytest.mark.parametrize("name", ["report.css", "numbers-halves.html"])
def test_an_edited_file_is_never_replaced(tmp_path, name):
    report(tmp_path, HALVES_JSON)
    path = tmp_path / "site" / name
    write(path, edited := path.read_text("utf-8") + "mine")
    done = report(tmp_path, HALVES_JSON)
    assert (done.returncode, path.read_text("utf-8")) == (2, edited)
    assert f"{name} was edited" in done.stderr


@pytest.mark.parametrize("text", ["", "def two = 2"])
def test_no_theorem_is_an_error(tmp_path, text):
    write(tmp_path / "a.cgt", text)
    assert report(tmp_path, "a.cgt").returncode == 2


@pytest.mark.parametrize("other", ["b.cgt", HALVES_JSON], ids=["theorem", "certificate"])
def test_a_file_of_definitions_is_fine_beside_a_theorem(tmp_path, other):
    write(tmp_path / "a.cgt", "def two = 2")
    write(tmp_path / "b.cgt", HALVES)
    done = report(tmp_path, "a.cgt", other)
    assert (done.returncode, done.stdout) == (0, "1 proved: open site/index.html\n")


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
