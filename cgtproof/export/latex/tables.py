"""A table of values as LaTeX."""

from collections.abc import Container, Sequence

from cgtproof.export.latex.characters import DEFINITION, escaped
from cgtproof.export.latex.mathematics import formula
from cgtproof.language.print.tokens import scanned


def tabular(
    grid: Sequence[Sequence[str]], keys: int, plain: Container[str], remarks: Sequence[str]
) -> str:
    """The first row and the first `keys` columns are headings. What is `plain` is set as text."""

    def cell(text: str) -> str:
        is_plain = text in plain or '"' in text or not text
        return f"{{{escaped(text)}}}" if is_plain else f"${formula(scanned(text))}$"

    width = len(grid[0])
    heading, *rows = [" & ".join(map(cell, row)) + r" \\" for row in grid]
    notes = [rf"\multicolumn{{{width}}}{{l}}{{{escaped(remark)}}} \\" for remark in remarks]
    begin = rf"\begin{{tabular}}{{{'r' * keys}|{'c' * (width - keys)}}}"
    ending = [*[r"\hline"] * bool(notes), *notes, r"\end{tabular}", ""]
    return "\n".join([DEFINITION, begin, heading, r"\hline", *rows, *ending])
