"""How `show` finds a certificate."""

import pytest
from cli.running import REPOSITORY, run


def test_a_name_and_a_path_give_the_same_proof():
    wanted = "halves", "numbers/halves", "certificates/numbers/halves.json"
    (text,) = {run(REPOSITORY, "show", each).stdout for each in wanted}
    assert text.endswith("Hence 1/2 + 1/2 = 1.\n")


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        (["halving"], "shove/halving"),
        (["halvs"], "numbers/halves"),
        (["certificates/numbers"], "is a folder"),
        (["none.json"], "does not exist"),
        (["halves", "--depth", "-1"], "whole number of levels"),
    ],
)
def test_a_wrong_call_gets_advice(args, advice):
    done = run(REPOSITORY, "show", *args)
    assert (done.returncode, done.stdout) == (2, "")
    assert advice in done.stderr
