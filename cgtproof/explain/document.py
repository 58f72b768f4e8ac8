"""A proof as a tree of blocks, which text, LaTeX and HTML each render in their own way.

`cgtproof.explain.proof.proof_document(certificate, depth)` builds one, and `terminal` is the
plainest renderer. Both need a deep stack. A renderer gives each block its `label`, if it has one,
then its `text`, then its `blocks`, nested. By `kind`:

    source     a line of a ruleset, whose spaces matter; a warning; or "def " and a formula
    statement  the theorem; the label is "theorem NAME", and the text is the claim
    heading    opens a part of the proof: "To show G ≤ H, consider H − G."
    case       "Case 3": a game that Left wins, with its drawing and lines nested
    step       "Step 2" or "Lemma 2": a claim, with its reasons nested
    line       a move, an answer or a reason; Left's answer is nested in Right's move
    note       a remark
    drawing    no text, but `figures` to be set side by side

No string is markup, and any may hold a user's text, so a renderer must escape them all.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from cgtproof.explain.thermographs import ThermographFigure
from cgtproof.kernel.terms import Term
from cgtproof.language.print.arithmetic import readable
from cgtproof.language.print.tokens import Tokens, text_of

# The greatest level to keep. None keeps as much as a reader can take in at once.
Depth = int | Literal["all"] | None
Kind = Literal["source", "statement", "heading", "case", "step", "line", "note", "drawing"]


@dataclass(frozen=True)
class CrossLink:
    """Words, such as "case 3", that refer to the block with this anchor, which may be left out."""

    words: str
    anchor: str


@dataclass(frozen=True)
class Formula:
    """Mathematics that is printed already, where a term alone would say it less exactly."""

    tokens: Tokens

    def __str__(self) -> str:
        return text_of(self.tokens)


# Plain words, mathematics, or a reference. Strings carry their own spaces.
Inline = str | Term | Formula | CrossLink
Text = tuple[Inline, ...]


@dataclass(frozen=True)
class Figure:
    """A game to draw after its sign (+, −, → or nothing), and under its caption if it has one.

    If `game.op` is "board", then `game.name` has its cells, with `|` between rows.
    """

    game: Term
    sign: str = ""
    caption: str = ""


@dataclass(frozen=True)
class Block:
    """`anchor` is unique and safe in any markup: `case-3`, `step-2`, or else empty.

    `level` is 0 for the outline of the proof, and grows with the detail: a case's is its distance
    from a case that a step cites. A block is never shown without the one that it is nested in.
    """

    kind: Kind
    text: Text = ()
    blocks: tuple["Block", ...] = ()
    label: str = ""
    anchor: str = ""
    level: int = 0
    figures: tuple[Figure, ...] = ()


@dataclass(frozen=True)
class Document:
    """It has the blocks up to level `depth`, and the whole proof has them up to `deepest`.

    `omitted` says what lies beyond `depth`, as in "1,980 cases", and is empty if nothing but
    bookkeeping does. More of that appears at the depth `further`.
    `name` and `title` are the theorem's; the title is in no block.
    """

    name: str
    title: str
    verdict: Literal["proved", "refuted"]
    blocks: tuple[Block, ...]
    depth: int = 0
    deepest: int = 0
    omitted: str = ""
    further: int = 0
    thermographs: tuple[tuple[Term, ThermographFigure], ...] = ()  # to draw beside the statement


def case_link(number: int, words: str = "case ") -> CrossLink:
    return CrossLink(f"{words}{number}", f"case-{number}")


def joined(texts: Iterable[Text], between: str = ", ", last: str | None = None) -> Text:
    """The texts in a row, with `last` in the last gap if it is given."""
    items = list(texts)
    gaps = ["", *[between] * (len(items) - 2), between if last is None else last]
    pieces = [piece for gap, text in zip(gaps, items, strict=False) for piece in (gap, *text)]
    return tuple(pieces[1:])


def with_values(values: Iterable[tuple[Term, Term]]) -> Text:
    changed = [(readable(value), " for ", x) for x, value in values if value is not x]
    return (" with ", *joined(changed)) if changed else ()


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Every block, before those that are nested in it."""
    for block in blocks:
        yield block
        yield from walk(block.blocks)
