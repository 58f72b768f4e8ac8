"""Past a limit comes a refusal, and below it nothing overflows: both under a cap on memory."""

import gzip
import sys
from collections import Counter

import pytest
from cli.running import PATIENCE, results, statuses, write

import cgtproof
from cgtproof.language import Def, Fault, modules, read_source
from cgtproof.language.elaborate import definitions
from cgtproof.language.limits import MAX_CHAIN, MAX_FILE_BYTES
from cgtproof.language.rulesets import termination

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

CAPPED = (
    "import resource as r\n"
    "r.setrlimit(r.RLIMIT_AS, (3 << 30, 3 << 30)); r.setrlimit(r.RLIMIT_CPU, (60, 60))"
)


def checked(folder, text):
    write(folder / "a.cgt", text)
    return results(folder, "check", "a.cgt", "--jobs", 1, "--timeout", PATIENCE, prelude=CAPPED)[1]


def chain(length, body, first="{0|0}"):
    """Definitions, each of which has the one before for `@`."""
    bodies = [first, *[body.replace("@", f"d{n}") for n in range(length - 1)]]
    return "".join(f"def d{n} = {text}\n" for n, text in enumerate(bodies))


def test_past_each_limit_comes_a_refusal_that_states_it(tmp_path):
    limits = {
        "{" * 10_000 + "|}" * 10_000 + " = 0": "2,500",
        "9" * 100_000 + " > 0": "40,000",
        "2^(10000000000) > 0": "100,000",
        "{k for k in 1..1000000000000 |} > 0": "1,000,000 members",
        "domineering(100000, 100000) = 0": "10,000",
        "d40 > 0": "1,000,000 bits",
    }
    theorems = "".join(f"theorem t{n}: {claim}\n" for n, claim in enumerate(limits))
    found = checked(tmp_path, "import rulesets\n" + chain(41, "@·@", "3") + theorems)
    for result, limit in zip(found, limits.values(), strict=True):
        assert result["status"] in ("error", "unknown")
        assert limit in result["message"]


def test_a_file_past_the_limit_is_refused(tmp_path):
    (result,) = checked(tmp_path, " " * (MAX_FILE_BYTES + 1))
    assert "16 MiB" in result["message"]


@pytest.mark.parametrize(("rules", "cells"), [(201, 1), (21, 100)])
def test_a_ruleset_past_the_limit_is_refused(rules, cells):
    (fault,) = read_source("ruleset r: " + f'left "{"L" * cells}" -> "{"." * cells}" ' * rules)
    assert "200 rules, with 2,000 characters" in fault.error.message


def test_the_search_for_an_end_to_play_is_bounded(monkeypatch):
    monkeypatch.setattr(termination, "MAX_WEIGHINGS", 1)
    (fault,) = read_source('ruleset r: left "qz" -> "zq"')
    assert "reached its limit" in fault.error.message


def test_a_small_archive_of_a_vast_certificate_is_refused(tmp_path):
    (tmp_path / "a.json.gz").write_bytes(gzip.compress(b" " * (1 << 20)) * 10_000)
    status, (result,) = results(tmp_path, "verify", "a.json.gz", prelude=CAPPED)
    assert (status, result["status"], result["limit"]) == (1, "rejected", True)
    assert "at most 256 MiB" in result["message"]


def test_what_is_deep_or_shares_its_parts_is_proved(tmp_path):
    claims = [
        "tower(100000) > 0",
        "{0|" * 1000 + "0" + "}" * 1000 + " > 0",
        "d299 + 0 = d299",
        "±" * 60 + "1 = 0",
        "forall n: int, " + "abs(" * 30 + "n" + ")" * 30 + " >= 0",
    ]
    text = "def tower(n: nat) = if n = 0 then 0 else {tower(n-1) |}\n" + chain(300, "{@|@}")
    found = checked(tmp_path, text + "".join(f"theorem t{n}: {c}\n" for n, c in enumerate(claims)))
    assert [result["status"] for result in found] == ["proved"] * len(claims)


def test_one_bad_definition_among_many_has_its_own_result(tmp_path):
    found = checked(tmp_path, chain(40, "{@|}") + "def bad = simplest(1, 0)\ntheorem t: d39 = d39")
    assert statuses(found) == [("bad", "error"), ("t", "proved")]


@pytest.mark.parametrize("order", [1, -1])
def test_a_chain_of_definitions_past_the_limit_is_refused(order):
    lines = chain(MAX_CHAIN + 50, "{@|}").splitlines()
    found = read_source("\n".join(lines[::order]))[::order]
    assert [type(each) for each in found] == [Def] * MAX_CHAIN + [Fault] * 50
    assert all("longer than 2,500" in fault.error.message for fault in found[MAX_CHAIN:])


def test_what_theorems_use_is_bounded_in_all(monkeypatch):
    monkeypatch.setattr(definitions, "MAX_GATHERED", 100)
    *_, first, second = read_source(chain(50, "{@|}") + "theorem a: d49 = 0\ntheorem b: d49 = 0")
    assert len(first.definitions) == 50
    assert "over 100 terms" in second.error.message


def test_files_that_are_checked_together_read_each_import_once(tmp_path, monkeypatch):
    write(tmp_path / "0.cgt", "def d0 = 0")
    for n in range(1, 21):  # more than are kept from one run to the next
        write(tmp_path / f"{n}.cgt", f'import "{n - 1}.cgt"\ndef d{n} = d{n - 1}')
    write(tmp_path / "top.cgt", 'import "20.cgt"\ntheorem t: d20 = 0')
    parsed, parse = Counter(), modules.parse_file
    monkeypatch.setattr(modules, "parse_file", lambda s: parsed.update([s.file]) or parse(s))
    assert [result.status for result in cgtproof.check(tmp_path, certificates=None)] == ["proved"]
    assert max(parsed.values()) == 2  # once for itself, and once for all that import it
