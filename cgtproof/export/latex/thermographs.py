"""A thermograph as a `picture`, which unlike TikZ needs nothing in a reader's preamble."""

from collections.abc import Iterator
from itertools import pairwise

from cgtproof.explain.thermographs import ThermographFigure
from cgtproof.export.latex.mathematics import formula
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.terms import literal
from cgtproof.language.print.printer import tokens_of

# In points.
_WIDTH, _HEIGHT, _MARGIN, _MAST = 120, 60, 20, 14


def picture(graph: ThermographFigure) -> Iterator[str]:
    """For a hot game."""

    def point(tax: Dyadic, value: Dyadic) -> tuple[int, int]:
        across, up = graph.place(tax, value)
        return round(_MARGIN + across * _WIDTH), round(_MARGIN + up * _HEIGHT)

    x, y = point(graph.temperature, graph.mean)
    yield rf"\par{{\unitlength=1pt \begin{{picture}}({_WIDTH + 2 * _MARGIN},{y + _MAST})"
    yield rf"\put(0,{_MARGIN}){{\line(1,0){{{_WIDTH + 2 * _MARGIN}}}}}"
    yield rf"\put({x},{y}){{\line(0,1){{{_MAST}}}}}"
    label = rf"\ mean ${_number(graph.mean)}$, temperature ${_number(graph.temperature)}$"
    yield rf"\put({x},{y + _MAST // 2}){{\makebox(0,0)[l]{{{label}}}}}"
    for wall in (graph.left, graph.right):
        corners = [point(*corner) for corner in wall]
        for (a, b), (c, d) in pairwise(dict.fromkeys(corners)):
            yield rf"\qbezier({a},{b})({(a + c) / 2},{(b + d) / 2})({c},{d})"
        yield rf"\put({corners[0][0]},{_MARGIN - 3}){{\makebox(0,0)[t]{{${_number(wall[0][1])}$}}}}"
    yield r"\end{picture}\par}\nopagebreak"


def _number(x: Dyadic) -> str:
    return formula(tokens_of(literal(x)))
