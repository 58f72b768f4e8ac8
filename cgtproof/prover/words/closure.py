"""Finds a set of shapes that holds every part that play can reach from some words.

A part that fits no shape becomes one, with a parameter for each block. So that this ends, cells
that keep being inserted become a block too.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple
from zlib import crc32

from cgtproof.engine import spend
from cgtproof.kernel.boards import interpreter
from cgtproof.kernel.build import ONE, ZERO, form
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.matching import WALL, WordMove, parts_of, word_moves
from cgtproof.kernel.polynomials import add
from cgtproof.kernel.shapes import images, option_for
from cgtproof.kernel.terms import GAME, INT, Term, call, make, variable
from cgtproof.kernel.words import Factor, Word, fixed, spelling, word
from cgtproof.language import show
from cgtproof.prover.errors import OutOfReach, Stuck
from cgtproof.prover.tuning import Tuning

_PARAMETERS = [variable(name, INT) for name in "abcdefghpqrs"]


class ShapeUse(NamedTuple):
    """A word is `sign` times the shape at these counts."""

    shape: Word
    counts: tuple[Term, ...]
    sign: int


class Closure:
    """`filler` is a cell of which every new shape has a block between any two others, if any."""

    def __init__(self, rules: Term, tuning: Tuning, filler: str = "") -> None:
        self._rules, self._tuning, self._filler = rules, tuning, filler
        self.shapes: list[Word] = []
        self._stated: list[Word] = []  # as written, since the kernel wants them letter for letter
        self._blocks: list[Word] = []  # shapes made by turning inserted cells into a block

    def close(self, words: Sequence[Word]) -> None:
        """Raises `Stuck`, with the shapes that keep growing, if there seems to be no end."""
        self._stated = list(dict.fromkeys(map(_with_parameters, words)))
        starts = [part for shape in self._stated for part in self._reached_from(shape)]
        for _ in range(self._tuning.max_widenings):
            if not (wider := self._explore(starts)):
                return
            self._blocks = [*[s for s in self._blocks if not self._fit(wider, s)], wider]
        raise self._endless()

    def _explore(self, starts: Sequence[Word]) -> Word | None:
        """Collects shapes, and stops early at one with a new block, which may replace others."""
        self.shapes, pending = [], list(starts)
        for part in pending:
            spend(50)
            known = self._best(self._blocks, part) or self._best(self.shapes, part)
            if known and known.shape in self.shapes:
                continue
            shape = known.shape if known else self._generalised(part)
            if not known and (wider := self._widened(shape)):
                return wider
            self.shapes.append(shape)
            too_many = len(self.shapes) > self._tuning.max_shapes
            if too_many or len(counts_in(shape)) > self._tuning.max_counts:
                raise self._endless()
            pending += self._reached_from(shape)
        return None

    def _reached_from(self, shape: Word) -> list[Word]:
        return [p for side in moves_in(self._rules, shape) for move in side for p in move.parts]

    def _generalised(self, part: Word) -> Word:
        if not self._filler or not counts_in(part):
            return _with_parameters(part)
        gap = Factor(self._filler, ONE)
        others = [factor for factor in part if factor.cells != self._filler]
        filled = _with_parameters((gap, *[each for other in others for each in (other, gap)]))
        trimmed = [_with_parameters(each) for each in parts_of(self._rules, filled)]
        return next((s for s in trimmed if _counts_for(s, part) is not None), filled)

    def _widened(self, shape: Word) -> Word | None:
        """With u^n for uu, if the shape is known with one copy of u, and with none."""
        known = [*self._blocks, *self.shapes]
        for size in range(1, self._tuning.max_block + 1):
            for at in range(len(shape) - 2 * size + 1):
                block, before, after = shape[at : at + size], shape[:at], shape[at + 2 * size :]
                if counts_in(block) or block != shape[at + size : at + 2 * size]:
                    continue
                if all(self._is_known(known, before + block * n + after) for n in (1, 0)):
                    repeated = Factor("".join(cell for cell, _ in block), variable("n", INT))
                    return _with_parameters(spelling((*before, repeated, *after)))
        return None

    def _is_known(self, shapes: Sequence[Word], factors: Word) -> bool:
        return all(self._best(shapes, part) for part in parts_of(self._rules, factors))

    def _fit(self, shape: Word, part: Word) -> ShapeUse | None:
        for image, sign in _images(self._rules, part):
            if (counts := _counts_for(shape, image)) is not None:
                return ShapeUse(shape, counts, sign)
        return None

    def _best(self, shapes: Sequence[Word], part: Word) -> ShapeUse | None:
        """The narrowest shape that fits, as the part stands if that is possible."""
        uses = filter(None, (self._fit(shape, part) for shape in shapes))
        return min(uses, key=lambda use: (len(use.counts), -use.sign), default=None)

    def _endless(self) -> Stuck:
        latest = ", ".join(show(self._term(shape)) for shape in self.shapes[-3:])
        return OutOfReach(f"the shapes that play reaches keep growing, as in {latest}")

    def _term(self, shape: Word) -> Term:
        game = interpreter(self._rules)
        wall = game.cells[len(game.live) :][:1]
        return word(self._rules, tuple(Factor(u.replace(WALL, wall), n) for u, n in shape))

    def stated(self, factors: Word) -> Term:
        """One of the words that were closed, as a call."""
        return call(self._name(_with_parameters(factors)), GAME, *counts_in(factors))

    def _game(self, part: Word) -> Term:
        found = self._best(self.shapes, part)
        if found is None:
            raise Stuck("a part fits none of the shapes")
        use = call(self._name(found.shape), GAME, *found.counts)
        return use if found.sign > 0 else make("negative", use)

    def _name(self, shape: Word) -> str:
        """Shapes of other theorems may meet in one certificate, so the name tells the set too."""
        digest = crc32(repr((self._rules, self._defined())).encode())
        return f"shape {self._defined().index(shape) + 1} of {digest:08x}"

    def _defined(self) -> list[Word]:
        return list(dict.fromkeys([*self._stated, *self.shapes]))

    def definitions(self) -> Iterator[Definition]:
        for shape in self._defined():
            sides = [
                [option_for(move, list(map(self._game, move.parts))) for move in side]
                for side in moves_in(self._rules, shape)
            ]
            head = call(self._name(shape), GAME, *counts_in(shape))
            types = (make("nat"),) * len(head.args)
            yield Definition(head, types, form(*sides), word=self._term(shape))


def simplest_closure(rules: Term, words: Sequence[Word], tuning: Tuning) -> Closure:
    """Raises `Stuck` if there is none."""
    repeated = [cells for each in words for cells, copies in each if copies and len(cells) == 1]
    found, failures = [], []
    for filler in dict.fromkeys(["", *repeated]):
        try:
            (closure := Closure(rules, tuning, filler)).close(words)
            found.append(closure)
        except Stuck as failure:
            failures.append(failure)
    if not found:
        raise failures[0]
    return min(
        found, key=lambda c: (max(map(len, map(counts_in, c.shapes)), default=0), len(c.shapes))
    )


def counts_in(factors: Word) -> tuple[Term, ...]:
    return tuple(copies for _, copies in factors if copies)


@cache
def moves_in(rules: Term, shape: Word) -> list[list[WordMove]]:
    return [word_moves(rules, shape, player) for player in (LEFT, RIGHT)]


@cache
def _images(rules: Term, part: Word) -> list[tuple[Word, int]]:
    return sorted(images(rules, part), key=lambda image: (image[0] != part, -image[1]))


def _with_parameters(factors: Word) -> Word:
    if len(counts_in(factors)) > len(_PARAMETERS):
        raise Stuck("a word has too many blocks")
    names = iter(_PARAMETERS)
    return tuple(Factor(cells, copies and next(names)) for cells, copies in factors)


@cache
def _counts_for(shape: Word, part: Word) -> tuple[Term, ...] | None:
    """Counts at which the shape spells the part, which is in its standard spelling."""
    for counts in _guesses(shape, part):
        values = iter(counts)
        if spelling(tuple(Factor(u, n and next(values)) for u, n in shape)) == part:
            return counts
    return None


def _guesses(shape: Word, part: Word) -> Iterator[tuple[Term, ...]]:
    if not shape:
        yield from [()] * (not part)
        return
    (cells, copies), rest = shape[0], shape[1:]
    if copies is None:
        for after in _without(cells, part):
            yield from _guesses(rest, after)
        return
    taken, pending = ZERO, part
    while True:
        yield from ((taken, *others) for others in _guesses(rest, pending))
        if pending and pending[0].cells == cells and pending[0].copies:
            taken, pending = add(taken, pending[0].copies), pending[1:]
        elif pending[: len(cells)] == fixed(cells):
            taken, pending = add(taken, ONE), pending[len(cells) :]
        else:
            return


def _without(cell: str, part: Word) -> Iterator[Word]:
    """The part less its first cell, if that is this one whatever the counts."""
    if part[:1] == (Factor(cell),):
        yield part[1:]
    elif part and (copies := part[0].copies) and (block := part[0].cells)[0] == cell:
        # (xy)^a x = x(yx)^a
        turned = Factor(block[1:] + cell, copies)
        yield from ((turned, *after) for after in _without(cell, part[1:]))
