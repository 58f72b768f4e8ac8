"""Names in a certificate that a reader would take for the language's or a library's."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from cgtproof.kernel.boards import interpreter
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.rewrites import shapes_of
from cgtproof.kernel.terms import Term, subterms
from cgtproof.language import Def, load, read_expression
from cgtproof.language.keywords import BUILT_IN, SHIPPED_RULESETS
from cgtproof.language.modules import libraries
from cgtproof.language.print.names import safe_name


def warnings(certificate: Certificate) -> list[str]:
    """One for each well-known name under which the certificate means something else."""
    found = []
    for kind, name, meaning in _declared(certificate):
        printed = safe_name(name, ())
        for known, home in _known().items():
            if _looks_like(printed, known) and meaning != _usual(known):
                found.append(f"the {kind} `{printed}` here is not the `{known}` of {home}")
    return list(dict.fromkeys(found))


def _declared(certificate: Certificate) -> Iterator[tuple[str, str, object]]:
    bodies = [definition.body for definition in certificate.definitions]
    for term in subterms(*bodies, certificate.statement, *certificate.counterexample):
        if term.op == "ruleset":
            yield "ruleset", interpreter(term).rules.name, _moves(term)
    for definition in certificate.definitions:
        yield "definition", definition.name.partition("(")[0], _meaning(definition)


def _looks_like(name: str, known: str) -> bool:
    """Another alphabet has letters that pass for Latin ones, and a clash adds `'` or `_`."""
    name = unicodedata.normalize("NFKC", name).rstrip("'_")
    if len(name) != len(known) or not any(map(str.isascii, name)):
        return False
    return all(a == b or not a.isascii() for a, b in zip(name, known, strict=True))


@cache
def _known() -> dict[str, str]:
    """Each name, and whose it is. A library is read properly only when one of its names is met."""
    known = dict.fromkeys(sorted(BUILT_IN), "the language")
    for library, path in libraries().items():
        names = re.findall(r"(?m)^(?:def|ruleset) (\w+)", path.read_text(encoding="utf-8"))
        known |= dict.fromkeys(names, f"the library {library}")
    return known


@cache
def _usual(name: str) -> object:
    if name in BUILT_IN:
        return None
    if name in SHIPPED_RULESETS:
        return _moves(read_expression(f'{name}("")').term.args[0])
    declared = [d for path in libraries().values() for d in load(path) if isinstance(d, Def)]
    return next(_meaning(d) for each in declared for d in each.definitions if d.name == name)


def _moves(ruleset: Term) -> object:
    """The same moves may be written in several ways."""
    rules = interpreter(ruleset).rules
    return [set().union(*map(shapes_of, side)) for side in (rules.left, rules.right)]


def _meaning(definition: Definition) -> object:
    return definition.head, definition.types, definition.body
