"""A theorem always gets the same certificate, and a reader can follow it."""

import re

import pytest
from cli.running import files_in, results, run, write
from explain.test_cases import check_cases
from prover.proofs import HEAP, PATIENCE, decide

from cgtproof.kernel.certificate import Table
from cgtproof.stack import with_deep_stack

CLAIMS = {
    "ups": "forall n: int, n >= 1 -> n·↑ has canonical form {0 | (n-1)·↑*}",
    "stops": "forall x, y: number, x > y > 0 -> LS(±x + ±y) = x - y",
    "period": "forall n: nat, heap(n+7, [1, 3, 4]) = heap(n, [1, 3, 4])",
    "halving": "forall j: nat, {0 | 1/2^j} = 1/2^(j+1)",
    "dense": "forall x, y: number, x < y -> exists z: number, x < z < y",
    "huge": "heap(1000000000, [1, 2]) = *",
    "midpoint": "forall x, y: number, x < y -> {x | y} = (x + y)/2",
}


def certificates(folder, names, seed):
    """From a fresh process, which proves these theorems in this order."""
    write(folder / "a.cgt", HEAP + "".join(f"theorem {name}: {CLAIMS[name]}\n" for name in names))
    options = ["--jobs", 1, "--timeout", PATIENCE]
    _, found = results(folder, "check", "a.cgt", *options, PYTHONHASHSEED=str(seed))
    assert len(files_in(folder / "certificates")) == len(names)
    return {r["name"]: (folder / r["certificate"]).read_bytes() for r in found}


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    return certificates(tmp_path_factory.mktemp("reference"), CLAIMS, seed=0)


def test_the_hash_seed_does_not_change_a_certificate(reference, tmp_path):
    assert certificates(tmp_path, CLAIMS, seed=12345) == reference


def test_the_order_of_theorems_does_not_change_a_certificate(reference, tmp_path):
    assert certificates(tmp_path, [*reversed(CLAIMS)], seed=0) == reference


@pytest.mark.parametrize("name", ["stops", "period"])
def test_a_theorem_alone_gets_the_certificate_that_it_gets_after_others(name, reference, tmp_path):
    assert certificates(tmp_path, [name], seed=1) == {name: reference[name]}


def test_proving_again_in_one_process_gives_the_same_bytes():
    first = [decide(claim, HEAP).data for claim in CLAIMS.values()]
    assert [decide(claim, HEAP).data for claim in CLAIMS.values()] == first


@pytest.fixture(scope="module")
def with_base_cases():
    found = decide("forall n: nat, heap(n+22, [2, 5, 7]) = heap(n, [2, 5, 7])", HEAP)
    tables = [step for step in found.certificate.steps if isinstance(step, Table)]
    assert any(reply.at for table in tables for row in table.rows for reply in row.replies)
    return found


def test_a_certificate_with_base_cases_is_shown(with_base_cases, tmp_path):
    (tmp_path / "period.json").write_bytes(with_base_cases.data)
    done = run(tmp_path, "show", "period.json", "--depth", "all")
    assert done.returncode == 0, done.stdout
    cases = set(re.findall(r"^Case (\d+)\.", done.stdout, re.MULTILINE))
    assert cases
    assert set(re.findall(r"\bcase (\d+)", done.stdout)) <= cases


def test_what_is_shown_of_base_cases_is_true(with_base_cases):
    with_deep_stack(lambda: check_cases(with_base_cases.certificate))
