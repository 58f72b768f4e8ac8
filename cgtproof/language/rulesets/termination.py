"""The search for a measure that every move lowers, which is the kernel's proof that play ends.

Pagodas are chosen one at a time. Each raises no rule that is still open, and settles something.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, product

from cgtproof.kernel.errors import LimitReached
from cgtproof.kernel.rewrites import Pagoda, Rewrite, Shape, Vector, lowers
from cgtproof.language.limits import MAX_WEIGHINGS
from cgtproof.language.rulesets.constraints import Constraint, Inequalities, remaining
from cgtproof.language.rulesets.shapes import live_cells, shapes_in, written_cells

_MOST_WEIGHTINGS = 300
_SOLVING = 500  # z3's cost, in weightings
_MOST_PRUNED = 8  # Pruning a longer measure costs more than it saves.

# The next pagoda, and the constraints that it leaves open.
_Progress = tuple[Pagoda, list[Constraint]]


def _turned(*growths: Vector) -> list[Vector]:
    signs = list(product((1, -1), repeat=2))
    turned = [(r * x, c * y) for a, b in growths for x, y in ((a, b), (b, a)) for r, c in signs]
    return list(dict.fromkeys(turned))


_GENTLE = _turned((0, 0), (0, 1), (1, 1))
# A steep growth lets one cell outweigh all before it in a line, or in reading order.
_STEEP = _turned((0, 2), (0, 4), (0, 16), (1, 2), (2, 2), (4, 4), (2, 16))


class TooCostly(Exception):
    """Reading a file has no time limit, so the search counts its work."""


class _Effort:
    def __init__(self) -> None:
        self._left = MAX_WEIGHINGS

    def spend(self, constraints: list[Constraint], weightings: int) -> None:
        self._left -= weightings * sum(len(constraint.shape.reads) for constraint in constraints)
        if self._left < 0:
            raise TooCostly


@lru_cache(maxsize=256)
def find_measure(shapes: tuple[Shape, ...]) -> tuple[Pagoda, ...] | None:
    constraints = [Constraint(shape, True, any(shape.period)) for shape in shapes]
    measure: list[Pagoda] = []
    effort = _Effort()
    while any(constraint.must_fall for constraint in constraints):
        found = _by_trial(constraints, effort) or _by_solver(constraints, effort)
        if found is None:
            return None
        measure.append(found[0])
        constraints = found[1]
    return _pruned(measure, shapes) if len(measure) <= _MOST_PRUNED else tuple(measure)


def first_obstacle(rewrites: Sequence[Rewrite]) -> int:
    """The index of the first rule that has no measure in common with those before it."""

    def fails(last: int) -> bool:
        return find_measure(shapes_in(rewrites[: last + 1])) is None

    return bisect_left(range(len(rewrites) - 1), True, key=fails)


def _unmet(constraints: list[Constraint]) -> tuple[int, int]:
    falls = sum(constraint.must_fall for constraint in constraints)
    return falls, sum(constraint.size for constraint in constraints) if falls else 0


def _cells(constraints: list[Constraint]) -> str:
    shapes = [constraint.shape for constraint in constraints]
    return "".join(dict.fromkeys(live_cells(shapes) + written_cells(shapes)))


def _growths(growths: list[Vector], constraints: list[Constraint]) -> list[Vector]:
    """Growth along an axis is of no use if no rule extends along it."""
    spans = [
        list(constraint.shape.repeated(constraint.shape.reads, 1)) for constraint in constraints
    ]
    is_tall = any(square.row != span[0].row for span in spans for square in span)
    is_wide = any(square.column != span[0].column for span in spans for square in span)
    return [(r, c) for r, c in growths if (is_tall or not r) and (is_wide or not c)]


def _by_trial(constraints: list[Constraint], effort: _Effort) -> _Progress | None:
    """The best small weights, at the gentlest growth where any help."""
    weightings = list(islice(_weightings(_cells(constraints)), _MOST_WEIGHTINGS))
    for growth in _growths(_GENTLE, constraints):
        effort.spend(constraints, len(weightings))
        systems = [Inequalities(constraint, growth) for constraint in constraints]
        best, least = None, _unmet(constraints)
        for weights in weightings:
            rest = remaining(systems, weights)
            if rest is not None and (unmet := _unmet(rest)) < least:
                best, least = (Pagoda(weights, *growth), rest), unmet
            if not least[0]:
                break
        if best:
            return best
    return None


def _weightings(cells: str) -> Iterator[dict[str, int]]:
    """Weights of 1 and −1, on the fewest cells first."""
    for count in range(1, len(cells) + 1):
        for chosen in combinations(cells, count):
            for signs in product((1, -1), repeat=count):
                yield dict(zip(chosen, signs, strict=True))


def _by_solver(constraints: list[Constraint], effort: _Effort) -> _Progress | None:
    from cgtproof.language.rulesets.weights import solve  # Few rulesets pay for importing z3.

    is_exhaustive = True
    for growth in _growths(_GENTLE + _STEEP, constraints):
        effort.spend(constraints, _SOLVING)
        systems = [Inequalities(constraint, growth) for constraint in constraints]
        try:
            weights = solve(systems, _cells(constraints))
        except LimitReached:  # another growth may still do
            weights, is_exhaustive = None, False
        if weights and (rest := remaining(systems, weights)) is not None:
            return Pagoda(weights, *growth), rest
    if not is_exhaustive:
        raise TooCostly
    return None


def _pruned(measure: list[Pagoda], shapes: Sequence[Shape]) -> tuple[Pagoda, ...]:
    """A later pagoda often does the work of an earlier one too."""
    kept: list[Pagoda] = []
    for i, pagoda in enumerate(measure):
        others = kept + measure[i + 1 :]
        if not others or not all(lowers(shape, others) for shape in shapes):
            kept.append(pagoda)
    return tuple(kept)
