"""The moves in a word, for all its counts at once. docs/kernel.md shows that none is missed.

A word is read from left to right. At a block u^a there are two cases: a ≥ 1, and one copy is taken
off; or a = 0, and the block is skipped. All walls read as `WALL`, and so do the ends of the board.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from cgtproof.kernel.boards import interpreter
from cgtproof.kernel.build import ONE, ZERO, and_, le, same
from cgtproof.kernel.errors import require
from cgtproof.kernel.polynomials import add, polynomial
from cgtproof.kernel.rewrites import KEEP, WAYS, Rewrite, sections_of
from cgtproof.kernel.terms import INT, Term, make, variable
from cgtproof.kernel.words import Factor, Word, fixed, spelling

# Matching takes time exponential in a word's blocks, and cubic in its length.
MAX_BLOCKS, MAX_LENGTH = 8, 64
WALL = " "
# A cell beyond the end of a word, which might be anything.
_ANY = "?"
# The copy of a block in which a match starts, and the one in which its run stops.
START, STOP = variable("k", INT), variable("j", INT)


class RowRule(NamedTuple):
    """A rule as it applies along a row: the head, run and tail of its pattern and replacement."""

    before: Sequence[Sequence[str]]
    after: Sequence[Sequence[str]]

    def mirrored(self) -> "RowRule":
        return RowRule(*[tuple(part[::-1] for part in side[::-1]) for side in self])


class WordMove(NamedTuple):
    """For each value of the variables in `ranges` that meets the guard, a move to these parts."""

    ranges: tuple[tuple[Term, Term], ...]
    guard: Term
    parts: tuple[Word, ...]


class _Reading(NamedTuple):
    """What has been passed, as the rule leaves it; what remains; and the counts that must be 0."""

    done: Word
    rest: Word
    zeros: tuple[Term, ...] = ()


def word_moves(rules: Term, factors: Word, player: int) -> list[WordMove]:
    """The counts must be distinct variables, other than `START` and `STOP`."""
    blocks, length = sum(bool(n) for _, n in factors), sum(len(u) for u, _ in factors)
    require(blocks <= MAX_BLOCKS, f"a word has more than {MAX_BLOCKS} blocks")
    require(length <= MAX_LENGTH, f"a word is written with more than {MAX_LENGTH} cells")
    padded = (Factor(WALL), *with_one_wall(rules, factors), Factor(WALL))
    ends = [end for rule in row_rules(rules)[player] for end in _matches(padded, rule)]
    return list(dict.fromkeys(_move(rules, end) for end in ends))


def with_one_wall(rules: Term, factors: Word) -> Word:
    live = interpreter(rules).live
    return tuple(Factor("".join(c if c in live else WALL for c in u), n) for u, n in factors)


@cache
def row_rules(rules: Term) -> list[list[RowRule]]:
    declared = interpreter(rules).rules
    sides = declared.left, declared.right
    return [list(dict.fromkeys(r for each in side for r in _along_a_row(each))) for side in sides]


def _along_a_row(rewrite: Rewrite) -> Iterator[RowRule]:
    for is_transposed, _, across in WAYS[rewrite.ways]:
        rows = [text.split("|") for text in (rewrite.before, rewrite.after)]
        if is_transposed:  # only a single column fits, and walls lie above and below it
            columns = [[_without_run(row) for row in side] for side in rows]
            if any(len(cells) > 1 for cells in columns[0]):
                continue
            rule = RowRule(*[(tuple(cell for (cell,) in side), (), ()) for side in columns])
        elif len(rows[0]) == 1:
            left, right = ((WALL,) * edge for edge in rewrite.edges)
            sides = [sections_of(text) for (text,) in rows]
            rule = RowRule(*[((*left, *h), tuple(run), (*t, *right)) for h, run, t in sides])
        else:
            continue
        yield rule if across > 0 else rule.mirrored()


def _without_run(pattern: str) -> list[str]:
    head, _, tail = sections_of(pattern)
    return head + tail


def _matches(factors: Word, rule: RowRule, starts: int | None = None) -> Iterator[_Reading]:
    """Each way to apply the rule, starting within the first so many factors."""
    head, run, tail = zip(rule.before, rule.after, strict=True)
    for at, factor in enumerate(factors[:starts]):
        for passed, rest in _cuts(factor, START):
            start = _Reading(factors[:at] + passed, rest + factors[at + 1 :])
            for entered in _read(start, *head):
                for ran in _run(entered, *run, room=sum(len(f.cells) for f in factors)):
                    yield from _read(ran, *tail)


def _cuts(factor: Factor, copy: Term) -> Iterator[tuple[Word, Word]]:
    """The factor, cut just before each of its cells."""
    cells, copies = factor
    if copies is None:
        yield (), (factor,)
        return
    earlier, later = Factor(cells, copy), Factor(cells, add(add(copies, copy, -1), ONE, -1))
    for offset in range(len(cells)):
        yield (earlier, *fixed(cells[:offset])), (*fixed(cells[offset:]), later)


def _read(at: _Reading, wanted: Sequence[str], written: Sequence[str]) -> Iterator[_Reading]:
    """Match a head, a tail or one copy of a run. A head or tail that keeps no cell may grow."""
    done, rest, zeros = at
    if not wanted:
        yield _Reading(done + fixed(written), rest, zeros)
    elif rest and (copies := rest[0].copies):
        block = rest[0].cells
        unrolled = (*fixed(block), Factor(block, add(copies, ONE, -1)), *rest[1:])
        yield from _read(_Reading(done, unrolled, zeros), wanted, written)
        yield from _read(_Reading(done, rest[1:], (*zeros, copies)), wanted, written)
    elif rest and rest[0].cells in wanted[0] + _ANY:
        new = fixed(rest[0].cells if cell == KEEP else cell for cell in written[:1])
        yield from _read(_Reading(done + new, rest[1:], zeros), wanted[1:], written[1:])


def _run(
    at: _Reading, wanted: Sequence[str], written: Sequence[str], room: int
) -> Iterator[_Reading]:
    """Match any number of copies. A run of one cell takes a block that suits it in one step."""
    done, rest, zeros = at

    def rewritten(taken: Word) -> Word:
        return tuple(Factor(u if written[0] == KEEP else written[0] * len(u), n) for u, n in taken)

    if len(wanted) == 1 and rest and rest[0].copies and set(rest[0].cells) <= set(wanted[0]):
        for taken, left in _cuts(rest[0], STOP):
            yield _Reading(done + rewritten(taken), left + rest[1:], zeros)
        whole = _Reading(done + rewritten(rest[:1]), rest[1:], zeros)
        yield from _run(whole, wanted, written, room)
    elif len(wanted) == 1 and rest and (copies := rest[0].copies):
        block = rest[0].cells  # which holds a cell that stops the run
        unrolled = (*fixed(block), Factor(block, add(copies, ONE, -1)), *rest[1:])
        yield from _run(_Reading(done, unrolled, zeros), wanted, written, room)
        yield from _run(_Reading(done, rest[1:], (*zeros, copies)), wanted, written, room)
    else:
        yield at
        for further in _read(at, wanted, written) if wanted else ():
            require(room > 0, "a run of several cells may go on through a block")
            yield from _run(further, wanted, written, room - 1)


def _move(rules: Term, end: _Reading) -> WordMove:
    """The guard says that each count is natural, and that those of skipped blocks are 0."""
    factors, conditions = with_one_wall(rules, end.done + end.rest), []
    for zero in end.zeros:
        if bound := next((x for x in (STOP, START) if x in zero.free), None):
            # The count is what remains after that copy, so the copy is the last that is possible.
            factors = tuple(Factor(u, n and add(n, zero, _times(n, bound))) for u, n in factors)
        else:
            conditions.append(same(zero, ZERO))
    counts = [n for _, n in factors if n]
    ranges = []
    for bound in (START, STOP):
        if rest := next((n for n in counts if _times(n, bound) < 0), None):
            last = add(add(rest, bound), STOP, -_times(rest, STOP) * (bound is START))
            ranges.append((bound, make("range", ZERO, last)))
    unsettled = [n for n in counts if n.op != "variable" and n.free.isdisjoint((START, STOP))]
    guard = and_(*conditions, *[le(ZERO, n) for n in unsettled])
    return WordMove(tuple(ranges), guard, parts_of(rules, factors))


def _times(count: Term, x: Term) -> int:
    return int(polynomial(count).get(x, 0))


def parts_of(rules: Term, factors: Word) -> tuple[Word, ...]:
    """Words whose sum has this one's form: it is cut at walls, and dead ends are dropped."""
    pieces = groupby(with_one_wall(rules, factors), lambda factor: factor == Factor(WALL))
    parts = [_trimmed(rules, tuple(piece)) for is_wall, piece in pieces if not is_wall]
    return tuple(spelling(part) for part in parts if _may_move(rules, part))


def _trimmed(rules: Term, factors: Word) -> Word:
    every = [rule for side in row_rules(rules) for rule in side]
    for _ in ("from the left", "from the right"):
        ends = (n for n in range(len(factors), 0, -1) if _is_dead(factors[:n], tuple(every)))
        factors = tuple(Factor(u[::-1], n) for u, n in reversed(factors[next(ends, 0) :]))
        every = [rule.mirrored() for rule in every]
    return factors


@cache
def _is_dead(prefix: Word, rules: tuple[RowRule, ...]) -> bool:
    """Whether the start of a word can be dropped, whatever the counts and the cells after it."""
    if all(set(cells) == {WALL} for cells, _ in prefix):
        return True
    if any(rule.before[0][:1] == (WALL,) for rule in rules):
        return False  # dropping it would bring the edge nearer
    beyond = fixed(_ANY * max((sum(map(len, rule.before)) for rule in rules), default=0))
    return not any(any(_matches(prefix + beyond, rule, len(prefix))) for rule in rules)


def _may_move(rules: Term, factors: Word) -> bool:
    padded = (Factor(WALL), *factors, Factor(WALL))
    return any(any(_matches(padded, rule)) for side in row_rules(rules) for rule in side)
