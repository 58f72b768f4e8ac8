"""Formulas for tables of games: by their parts, by their options, by a period, or by cases."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import combinations, product

from cgtproof.engine import ZERO, CanonicalGame, as_term, nus
from cgtproof.kernel import build
from cgtproof.kernel.build import ONE, STAR, UP, ZERO_GAME, num
from cgtproof.kernel.polynomials import Polynomial
from cgtproof.kernel.terms import GAME, Term, literal, make, substitute, subterms
from cgtproof.language.print.arithmetic import comparison
from cgtproof.prover.conjecture.numbers import Axes, linear, number_formula
from cgtproof.prover.conjecture.observations import Table
from cgtproof.prover.conjecture.periods import exact_period

_SHORT_PERIODS = (2, 3, 4)
_FEWEST = 3  # values in a case
_DOWN = make("negative", UP)

Fit = Callable[[Axes, Table], Term | None]


def formula(axes: Axes, table: Table) -> Term | None:
    """For a table of games, or of numbers."""
    is_games = isinstance(next(iter(table.values())), CanonicalGame)
    fit = game_formula if is_games else number_formula
    cases = _by_residue if len(axes.variables) == 1 else _by_comparison
    return fit(axes, table) or cases(axes, table, fit)


def game_formula(axes: Axes, table: Table) -> Term | None:
    games = set(table.values())
    if len(games) == 1:
        return as_term(games.pop())
    run = axes.sequence(table)
    period = exact_period(run)
    listed = period and _with_saltus(axes, table, period, ZERO)
    if all(game.nus for game in games):
        parts = _by_parts(axes, table)
        is_listed = listed and parts and any(term.op == "item" for term in subterms(parts))
        return axes.shortest([None if is_listed else parts, listed or None], table)
    return listed or axes.shortest([_by_options(axes, table), _by_saltus(axes, table)], table)


def _by_parts(axes: Axes, table: Table) -> Term | None:
    """x + n·↑ + *m."""
    numbers, ups, stars = ({place: g.nus[i] for place, g in table.items()} for i in range(3))
    sign = -1 if max(ups.values()) <= 0 else 1
    x = number_formula(axes, numbers)
    copies = x and number_formula(axes, {place: sign * n for place, n in ups.items()})
    star = copies and _nimber(axes, stars)
    if not (x and copies and star) or copies.sort is not ONE.sort:
        return None
    return _sum([num(x), _times(copies, UP if sign > 0 else _DOWN), star])


def _nimber(axes: Axes, sizes: Table) -> Term | None:
    """Where only the last bit changes, n·* is easier to prove than *(n mod 2)."""
    if len({size // 2 for size in sizes.values()}) == 1:
        place, size = next(iter(sizes.items()))
        games = {place: nus(0, 0, size) for place, size in sizes.items()}
        for copies in product((0, 1), repeat=len(axes.variables)):
            form = dict(zip(axes.variables, copies, strict=True))
            rest = size ^ int(axes.value(linear(form), place)) % 2
            stars = _times(linear(form | {ONE: int(rest == 1 and any(copies))}), STAR)
            candidate = _sum([as_term(nus(0, 0, 0 if rest == 1 and any(copies) else rest)), stars])
            if axes.shortest([candidate], games):
                return candidate
    found = number_formula(axes, sizes)
    return make("nim", found) if found and found.sort is ONE.sort else None


def _by_options(axes: Axes, table: Table) -> Term | None:
    """For canonical forms that keep their numbers of options."""
    if len({tuple(map(len, game.options)) for game in table.values()}) > 1:
        return None
    sides: list[list[Term]] = [[], []]
    for player, side in enumerate(sides):
        ranked = {place: sorted(g.options[player], key=_rank) for place, g in table.items()}
        for options in zip(*ranked.values(), strict=True):
            if not (found := game_formula(axes, dict(zip(ranked, options, strict=True)))):
                return None
            side.append(found)
    return build.form(*sides)


def _rank(game: CanonicalGame) -> tuple[object, ...]:
    return not game.nus, game.right_stop, game.left_stop, game.birthday, as_term(game)


def _by_saltus(axes: Axes, table: Table) -> Term | None:
    """For games to which each period, or each step of a variable, adds the same game."""
    if run := axes.sequence(table):
        for period in range(1, len(run) // 2):
            # Stops are cheap, and sums of large games are not.
            pairs = list(zip(run, run[period:], strict=False))
            if (
                len({(h.left_stop - g.left_stop, h.right_stop - g.right_stop) for g, h in pairs})
                == 1
            ):
                saltus = run[period] - run[0]
                if all(g + saltus is h for g, h in pairs):
                    return _with_saltus(axes, table, period, saltus)
        return None
    corner = min(table)
    steps = [(*corner[:i], x + 1, *corner[i + 1 :]) for i, x in enumerate(corner)]
    if not all(step in table for step in steps):
        return None
    rises = [table[step] - table[corner] for step in steps]
    rest = table[corner] - sum((x * rise for x, rise in zip(corner, rises, strict=True)), ZERO)
    multiples = [_times(x, as_term(rise)) for x, rise in zip(axes.variables, rises, strict=True)]
    return _sum([*multiples, as_term(rest)])


def _with_saltus(axes: Axes, table: Table, period: int, saltus: CanonicalGame) -> Term:
    firsts = [next(iter(part.items())) for part in axes.by_residue(table, period)]
    items = [as_term(game - (place // period) * saltus) for (place,), game in firsts]
    (n,) = axes.variables
    periods = make("div", n, literal(period)) if period > 1 else n
    return _sum([_times(periods, as_term(saltus)), axes.listed(items)])


def _by_residue(axes: Axes, table: Table, fit: Fit) -> Term | None:
    """A formula for each residue, in the quotient."""
    (n,) = axes.variables
    for period in _SHORT_PERIODS:
        items, quotient = [], make("div", n, literal(period))
        for part in axes.by_residue(table, period):
            renumbered: Table = {(place // period,): value for (place,), value in part.items()}
            if len(part) < _FEWEST or not (found := fit(axes, renumbered)):
                break
            items.append(substitute(found, {n: quotient}))
        else:
            return axes.listed(items)
    return None


def _by_comparison(axes: Axes, table: Table, fit: Fit) -> Term | None:
    for conditions in _case_splits(axes):
        rest, cases = dict(table), []
        for condition in [*conditions, build.TRUE]:
            part = {place: rest.pop(place) for place in list(rest) if axes.value(condition, place)}
            if len(part) < _FEWEST or not (found := fit(axes, part)):
                break
            cases.append((condition, found))
        else:
            *earlier, (_, result) = cases
            for condition, found in reversed(earlier):
                result = make("if", condition, found, result)
            return result
    return None


def _case_splits(axes: Axes) -> Iterator[list[Term]]:
    """Conditions, each of which takes its points from those that the earlier ones leave."""
    gaps: list[Polynomial] = [{x: 1, y: -1} for x, y in combinations(axes.variables, 2)]
    for gap, shift in product(gaps, (0, -1, 1, -2)):
        yield [comparison(gap | {ONE: shift}, "<=" if shift else ">=")]
    for gap in gaps:
        yield [comparison(gap, "=")]
        yield [comparison(gap, "<"), comparison(gap, "=")]
    for form in [*axes.variables, reduce(build.plus, axes.variables)]:
        yield [make("=", make("mod", form, literal(2)), build.ZERO)]


def _times(copies: Term, game: Term) -> Term:
    if copies is build.ZERO or game is ZERO_GAME:
        return ZERO_GAME
    if game.op == "num":
        return num(linear({copies: game.args[0].value}))
    return build.multiple(copies, game)


def _sum(games: list[Term]) -> Term:
    summands = [game if game.sort is GAME else num(game) for game in games if game is not ZERO_GAME]
    return reduce(partial(make, "sum"), summands) if summands else ZERO_GAME
