"""Kernel terms and certificates, written briefly and with no help from the language package.

`t("(<= #0 (times n {#0 | *}))")` is a term in prefix notation. `#x` is the number x as a game,
and `(f:game n)` is a call. A variable's letter gives its sort.
"""

import re
from fractions import Fraction

import pytest

from cgtproof.kernel.build import STAR, TRUE, UP, form, num
from cgtproof.kernel.certificate import Certificate, Deduction, Part, Reply, Row, Rule
from cgtproof.kernel.checker import verify
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import GAME, INT, NUMBER, Sort, call, literal, make, variable

WORDS = {"*": STAR, "up": UP, "true": TRUE, "false": make("or")}
for letters, sort in (("abijkmn", INT), ("xyz", NUMBER), ("ABGHKXY", GAME)):
    WORDS |= {letter: variable(letter, sort) for letter in letters}
WORDS["X'"] = variable("X'", GAME)


def t(text):
    tokens = re.findall(r"[(){}#]|[^\s(){}#]+", text)
    term = _read(tokens)
    assert not tokens
    return term


def _read(tokens):
    token = tokens.pop(0)
    if token == "#":
        return num(_read(tokens))
    if token == "{":
        return form(_until("|", tokens), _until("}", tokens))
    if token == "(":
        op, _, sort = tokens.pop(0).partition(":")
        args = _until(")", tokens)
        return call(op, Sort(sort), *args) if sort else make(op, *args)
    if re.match(r"-?\d", token):
        return literal(Fraction(token))
    return WORDS.get(token) or make(token)


def _until(end, tokens):
    terms = []
    while tokens[0] != end:
        terms.append(_read(tokens))
    tokens.pop(0)
    return terms


def terms(*texts):
    return tuple(map(t, texts))


def at(**values):
    return tuple((t(name), t(value)) for name, value in values.items())


def define(head, types, body, *measure):
    return Definition(t(head), terms(*types.split()), t(body), terms(*measure))


def rule(name, *args):
    return Rule(name, terms(*args))


def part(row, **values):
    return Part(row, at(**values))


def reply(move, *parts, choice=(), **base_case):
    return Reply(move, parts, terms(*choice), at(**base_case))


def first(guard, game, *replies, facts=()):
    return Row(t(guard), t(game), True, replies, facts)


def second(guard, game, *replies, facts=()):
    return Row(t(guard), t(game), False, replies, facts)


def deduce(goal, *instances, measure=()):
    return Deduction(t(goal), instances, terms(*measure))


def proof(statement, *steps, definitions=()):
    return Certificate("test", "proved", t(statement), steps, definitions=definitions)


def steps(*steps, definitions=()):
    """A certificate that stands or falls with these steps and definitions."""
    return proof("true", *steps, deduce("true"), definitions=definitions)


def assert_verdict(certificate, reason):
    """The kernel rejects for this reason; or accepts, if it is None."""
    if reason is None:
        assert verify(certificate) is None
    else:
        with pytest.raises(Rejected, match=re.escape(reason)):
            verify(certificate)


def cases(table):
    """Run a test on each `name: (certificate, reason)`."""
    return pytest.mark.parametrize(("certificate", "reason"), table.values(), ids=list(table))
