"""No run succeeds with theorems left unchecked, or with none to check."""

import pytest
from cli.running import HALVES, results, run, statuses, write
from runtime.executors import Inline

import cgtproof

FALSE = "theorem wrong: 1 = 0\n"


@pytest.mark.parametrize("text", ["", " \n", "\ufeff", "# theorem t: 1 = 0\n"])
def test_a_file_with_no_declarations_is_an_error_even_beside_others(tmp_path, text):
    write(tmp_path / "a.cgt", text)
    write(tmp_path / "b.cgt", HALVES)
    status, found = results(tmp_path, "check", ".")
    assert (status, statuses(found)) == (2, [("", "error"), ("halves", "proved")])
    assert (found[0]["file"], "declares nothing" in found[0]["message"]) == ("a.cgt", True)


@pytest.mark.parametrize("text", ["def half = {0|1}", "import rulesets"])
def test_a_file_of_helpers_is_fine_but_not_alone(tmp_path, text):
    write(tmp_path / "a.cgt", text)
    (result,) = cgtproof.check(tmp_path, certificates=None, executor=Inline())
    assert (result.status, "no theorem" in result.message) == ("error", True)
    assert run(tmp_path, "check", "a.cgt").returncode == 2
    write(tmp_path / "b.cgt", HALVES)
    assert all(cgtproof.check(tmp_path, certificates=None, executor=Inline()))


def test_linked_folders_are_checked_once_each(tmp_path):
    write(tmp_path / "th/a.cgt", HALVES)
    write(tmp_path / "elsewhere/b.cgt", FALSE)
    for link, target in [("week", "elsewhere"), ("again", "elsewhere"), ("loop", "th")]:
        (tmp_path / "th" / link).symlink_to(tmp_path / target)
    status, found = results(tmp_path, "check", "th")
    assert (status, statuses(found)) == (1, [("halves", "proved"), ("wrong", "refuted")])


def test_a_link_to_a_missing_folder_is_an_error(tmp_path):
    write(tmp_path / "th/a.cgt", HALVES)
    (tmp_path / "th/week").symlink_to(tmp_path / "unmounted")
    done = run(tmp_path, "check", "th")
    assert (done.returncode, "week is a link to nothing" in done.stderr) == (2, True)


def test_a_name_to_which_txt_was_added_counts(tmp_path):
    write(tmp_path / "th/a.cgt", HALVES)
    write(tmp_path / "th/c.cgt.txt", FALSE)
    write(tmp_path / "th/notes.txt", "Not a theorem.")
    status, found = results(tmp_path, "check", "th")
    assert (status, statuses(found)) == (1, [("halves", "proved"), ("wrong", "refuted")])
    write(tmp_path / "certificates/received.json.txt", "{}")
    assert run(tmp_path, "verify", "certificates").returncode == 1
