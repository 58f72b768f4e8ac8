"""A document as paragraphs, with its cases in a table that breaks across pages."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby

from cgtproof.explain.document import Block, CrossLink, Document, Figure, Formula, Inline, Text
from cgtproof.export.latex.characters import DEFINITION, escaped
from cgtproof.export.latex.mathematics import formula
from cgtproof.export.latex.thermographs import picture
from cgtproof.kernel.terms import Term, subterms
from cgtproof.language.print.printer import tokens_of
from cgtproof.language.print.tokens import notation

HEADER = "% Written by cgtproof."
# In a fragment: the paragraphs of the definitions, and then that of the claim.
STATEMENT = re.compile(r"\\par\{.*?\\textbf\{(?:Theorem|False\sclaim)\}.*?\\par\}", re.DOTALL)
_NEEDS = r"% The preamble needs \usepackage{amsmath,amssymb,longtable}"

_COLUMN = r"p{\dimexpr.5\linewidth-2.4em\relax}"
_BOTH = r"p{\dimexpr\linewidth-3.8em\relax}"
_GAP = r"@{\hspace{1em}}"
# Boards and fractions would touch an \hline. A page may break after a rule, but not a held one.
_RULE = r"\noalign{\nobreak\vskip2pt\hrule\penalty0\vskip2pt}"
_HELD_RULE = r"\noalign{\nobreak\vskip2pt\hrule\nobreak\vskip2pt}"
_TABLE = [
    rf"\begin{{longtable}}{{@{{}}p{{2.8em}}{_GAP}{_COLUMN}{_GAP}{_COLUMN}@{{}}}}",
    rf"\hline Case & Right's move & Left's answer \tabularnewline {_HELD_RULE} \endhead",
]
_END, _HELD = r" \tabularnewline", r" \tabularnewline*"


def fragment_lines(document: Document) -> list[str]:
    lines = [HEADER, _NEEDS, r"\par\addvspace{\bigskipamount}\begingroup", DEFINITION]
    lines.append(r"\parindent=0pt \parskip=\smallskipamount \LTpre=\medskipamount \LTpost=\LTpre")
    lines.append(r"\clubpenalty=10000 \widowpenalty=10000")
    for line in _Fragment(document).lines():
        # TeX has a limit on the length of a line.
        lines += textwrap.wrap(line, 100, break_long_words=False, break_on_hyphens=False)
    if document.omitted:
        lines.append(f"% --depth {document.further} shows more, and --depth all everything.")
        lines.append(rf"\par Not shown here: {escaped(document.omitted)}.")
    return [*lines, r"\par\endgroup\addvspace{\bigskipamount}"]


class _Fragment:
    def __init__(self, document: Document) -> None:
        self._document = document
        sources = [block.text[0] for block in document.blocks if block.kind == "source"]
        # Where there is one ruleset, its name is given in the statement alone.
        self._is_mixed = sum(str(line).startswith("ruleset ") for line in sources) > 1

    def lines(self) -> Iterator[str]:
        kinds = groupby(self._document.blocks, lambda block: block.kind in ("heading", "case"))
        for is_table, blocks in kinds:
            if is_table:
                yield from self._table(blocks)
            else:
                yield from (line for block in blocks for line in self._paragraphs(block, 0))

    def _text(self, text: Text, names_rulesets: bool = False) -> str:
        return "".join(_inline(piece, names_rulesets or self._is_mixed) for piece in text)

    # Outside the table

    def _paragraphs(self, block: Block, depth: int) -> Iterator[str]:
        if block.kind == "source":
            content = _source(block.text)
        elif block.kind == "statement":
            content = rf"{self._heading()} {self._text(block.text, names_rulesets=True)}."
        else:
            label = block.label and rf"\textbf{{{escaped(block.label)}.}} "
            content = label + self._text(block.text)
        yield rf"\par{{\raggedright\leftskip={2 * depth}em\relax {content}\par}}"
        if block.kind == "source":
            yield r"\nopagebreak"
        for game, graph in self._document.thermographs if block.kind == "statement" else ():
            yield from picture(graph)
            yield rf"\par{{\raggedright The thermograph of {self._text((game,))}.\par}}"
        for nested in block.blocks:
            yield from self._paragraphs(nested, depth + 1)

    def _heading(self) -> str:
        document = self._document
        word = "Theorem" if document.verdict == "proved" else "False claim"
        return rf"\textbf{{{word}}} ({escaped(document.title or document.name)})\textbf{{.}}"

    # The table

    def _table(self, blocks: Iterable[Block]) -> Iterator[str]:
        yield r"\par{\renewcommand{\arraystretch}{1.3}"
        yield from _TABLE
        for block in blocks:
            if block.kind == "heading":
                text = _ragged(self._text(block.text))
                yield rf"\multicolumn{{3}}{{@{{}}p{{\linewidth}}@{{}}}}{{{text}}}{_HELD}"
            else:
                number = block.label.removeprefix("Case ")
                yield rf"\textbf{{{escaped(number)}}}" + _wide(self._text(block.text)) + _HELD
                yield from self._rows(block)
            yield _HELD_RULE if block.kind == "heading" else _RULE
        yield r"\end{longtable}}"

    def _rows(self, parent: Block) -> Iterator[str]:
        """Each line has a row of its own, since a page can break only between rows."""
        previous = parent
        for block in parent.blocks:
            if block.kind != "drawing":
                yield from self._line(block)
            elif not _is_in(block.figures, previous.text):
                yield _wide(self._drawing(block.figures)) + _END
            previous = block

    def _line(self, line: Block) -> Iterator[str]:
        text = self._text(line.text)
        if not line.blocks or any(block.kind == "drawing" for block in line.blocks):
            yield _wide(text) + (_HELD if line.blocks else _END)
            yield from self._rows(line)
            return
        for answer in line.blocks:
            yield f"& {_ragged(text)} & {_ragged(self._text(answer.text))}{_END}"
            yield from self._rows(answer)
            text = ""

    def _drawing(self, figures: Iterable[Figure]) -> str:
        drawn = []
        for figure in figures:
            game = formula(tokens_of(figure.game), names_rulesets=False)
            game = f"({game})" if figure.game.op in ("sum", "negative") else game
            if figure.caption:
                game = rf"\overset{{\text{{{escaped(figure.caption)}}}}}{{{game}}}"
            drawn += [formula([notation(figure.sign)]) if figure.sign else r"\quad", game]
        return f"${' '.join(drawn)}$"


def _inline(piece: Inline, names_rulesets: bool) -> str:
    if isinstance(piece, Term | Formula):
        tokens = tokens_of(piece) if isinstance(piece, Term) else piece.tokens
        return f"${formula(tokens, names_rulesets)}$"
    if isinstance(piece, CrossLink):  # "case" stays with its number.
        return "~".join(map(escaped, piece.words.split(" ", 1)))
    return escaped(piece)


def _source(text: Text) -> str:
    if isinstance(definition := text[-1], Formula):
        return f"Let ${formula(definition.tokens)}$."
    line = str(text[0])
    if line.startswith("# "):
        return rf"\textbf{{{escaped(line.removeprefix('# '))}}}"
    indent = len(line) - len(line.lstrip())
    return rf"\parskip=0pt \texttt{{{'~' * indent}{escaped(line.lstrip())}}}"


def _is_in(figures: Iterable[Figure], text: Text) -> bool:
    """A board in a formula is drawn there already."""
    seen = set(subterms(*[piece for piece in text if isinstance(piece, Term)]))
    return all(figure.game in seen for figure in figures if figure.game.op == "board")


def _ragged(content: str) -> str:
    return rf"\raggedright {content}"


def _wide(content: str) -> str:
    return rf" & \multicolumn{{2}}{{@{{}}{_BOTH}@{{}}}}{{{_ragged(content)}}}"
