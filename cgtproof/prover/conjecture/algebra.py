"""Exact linear algebra and recurrences. Only this module imports sympy, which is slow to load."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from sympy import QQ, Poly, Rational, Symbol, sequence
from sympy.polys.matrices import DomainMatrix

from cgtproof.engine import spend
from cgtproof.kernel.dyadic import Dyadic

Column = Sequence[Dyadic]
# Coefficients, by the number of the column that each multiplies.
Combination = dict[int, Fraction]


def combination(columns: Sequence[Column], target: Column) -> Combination | None:
    """The target as a combination of columns, the earliest of them if there is a choice."""
    rows, pivots = _reduced([*columns, target])
    if len(columns) in pivots:
        return None
    return {column: row[-1] for row, column in zip(rows, pivots, strict=False) if row[-1]}


def with_one_more(
    base: Sequence[Column], extras: Sequence[Column], target: Column
) -> Iterator[Combination]:
    """Each way to make the target from the base and one extra column, if the base is not enough.

    The extras are numbered after the base.
    """
    rows, pivots = _reduced([*base, target, *extras])
    if len(base) not in pivots:
        return
    last = pivots.index(len(base))
    for number in range(len(base), len(base) + len(extras)):
        parts = [row[number + 1] for row in rows]
        if parts[last] and not any(parts[last + 1 :]):
            found = {pivots[i]: -parts[i] / parts[last] for i in range(last) if parts[i]}
            yield found | {number: 1 / parts[last]}


def growth_rates(values: Column) -> dict[Fraction, int]:
    """The rational roots of the shortest recurrence of a sequence, with their multiplicities."""
    spend(20 * len(values) ** 2)
    terms = [Rational(v.numerator, v.denominator) for v in values]
    weights = sequence(terms, (Symbol("n"), 0, len(terms) - 1)).find_linear_recurrence(len(terms))
    roots = Poly([1, *[-w for w in weights]], Symbol("z")).ground_roots() if weights else {}
    return {Fraction(root.p, root.q): times for root, times in roots.items()}


def _reduced(columns: Sequence[Column]) -> tuple[list[list[Fraction]], tuple[int, ...]]:
    """The reduced row echelon form, and its pivots."""
    rows = [[QQ(v.numerator, v.denominator) for v in row] for row in zip(*columns, strict=True)]
    spend(len(rows) * len(columns) * min(len(rows), len(columns)) // 8)
    matrix, pivots = DomainMatrix(rows, (len(rows), len(columns)), QQ).rref()
    reduced = matrix.to_list()[: len(pivots)]
    return [[Fraction(int(v.numerator), int(v.denominator)) for v in r] for r in reduced], pivots
