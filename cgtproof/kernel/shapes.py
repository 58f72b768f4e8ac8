"""Shapes: definitions that stand for a word, and list its moves as calls of other shapes."""

from collections.abc import Iterator, Sequence
from functools import cache, partial, reduce

from cgtproof.kernel.boards import FREE, has_free_cell, interpreter
from cgtproof.kernel.build import ONE, TRUE, ZERO_GAME, and_, implies, member
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.errors import require
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.matching import START, STOP, WordMove, with_one_wall, word_moves
from cgtproof.kernel.terms import Term, listed, make, rebuild
from cgtproof.kernel.theory import Theory
from cgtproof.kernel.words import Factor, Word, factors_of, spelling, word


def option_for(move: WordMove, parts: Sequence[Term]) -> Term:
    """A move as a shape's body has it, given a game for each of its parts."""
    option = reduce(partial(make, "sum"), parts) if parts else ZERO_GAME
    option = option if move.guard is TRUE else make("when", move.guard, option)
    for bound, domain in reversed(move.ranges):
        option = make("each", bound, domain, option)
    return option


def check_shape(theory: Theory, shape: Definition) -> Iterator[Term]:
    """Rejects a body that is not the word's moves. Yields claims that its counts are natural."""
    head = shape.head
    spelt = theory.definitions.word_of(head)
    require(
        spelt.op == "word" and spelt.args[1:] == head.args, "a word's counts are not its parameters"
    )
    require(head.free.isdisjoint((START, STOP)), "a shape's parameter is named k or j")
    require(all(t.op == "nat" for t in shape.types), "a shape's counts must be natural")
    require(shape.requires is None, "a shape cannot have a precondition")
    require(shape.body.op == "form" and head.sort is shape.body.sort, "a shape must be a form")
    for player in (LEFT, RIGHT):
        moves = word_moves(spelt.args[0], factors_of(spelt), player)
        options = shape.body.args[player].args
        require(len(options) == len(moves), "a shape has the wrong number of moves")
        for move, option in zip(moves, options, strict=True):
            parts = _parts_in(option, len(move.parts))
            require(option is option_for(move, parts), "a shape has a move that its word lacks")
            uses = [
                _check_part(theory, spelt.args[0], *p) for p in zip(parts, move.parts, strict=True)
            ]
            known = [shape.accepts(head), *[member(*each) for each in move.ranges], move.guard]
            yield implies(and_(*known), and_(*[theory.definitions.of(u).accepts(u) for u in uses]))


def _parts_in(option: Term, count: int) -> list[Term]:
    option = listed(option)
    parts: list[Term] = []
    while len(parts) < count - 1:
        require(option.op == "sum", "a move has too few parts")
        option, last = option.args
        parts.insert(0, last)
    return [option, *parts] if count else []


def _check_part(theory: Theory, rules: Term, game: Term, part: Word) -> Term:
    """The call in `game`, which must spell the part, or its image under a symmetry."""
    sign, use = (-1, game.args[0]) if game.op == "negative" else (1, game)
    require(theory.definitions.calls(use) == [use], "a part must be one call")
    spelt = theory.definitions.word_of(use)
    require(spelt.op == "word" and spelt.args[0] is rules, "a part must be a shape of this ruleset")
    factors = tuple(Factor(u, n and theory.simplify(n)) for u, n in factors_of(spelt))
    require(
        (spelling(with_one_wall(rules, factors)), sign) in images(rules, part), "a part is misspelt"
    )
    return use


def images(rules: Term, factors: Word) -> Iterator[tuple[Word, int]]:
    """The word under each symmetry that keeps it a row, with the sign that the symmetry gives."""
    for (is_transposed, _, across), swap, sign in interpreter(rules).symmetries:
        if not is_transposed:
            turned = [Factor(u[::across].translate(swap), n) for u, n in factors[::across]]
            yield spelling(tuple(turned)), sign


def in_words(definitions: Definitions, term: Term) -> Term:
    """An identical term, with words for the calls of shapes and for rectangles of one row."""

    @cache
    def visit(part: Term) -> Term:
        part = rebuild(part, map(visit, part.args))
        if part.op == "call":
            return definitions.word_of(part)
        return _turned(*part.args) if part.op == "rectangle" else part

    return visit(term)


def _turned(rules: Term, rows: Term, columns: Term) -> Term:
    """The rectangle with its simpler side as its rows, if a symmetry of the rules can turn it."""
    for (is_transposed, _, _), swap, sign in interpreter(rules).symmetries:
        if columns < rows and is_transposed and FREE.translate(swap) == FREE:
            turned = _turned(rules, columns, rows)
            return turned if sign > 0 else make("negative", turned)
    if rows is ONE and has_free_cell(rules):
        return word(rules, (Factor(FREE, columns),))
    return make("rectangle", rules, rows, columns)
