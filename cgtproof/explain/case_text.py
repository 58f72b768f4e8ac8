"""A case in words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cgtproof.explain.boards import boards_in, figures
from cgtproof.explain.cases import CaseLine, Ply, ProofCase, Reference
from cgtproof.explain.document import Block, Figure, Inline, Text, case_link, joined, with_values
from cgtproof.explain.outline import Outline
from cgtproof.kernel.build import TRUE, ZERO, ZERO_GAME
from cgtproof.kernel.terms import GAME, Term, make

# A board of several rows whose text is longer than this is easier to see than to read.
_LONGEST_READ = 12


class CaseWriter:
    def __init__(self, outline: Outline) -> None:
        self._outline, self._numbers = outline, outline.numbers

    def block(self, row: int, level: int, written: Term | None = None) -> Block:
        """`written` is the game as a step has it, which is how a case with boards is stated."""
        case = self._outline.case(row)
        game = written if written and boards_in(case.game) else case.game
        claim = make("|>" if case.first else ">=", game, ZERO_GAME)
        where = () if case.guard is TRUE else (", for ", case.guard)
        is_restated = self._outline.theory.simplify(game) is not case.game and game is not case.game
        blocks = [_line("The game is ", case.game, ".")] if is_restated else []
        blocks += _drawing(figures(case.game))
        link = case_link(self._numbers[row], "Case ")
        nested = _at(level, [*blocks, *self._lines(row, case)])
        return Block("case", (claim, *where, "."), nested, link.words, link.anchor, level)

    def _lines(self, row: int, case: ProofCase) -> Iterator[Block]:
        if case.replaced:
            yield _line("Put in the values from ", *self._listed(case.replaced), ".")
        for line in case.lines:
            yield self._line_block(row, case, line)
        if not case.lines:
            yield _line("This cannot arise." if case.first else "Right has no move.")

    def _line_block(self, row: int, case: ProofCase, line: CaseLine) -> Block:
        if not line.right:
            return self._by_left(row, case.game, line, "plays")
        right, stated = line.right, line.condition if line.stated is None else line.stated
        condition = ("(", stated, ")") if stated.op == "or" else (stated,)
        opening = ("If ",) if stated is TRUE else ("If ", *condition, " and ")
        opening += ("Right plays ", *self._move(right))
        drawn = _pictured(right, case.game, "Right")
        if line.left:
            before = right.option if drawn else right.after
            answer = self._by_left(row, before, line._replace(condition=TRUE), "answers")
            if not drawn:
                return _line(*opening, ",", nested=[answer])
            drawn += _pictured(line.left, before, "Left")
            return _line(*opening, ", ", *answer.text, nested=_drawing(drawn))
        if line.ends_in and line.ends_in[0].row in self._outline.folded:
            replies = self._outline.case(line.ends_in[0].row).lines
            answers = [self._by_left(row, right.after, reply, "answers") for reply in replies]
            return _line(*opening, ":", nested=[*_drawing(drawn), *answers])
        return _line(*opening, *self._ending(row, line), nested=_drawing(drawn))

    def _by_left(self, row: int, before: Term, line: CaseLine, verb: str) -> Block:
        word = "If " if verb == "plays" else "if "
        when = () if line.condition is TRUE else (word, line.condition, ", ")
        ending = self._ending(row, line)
        if line.left:
            drawn = _drawing(_pictured(line.left, before, "Left"))
            return _line(*when, f"Left {verb} ", *self._move(line.left), *ending, nested=drawn)
        if line.unfolding:
            call, body, after = line.unfolding[:3]
            gives = () if after is body else (", which gives ", after)
            return _line(*when, call, " is by definition ", body, *gives, *ending)
        return _line("This is ", *self._verdict(row, line), ".")

    def _move(self, ply: Ply) -> Text:
        move = ("as drawn",) if _is_drawn(ply) else (ply.summand, " to ", ply.option)
        by = self._listed(ply.replaced) if ply.replaced else ()
        if _is_large(ply.after):
            return (*move, " (putting in the values from ", *by, ")") if by else move
        if by:
            return (*move, ", leaving ", ply.after, " by ", *by)
        return move if ply.option is ply.after else (*move, ", leaving ", ply.after)

    def _ending(self, row: int, line: CaseLine) -> Text:
        if line.is_final:
            return (", and Right has no move.",)
        if line.left and line.left.after is ZERO_GAME and not line.ends_in:
            return (", and wins.",)
        since = () if line.since is TRUE else ("since ", line.since, ", ")
        return (": ", *since, "this is ", *self._verdict(row, line), ".")

    def _verdict(self, row: int, line: CaseLine) -> Text:
        if line.ends_in:
            spare = () if line.spare is ZERO else (", with ", line.spare, " to spare")
            return (*self.named(line.ends_in, self._numbers[row]), *spare)
        if line.spare is ZERO:
            return ("0, so Left wins",)
        is_to_move = not line.left and (line.right or self._outline.case(row).first)
        if line.spare.sort is GAME:
            return ("positive or fuzzy, so Left wins" if is_to_move else "positive, so Left wins",)
        is_positive = line.spare.op == "literal" or (line.right and not line.left)
        return (f"a {'positive' if is_positive else 'non-negative'} number, so Left wins",)

    def _listed(self, references: Sequence[Reference]) -> Text:
        numbers = sorted({self._numbers[row] for row, _ in references})
        links = [(case_link(number, ""),) for number in numbers]
        return ("cases " if len(links) > 1 else "case ", *joined(links, last=" and "))

    def named(self, references: Iterable[Reference], current: int = 0) -> Text:
        texts = []
        for row, values in references:
            again = (" again",) if self._numbers[row] == current else ()
            texts.append((case_link(self._numbers[row]), *again, *with_values(values)))
        return joined(texts, " plus ")


def _line(*text: Inline, nested: Iterable[Block] = ()) -> Block:
    return Block("line", text, tuple(nested))


def _at(level: int, blocks: Iterable[Block]) -> tuple[Block, ...]:
    return tuple(replace(b, level=level, blocks=_at(level, b.blocks)) for b in blocks)


def _drawing(drawn: Sequence[Figure]) -> list[Block]:
    return [Block("drawing", figures=tuple(drawn))] if drawn else []


def _is_large(game: Term) -> bool:
    return any("|" in board.name and len(board.name) > _LONGEST_READ for board in boards_in(game))


def _is_drawn(ply: Ply) -> bool:
    return ply.summand.op == ply.option.op == "board" and _is_large(ply.summand)


def _pictured(ply: Ply, before: Term, player: str) -> list[Figure]:
    """The board after a move; and the board before it, unless that is what was last seen."""
    if not _is_drawn(ply):
        return []
    start = [] if ply.summand is before else [Figure(ply.summand, caption="in")]
    return [*start, Figure(ply.option, "→", player)]
