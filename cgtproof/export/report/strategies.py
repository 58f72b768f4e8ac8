"""The strategies that a page follows, as tables for `assets/match.js`.

A strategy is its components, each with an answer to every move, so its size is the certificate's
and not the game tree's. The moves on boards are made in the page, from their rulesets.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, TypeVar

from cgtproof.explain.boards import summand_text
from cgtproof.explain.simplify import Tidier
from cgtproof.export.report.positions import Json
from cgtproof.kernel.boards import interpreter
from cgtproof.kernel.dyadic import numeral
from cgtproof.kernel.errors import LimitReached
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.sums import Atom, Sum
from cgtproof.kernel.terms import Term
from cgtproof.language import show
from cgtproof.language.errors import printable
from cgtproof.play.games import WonGame
from cgtproof.play.match import reason_for
from cgtproof.play.messages import Messages
from cgtproof.play.position import RealSummand, Summands, options, summands_of
from cgtproof.play.setup import Playable
from cgtproof.play.strategy import Component, PlayedAnswer
from cgtproof.play.words import ShapeReader

K = TypeVar("K", bound=Hashable)


class _Table(Generic[K]):
    """Things known by number. Each is described only in `finish`, so that they may be cyclic."""

    def __init__(self, describe: Callable[[K], object]) -> None:
        self._describe = describe
        self._numbers: dict[K, int] = {}
        self._keys: list[K] = []
        self.entries: list[object] = []

    def number(self, key: K) -> int:
        if key not in self._numbers:
            self._numbers[key] = len(self._keys)
            self._keys.append(key)
        return self._numbers[key]

    def finish(self) -> None:
        while len(self.entries) < len(self._keys):
            self.entries.append(self._describe(self._keys[len(self.entries)]))

    def cut(self, size: int) -> None:
        for key in self._keys[size:]:
            del self._numbers[key]
        del self._keys[size:], self.entries[size:]


class Strategies:
    """`room` is the most moves that all of a page's games may list."""

    def __init__(self, playable: Playable, tidy: Tidier, words: Messages, room: int) -> None:
        self._playable, self._tidy, self._words, self._room = playable, tidy, words, room
        # Each refers only to itself and to those after it.
        self._components = _Table(self._component)
        self._summands = _Table(self._summand)
        self._reasons = _Table(words.reason)
        self._sums = _Table(self._sum)
        self._atoms = _Table(self._atom)
        self._rulesets = _Table(ruleset_json)
        self._tables: dict[str, _Table[Any]] = {
            "components": self._components,
            "summands": self._summands,
            "reasons": self._reasons,
            "sums": self._sums,
            "atoms": self._atoms,
            "rulesets": self._rulesets,
        }

    def add(self, won: WonGame) -> Json:
        """How a game starts. If it cannot be held whole, this raises and none of it is kept."""
        sizes, room = [len(table.entries) for table in self._tables.values()], self._room
        try:
            position = self._position(summands_of(self._playable.theory, won.game))
            opening = self._answer(self._playable.opening(won))
            for table in self._tables.values():
                table.finish()
        except BaseException:
            for table, size in zip(self._tables.values(), sizes, strict=True):
                table.cut(size)
            self._room = room // 2  # so that a page does not try for ever
            raise
        return {"position": position, "opening": opening}

    def limit(self, room: int) -> None:
        self._room = min(self._room, room)

    def as_json(self) -> Json:
        return {name: table.entries for name, table in self._tables.items()}

    def _spend(self, moves: int) -> None:
        self._room -= moves
        if self._room < 0:
            raise LimitReached("a game is too large for its page")

    def _component(self, component: Component) -> list[object]:
        """Its position; then for each of Right's moves, what it adds, and the answer."""
        self._spend(len(component.lines))
        lines = [
            [self._sums.number(m.change.delta), *self._answer(m.answer())] for m in component.lines
        ]
        return [self._sums.number(component.position), *lines]

    def _answer(self, answer: PlayedAnswer) -> list[int]:
        """What Left's move adds, its reason, and the components that are left."""
        reason = self._reasons.number(reason_for(answer))
        left = _counted((self._components.number(c), k) for c, k in answer.components.items())
        return [self._sums.number(answer.move.delta), reason, *left]

    def _position(self, position: Summands) -> list[int]:
        return _counted((self._summands.number(summand), copies) for summand, copies in position)

    def _summand(self, summand: RealSummand) -> Json:
        game, common = summand.game, self._playable.common
        entry: Json = {"sign": summand.sign}
        if game.op == "board":
            entry |= {"ruleset": self._rulesets.number(game.args[0]), "cells": game.name}
            # Only Python can match a board with the shapes of a proof about every length.
            if not isinstance(common, ShapeReader):
                return entry
        else:
            is_down = summand.sign < 0 and show(summand.term()) == "↓"
            text = summand_text(self._tidy.term(summand.term() if is_down else game))
            entry |= {"sign": 1 if is_down else summand.sign, "text": printable(text)}
        sides = [options(self._playable.theory, summand, player) for player in (LEFT, RIGHT)]
        self._spend(sum(map(len, sides)))
        entry["options"] = [list(map(self._position, side)) for side in sides]
        return entry | {"sum": self._sums.number(common.position(summand.term()))}

    def _sum(self, position: Sum) -> list[object]:
        """The number is text, since it may have more digits than JavaScript's have."""
        atoms = _counted((self._atoms.number(atom), k) for atom, k in position.summands())
        number = numeral(position.number) if position.number else 0
        return [number, position.ups, position.nimber, *atoms]

    def _atom(self, atom: Atom) -> str:
        """Its key. That of a game that is its own negative starts with `=`."""
        if atom.ruleset is None:
            return f"{self._atoms.number(atom)}"
        return f"{'=' * atom.paired}{self._rulesets.number(atom.ruleset.term)}:{atom.position}"


def _counted(pairs: Iterable[tuple[int, int]]) -> list[int]:
    return [number for pair in pairs for number in pair]


def ruleset_json(term: Term) -> Json:
    rules = interpreter(term)
    shapes = [
        [[sorted(s.reads), sorted(s.writes), s.shift, s.period] for s in side]
        for side in rules.shapes
    ]
    symmetries = [
        [*turn, {chr(a): chr(b) for a, b in swap.items()}, sign]
        for turn, swap, sign in rules.symmetries
    ]
    return {
        "name": printable(show(term)),
        "live": rules.live,
        "wall": rules.wall,
        "ties": [rules.ties_rows, rules.ties_columns],
        "shapes": [sorted(side) for side in shapes],
        "symmetries": symmetries,
    }
