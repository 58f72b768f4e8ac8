"""Comparisons of numbers as inequalities, and their refutations as `Linear.lean` has them."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from cgtproof.export.lean.solver.inequalities import LinearRow, Refutation, Split
from cgtproof.export.lean.text import DECIDE
from cgtproof.export.lean.text.module import LeanModule, apply
from cgtproof.export.lean.text.terms import is_cast, is_numeric
from cgtproof.kernel.dyadic import numeral
from cgtproof.kernel.terms import INT, NUMBER, Term, variable
from cgtproof.language.traversal import transform

_RELATIONS = {"<=": "le", "<": "lt", "===": "eq"}
# Lean splits a longer list with `let`, and then no longer knows the type of its items.
_LONGEST_LITERAL = 32


def is_comparison(claim: Term) -> bool:
    return claim.op in _RELATIONS and is_numeric(claim.args[0])


def is_constraint(claim: Term) -> bool:
    """A disequality is a choice of two constraints, unless it is false whatever its atoms are."""
    if claim.op == "not" and is_comparison(denied := claim.args[0]):
        return denied.op != "===" or not any(r.terms or r.constant for r in rows_of(denied))
    return is_comparison(claim)


@cache
def is_constant(term: Term) -> bool:
    return is_linear(term) and all(map(is_constant, term.args))


def is_linear(term: Term) -> bool:
    """Whether the term is linear in its arguments. Any other is an atom."""
    if term.op == "mul":
        return any(map(is_constant, term.args))
    return term.op in ("literal", "add", "neg") or is_cast(term)


def _leaves(term: Term, k: Fraction) -> Iterator[tuple[Term | None, Fraction]]:
    if term.op == "literal":
        yield None, k * term.value
    elif not is_linear(term):
        yield term, k
    elif term.op == "mul":
        factor, other = term.args if is_constant(term.args[0]) else term.args[::-1]
        yield from _leaves(other, sum((c for _, c in _leaves(factor, k)), Fraction(0)))
    else:
        for arg in term.args:
            yield from _leaves(arg, -k if term.op == "neg" else k)


def _gap(low: Term, high: Term, strict: bool) -> LinearRow:
    terms: dict[Term | None, Fraction] = {None: Fraction(0)}
    for atom, c in (*_leaves(high, Fraction(1)), *_leaves(low, Fraction(-1))):
        terms[atom] = terms.get(atom, 0) + c
    return LinearRow({x: c for x, c in terms.items() if x and c}, terms[None], strict)


@cache
def rows_of(constraint: Term) -> list[LinearRow]:
    if constraint.op == "not":
        low, high = constraint.args[0].args
        return [_gap(high, low, constraint.args[0].op != "<")]
    low, high = constraint.args
    rows = [_gap(low, high, constraint.op == "<")]
    return [*rows, _gap(high, low, False)] if constraint.op == "===" else rows


class Arithmetic:
    def __init__(self, module: LeanModule) -> None:
        self._module = module
        self._lemmas: dict[tuple[Term, ...], str] = {}

    def absurd(self, constraints: Sequence[Term], refutation: Refutation) -> str:
        """A function from proofs of the constraints to `False`."""
        writer = _Writer()
        general = tuple(transform(claim, writer.variable_for) for claim in constraints)
        if general not in self._lemmas:
            show, variables = self._module.written, list(writer.variables.values())
            statement = " → ".join([*[show(claim, 26) for claim in general], "False"])
            lists = [[show(x) for x in variables if x.sort is sort] for sort in (INT, NUMBER)]
            lists.append([writer.constraint(claim) for claim in constraints])
            rows = [row for claim in constraints for row in rows_of(claim)]
            args = [*map(_listed, lists), writer.proof(refutation, rows)]
            proof = apply("Linear.refute", *args, DECIDE)
            lemma = self._module.theorem(statement, proof, variables)
            self._lemmas[general] = lemma.strip("()").split()[0]
        return self._module.apply(self._lemmas[general], *writer.variables)


def _listed(items: Sequence[str]) -> str:
    if len(items) <= _LONGEST_LITERAL:
        return f"[{', '.join(items)}]"
    return f"({' :: '.join(items)} :: [])"


class _Writer:
    """Gives each atom a variable, and a place among those of its sort."""

    def __init__(self) -> None:
        self.variables: dict[Term, Term] = {}
        self._places: dict[Term, int] = {}

    def variable_for(self, term: Term) -> Term | None:
        """None unless the term is an atom."""
        if not is_numeric(term) or is_linear(term):
            return None
        place = self._places.setdefault(term, sum(x.sort is term.sort for x in self._places))
        name = f"{'i' if term.sort is INT else 'x'} {place}"
        return self.variables.setdefault(term, variable(name, term.sort))

    def constraint(self, claim: Term) -> str:
        comparison = claim.args[0] if claim.op == "not" else claim
        relation = _RELATIONS[comparison.op]
        relation = relation if comparison is claim else f"not{relation.title()}"
        sides = " ".join(map(self._expression, comparison.args))
        return f".{'whole' if comparison.args[0].sort is INT else 'number'} .{relation} {sides}"

    def _expression(self, term: Term) -> str:
        if term.op == "literal":
            top, halvings = numeral(term.value.numerator), term.value.denominator.bit_length() - 1
            return f"(.frac {top} {halvings})" if halvings else f"(.nat {top})"
        if not is_linear(term):
            return f"(.var {self._places[term]})"
        if is_cast(term) and term.args[0].op == "literal":
            return self._expression(term.args[0])
        return apply(".cast" if is_cast(term) else f".{term.op}", *map(self._expression, term.args))

    def proof(self, refutation: Refutation, rows: list[LinearRow]) -> str:
        if isinstance(refutation, Split):
            row = refutation.row
            terms = ", ".join(f"({2 * self._places[x]}, {c})" for x, c in row.terms.items())
            yes = self.proof(refutation.yes, [*rows, row])
            no = self.proof(refutation.no, [*rows, refutation.opposite])
            return f"(.split ({row.constant}) [{terms}] {yes} {no})"
        cuts = list(dict.fromkeys(_cuts(refutation)))
        rows = rows + cuts
        text = f"(.sum {_copies(refutation.sources(), rows)[0]})"
        for cut in reversed(cuts):
            copies, divisor = _copies(cut.parts, rows)
            text = f"(.cut {copies} {numeral(divisor - 1)} {text})"
        return text


def _cuts(row: LinearRow) -> Iterator[LinearRow]:
    """Each after those that it rests on."""
    for part in row.parts:
        yield from _cuts(part)
    if row.kind == "cut":
        yield row


def _copies(parts: dict[LinearRow, Fraction], rows: list[LinearRow]) -> tuple[str, int]:
    scale = math.lcm(*[k.denominator for k in parts.values()])
    pairs = [f"({rows.index(row)}, {numeral(k * scale - 1)})" for row, k in parts.items()]
    return f"[{', '.join(pairs)}]", scale
