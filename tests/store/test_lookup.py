"""How a command finds a certificate."""

import pytest
from cli.running import REPOSITORY, run


@pytest.mark.parametrize(
    ("command", "end"),
    [("show", "Hence 1/2 + 1/2 = 1."), ("verify", "1 proved"), ("axioms", "by moves alone")],
)
def test_a_name_and_a_path_give_the_same_certificate(command, end):
    wanted = "halves", "numbers/halves", "certificates/numbers/halves.json"
    (text,) = {run(REPOSITORY, command, each).stdout for each in wanted}
    assert text.endswith(f"{end}\n")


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
