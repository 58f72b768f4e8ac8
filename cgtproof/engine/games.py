"""Game values, as interned canonical forms: equal games are the same object.

Values x + n·↑ + *m ("nus": number, ups, star) are held as three numbers, so any size is cheap.
"""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from cgtproof.engine.budget import spend
from cgtproof.kernel import dyadic
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.errors import LimitReached

MOST_OPTIONS = 1_000_000  # of one nimber; listing more would exhaust the memory

Nus = tuple[Dyadic, int, int]
Options = frozenset["CanonicalGame"]


class CanonicalGame:
    """Made only by `nus` and `from_options`."""

    def __init__(self, parts: Nus | None, stops: tuple[Dyadic, Dyadic], top_nimber: int) -> None:
        self.nus = parts
        self.left_stop, self.right_stop = stops
        self.number = parts[0] if parts and parts[1:] == (0, 0) else None
        # No larger nimber occurs anywhere in the game.
        self.top_nimber = top_nimber

    @cached_property
    def options(self) -> tuple[Options, Options]:
        return _nus_options(*self.nus or (0, 0, 0))

    @property
    def left(self) -> Options:
        return self.options[0]

    @property
    def right(self) -> Options:
        return self.options[1]

    @cached_property
    def birthday(self) -> int:
        if not self.nus:
            return 1 + max(option.birthday for option in self.left | self.right)
        x, ups, star = self.nus
        if ups == 0:
            return dyadic.birthday(x) + star
        # Right's moves spend the ups one by one, each flipping the star's last bit.
        last = star ^ (ups % 2)
        return dyadic.birthday(x) + abs(ups) + (last or 1)

    @property
    def outcome(self) -> str:
        return ("NR", "LP")[self >= ZERO][self <= ZERO]

    def __le__(self, other: "CanonicalGame") -> bool:
        if self is other or self.left_stop < other.right_stop:
            return True
        if self.left_stop > other.left_stop or self.right_stop > other.right_stop:
            return False
        if self.nus and other.nus:
            ups = other.nus[1] - self.nus[1]
            return ups > 1 or (ups == 1 and self.nus[2] ^ other.nus[2] != 1)
        return _le(_with_small_nimber(self, other), _with_small_nimber(other, self))

    def __ge__(self, other: "CanonicalGame") -> bool:
        return other <= self

    def __neg__(self) -> "CanonicalGame":
        return _negative(self)

    def __add__(self, other: "CanonicalGame") -> "CanonicalGame":
        if self.nus and other.nus:
            (x, m, a), (y, n, b) = self.nus, other.nus
            return nus(x + y, m + n, a ^ b)
        if self is ZERO or other is ZERO:
            return other if self is ZERO else self
        return _sum(frozenset([self, other]))

    def __sub__(self, other: "CanonicalGame") -> "CanonicalGame":
        return self + -other

    def __rmul__(self, copies: int) -> "CanonicalGame":
        if self.nus:
            x, ups, star = self.nus
            return nus(copies * x, copies * ups, star * (copies % 2))
        if copies <= 1:
            return ZERO if copies == 0 else self if copies == 1 else -(-copies * self)
        # Adding one copy at a time is much cheaper than doubling, unless the multiples stay small.
        if copies > 64:
            half = (copies // 2) * self
            return half + half + (copies % 2) * self
        return (copies - 1) * self + self


def nus(x: Dyadic = 0, ups: int = 0, star: int = 0) -> CanonicalGame:
    return _nus(dyadic.exact(x), ups, star)


@cache
def _nus(x: Dyadic, ups: int, star: int) -> CanonicalGame:
    return CanonicalGame((x, ups, star), (x, x), star | 1)


ZERO = nus()


def _nus_options(x: Dyadic, ups: int, star: int) -> tuple[Options, Options]:
    if ups == 0 and star == 0:
        left, right = dyadic.left_option(x), dyadic.right_option(x)
        return (
            frozenset([] if left is None else [nus(left)]),
            frozenset([] if right is None else [nus(right)]),
        )
    if ups == 0:
        spend(star)
        if star > MOST_OPTIONS:
            raise LimitReached(f"this needs all the options of a nimber beyond *{MOST_OPTIONS}")
        return (smaller := frozenset(nus(x, 0, k) for k in range(star))), smaller
    sign = 1 if ups > 0 else -1
    owner = frozenset([nus(x), nus(x, 0, 1)] if (ups * sign, star) == (1, 1) else [nus(x)])
    other = frozenset([nus(x, ups - sign, star ^ 1)])
    return (owner, other) if ups > 0 else (other, owner)


def _with_small_nimber(game: CanonicalGame, other: CanonicalGame) -> CanonicalGame:
    """All nimbers remote for `other` compare with it alike, so a small one can stand in."""
    if game.nus and game.nus[2] > other.top_nimber + 2:
        return nus(game.nus[0], game.nus[1], other.top_nimber + 2)
    return game


@cache
def _le(g: CanonicalGame, h: CanonicalGame) -> bool:
    spend(3)
    # At most one of them is a number, and number avoidance lets its options be skipped.
    return not (
        (g.number is None and any(h <= gl for gl in g.left))
        or (h.number is None and any(hr <= g for hr in h.right))
    )


@cache
def _negative(game: CanonicalGame) -> CanonicalGame:
    if game.nus:
        return nus(-game.nus[0], -game.nus[1], game.nus[2])
    return _form(frozenset(-g for g in game.right), frozenset(-g for g in game.left))


@cache
def _sum(pair: Options) -> CanonicalGame:
    g, h = pair if len(pair) == 2 else (*pair, *pair)
    if g.number is not None:
        g, h = h, g
    left, right = (frozenset(option + h for option in side) for side in g.options)
    if h.number is not None:
        spend()
        return _form(left, right)  # number translation keeps a form canonical
    return from_options(left | {g + hl for hl in h.left}, right | {g + hr for hr in h.right})


def total_is_nonnegative(summands: Sequence[CanonicalGame]) -> bool:
    """Whether a sum is ≥ 0. Comparing is cheaper than adding, so the last summand is not added."""
    if sum(g.right_stop for g in summands) > 0 or sum(g.left_stop for g in summands) < 0:
        return sum(g.left_stop for g in summands) > 0
    simple = sum((g for g in summands if g.nus), ZERO)
    others = [g for g in summands if not g.nus]
    if len(others) > 1 and simple.nus and simple.nus[1:] in ((0, 0), (0, 1)):
        return -(others[-1] + simple) <= sum(others[:-1], ZERO)
    return -simple <= sum(others, ZERO)


def with_same_stops(summands: Sequence[CanonicalGame]) -> CanonicalGame:
    """The sum without its infinitesimal parts, which are dear to add and move no stop."""
    hot = [g for g in summands if g.left_stop > g.right_stop]
    return sum(hot, ZERO) + nus(sum(g.left_stop for g in summands if g not in hot))


def from_options(left: Iterable[CanonicalGame], right: Iterable[CanonicalGame]) -> CanonicalGame:
    """The value of {left | right}."""
    return _canonical(frozenset(left), frozenset(right))


@cache
def _canonical(left: Options, right: Options) -> CanonicalGame:
    spend(8 + 2 * (len(left) + len(right)))
    if left == right and all(g.nus and g.nus[:2] == (0, 0) for g in left):
        return nus(0, 0, next(k for k in range(len(left) + 1) if nus(0, 0, k) not in left))
    left, right = _undominated(left, 1), _undominated(right, -1)
    if (number := _number_between(left, right)) is not None:
        return nus(number)
    raw = _RawForm(left, right)
    left, right = raw.bypassed(left, 1), raw.bypassed(right, -1)
    number = _number_between(left, right)
    return _form(left, right) if number is None else nus(number)


def _undominated(options: Iterable[CanonicalGame], sign: int) -> Options:
    best: list[CanonicalGame] = []
    for g in options:
        if not any(g <= h if sign > 0 else h <= g for h in best):
            best = [h for h in best if not (h <= g if sign > 0 else g <= h)] + [g]
    return frozenset(best)


def _number_between(left: Options, right: Options) -> Dyadic | None:
    """The simplest number between undominated options, if they are numbers in order."""
    if any(g.number is None for g in left | right):
        return None
    low, high = [g.left_stop for g in left], [g.left_stop for g in right]
    far = max([max(x, -x) for x in low + high], default=0) + 2
    a, b = max(low, default=-far), min(high, default=far)
    return dyadic.simplest(a, b) if a < b else None


class _RawForm:
    """A form that is not yet canonical, to be compared with games that are."""

    def __init__(self, left: Options, right: Options) -> None:
        self.left, self.right = left, right
        self.known: dict[tuple[CanonicalGame, int], bool] = {}

    def beats(self, game: CanonicalGame, sign: int) -> bool:
        """Whether this form is at least as good as `game` for Left (sign 1) or Right (−1)."""
        if (game, sign) not in self.known:
            spend(3)
            if sign > 0:
                fails = any(r <= game for r in self.right)
            else:
                fails = any(game <= option for option in self.left)
            self.known[game, sign] = not fails and not any(
                self.beats(option, -sign) for option in game.options[sign < 0]
            )
        return self.known[game, sign]

    def bypassed(self, options: Options, sign: int) -> Options:
        kept, seen, pending = [], set(options), list(options)
        while pending:
            option = pending.pop()
            reversing = next((r for r in option.options[sign > 0] if self.beats(r, sign)), None)
            if reversing is None:
                kept.append(option)
            else:
                pending += reversing.options[sign < 0] - seen
                seen |= reversing.options[sign < 0]
        return _undominated(kept, sign)


@cache
def _form(left: Options, right: Options) -> CanonicalGame:
    """The game with these canonical options, which is not a number."""
    for candidate in _nus_candidates(left, right):
        if candidate.options == (left, right):
            return candidate
    stops = max(g.right_stop for g in left), min(g.left_stop for g in right)
    game = CanonicalGame(None, stops, max(g.top_nimber for g in left | right))
    game.options = left, right
    return game


def _nus_candidates(left: Options, right: Options) -> Iterable[CanonicalGame]:
    if left == right:
        yield nus(next(iter(left)).left_stop, 0, len(left))
    for side, sign in ((right, 1), (left, -1)):
        if len(side) == 1 and (parts := next(iter(side)).nus) and parts[1] * sign >= 0:
            yield nus(parts[0], parts[1] + sign, parts[2] ^ 1)


def forget() -> None:
    """Drop what has been worked out, so that a search's work does not depend on earlier ones."""
    for function in (_le, _negative, _sum, _canonical):
        function.cache_clear()
