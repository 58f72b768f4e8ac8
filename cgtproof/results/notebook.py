"""HTML for notebooks. Text takes the page's own colours, and users' text stays text."""

from collections.abc import Sequence
from html import escape

from cgtproof.language.errors import printable

MOST_LINES = 500  # a notebook stores all that it shows
_COLOURS = {"proved": "#1a7f37", "unknown": "#9a6700"}
_FAILURE = "#cf222e"


def figure(lines: Sequence[str], svg: str) -> str:
    return _box(_preformatted(lines), f'<div style="overflow-x:auto">{svg}</div>')


def verdict(status: str, heading: str, text: str) -> str:
    style = f"background:{_COLOURS.get(status, _FAILURE)};color:#fff;padding:0 .5em"
    badge = f'<b style="{style};border-radius:.3em">{_text(status)}</b>'
    return _box(
        f"<div>{badge} {_text(heading)}</div>", _preformatted(text.split("\n")) if text else ""
    )


def table(grid: Sequence[Sequence[str]], remarks: Sequence[str]) -> str:
    """The first row is a heading."""
    rows = [
        "<tr>" + "".join(f"<{tag}>{_text(text)}</{tag}>" for text in row) + "</tr>"
        for row, tag in zip(grid, ["th", *["td"] * MOST_LINES], strict=False)
    ]
    more = [f"… and {len(grid) - len(rows):,} more rows"] * (len(grid) > len(rows))
    notes = [f"<div>{_text(line)}</div>" for line in (*more, *remarks)]
    return _box(f"<table>{''.join(rows)}</table>", *notes)


def _box(*parts: str) -> str:
    """The classes keep MathJax from reading a title's dollars as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _preformatted(lines: Sequence[str]) -> str:
    shown, more = list(lines[:MOST_LINES]), len(lines) - MOST_LINES
    if more > 0:
        shown.append(f"… and {more:,} more lines")
    text = "\n".join(map(_text, shown))
    return f'<pre style="white-space:pre-wrap;margin:.4em 0">{text}</pre>'


def _text(text: str) -> str:
    return escape(printable(text))
