"""The facts of workloads.cgt, as the calculators compute them.

`python peers.py PEER WORKLOAD` exits with 0 if the peer agrees, and with 3 if it lacks the game.
"""

import sys
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any

UNSUPPORTED = 3
EIGHT = "{1|-1} {2*|-1} {3|^} {5/2|v*} {4|-1*} {1/2|*} {7|1} {3/2*|-2} ^*"
TWELVE = EIGHT + " {5|-3*} {9/4|v} {6*|-5} {3/4|^*}"


class Pycgt:
    def __init__(self) -> None:
        import pycgt
        from pycgt.rulesets import clobber, domineering, toads_and_frogs

        self._pycgt, self.stops, self.compare = pycgt, pycgt.stops, pycgt.leq
        self.domineering, self.clobber = domineering.rectangle, clobber.parse
        self.toads = toads_and_frogs.parse

    def parse(self, text: str) -> Any:
        """pycgt does not read a trailing star, as in 2*."""
        if text.startswith("{") and "*" in text:
            return self._pycgt.game(*[[self.parse(side)] for side in text[1:-1].split("|")])
        if text.endswith("*") and text != "*":
            return self.parse(text[:-1]) + self._pycgt.STAR
        return self._pycgt.parse(text)

    def day(self, _: int) -> Any:
        sys.exit(UNSUPPORTED)  # its census stops at day 2


class CgtPy:
    def __init__(self) -> None:
        import cgt_py

        self.parse, self._grid = cgt_py.CanonicalForm, cgt_py.Domineering

    def domineering(self, rows: int, columns: int) -> Any:
        return self._grid("|".join(["." * columns] * rows)).canonical_form

    def stops(self, game: Any) -> tuple[float, float]:
        return float(game.left_stop), float(game.right_stop)

    def compare(self, g: Any, h: Any) -> bool:
        return g <= h

    def clobber(self, *_: object) -> Any:
        sys.exit(UNSUPPORTED)

    toads = day = clobber


def total(peer: Any, summands: str) -> Any:
    return reduce(lambda g, h: g + h, map(peer.parse, summands.split()))


def day_three(peer: Any) -> bool:
    zero, games = peer.parse("0"), peer.day(3)
    return len(games) == 1474 and all(
        right <= left and (right >= 0 or not peer.compare(zero, game))
        for game in games
        for left, right in [peer.stops(game)]
    )


def is_fuzzy(peer: Any, game: Any) -> bool:
    zero = peer.parse("0")
    return not peer.compare(game, zero) and not peer.compare(zero, game)


PEERS = {"pycgt": Pycgt, "cgt-py": CgtPy}
FACTS: dict[str, Callable[[Any], bool]] = {
    "domineering_4x5": lambda p: p.domineering(4, 5) == p.parse("1"),
    "domineering_5x5": lambda p: p.domineering(5, 5) == p.parse("0"),
    "domineering_3x8": lambda p: p.domineering(3, 8) == p.parse("{{-1/2|-3}|{-13/4|-11/2}}"),
    "domineering_2x16": lambda p: p.stops(p.domineering(2, 16)) == (Fraction(-1, 2), -1),
    "clobber_3x4": lambda p: p.clobber("xoxo|oxox|xoxo") == p.parse("0"),
    "toads_4_4_4": lambda p: p.toads("tttt....ffff") == p.parse("0"),
    "eight_switches": lambda p: p.stops(total(p, EIGHT)) == (Fraction(21, 2), 7),
    "twelve_switches": lambda p: p.stops(total(p, TWELVE)) == (Fraction(29, 2), 9),
    "day_three": day_three,
    "domineering_6x6": lambda p: is_fuzzy(p, p.domineering(6, 6)),
}

if __name__ == "__main__":
    sys.setrecursionlimit(10_000)
    sys.exit(not FACTS[sys.argv[2]](PEERS[sys.argv[1]]()))
