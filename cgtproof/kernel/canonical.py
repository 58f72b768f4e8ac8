"""The order and canonical forms of closed games, straight from the textbook.

A canonical form is a term too. Numbers stay as `num` leaves, so their size costs nothing.
"""

from collections.abc import Callable, Sequence
from functools import cache

from cgtproof.kernel import dyadic
from cgtproof.kernel.boards import as_parts
from cgtproof.kernel.build import ZERO_GAME, form, num
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.errors import require
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.terms import Term, literal, rebuild

LAST_DAY = 3


class CanonicalForms:
    zero = ZERO_GAME

    def __init__(self, options: Callable[[Term, int], Sequence[Term]]) -> None:
        self._options = options
        self.of: Callable[[Term], Term] = cache(self._canonical)
        # These take canonical forms.
        self.le: Callable[[Term, Term], bool] = cache(self._le)
        self.left_stop: Callable[[Term], Dyadic] = cache(self._left_stop)
        self.right_stop: Callable[[Term], Dyadic] = cache(self._right_stop)
        self.birthday: Callable[[Term], int] = cache(self._birthday)
        self.day: Callable[[int], list[Term]] = cache(self._day)

    def _canonical(self, game: Term) -> Term:
        if game.op == "num":
            return game
        if game.op == "negative" and game.args[0].op == "num":
            return num(literal(-_number(game.args[0])))
        if game.op == "board" and (parts := as_parts(game)) is not game:
            return self.of(parts)
        if game.op == "sum":
            game = rebuild(game, map(self.of, game.args))
            if all(summand.op == "num" for summand in game.args):
                return num(literal(sum(map(_number, game.args))))
        left, right = ([self.of(o) for o in self._options(game, p)] for p in (LEFT, RIGHT))
        return self._reduce(left, right)

    def _reduce(self, left: list[Term], right: list[Term]) -> Term:
        """The canonical form of {left | right}, whose options are canonical."""
        game = form(left, right)
        left, right = self._best(game, left, LEFT), self._best(game, right, RIGHT)
        if all(option.op == "num" for option in left + right):
            low, high = [_number(o) for o in left], [_number(o) for o in right]
            far = max([x if x > 0 else -x for x in low + high], default=0) + 2
            if max(low, default=-far) < min(high, default=far):
                return num(literal(dyadic.simplest(*(low or [-far]), *(high or [far]))))
        return form(left, right)

    def _best(self, game: Term, options: list[Term], player: int) -> list[Term]:
        """The player's options, with reversible ones bypassed and dominated ones removed."""

        def no_better(g: Term, h: Term) -> bool:
            return self.le(g, h) if player == LEFT else self.le(h, g)

        kept, pending = set(), list(options)
        while pending:
            option = pending.pop()
            reversing = [r for r in self._options(option, 1 - player) if no_better(r, game)]
            if reversing:
                pending.extend(self._options(reversing[0], player))
            else:
                kept.add(option)
        return sorted(g for g in kept if not any(h is not g and no_better(g, h) for h in kept))

    def _le(self, g: Term, h: Term) -> bool:
        if g.op == h.op == "num":
            return _number(g) <= _number(h)
        return not (
            any(self.le(h, gl) for gl in self._options(g, LEFT))
            or any(self.le(hr, g) for hr in self._options(h, RIGHT))
        )

    def _left_stop(self, g: Term) -> Dyadic:
        return _number(g) if g.op == "num" else max(map(self.right_stop, self._options(g, LEFT)))

    def _right_stop(self, g: Term) -> Dyadic:
        return _number(g) if g.op == "num" else min(map(self.left_stop, self._options(g, RIGHT)))

    def _birthday(self, game: Term) -> int:
        if game.op == "num":
            return dyadic.birthday(_number(game))
        return 1 + max(self.birthday(o) for p in (LEFT, RIGHT) for o in self._options(game, p))

    def _day(self, n: int) -> list[Term]:
        """The canonical forms born by day n."""
        require(n <= LAST_DAY, f"the games born after day {LAST_DAY} are too many to list")
        if n <= 0:
            return [ZERO_GAME] if n == 0 else []
        antichains: list[list[Term]] = [[]]
        for game in self.day(n - 1):
            antichains += [
                [*chosen, game]
                for chosen in antichains
                if not any(self.le(game, other) or self.le(other, game) for other in chosen)
            ]
        born = {self._reduce(left, right) for left in antichains for right in antichains}
        return sorted(born, key=lambda game: (self.birthday(game), game))


def _number(game: Term) -> Dyadic:
    return game.args[0].value
