"""Certificates to JSON and back. Equal certificates give the same bytes."""

import json
import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from typing import Any

import msgspec

from cgtproof.kernel.boards import board, interpreter, ruleset
from cgtproof.kernel.certificate import VERSION, Certificate
from cgtproof.kernel.dyadic import MAX_EXPONENT, numeral
from cgtproof.kernel.errors import LimitReached, Rejected, require
from cgtproof.kernel.rewrites import GridRules
from cgtproof.kernel.terms import Sort, Term, call, literal, make, subterms, variable
from cgtproof.kernel.words import read_factors, word

FORMAT = "cgtproof certificate"
NUMERAL = r"^-?[0-9]+(/[1-9][0-9]*)?$"
# A term this tall goes in the table of shared terms, which keeps the JSON shallow.
_TALL = 16


def encode(certificate: Certificate) -> bytes:
    roots: list[Term] = []
    msgspec.to_builtins(certificate, enc_hook=roots.append)
    terms = sorted(subterms(*roots))  # shorter terms first, so each follows its arguments
    uses = Counter(roots + [arg for term in terms for arg in term.args])
    written: dict[Term, Any] = {}
    shared: list[Any] = []
    for term in terms:
        written[term] = _write(term, [written[arg] for arg in term.args])
        if term.op != "literal" and (uses[term] > 1 or term.order[0] % _TALL == 0):
            shared.append(written[term])
            written[term] = len(shared) - 1
    body = msgspec.to_builtins(certificate, enc_hook=written.__getitem__)
    document = {"format": FORMAT, "version": VERSION, **body, "terms": shared}
    return (_layout(document, "") + "\n").encode()


def _write(term: Term, args: list[Any]) -> Any:
    if term.op == "literal":
        return numeral(term.value)
    if term.op == "ruleset":
        return [term.op, msgspec.to_builtins(interpreter(term).rules)]
    if term.op in ("board", "word"):
        return [term.op, args[0], term.name, *args[1:]]
    named = [term.name, term.sort.value] if term.op in ("variable", "call") else []
    return [term.op, *named, *args]


def _layout(data: Any, indent: str) -> str:
    """JSON with one row, instance or term on each line, so that changes diff well."""
    if not isinstance(data, dict) or (indent and not {"rows", "instances"} & set(data)):
        return json.dumps(data, separators=(",", ":"))
    fields = []
    for key, value in data.items():
        text = _layout(value, indent + " ")
        if key in ("definitions", "steps", "rows", "instances", "terms") and value:
            items = [f"{indent}  {_layout(item, indent + '  ')}" for item in value]
            text = "[\n" + ",\n".join(items) + f"\n{indent} ]"
        fields.append(f'{indent} "{key}": {text}')
    return "{\n" + ",\n".join(fields) + f"\n{indent}}}"


def decode(data: bytes) -> Certificate:
    """Read a certificate. This checks its shape and sorts, and nothing that it claims."""
    try:
        return _decode(json.loads(data, object_pairs_hook=_without_duplicates))
    except json.JSONDecodeError as error:
        raise Rejected(f"not a valid certificate: line {error.lineno} is not JSON") from None
    except (ValueError, msgspec.ValidationError) as error:
        # These errors quote the certificate, which must not speak for the checker.
        step = re.search(r" - at `\$\.steps\[([0-9]{1,9})\][^`]*`\Z", str(error))
        place = f"step {step[1]}" if step else "a field"
        is_new = re.match("Object contains unknown field|Invalid (enum )?value", str(error))
        fault = "is unknown; a newer cgtproof may know it" if is_new else "is malformed"
        raise Rejected(f"not a valid certificate: {place} {fault}") from None
    except (RecursionError, MemoryError):
        raise LimitReached("the certificate is too large or too deeply nested") from None


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Two readers could disagree on which of two equal keys counts."""
    require(len(dict(pairs)) == len(pairs), "not a valid certificate: a key is given twice")
    return dict(pairs)


def _decode(document: Any) -> Certificate:
    require(
        isinstance(document, dict) and document.pop("format", None) == FORMAT,
        "not a cgtproof certificate",
    )
    version = document.pop("version", None)
    require(
        type(version) is int and version == VERSION,
        f"the certificate's format is not version {VERSION}; a newer cgtproof may read it",
    )
    shared: list[Term] = []
    for entry in msgspec.convert(document.pop("terms", []), list[Any]):
        shared.append(_read(entry, shared))
    return msgspec.convert(document, Certificate, dec_hook=lambda _, term: _read(term, shared))


def _read(data: Any, shared: list[Term]) -> Term:
    match data:
        case int() if type(data) is int and 0 <= data < len(shared):
            return shared[data]
        case str() if re.fullmatch(NUMERAL, data):
            if len(data) > 2 * MAX_EXPONENT:
                raise LimitReached("a number has too many digits")
            return literal(Fraction(*[int(Decimal(digits)) for digits in data.split("/")]))
        case ["variable", str(name), str(sort)] if sort in list(Sort):
            return variable(name, Sort(sort))
        case ["call", str(name), str(sort), *args] if sort in list(Sort):
            return call(name, Sort(sort), *[_read(arg, shared) for arg in args])
        case ["ruleset", dict(rules)]:
            return ruleset(msgspec.convert(rules, GridRules))
        case ["board", rules, str(text)]:
            return board(_read(rules, shared), text)
        case ["word", rules, str(text), *counts]:
            factors = read_factors(text, [_read(n, shared) for n in counts])
            return word(_read(rules, shared), factors)
        case [str(op), *args]:
            return make(op, *[_read(arg, shared) for arg in args])
    raise Rejected("not a valid certificate: a term is malformed, or is for a newer cgtproof")
