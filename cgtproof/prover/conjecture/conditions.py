"""Conditions for tables of truth values, and formulas for tables of outcomes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby

from cgtproof.kernel.build import FALSE, TRUE, and_, not_, or_, truth
from cgtproof.kernel.terms import Term, literal, make
from cgtproof.language.operators import A_GAME_IN
from cgtproof.language.print.arithmetic import readable
from cgtproof.prover.conjecture.numbers import Axes
from cgtproof.prover.conjecture.observations import Table
from cgtproof.prover.conjecture.periods import exact_period, ultimate_period
from cgtproof.prover.conjecture.predicates import joined
from cgtproof.prover.conjecture.regions import Region
from cgtproof.prover.errors import Stuck

_MOST_CASES = 4
_THRESHOLDS = range(3, 9)


def condition(axes: Axes, table: Table) -> Term | None:
    """What holds exactly where the table is true."""
    if len(answers := set(table.values())) == 1:
        return truth(answers.pop())
    if axes.sequence(table):
        return axes.shortest(_periodic(axes, table), table)
    opposite = _region(axes, {place: not holds for place, holds in table.items()})
    return axes.shortest([_region(axes, table), opposite and _negated(opposite)], table)


def outcome_formula(axes: Axes, table: Table) -> Term | None:
    """The outcome of a game that is 1, −1, * or 0 by cases."""
    if run := axes.sequence(table):
        parts = axes.by_residue(table, exact_period(run) or 0)
        letters = [next(iter(part.values())) for part in parts]
        return make("outcome", axes.listed([A_GAME_IN[x] for x in letters])) if letters else None
    cases, rest = [], dict(table)
    while len(letters := sorted(set(rest.values()))) > 1:
        found = [(condition(axes, {p: y == x for p, y in rest.items()}), x) for x in letters]
        if not (known := [(c, x) for c, x in found if c]):
            return None
        cases.append(min(known, key=lambda case: len(repr(case[0]))))
        rest = {place: x for place, x in rest.items() if x != cases[-1][1]}
    game = A_GAME_IN[letters[0]]
    for test, letter in reversed(cases):
        game = make("if", test, A_GAME_IN[letter], game)
    return make("outcome", game)


def _periodic(axes: Axes, table: Table) -> Iterator[Term]:
    """Ways to state an ultimately periodic condition, with its exceptions."""
    if not (found := ultimate_period(axes.sequence(table))):
        return
    (n,), (first,), period = axes.variables, min(table), found[0]
    start = first + found[1]
    residues = {k % period for k in range(start, start + period) if table[k,]}
    pattern = _among_residues(n, residues, period)
    extra = [k for k in range(first, start) if table[k,] and k % period not in residues]
    missing = [k for k in range(first, start) if not table[k,] and k % period in residues]
    unlike = [make("!=", n, literal(k)) for k in missing]
    yield _any([*_runs(n, extra, first), _all([pattern, *unlike])])
    for low in {start, *[k + 1 for k in missing[-1:]]}:
        early = [k for k in range(first, start) if table[k,] and (k < low or k in extra)]
        yield _any([*_runs(n, early, first), _all([make(">=", n, literal(low)), pattern])])


def _among_residues(n: Term, residues: set[int], period: int) -> Term:
    if period == 1:
        return truth(bool(residues))
    residue, others = make("mod", n, literal(period)), set(range(period)) - residues
    if len(others) == 1 < len(residues):
        return make("!=", residue, literal(others.pop()))
    return _any(_runs(residue, sorted(residues), 0, period - 1))


def _runs(x: Term, values: list[int], least: int, most: int | None = None) -> Iterator[Term]:
    """Claims, one of which holds just when x, which is from `least` to `most`, is a value."""
    single: list[Term] = []
    for _, group in groupby(enumerate(values), lambda pair: pair[1] - pair[0]):
        run = [value for _, value in group]
        low, high = literal(run[0]), literal(run[-1])
        if len(run) > 1 and (run[0] == least or run[-1] == most):
            yield make("<=", x, high) if run[0] == least else make(">=", x, low)
        elif len(run) > 2:
            yield and_(make("<=", low, x), make("<=", x, high))
        else:
            single += map(literal, run)
    if single:
        yield make("in", x, make("list", *single)) if single[1:] else make("=", x, single[0])


def _region(axes: Axes, table: Table) -> Term | None:
    region = Region(axes.context, axes.variables, _THRESHOLDS, _MOST_CASES)
    points = {place: dict(zip(axes.variables, place, strict=True)) for place in table}
    region.predicates.widen()
    for modulus in (3, 4):
        region.predicates.add_modulus(modulus)
    region.losing = [points[place] for place, holds in table.items() if not holds]
    with suppress(Stuck):
        region.add(points[place] for place, holds in table.items() if holds)
        region.refresh()
        return region.guard
    return None


def _negated(claim: Term) -> Term:
    opposites = {"<=": ">", ">=": "<", "<": ">=", ">": "<=", "=": "!=", "!=": "="}
    if claim.op in opposites:
        return make(opposites[claim.op], *claim.args)
    if claim.op in ("and", "or"):
        return joined(or_ if claim.op == "and" else and_, map(_negated, claim.args))
    return readable(not_(claim))


def _all(claims: Iterable[Term]) -> Term:
    claims = [claim for claim in claims if claim is not TRUE]
    return FALSE if FALSE in claims else joined(and_, claims)


def _any(claims: Iterable[Term]) -> Term:
    return joined(or_, [claim for claim in claims if claim is not FALSE])
