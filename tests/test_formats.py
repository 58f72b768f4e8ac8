"""Certificates that a release has stored verify, and say the same, in every later one.

Never change or remove a file under formats/. `statements.txt` has the checksum of each, and what it
states. A new format, or a new kind of step, gets new files.
"""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Literal, get_args, get_origin

import msgspec
import pytest

import cgtproof
from cgtproof.kernel import certificate as format_
from cgtproof.kernel.boards import interpreter
from cgtproof.kernel.encoding import decode
from cgtproof.kernel.rewrites import GridRules, Pagoda, Rewrite
from cgtproof.kernel.rules import RULES
from cgtproof.kernel.terms import Term, subterms
from cgtproof.language import read_source
from cgtproof.language.operators import BUILTINS
from cgtproof.store.compression import read

FORMATS = Path(__file__).parent / "formats"
FROZEN = sorted(FORMATS.glob("*/*.json*"))


def recorded(path):
    """The checksum, the verdict, and the theorem file."""
    entries = (path.parent / "statements.txt").read_text(encoding="utf-8").split("### ")
    heading, _, text = next(e for e in entries if e.startswith(f"{path.name} ")).partition("\n")
    return *heading.split()[1:], text


def meaning(text):
    theorem = read_source(text)[-1]
    return theorem.statement, {(d.head, d.types, d.terms) for d in theorem.definitions}


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_frozen_certificate_verifies_and_states_the_same(path):
    checksum, verdict, text = recorded(path)
    assert sha256(read(path).data).hexdigest() == checksum
    certificate = cgtproof.load_certificate(path)
    assert certificate.verdict == verdict
    assert meaning(certificate.source) == meaning(text)


def test_no_frozen_certificate_is_missing():
    for listing in FORMATS.glob("*/statements.txt"):
        listed = listing.read_text(encoding="utf-8").count("### ")
        assert listed == len(list(listing.parent.glob("*.json*"))) > 0


@cache
def operators(term):
    rulesets = [interpreter(part).rules for part in subterms(term) if part.op == "ruleset"]
    return {("operator", part.op) for part in subterms(term)} | {*features(tuple(rulesets))}


def features(value):
    """Each field that is given a value, each choice in one, and each rule and operator."""
    if isinstance(value, Term):
        yield from operators(value)
    if isinstance(value, format_.Rule):
        yield value.name
    if isinstance(value, msgspec.Struct):
        for field in value.__struct_fields__:
            if (item := getattr(value, field)) not in ((), None, "", False):
                yield type(value).__name__, field
            if isinstance(item, str):
                yield type(value).__name__, field, item
            yield from features(item)
    elif isinstance(value, tuple):
        for item in value:
            yield from features(item)


def test_the_frozen_set_has_every_kind_of_step_field_rule_and_operator():
    found = {feature for path in FROZEN for feature in features(decode(read(path).data))}
    kinds = [*get_args(format_.Step), *get_args(format_.Instance), format_.Certificate]
    kinds += [format_.Play, format_.Row, format_.Reply, format_.Part, format_.Definition]
    kinds += [format_.WrittenStep, GridRules, Rewrite, Pagoda]
    fields = [(kind.__name__, field) for kind in kinds for field in msgspec.structs.fields(kind)]
    wanted = {(kind, field.name) for kind, field in fields} | {("operator", op) for op in BUILTINS}
    choices = [(kind, field) for kind, field in fields if get_origin(field.type) is Literal]
    wanted |= {(kind, field.name, x) for kind, field in choices for x in get_args(field.type)}
    assert (wanted | set(RULES)) - found == set()
