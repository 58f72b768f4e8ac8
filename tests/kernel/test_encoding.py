"""Certificates as JSON: the round trip, the schema, and damaged files."""

import json
import pickle
import re
from contextlib import suppress
from functools import reduce

import jsonschema
import naive
import pytest
from kernel import schema
from kernel.samples import DEFINITIONS, UPS, VARIABLES, assignment, random_term, seeded
from kernel.shorthand import t
from kernel.test_checker import DEFINITION_CASES, VERDICTS
from kernel.test_rules import CASES
from kernel.test_steps import DEDUCTIONS, STRATEGIES, TABLES

from cgtproof.kernel.build import TRUE, ZERO_GAME, implies, le, not_
from cgtproof.kernel.certificate import Certificate, Deduction
from cgtproof.kernel.checker import verify
from cgtproof.kernel.encoding import decode, encode
from cgtproof.kernel.errors import LimitReached, Rejected
from cgtproof.kernel.terms import BINDERS, CLAIM, TYPES, literal, make, subterms

HONEST = [
    certificate
    for table in (DEFINITION_CASES, VERDICTS, CASES, DEDUCTIONS, STRATEGIES, TABLES)
    for certificate, reason in table.values()
    if reason is None
]


def _stating(claim):
    return Certificate("ü", "refuted", claim, (Deduction(claim),), '"↑"\n', DEFINITIONS)


@seeded(150)
def test_decoding_undoes_encoding(rng):
    certificate = _stating(random_term(rng, CLAIM, 4, VARIABLES))
    assert decode(encode(certificate)) == certificate


def test_tall_terms_and_long_numbers_survive():
    claim = reduce(lambda c, _: not_(c), range(3000), le(t("0"), literal(10**5000)))
    assert decode(encode(_stating(claim))).statement is claim


def test_terms_stay_interned_through_pickling():
    assert pickle.loads(pickle.dumps(UPS)) == UPS


def test_the_schema_is_current():
    assert schema.PATH.read_text(encoding="utf-8") == schema.text(), "run tests/kernel/schema.py"


def test_certificates_fit_the_schema():
    jsonschema.Draft202012Validator.check_schema(document := json.loads(schema.text()))
    validator = jsonschema.Draft202012Validator(document)
    for certificate in HONEST:
        assert decode(encode(certificate)) == certificate
        validator.validate(json.loads(encode(certificate)))
    assert not validator.is_valid(json.loads(encode(UPS)) | {"statement": ["magic"]})


def test_the_documented_example_is_real():
    page = (schema.PATH.parent / "certificates.md").read_text(encoding="utf-8")
    assert re.search(r"```json\n(.*?)```", page, re.DOTALL)[1].encode() == encode(UPS)


def _changed(**fields):
    return json.dumps(json.loads(encode(UPS)) | fields).encode()


NEWER = "is unknown; a newer cgtproof"
DAMAGED = {
    "empty": (b"", "line 1 is not JSON"),
    "not text": (b"\xff\xff\xff", "malformed"),
    "a list": (b"[]", "not a cgtproof certificate"),
    "a repeated key": (b'{"SECRET": 1, "SECRET": 2}', "given twice"),
    "a later version": (_changed(version=2), "not version 1; a newer cgtproof"),
    "a true version": (_changed(version=True), "not version 1"),
    "an unknown field": (_changed(SECRET=1), f"a field {NEWER}"),
    "an unknown verdict": (_changed(verdict="SECRET"), f"a field {NEWER}"),
    "an unknown step": (_changed(steps=[{"kind": "SECRET"}]), f"step 0 {NEWER}"),
    "a step with no goal": (_changed(steps=[{"kind": "deduction"}]), "step 0 is malformed$"),
    "an unknown sort": (_changed(statement=["variable", "n", "SECRET"]), "term is malformed"),
    "an unknown result": (_changed(statement=["call", "f", "SECRET"]), "term is malformed"),
    "a variable claim": (_changed(statement=["variable", "p", "claim"]), "a variable is an"),
    "an unknown operator": (_changed(statement=["SECRET"]), f"operator {NEWER}"),
    "one with text in it": (_changed(statement=["SECRET", "SECRET"]), "for a newer cgtproof"),
    "a third": (_changed(statement="1/3"), "not dyadic"),
    "division by zero": (_changed(statement="1/0"), "term is malformed"),
    "a negative index": (_changed(statement=-1), "term is malformed"),
    "a true index": (_changed(statement=True), "term is malformed"),
    "a term within itself": (_changed(terms=[["not", 0]]), "term is malformed"),
}


@pytest.mark.parametrize(("data", "reason"), DAMAGED.values(), ids=list(DAMAGED))
def test_a_damaged_file_is_rejected_without_being_quoted(data, reason):
    with pytest.raises(Rejected, match=reason) as caught:
        decode(data)
    assert "SECRET" not in str(caught.value)


@pytest.mark.parametrize(
    "data", [b"[" * 1_000_000, _changed(statement="1" * 300_000)], ids=["deep", "long"]
)
def test_an_outsize_file_reaches_a_limit(data):
    with pytest.raises(LimitReached):
        decode(data)


def _slots(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from _slots(node[key])


def _accepted(data):
    """The claims that the kernel has accepted; none, if it rejects."""
    try:
        verify(certificate := decode(data))
    except Rejected:
        return (), []
    claims = [step.goal for step in certificate.steps if isinstance(step, Deduction)]
    for row in [row for step in certificate.steps for row in getattr(step, "rows", ())]:
        won = make("|>" if row.first else ">=", row.game, ZERO_GAME)
        claims.append(implies(getattr(row, "guard", TRUE), won))
    return certificate.definitions, claims


def _is_finite(claim):
    return not any(term.op in BINDERS and term.args[1].op in TYPES for term in subterms(claim))


@seeded(2000)
def test_a_mutated_certificate_is_rejected_or_still_true(rng):
    document = json.loads(encode(rng.choice(HONEST)))
    slots = list(_slots(document))[2:]
    node, key = rng.choice(slots)
    alike = [n[k] for n, k in slots if type(n[k]) is type(node[key])]
    odd = [0, 1, 2, "-1", "1/2", ["L"], ["nat"], ["side"], ["or"], ["variable", "G", "game"], None]
    node[key] = json.loads(json.dumps(rng.choice(rng.choice([alike, alike, odd]))))
    definitions, claims = _accepted(json.dumps(document).encode())
    for claim in filter(_is_finite, claims):
        with suppress(naive.TooBig):
            assert naive.evaluate(claim, assignment(rng, sorted(claim.free)), definitions)
