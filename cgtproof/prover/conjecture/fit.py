"""Guesses the formula behind a value: a witness, a stop, or which option of a run to take."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations, permutations, product

from cgtproof.engine import Point, spend
from cgtproof.kernel import build
from cgtproof.kernel.build import ONE, ZERO, minus, plus
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.polynomials import add, polynomial
from cgtproof.kernel.terms import INT, Sort, Term, literal, make, subterms
from cgtproof.prover.context import Context

TWO, HALF = literal(2), literal(Fraction(1, 2))
# Formulas that are flat in places, and so fit a few samples of anything.
_STEPPED = ("div", "mod", "pow2")


@cache
def formulas(ingredients: tuple[Term, ...], sort: Sort) -> list[Term]:
    """Simple formulas of this sort in the ingredients, simplest first."""
    if sort is INT:
        ingredients = tuple(x if x.sort is INT else make("div", x, ONE) for x in ingredients)
    return [ZERO, *_formulas(ingredients, sort)]


def _formulas(ingredients: Sequence[Term], sort: Sort) -> Iterator[Term]:
    pairs = [plus(x, y) for x, y in combinations(ingredients, 2)]
    pairs += [minus(x, y) for x, y in permutations(ingredients, 2)]
    singles = [*ingredients, *[make("neg", x) for x in ingredients]]
    yield from singles
    yield from pairs
    for x in singles + pairs:
        if x.sort is INT:
            yield from (make("div", x, TWO), make("div", plus(x, ONE), TWO))
        if sort is not INT:
            yield build.product(HALF, x)
    yield from (build.product(TWO, x) for x in singles)
    yield from (make(op, x, y) for x, y in combinations(ingredients, 2) for op in ("min", "max"))
    for x in [x for x in ingredients if x.sort is INT]:
        quotients = [make("div", x, literal(c)) for c in (3, 4, 8)]
        yield from quotients + [make("neg", q) for q in [*quotients, make("div", x, TWO)]]
        yield from (make("mod", x, TWO), make("neg", make("mod", x, TWO)))
        yield from (build.product(literal(3), x), make("abs", x))
        if sort is not INT:
            power = make("pow2", make("neg", x))
            for c in (1, -1, 2, -2, Fraction(1, 2), Fraction(-1, 2)):
                yield build.product(literal(c), power)
    for triple in combinations(ingredients, 3) if len(ingredients) <= 5 else ():
        for signed in product(*[(x, make("neg", x)) for x in triple]):
            yield reduce(plus, signed)


def solved_for(x: Term, comparison: Term) -> Term:
    """What a simplified comparison compares x with. The coefficient of x must be ±2^j."""
    gap = comparison.args[0]
    return add(x, gap, -1 / Fraction(polynomial(gap)[x]))


def game_formulas(games: Sequence[Term]) -> list[Term]:
    """Games that are often the witness for a claim about these."""
    one = build.num(ONE)
    small = [build.STAR, build.UP, make("negative", build.UP), one, make("negative", one)]
    bounds = [build.num(plus(make("formal_birthday", g), ONE)) for g in games]
    return [
        build.ZERO_GAME,
        *[make("negative", g) for g in games],
        *[build.difference(g, h) for g, h in permutations(games, 2)],
        *[make("sum", g, h) for g, h in combinations(games, 2)],
        *[make("sum", g, h) for g in games for h in small],
        *[build.form([g], [h]) for g, h in permutations(games, 2)],
        *bounds,
    ]


def best_fits(
    context: Context,
    candidates: Iterable[Term],
    point: Point,
    values: Iterable[Dyadic],
    samples: Sequence[Point],
    works: Callable[[Point, Dyadic], bool],
) -> list[Term]:
    """Shifts of the candidates that take one of the values at the point.

    Those that work at the most samples come first, and among them those with small shifts.
    """
    values = list(values)
    tried = cache(lambda index, value: works(samples[index], value))
    scored, best, perfect = [], 0, 0
    for rank, formula in enumerate(candidates):
        function = context.calculator.function(formula)
        here = function(point)
        for shift in sorted((value - here for value in values), key=lambda s: max(s, -s))[:3]:
            hits = misses = 0
            for index, sample in enumerate(samples):
                spend(1)
                hit = tried(index, function(sample) + shift)
                hits, misses = hits + hit, misses + (not hit)
                if len(samples) - misses < best * 2 // 3 or misses > 4 + 4 * hits:
                    break
            size = max(shift, -shift)
            best, perfect = max(best, hits), perfect + (not misses and size <= 3)
            # Constants are favoured: where a value is periodic, anything else fits only by chance.
            merit = min(hits * 3 // 2, len(samples) - (misses > 0)) if formula is ZERO else hits
            if 10 * hits < 7 * len(samples) and any(t.op in _STEPPED for t in subterms(formula)):
                merit //= 3
            scored.append((-merit, size > 3, rank, size, shift, formula))
        if perfect >= 8:
            break
    scored.sort(key=lambda entry: entry[:5])
    terms = (context.simplify(plus(f, literal(shift))) for *_, shift, f in scored[:12])
    return list(dict.fromkeys(terms))
