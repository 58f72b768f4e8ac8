"""Thermographs, drawn the textbook way: the tax goes up, and values grow to the left."""

from collections.abc import Iterator
from fractions import Fraction
from html import escape
from typing import NamedTuple

from cgtproof.kernel.dyadic import Dyadic, numeral

# The library's functions whose first argument is worth drawing.
THERMAL = ("temperature", "mean", "cool", "freeze", "left_wall", "right_wall")
# In pixels.
_WIDTH, _HEIGHT, _MARGIN, _MAST, _FONT = 240, 130, 44, 24, 13
_COLOURS = "#3b82f6", "#e5484d"  # Left is blue and Right is red


class ThermographFigure(NamedTuple):
    """The engine's thermograph of a hot game, for views that must not load the engine."""

    temperature: Dyadic
    mean: Dyadic
    left: tuple[tuple[Dyadic, Dyadic], ...]
    right: tuple[tuple[Dyadic, Dyadic], ...]

    def place(self, tax: Dyadic, value: Dyadic) -> tuple[Fraction, Fraction]:
        """From 0 to 1: across from the left stop to the right one, and up to the temperature."""
        left, right = self.left[0][1], self.right[0][1]
        return Fraction(left - value) / (left - right), Fraction(tax) / self.temperature


def svg(graph: ThermographFigure) -> str:
    """For a hot game. As a tree does, it takes the page's own colour for its text."""
    width, height = _WIDTH + 2 * _MARGIN, _HEIGHT + _MAST + 2 * _FONT
    name = f"Thermograph: temperature {numeral(graph.temperature)}, mean {numeral(graph.mean)}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(name)}" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" fill="currentColor" '
        f'font-family="monospace" font-size="{_FONT}" text-anchor="middle">'
        f"{''.join(_elements(graph))}</svg>"
    )


def _elements(graph: ThermographFigure) -> Iterator[str]:
    left, right = graph.left[0][1], graph.right[0][1]

    def pixel(tax: Dyadic, value: Dyadic) -> tuple[int, int]:
        across, up = graph.place(tax, value)
        return round(_MARGIN + across * _WIDTH), round(_MAST + (1 - up) * _HEIGHT)

    def line(colour: str, *points: tuple[int, int]) -> str:
        listed = " ".join(f"{x},{y}" for x, y in points)
        return f'<polyline points="{listed}" fill="none" stroke="{colour}" stroke-width="2"/>'

    x, y = pixel(graph.temperature, graph.mean)
    floor = _MAST + _HEIGHT
    yield line("currentColor", (_MARGIN // 2, floor), (_WIDTH + 3 * _MARGIN // 2, floor))
    yield line("currentColor", (x, y), (x, 0))
    for wall, colour in zip((graph.left, graph.right), _COLOURS, strict=True):
        yield line(colour, *[pixel(*corner) for corner in wall])
    for stop in (left, right):
        yield f'<text x="{pixel(0, stop)[0]}" y="{floor + _FONT + 4}">{numeral(stop)}</text>'
    side, shift = ("start", 8) if x < _MARGIN + _WIDTH // 2 else ("end", -8)
    label = f"mean {numeral(graph.mean)}, temperature {numeral(graph.temperature)}"
    yield f'<text x="{x + shift}" y="{y - 6}" text-anchor="{side}" font-size="10">{label}</text>'
