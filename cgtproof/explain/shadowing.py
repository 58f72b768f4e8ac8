"""Names in a certificate that a reader would take for the language's or a library's."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import starmap

from cgtproof.kernel.boards import interpreter
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.rewrites import shapes_of
from cgtproof.kernel.terms import Term, call, subterms, variable
from cgtproof.language import Def, SourceError, load, read_expression, show
from cgtproof.language.keywords import BUILT_IN
from cgtproof.language.modules import libraries, library_names
from cgtproof.language.print.names import safe_name, split_specialised


def warnings(certificate: Certificate) -> list[str]:
    """One for each well-known name under which the certificate means something else."""
    found = []
    for kind, name, head, meaning in _declared(certificate):
        printed = safe_name(name, ())
        for known, home in _known().items():
            if _looks_like(printed, known) and meaning != _usual(known, head):
                found.append(f"the {kind} `{printed}` here is not the `{known}` of {home}")
    return list(dict.fromkeys(found))


def _declared(certificate: Certificate) -> Iterator[tuple[str, str, Term | None, object]]:
    bodies = [term for definition in certificate.definitions for term in definition.terms]
    for term in subterms(*bodies, certificate.statement, *certificate.counterexample):
        if term.op == "ruleset":
            yield "ruleset", interpreter(term).rules.name, None, _moves(term)
    for definition in certificate.definitions:
        yield "definition", definition.name.partition("(")[0], definition.head, _meaning(definition)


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
    return known | {name: f"the library {library}" for name, library in library_names().items()}


@cache
def _usual(name: str, head: Term | None) -> object:
    """For a definition that is given lists, the head's name has them."""
    if name in BUILT_IN:
        return None
    if library_names()[name] == "rulesets":
        return _moves(read_expression(f'{name}("")').term.args[0])
    if head and split_specialised(head):
        variables = {f"x{at}": x.sort for at, x in enumerate(head.args)}
        use = call(head.name, head.sort, *starmap(variable, variables.items()))
        with suppress(SourceError):
            return _meaning(read_expression(show(use), variables=variables).definitions[-1])
        return None
    return _meanings(library_names()[name]).get(name)


@cache
def _meanings(library: str) -> dict[str, object]:
    declared = [d for d in load(libraries()[library]) if isinstance(d, Def)]
    return {d.name: _meaning(d) for each in declared for d in each.definitions}


def _moves(ruleset: Term) -> object:
    """The same moves may be written in several ways."""
    rules = interpreter(ruleset).rules
    return [set().union(*map(shapes_of, side)) for side in (rules.left, rules.right)]


def _meaning(definition: Definition) -> object:
    return definition.head, definition.types, definition.terms
