"""Alters valid certificates. Whatever still verifies must be true, and must print as it is."""

import copy
import json
import re
from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random

from fuzz.oracle import TooSlow, alarm, claims_in, falsehood, reads_back

from cgtproof.kernel.checker import verify
from cgtproof.kernel.encoding import NUMERAL, decode
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.rules import RULES
from cgtproof.kernel.terms import RELATIONS, SIGNATURES
from cgtproof.store.compression import read

ROOT = Path(__file__).parents[2]
LARGEST = 16_000  # bytes: small certificates are altered where it matters more often
JUNK = [None, True, -1, 1 << 70, 0.5, "", "1/3", "1/0", "\0", [], [[]], {}, ["and"], ["or"]]
# Words that can stand for each other without making a certificate malformed.
KINDS = [
    RELATIONS,
    ("and", "or", "->", "<->"),
    ("forall", "exists"),
    ("nat", "int", "number", "game"),
    ("proved", "refuted"),
    ("one", "both", "all"),
    tuple(RULES),
    *[tuple(op for op in SIGNATURES if SIGNATURES[op] == s) for s in SIGNATURES.values()],
]


@cache
def originals():
    paths = [*ROOT.glob("certificates/**/*.json"), *ROOT.glob("tests/formats/**/*.json")]
    return [data for path in sorted(paths) if len(data := read(path).data) <= LARGEST]


def places(data):
    """Each container, with each of its keys."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def altered(value, random):
    match value:
        case bool():
            return not value
        case int():
            return random.choice([value + 1, value - 1, random.randrange(value + 2)])
        case str() if re.fullmatch(NUMERAL, value):
            x = Fraction(value)
            return str(random.choice([x + 1, x - 1, -x, x / 2, 2 * x, x + Fraction(1, 2), 0]))
        case str() if kinds := [kind for kind in KINDS if value in kind]:
            return random.choice(random.choice(kinds))
        case str() if value:
            at = random.randrange(len(value))
            return value[:at] + random.choice([*value, "", "L", ".", "n"]) + value[at + 1 :]
        case list() if value:
            return rearranged(list(value), random)
        case dict() if value:
            dropped = random.choice(list(value))
            return {key: item for key, item in value.items() if key != dropped}
    return random.choice(JUNK)


def rearranged(items, random):
    i, j = random.randrange(len(items)), random.randrange(len(items))
    match random.randrange(5):
        case 0:
            del items[i]
        case 1:
            items.insert(i, copy.deepcopy(items[j]))
        case 2:
            items[i], items[j] = items[j], items[i]
        case 3:
            return items[i]  # an operator gives way to an argument
        case _:
            return [random.choice(["not", "neg", "negative"]), items]
    return items


def tampered(data, random):
    """A shared term is altered wherever it is used, which changes the meaning consistently."""
    document = json.loads(data)
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        part = document.get(random.choice(["terms", "terms", "steps", "definitions", ""]))
        spots = list(places(part if isinstance(part, list) and part else document))
        container, key = random.choice(spots)
        other, other_key = random.choice(spots)
        choices = [altered(container[key], random), other[other_key], random.choice(JUNK)]
        container[key] = copy.deepcopy(random.choices(choices, [20, 4, 1])[0])
    return json.dumps(document).encode()


def trial(seed):
    """What became of one altered certificate. Raises if that is a fault."""
    random = Random(seed)
    original = random.choice(originals())
    data = tampered(original, random)
    try:
        with alarm(5):
            verify(certificate := decode(data))
    except Rejected as error:
        return "malformed" if "not a valid" in str(error) or "sort" in str(error) else "rejected"
    except TooSlow:
        return "slow"
    before = decode(original)
    same_meanings = before.definitions == certificate.definitions
    old = set(claims_in(before)) if same_meanings else set()
    assert falsehood(certificate, random, old) is None
    if certificate.statement is not before.statement:
        assert reads_back(certificate)
    return "accepted, with new claims" if set(claims_in(certificate)) - old else "accepted"
