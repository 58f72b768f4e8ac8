"""The list of rules. Each builds a claim that is true for all of its arguments."""

from collections.abc import Callable
from functools import cache
from inspect import signature
from typing import Literal

from cgtproof.kernel.certificate import Rule
from cgtproof.kernel.errors import Rejected, require
from cgtproof.kernel.terms import Term
from cgtproof.kernel.theory import Theory

Build = Callable[..., Term]
Kind = Literal["logic", "definition", "axiom", "derived"]

RULES: dict[str, Build] = {}
KINDS: dict[str, Kind] = {}

_signature = cache(signature)


def rule(kind: Kind) -> Callable[[Build], Build]:
    def register(build: Build) -> Build:
        RULES[build.__name__], KINDS[build.__name__] = build, kind
        return build

    return register


def claim_of(theory: Theory, use: Rule) -> Term:
    require(use.name in RULES, "a rule is unknown; a newer cgtproof may know it")
    try:
        _signature(RULES[use.name]).bind(theory, *use.args)
    except TypeError:
        raise Rejected(f"the rule {use.name} has the wrong number of arguments") from None
    return RULES[use.name](theory, *use.args)
