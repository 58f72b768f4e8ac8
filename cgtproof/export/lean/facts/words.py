"""The rule `words`: a shape is its word, and a rectangle may be turned or read as a word."""

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts.congruence import by_parts, counterparts
from cgtproof.export.lean.facts.context import LeanContext
from cgtproof.export.lean.text import DECIDE
from cgtproof.export.lean.text.module import Fact, LeanModule, apply
from cgtproof.kernel.boards import FREE, interpreter
from cgtproof.kernel.build import ONE, iff, same
from cgtproof.kernel.shapes import in_words
from cgtproof.kernel.terms import Term


def rule(context: LeanContext, claim: Term) -> Fact:
    module, meaning = context.module, context.meaning(claim)
    before, after = map(module.lifted, (meaning, in_words(module.theory.definitions, meaning)))
    return module.lemma(
        iff(before, after), lambda: apply("Iff.of_eq", _equal(module, before, after) or "rfl")
    )


def _equal(module: LeanModule, a: Term, b: Term) -> str | None:
    if a is b:
        return None
    if a.op == "call" and b.op == "word" and a.args == b.args[1:]:
        return module.lemma(same(a, b), lambda: "rfl").proof()
    if a.op == "rectangle":
        return module.lemma(same(a, b), lambda: _rectangle(module, a, b)).proof()
    if a.op != b.op:
        raise Unexportable("the size of a board depends on another board")
    return by_parts(module, a, lambda part: _equal(module, *counterparts(module, part, b)), b)


def _rectangle(module: LeanModule, rectangle: Term, result: Term) -> str:
    rules, rows, columns = rectangle.args
    is_negated, name = result.op == "negative", module.print(rules)
    board = result.args[0] if is_negated else result
    if board.op == "word":
        sizes, row = (ONE, board.args[1]), module.apply("Board.rectangle_row", *board.args)
    else:
        sizes, row = (board.args[1], board.args[2]), "rfl"
    if sizes == (rows, columns) and not is_negated:
        return row
    if sizes != (columns, rows):
        raise Unexportable("the size of a board depends on another board")
    number = next(
        number
        for number, ((is_transposed, _, _), swap, _) in enumerate(interpreter(rules).symmetries)
        if is_transposed and FREE.translate(swap) == FREE
    )
    turned = module.apply(f"{name}.symmetry{number}.rectangle {name}.ends", rows, columns)
    signed = apply("congrArg", apply("Board.signed", str(is_negated).lower()), row)
    return apply("Eq.trans", apply(turned, DECIDE), signed)
