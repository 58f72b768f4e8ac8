"""Lemmas as clauses, with the patterns whose matches say where to use them."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, islice, product
from typing import NamedTuple

from cgtproof.kernel.build import ONE, ZERO, and_, not_, or_
from cgtproof.kernel.dyadic import is_dyadic
from cgtproof.kernel.polynomials import add, polynomial
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import BINDERS, NUMBER, Term, fits, literal
from cgtproof.language.operators import BUILTINS, QUANTITIES
from cgtproof.prover.instantiation.ground import parts_of

Binding = dict[Term, Term]
# An atom, and whether it is asserted or denied.
Literal = tuple[Term, bool]
# Those that depend only on a game's value. Induction brings in too many of the others.
_QUANTITIES = {op for op in QUANTITIES if not BUILTINS[op].sees_form}
_ARITHMETIC = ("add", "mul", "div", "if")


class Trigger(NamedTuple):
    """A literal's atom, to be matched where the literal is false; or a term, matched anywhere."""

    pattern: Term
    holds: bool | None


def clauses(claim: Term, most: int, holds: bool = True) -> list[tuple[Literal, ...]]:
    """The conjunctive normal form of a simplified claim, or of its negation."""
    match claim.op, claim.args:
        case "not", (inner,):
            return clauses(inner, most, not holds)
        case "<->", (a, b):
            b = b if holds else not_(b)
            return clauses(and_(or_(not_(a), b), or_(a, not_(b))), most)
        case "if", (c, a, b):
            a, b = (a, b) if holds else (not_(a), not_(b))
            return clauses(and_(or_(not_(c), a), or_(c, b)), most)
        case "and" | "or", parts:
            forms = [clauses(part, most, holds) for part in parts]
            if (claim.op == "and") == holds:
                return [clause for form in forms for clause in form]
            merged = (tuple(dict.fromkeys(sum(choice, ()))) for choice in product(*forms))
            kept = islice(merged, most)
            return [c for c in kept if not any((atom, not sign) in c for atom, sign in c)]
    return [((claim, holds),)]


def triggers(clause: tuple[Literal, ...], variables: frozenset[Term]) -> list[tuple[Trigger, ...]]:
    """The smallest sets of patterns that give a value to every variable of the clause."""
    needed = variables.intersection(x for atom, _ in clause for x in atom.free)
    whole = [Trigger(atom, not sign) for atom, sign in clause if not is_arithmetic(atom)]
    inner = {part: None for atom, _ in clause for part in parts_of(atom) if part is not atom}
    terms = [Trigger(t, None) for t in inner if t.args and t.op not in (*_ARITHMETIC, "side")]
    options = {t: bound for t in whole + terms if (bound := _bound_by(t.pattern) & needed)}
    found: list[tuple[Trigger, ...]] = []
    for size in (1, 2, 3):
        for chosen in combinations(options, size) if size < 3 or not found else ():
            covers = frozenset().union(*[options[t] for t in chosen]) == needed
            if covers and not any(set(smaller) <= set(chosen) for smaller in found):
                found.append(chosen)
    # Patterns that share nothing match in every combination, so they come last.
    found.sort(
        key=lambda chosen: (_is_loose(chosen, options), sum(t.holds is None for t in chosen))
    )
    joined = [chosen for chosen in found if not _is_loose(chosen, options)]
    # Quantities are few, so they may be matched in every combination.
    loose = [c for c in found if c not in joined and all(t.holds is None for t in c)]
    joined += [c for c in loose if any(t.pattern.op in _QUANTITIES for t in c)][:1]
    others = [atom.op for atom, _ in clause if not is_arithmetic(atom)]
    if others == ["exists"] and (len(clause) == len(needed) == 1 or not found):
        # Nothing in a goal need look like a statement that something exists.
        joined.append(tuple(Trigger(x, None) for x in sorted(needed)))
    return (joined or found)[:8] if needed else [()]


def _is_loose(chosen: tuple[Trigger, ...], bound: dict[Trigger, frozenset[Term]]) -> bool:
    pairs = combinations(chosen, 2)
    return len(chosen) > 1 and all(bound[a].isdisjoint(bound[b]) for a, b in pairs)


def _bound_by(pattern: Term) -> frozenset[Term]:
    if pattern.op in _ARITHMETIC and fits(pattern, NUMBER):
        return frozenset(filter(None, [_unknown(pattern)]))
    if pattern.op == "variable":
        return pattern.free
    return frozenset().union(*map(_bound_by, pattern.args)) & pattern.free


def _unknown(number: Term) -> Term | None:
    """The x of a pattern a·x + b."""
    monomials = [m for m in polynomial(number) if m is not ONE]
    return monomials[0] if len(monomials) == 1 and monomials[0].op == "variable" else None


def match(pattern: Term, term: Term, variables: frozenset[Term], binding: Binding) -> bool:
    """Extend the binding so that the pattern becomes the term. Hard arithmetic matches anything."""
    if pattern.op == "variable" and (pattern in variables or pattern in binding):
        return fits(term, pattern.sort) and binding.setdefault(pattern, term) is term
    if pattern.free.isdisjoint(variables) and pattern.free.isdisjoint(binding):
        return pattern is term
    if pattern.op in _ARITHMETIC and fits(pattern, NUMBER):
        x, p = _unknown(pattern), polynomial(pattern)
        if x is None or not is_dyadic(scale := 1 / Fraction(p[x])) or not fits(term, NUMBER):
            return fits(term, NUMBER)
        return match(x, add(ZERO, add(term, literal(p.get(ONE, 0)), -1), scale), variables, binding)
    if (pattern.op, pattern.name, len(pattern.args)) != (term.op, term.name, len(term.args)):
        return False
    pairs: Iterator[tuple[Term, Term]] = zip(pattern.args, term.args, strict=True)
    if pattern.op == "===" and not is_arithmetic(pattern):
        # The sides are sorted, so a pattern's may be the other way round.
        for sides in (term.args, term.args[::-1]):
            tried = dict(binding)
            if all(match(p, t, variables, tried) for p, t in zip(pattern.args, sides, strict=True)):
                binding.update(tried)
                return True
        return False
    if pattern.op not in BINDERS:
        return all(match(p, t, variables, binding) for p, t in pairs)
    own, other = next(pairs)
    inner = {**binding, own: other}
    if not all(match(p, t, variables, inner) for p, t in pairs):
        return False
    binding.update({x: v for x, v in inner.items() if x is not own})
    return all(
        other not in v.free or x not in pattern.free for x, v in inner.items() if x is not own
    )
