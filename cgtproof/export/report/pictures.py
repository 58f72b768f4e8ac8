"""Boards and number lines. A board is text until `assets/figures.js` draws it."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction

from cgtproof.explain.boards import fits_a_grid, summand_text
from cgtproof.explain.document import Figure
from cgtproof.export.report.markup import Html, tag
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.terms import Term, literal, subterms
from cgtproof.language import show
from cgtproof.language.errors import clip
from cgtproof.language.print.printer import tokens_of

_WIDTH, _HEIGHT, _MARGIN, _AXIS = 420, 84, 24, 52
_INLINE_ROWS, _INLINE_CELLS = 4, 16
_UNBROKEN = 22  # characters of a formula that is kept on one line, even on a phone
_MOST_TICKS, _LONGEST_TICK = 8, 6


def is_drawable(game: Term) -> bool:
    return game.op == "board" and fits_a_grid(game.name) and bool(game.name.partition("|")[0])


def formula(term: Term) -> Html:
    """A term as it is printed, but with its small boards drawn in place."""
    tokens, boards = tokens_of(term), {board.name: board for board in inline_boards(term)}
    content = [_board(boards[t.cells]) if t.cells in boards else t.text for t in tokens]
    width = sum(len(t.cells if t.cells in boards else t.text) for t in tokens)
    return tag("span", content, class_="math" + " unbroken" * (width <= _UNBROKEN))


def inline_boards(term: Term) -> list[Term]:
    """With two rulesets there are none, since a picture would not say which it is of."""
    boards = [part for part in subterms(term) if part.op == "board"]
    is_mixed = len({board.args[0] for board in boards}) > 1
    return [] if is_mixed else list(filter(_fits_in_a_line, boards))


def _fits_in_a_line(board: Term) -> bool:
    rows = board.name.split("|")
    return len(rows) <= _INLINE_ROWS and 0 < len(rows) * len(rows[0]) <= _INLINE_CELLS


def drawing(figures: Iterable[Figure]) -> Html:
    return tag("div", map(_figure, figures), class_="figures")


def _figure(figure: Figure) -> Iterator[Html]:
    if figure.sign:
        yield tag("span", figure.sign, class_="sign")
    game = figure.game
    picture = _board(game) if is_drawable(game) else tag("span", summand_text(game), class_="math")
    yield tag("span", picture, figure.caption and tag("small", figure.caption), class_="figure")


def _board(board: Term) -> Html:
    return tag("span", board.name, data_board=show(board.args[0]))


def number_line(left: Dyadic, right: Dyadic) -> Html:
    """The two stops, and between them the numbers with which the game is confused."""
    step = Fraction(1)
    while left - right > step * (_MOST_TICKS - 3):
        step *= 2
    while 0 < left - right < step:
        step /= 2
    low, high = math.floor(right / step) - 1, math.ceil(left / step) + 1

    def place(x: Dyadic) -> int:
        return _MARGIN + round((x / step - low) * (_WIDTH - 2 * _MARGIN) / (high - low))

    a, b = place(right), place(left)
    name = f"Number line: the right stop is {_numeral(right)}, and the left stop {_numeral(left)}"
    return tag(
        "svg",
        tag("rect", x=a, y=_AXIS - 7, width=b - a, height=14, class_="confused"),
        tag("path", d=f"M4 {_AXIS}H{_WIDTH - 4}", class_="axis"),
        [_tick(place(k * step), k * step) for k in range(low, high + 1)],
        _stop(a, f"RS = {_numeral(right)}", "right", -1),
        _stop(b, f"LS = {_numeral(left)}", "left", 1),
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        class_="number-line",
        role="img",
        aria_label=name,
    )


def _tick(x: int, number: Dyadic) -> Iterator[Html]:
    yield tag("path", d=f"M{x} {_AXIS - 4}v8", class_="axis")
    if len(text := _numeral(number)) <= _LONGEST_TICK:
        yield tag("text", text, x=x, y=_AXIS + 24, text_anchor="middle")


def _stop(x: int, label: str, player: str, side: int) -> Html:
    """Each stop is a half disc that faces outwards, so that both show where they are equal."""
    half = tag("path", d=f"M{x} {_AXIS - 7}a7 7 0 0 {int(side > 0)} 0 14z")
    pole = tag("rect", x=x - (side < 0), y=_AXIS - 36, width=1, height=36)
    anchor = "start" if side > 0 else "end"
    text = tag("text", label, x=x + 6 * side, y=_AXIS - 23, text_anchor=anchor)
    return tag("g", half, pole, text, class_=player)


def _numeral(number: Dyadic) -> str:
    return clip(show(literal(int(number) if number.denominator == 1 else number)))
