"""A case in words."""

from collections.abc import Iterable, Mapping, Sequence

from cgtproof.kernel.build import TRUE, ZERO, ZERO_GAME
from cgtproof.kernel.terms import GAME, make
from cgtproof.views.boards import figures
from cgtproof.views.cases import Case, Line, Ply, Reference
from cgtproof.views.deductions import with_values
from cgtproof.views.document import Block, Text, case_link, joined


class Teller:
    def __init__(self, numbers: Mapping[int, int]) -> None:
        self._numbers = numbers

    def block(self, row: int, case: Case, level: int) -> Block:
        where = () if case.guard is TRUE else (", for ", case.guard)
        claim = make("|>" if case.first else ">=", case.game, ZERO_GAME)
        blocks = [Block("drawing", figures=drawn)] if (drawn := figures(case.game)) else []
        if case.replaced:
            listed = self._listed(case.replaced)
            blocks.append(Block("line", ("Put in the values from ", *listed, ".")))
        blocks += map(self._told, case.lines)
        if not case.lines:
            blocks.append(
                Block("line", ("This cannot arise." if case.first else "Right has no move.",))
            )
        link = case_link(self._numbers[row], "Case ")
        return Block("case", (claim, *where, "."), tuple(blocks), link.words, link.anchor, level)

    def _told(self, line: Line) -> Block:
        condition: Text = () if line.condition is TRUE else (line.condition,)
        when, ending = condition and ("If ", *condition, ", "), (": ", *self._ending(line), ".")
        if line.condition.op == "or" and line.right:
            condition = ("(", *condition, ")")
        if_right = ("If ", *condition, " and Right plays " if condition else "Right plays ")
        if line.right and line.left:
            answer = Block("line", ("Left answers ", *self._move(line.left), *ending))
            return Block("line", (*if_right, *self._move(line.right), ","), (answer,))
        if line.right:
            return Block("line", (*if_right, *self._move(line.right), *ending))
        if line.left:
            return Block("line", (*when, "Left plays ", *self._move(line.left), *ending))
        if line.unfolding:
            call, body, after = line.unfolding[:3]
            told = call, " is by definition ", body, ", which gives ", after
            return Block("line", (*when, *told, *ending))
        return Block("line", ("This is ", *ending[1:]))

    def _move(self, ply: Ply) -> Text:
        move = ply.summand, " to ", ply.option
        if ply.replaced:
            return (*move, ", leaving ", ply.after, " by ", *self._listed(ply.replaced))
        return move if ply.option is ply.after else (*move, ", leaving ", ply.after)

    def _listed(self, references: Sequence[Reference]) -> Text:
        links = [(case_link(self._numbers[row], ""),) for row, _ in references]
        return ("cases " if len(links) > 1 else "case ", *joined(links, last=" and "))

    def _ending(self, line: Line) -> Text:
        if line.ends_in:
            spare = () if line.spare is ZERO else (", with ", line.spare, " to spare")
            return (*self.named(line.ends_in), *spare)
        if line.spare is ZERO:
            return ("zero, and Right, who is to move, loses",)
        if line.spare.sort is GAME:
            return ("Left wins what is left",)
        positive = (line.right and not line.left) or line.spare.op == "literal"
        return ("a positive number, so Left wins" if positive else "a number ≥ 0, so Left wins",)

    def named(self, references: Iterable[Reference]) -> Text:
        each = [(case_link(self._numbers[row]), *with_values(values)) for row, values in references]
        return joined(each, " plus ")
