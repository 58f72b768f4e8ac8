"""A shape is defined as its word. That its body lists the word's moves is then a theorem.

`Shapes.lean` finds the matches as the kernel does, so they are taken from the kernel's own matcher.
"""

from collections.abc import Iterator, Sequence
from functools import partial, reduce

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts.reasoning import Reasoner
from cgtproof.export.lean.solver.arithmetic import is_constant
from cgtproof.export.lean.text import DECIDE
from cgtproof.export.lean.text.boards import blocks_of, turns_a_column_into_a_row
from cgtproof.export.lean.text.module import Fact, apply, assuming, given
from cgtproof.export.lean.text.printer import ATOM
from cgtproof.export.lean.text.terms import fold_right
from cgtproof.kernel.boards import interpreter
from cgtproof.kernel.build import TRUE, ZERO, and_, iff, le, member, same
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.matching import (
    START,
    STOP,
    WALL,
    RowRule,
    WordMove,
    _is_dead,
    _matches,
    _may_move,
    _move,
    row_rules,
    with_one_wall,
    word_moves,
)
from cgtproof.kernel.polynomials import add
from cgtproof.kernel.terms import Term, listed, substitute
from cgtproof.kernel.words import Factor, Word, factors_of, spelling

_COPIES = {START: ".start", STOP: ".stop"}


class LeanShape:
    def __init__(self, reasoner: Reasoner, shape: Definition) -> None:
        self._reasoner, self._module, self._shape = reasoner, reasoner.module, shape
        self._word = self._module.theory.definitions.word_of(shape.head)
        self._rules, self._parameters = self._word.args[0], shape.head.args
        self._name = self._module.print.names.of(shape.name, shape.name)
        self._accepted = self._module.assume(self._module.lifted(shape.accepts(shape.head)))
        if turns_a_column_into_a_row(self._rules):
            raise Unexportable("a word's ruleset has a column that it turns into a row")

    def text(self) -> str:
        show = self._module.written
        return (
            f"def {self._name}{show.parameters(self._parameters)} : Game :=\n  {show(self._word)}"
        )

    def solve(self) -> None:
        """Declare that the shape is its body."""
        module, show, head = self._module, self._module.print, self._shape.head
        factors = factors_of(self._word)
        (lefts, left), (rights, right) = self._side(LEFT), self._side(RIGHT)
        accepts = self._reasoner.lemma(iff(self._accepted.claim, _natural([factors], TRUE)))
        proof = apply(
            f"{show(self._rules)}.sound.shape",
            *[self._blocks(factors), show.listed(self._parameters), lefts, rights, accepts.proof()],
            assuming([self._accepted], apply("And.intro", left, right)),
            DECIDE,
        )
        module.result(f"{self._name}.unfold", same(head, module.lifted.body(head)), proof)

    def _side(self, player: int) -> tuple[str, str]:
        """The player's matches, and a proof that they lead to the options in the body."""
        rules, factors = self._rules, factors_of(self._word)
        moves, options = word_moves(rules, factors, player), self._shape.body.args[player].args
        matches: dict[WordMove, dict[tuple[Word, tuple[Term, ...]], None]] = {m: {} for m in moves}
        walled = (Factor(WALL), *with_one_wall(rules, factors), Factor(WALL))
        for end in (end for rule in row_rules(rules)[player] for end in _matches(walled, rule)):
            matches[_move(rules, end)][with_one_wall(rules, end.done + end.rest), end.zeros] = None
        names, proofs = [], []
        for move, option in zip(moves, options, strict=True):
            lemmas = []
            for after, zeros in matches[move]:
                names.append(self._match(after, zeros, move, option))
                lemmas.append(self._leads(names[-1], after, zeros, move, option))
            proofs.append(reduce(partial(apply, "Board.Leads.again"), lemmas))
        *others, last = proofs or ["Board.Leads.nil"]
        return f"[{', '.join(names)}]", fold_right(
            partial(apply, "Board.Leads.append"), others, last
        )

    def _match(self, after: Word, zeros: Sequence[Term], move: WordMove, option: Term) -> str:
        module, stretches = self._module, []
        images = map(self._image, move.parts, _summands(option, len(move.parts)))
        for stretch in _stretches(after):
            front, rest = _trimmed(stretch, _all_rules(self._rules))
            back, rest = _trimmed(rest, [rule.mirrored() for rule in _all_rules(self._rules)])
            image = f"some {next(images)}" if _may_move(self._rules, rest) else "none"
            stretches.append(f"⟨{len(stretch)}, {front}, {back}, {image}⟩")
        name, counts = module.name("l"), ", ".join(map(self._count, zeros))
        module.declarations.append(
            f"def {name} : Board.Match {module.print(self._rules)} :=\n"
            f"  ⟨{self._blocks(after)}, [{counts}], [{', '.join(stretches)}]⟩"
        )
        return name

    def _image(self, part: Word, game: Term) -> str:
        theory, written = self._module.theory, self._word_of(game)
        simplified = tuple(Factor(u, n and theory.simplify(n)) for u, n in written)
        wanted = spelling(with_one_wall(self._rules, simplified)), game.op == "negative"
        number = next(
            number
            for number, (turn, swap, sign) in enumerate(interpreter(self._rules).symmetries)
            if not turn[0] and (spelling(_facing(part, turn[2], swap)), sign < 0) == wanted
        )
        return f"⟨{self._module.print(self._rules)}.symmetry{number}, {self._blocks(written)}⟩"

    def _leads(
        self, match: str, after: Word, zeros: Sequence[Term], move: WordMove, option: Term
    ) -> str:
        """That a match leads to just the games that an option of the body stands for."""
        module, show, lifted = self._module, self._module.print, self._module.lifted
        vanish = fold_right(and_, [same(zero, ZERO) for zero in zeros], TRUE)
        holds = module.assume(lifted(_natural([after], vanish)))
        images = [self._word_of(game) for game in _summands(option, len(move.parts))]
        defined = self._follows([holds], _natural(images, TRUE))
        clauses: list[tuple[Term | None, Term]] = [(k, member(k, run)) for k, run in move.ranges]
        clauses += [(None, move.guard)] * (move.guard is not TRUE)
        known = [module.assume(lifted(claim)) for _, claim in clauses]
        copies = _copies(zeros, move)
        reason = self._follows(known, lifted.at(holds.claim, copies))
        values = ", ".join(show(lifted(copy)) for copy in copies.values())
        inside, reached = (
            "(Board.Leads.in_one rfl)",
            f"(Board.Leads.all_one ⟨{values}, {reason}, rfl⟩)",
        )
        for (k, _), fact in reversed(list(zip(clauses, known, strict=True))):
            kind, bound = ("each", [k]) if k else ("when", [])
            lemma = module.apply(f"Board.Leads.in_{kind}", *bound)
            inside = apply(lemma, self._follows([holds], fact.claim), inside)
            reached = module.function(bound, assuming([fact], reached))
            reached = apply(f"Board.Leads.all_{kind}", reached)
        parameters, games = show.listed(self._parameters), show.run(lifted(option))
        proofs = [module.function(_COPIES, assuming([holds], p)) for p in (defined, inside)]
        lemma = module.theorem(
            f"{show(self._accepted.claim, ATOM)} → Board.Leads {parameters} [{match}] {games}",
            assuming([self._accepted], apply("Board.Leads.one _ _ _", *proofs, reached)),
            self._parameters,
        )
        return apply(lemma, self._accepted.proof())

    def _follows(self, known: Sequence[Fact], goal: Term) -> str:
        known = [self._accepted, *known]
        lemma = self._reasoner.lemma(given(known, self._module.lifted(goal)))
        return apply(lemma.proof(), *[fact.proof() for fact in known])

    def _word_of(self, game: Term) -> Word:
        use = game.args[0] if game.op == "negative" else game
        return factors_of(self._module.theory.definitions.word_of(use))

    def _blocks(self, factors: Word) -> str:
        blocks = [
            f"({u}, {f'some {self._count(n)}' if n else 'none'})" for u, n in blocks_of(factors)
        ]
        return f"[{', '.join(blocks)}]"

    def _count(self, count: Term) -> str:
        """As the prelude's `Expr`, whose value Lean sees to be the count as it is written."""
        show, count = self._module.written, self._module.lifted(count)
        match count.op, count.args:
            case "variable", _:
                return _COPIES.get(count) or f"(.param {self._parameters.index(count)})"
            case "literal", _:
                return apply(".const", show(count))
            case "add" | "neg", args:
                return apply(f".{count.op}", *map(self._count, args))
            case "mul", (factor, other) if is_constant(factor):
                return apply(".times", show(factor, ATOM), self._count(other))
        raise Unexportable("a shape has a count that is not written as a linear sum")


def _natural(words: Sequence[Word], also: Term) -> Term:
    return fold_right(and_, [le(ZERO, n) for word in words for _, n in word if n], also)


def _summands(option: Term, count: int) -> list[Term]:
    games = [listed(option)] if count else []
    while len(games) < count:
        games[:1] = games[0].args
    return games


def _copies(zeros: Sequence[Term], move: WordMove) -> dict[Term, Term]:
    """The copies in which a match starts and stops. A count that is 0 may fix one of them."""
    copies = {copy: copy if copy in dict(move.ranges) else ZERO for copy in _COPIES}
    for zero in zeros:
        if copy := next((x for x in (STOP, START) if x in zero.free), None):
            copies[copy] = substitute(add(zero, copy), copies)
    return copies


def _stretches(factors: Word) -> Iterator[Word]:
    """What lies before each wall, since the last one."""
    start = 0
    for at, factor in enumerate(factors):
        if factor == Factor(WALL):
            yield factors[start:at]
            start = at + 1


def _all_rules(rules: Term) -> list[RowRule]:
    return [rule for side in row_rules(rules) for rule in side]


def _trimmed(factors: Word, rules: Sequence[RowRule]) -> tuple[int, Word]:
    """How many factors are dead at the start, and the rest from its other end."""
    dead = next((n for n in range(len(factors), 0, -1) if _is_dead(factors[:n], tuple(rules))), 0)
    heads = [(rule.before[0], (), ()) if rule.before[1] else rule.before for rule in rules]
    if not _is_dead(factors[:dead], tuple(RowRule(head, head) for head in heads)):
        raise Unexportable("the end of a word is dead only by what follows a run")
    return dead, _facing(factors[dead:], -1, {})


def _facing(factors: Word, direction: int, swap: dict[int, int]) -> Word:
    return tuple(Factor(u[::direction].translate(swap), n) for u, n in factors[::direction])
