"""A shorter condition on numbers, which z3 finds to be equivalent to a long one."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations, product
from operator import and_ as both
from random import Random
from typing import Any

from cgtproof.kernel.build import ONE, and_, iff, not_, or_
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.polynomials import polynomial
from cgtproof.kernel.smt import Query, Solver, is_arithmetic
from cgtproof.kernel.terms import INT, Term, literal, make, subterms
from cgtproof.kernel.theory import Theory
from cgtproof.language.print.arithmetic import comparison, written

Point = dict[Term, Dyadic]
_Form = tuple[tuple[Term, Dyadic], ...]
_PLAIN = ("variable", "literal", "add", "mul", "div", "<=", "===", "and", "or", "not")
_SAMPLES, _ROUNDS, _TRIES, _LONGEST = 500, 12, 3, 3


def size(claim: Term) -> int:
    return sum(map(size, claim.args)) if claim.op in ("and", "or", "not") else 1


def shortened(theory: Theory, solver: Solver, known: Term, claim: Term) -> Term:
    """The same wherever `known` holds. It is fitted to points, and z3 adds any that it misses."""
    given, wanted = theory.simplify(known), theory.simplify(claim)
    names = sorted(given.free | wanted.free)
    if not all(term.op in _PLAIN for term in subterms(given, wanted)):
        return claim
    random, pool = Random(0), list(dict.fromkeys(_conditions(wanted)))
    samples = ({x: _sample(x, random) for x in names} for _ in range(8 * _SAMPLES))
    points = [point for point in samples if _value(given, point)][:_SAMPLES]
    simplified = [theory.simplify(condition) for condition in pool]
    masks = [_mask(each, points) for each in (wanted, *simplified)]
    for _ in range(_ROUNDS):
        every = (1 << len(points)) - 1
        covers = [c for _ in range(_TRIES) if (c := _cover(masks[0], masks[1:], every, random))]
        cubes = min(covers, key=lambda cover: sum(map(len, cover)), default=None)
        if cubes is None or sum(map(len, cubes)) >= size(claim):
            break
        found = _joined("or", [_joined("and", [pool[i] for i in cube]) for cube in cubes])
        query = Query(theory.simplify(and_(given, not_(iff(wanted, found)))))
        answer, z3_solver = solver.run(query)
        if answer != "sat" or any(x.sort is not INT for x in names):
            return found if answer == "unsat" else claim
        point = _point(query, z3_solver, names)
        masks = [
            m | _value(c, point) << len(points)
            for m, c in zip(masks, (wanted, *simplified), strict=True)
        ]
        points.append(point)
    return claim


def listed(claim: Term) -> Term:
    """`n ≠ 1 and n ≠ 2 and n ≠ 5` as `not n in [1, 2, 5]`, and likewise for `=` and `or`."""
    if claim.op not in ("and", "or"):
        return claim
    relation, groups = "!=" if claim.op == "and" else "=", dict[Term, list[Term]]()
    for part in map(listed, claim.args):
        is_constant = part.op == relation and part.args[1].op == "literal"
        groups.setdefault(part.args[0] if is_constant else part, []).append(part)
    parts = []
    for x, group in groups.items():
        among = (
            make("in", x, make("list", *[each.args[1] for each in group])) if group[2:] else None
        )
        parts += [among if relation == "=" else not_(among)] if among else group
    return _joined(claim.op, parts)


def _sample(x: Term, random: Random) -> Dyadic:
    return random.randint(-12, 16) if x.sort is INT else Fraction(random.randint(-10, 10), 4)


def _point(query: Query, solver: Any, names: Sequence[Term]) -> Point:
    import z3

    unknowns = {x: z3.Int(query.names.get(x, "unused"), solver.ctx) for x in names}
    return {x: solver.model().eval(v, model_completion=True).as_long() for x, v in unknowns.items()}


def _joined(op: str, parts: Sequence[Term]) -> Term:
    return parts[0] if len(parts) == 1 else (and_ if op == "and" else or_)(*parts)


def _conditions(claim: Term) -> Iterator[Term]:
    """Bounds and residues near those that the claim has, the plainest first."""
    marks: dict[_Form, set[Dyadic]] = {((x, 1),): {0} for x in sorted(claim.free)}
    for atom in filter(is_arithmetic, subterms(claim)):
        p = polynomial(atom.args[0])
        constant = p.pop(ONE, 0)
        if all(m.op == "variable" for m in p):
            sign = 1 if p[min(p)] > 0 else -1
            form = tuple((m, sign * p[m]) for m in sorted(p))
            near = (-1, 0, 1) if _is_whole(form) else (0,)
            marks.setdefault(form, set()).update(-sign * constant + d for d in near)
    yield from _bounds(marks, (">=", "<="))
    yield from _bounds({f: v for f, v in marks.items() if not _is_whole(f)}, (">", "<"))
    yield from _bounds(marks, ("=",))
    for m in sorted({int(t.args[1].value) for t in subterms(claim) if t.op == "div"}):
        for form, op, r in product(filter(_is_whole, marks), ("=", "!=")[: m - 1], range(m)):
            yield make(op, make("mod", written(dict(form)), literal(m)), literal(r))
    yield from _bounds(marks, ("!=",))


def _is_whole(form: _Form) -> bool:
    return all(x.sort is INT for x, _ in form)


def _bounds(marks: dict[_Form, set[Dyadic]], relations: Sequence[str]) -> Iterator[Term]:
    for form, values in marks.items():
        for value, relation in product(sorted(values), relations):
            yield comparison({**dict(form), ONE: -value}, relation)


def _value(term: Term, point: Point) -> Any:
    if term.op in ("variable", "literal"):
        return point[term] if term.op == "variable" else term.value
    values = [_value(arg, point) for arg in term.args]
    match term.op, values:
        case "add" | "mul" | "div", (a, b):
            return a + b if term.op == "add" else a * b if term.op == "mul" else a // b
        case "<=" | "===", (a, b):
            return a <= b if term.op == "<=" else a == b
    return all(values) if term.op == "and" else any(values) == (term.op == "or")


def _mask(claim: Term, points: Sequence[Point]) -> int:
    return sum(_value(claim, point) << place for place, point in enumerate(points))


def _cover(
    inside: int, masks: Sequence[int], every: int, random: Random
) -> list[tuple[int, ...]] | None:
    """For each point not yet covered, the cube that covers most and holds nowhere outside."""
    cubes: dict[tuple[int, ...], int] = {}
    left, outside = inside, every & ~inside
    while left:
        point = 1 << random.choice([i for i in range(left.bit_length()) if left >> i & 1])
        true = [i for i, mask in enumerate(masks) if mask & point and ~mask & outside]
        candidates = (c for length in range(1, _LONGEST + 1) for c in combinations(true, length))
        held = {cube: reduce(both, [masks[i] for i in cube]) for cube in candidates}
        sound = [cube for cube, mask in held.items() if not mask & outside]
        if not sound:
            return None
        best = max(sound, key=lambda cube: ((held[cube] & left).bit_count(), -len(cube)))
        cubes[best], left = held[best], left & ~held[best]
    for cube in list(cubes):
        if not inside & ~reduce(int.__or__, [m for c, m in cubes.items() if c != cube], 0):
            del cubes[cube]
    return list(cubes)
