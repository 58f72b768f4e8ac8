"""Exact arithmetic on dyadic numbers m/2^j, and their canonical forms as games."""

import math
from decimal import Decimal
from fractions import Fraction

from cgtproof.kernel.errors import LimitReached

Dyadic = int | Fraction

MAX_EXPONENT = 100_000
MAX_BITS = 1_000_000


def exact(x: Dyadic) -> Dyadic:
    """x as an `int` where it is one, which is much the faster type."""
    return x.numerator if x.denominator == 1 else x


def is_dyadic(x: Dyadic) -> bool:
    return x.denominator.bit_count() == 1


def power_of_two(exponent: int) -> Dyadic:
    if abs(exponent) > MAX_EXPONENT:
        raise LimitReached(f"an exponent is beyond the limit of {MAX_EXPONENT:,}")
    return 1 << exponent if exponent >= 0 else Fraction(1, 1 << -exponent)


def times(x: Dyadic, y: Dyadic) -> Dyadic:
    """Bounded, since forty squarings would fill any memory."""
    product = x * y
    if product.numerator.bit_length() + product.denominator.bit_length() > MAX_BITS:
        raise LimitReached(f"a product has more than {MAX_BITS:,} bits")
    return product


def step(x: Dyadic) -> Dyadic:
    """2^-j, where x = m/2^j in lowest terms. The options of x lie this far from it."""
    return exact(Fraction(1, x.denominator))


def left_option(x: Dyadic) -> Dyadic | None:
    return exact(x - step(x)) if x.denominator > 1 or x > 0 else None


def right_option(x: Dyadic) -> Dyadic | None:
    return exact(x + step(x)) if x.denominator > 1 or x < 0 else None


def birthday(x: Dyadic) -> int:
    return math.ceil(max(x, -x)) + x.denominator.bit_length() - 1


def simplest(low: Dyadic, high: Dyadic) -> Dyadic:
    """The number born first strictly between low and high; 0 if there is none between."""
    if low >= high or low < 0 < high:
        return 0
    if high <= 0:
        return -simplest(-high, -low)
    if math.floor(low) + 1 < high:
        return math.floor(low) + 1
    # On a grid finer than both ends, the answer is the inner point with most trailing zeros.
    scale = 2 * max(low.denominator, high.denominator)
    below, last = int(low * scale), int(high * scale) - 1
    zeros = (below ^ last).bit_length() - 1
    return Fraction(last >> zeros << zeros, scale)


def numeral(x: Dyadic) -> str:
    """x as `-3` or `-3/4`. Python's own `str` refuses integers past 4,300 digits."""
    top = str(Decimal(x.numerator))
    return top if x.denominator == 1 else f"{top}/{Decimal(x.denominator)}"
