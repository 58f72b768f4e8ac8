"""The cases of a strategy table, whose positions have variables."""

from collections.abc import Iterator, Sequence
from functools import cache, reduce

from cgtproof.explain.cases import CaseLine, Ply, ProofCase, Reference
from cgtproof.explain.covers import listed, size
from cgtproof.explain.guards import Guards, all_of, conjuncts, indicator
from cgtproof.explain.simplify import Tidier
from cgtproof.explain.strategies import AnnotatedRows
from cgtproof.explain.strategies.tables import TableReply, TableRow
from cgtproof.kernel.build import MINUS_ONE, TRUE, ZERO, and_, difference, le, minus, not_, or_
from cgtproof.kernel.certificate import Entry, Part
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.polynomials import add, normal_form, polynomial
from cgtproof.kernel.positions import Move, Position, flatten
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import RELATIONS, Term, fits, make, rebuild, substitute, subterms
from cgtproof.kernel.theory import Theory
from cgtproof.language import show

Values = dict[Term, Term]
_LONG = 4  # parts


class TableCases:
    def __init__(self, theory: Theory, rows: AnnotatedRows, tidy: Tidier) -> None:
        self._theory, self._rows, self._tidy = theory, rows, tidy
        self._guards = Guards(theory, tidy)
        self._solved, self._guard = cache(self._solve), cache(self._tidied_guard)
        self._heaps, self.scope = cache(self._solved_heaps), cache(self._scope)

    def case(self, row: TableRow) -> ProofCase:
        lines: list[CaseLine] = []
        for reply, condition in _replies(row):
            if not self._guards.implies(row.known, not_(condition)):
                lines += self._branches(row, reply, condition)
        game = self._tidy.position(substitute(row.game, self._solved(row)))
        lines = self._without_overlaps(row, lines)
        return ProofCase(game, row.first, _distinct(lines), listed(self._guard(row)))

    def _without_overlaps(self, row: TableRow, lines: list[CaseLine]) -> list[CaseLine]:
        """A long condition for one of Left's answers need not repeat where her others serve."""
        known = substitute(row.known, self._solved(row))
        for at, line in enumerate(lines):
            if row.first and line.condition.op == "or" and size(line.condition) > _LONG:
                others = [other.condition for other in lines if other is not line]
                kept = list(line.condition.args)
                for part in sorted(kept, key=size, reverse=True):
                    rest = [each for each in kept if each is not part]
                    if rest and self._guards.implies(and_(known, part), or_(*rest, *others)):
                        kept = rest
                lines[at] = line._replace(condition=or_(*kept) if kept[1:] else kept[0])
        return [line._replace(condition=listed(line.condition)) for line in lines]

    def _scope(self, entry: Entry) -> Term:
        """Where the rows that are cited for a comparison show it."""
        position = flatten(self._theory, game_to_win(entry.claim)[0])
        return self._guards.needed(TRUE, self._rows.scope(entry), _heaps(position))

    def _tidied_guard(self, row: TableRow) -> Term:
        return self._guards.needed(TRUE, substitute(row.guard, self._solved(row)), self._heaps(row))

    def _solved_heaps(self, row: TableRow) -> Term:
        return substitute(_heaps(row.position), self._solved(row))

    def _branches(self, row: TableRow, reply: TableReply, condition: Term) -> Iterator[CaseLine]:
        """A move to `if c then G else H` is shown once where c holds, and once where it fails."""
        line = self._decided(self._line_for(row, reply, condition), and_(row.known, condition))
        plies = filter(None, (line.right, line.left, line.unfolding))
        choice = next(filter(None, (indicator(ply.option) for ply in plies)), None)
        tests = (choice.args[0], not_(choice.args[0])) if choice else ()
        if not tests or any(test in conjuncts(condition) for test in tests):  # z3 may give up
            yield line
        else:
            for test in tests:
                yield from self._branches(row, reply, and_(condition, test))

    def _decided(self, line: CaseLine, known: Term) -> CaseLine:
        def position(game: Term) -> Term:
            decided = self._guards.decided(known, game)
            return game if decided is game else self._tidy.position(decided)

        right, left, unfolding = (
            ply and ply._replace(option=position(ply.option), after=position(ply.after))
            for ply in (line.right, line.left, line.unfolding)
        )
        spare = self._tidy.term(self._guards.decided(known, line.spare))
        return line._replace(right=right, left=left, unfolding=unfolding, spare=spare)

    def _line_for(self, row: TableRow, reply: TableReply, condition: Term) -> CaseLine:
        move, solved = reply.move, self._solved(row)
        known, condition = substitute(row.known, solved), substitute(condition, solved)
        needed = self._guards.needed(known, condition, self._heaps(row))
        line = self._line(row, reply, values := self._fixed(row, needed))
        line = line._replace(
            condition=needed, since=self._since(line, and_(self._guard(row), needed))
        )
        if line.right and any(term.op == "step" for term in subterms(move.guard)):
            exists = and_(known, substitute(move.guard, solved))
            return line._replace(stated=self._guards.needed(exists, condition, self._heaps(row)))
        if line.right and (gone := values.keys() & move.variables):
            return line._replace(stated=_without(gone, needed, line.since))
        return line

    def _since(self, line: CaseLine, said: Term) -> Term:
        """The guards of the cases that a line ends in, but for what has just been said."""
        asked = []
        for number, values in line.ends_in:
            if isinstance(row := self._rows[number], TableRow):
                asked += [substitute(part, dict(values)) for part in conjuncts(self._guard(row))]
        kept = [self._as_asked(part, said) for part in asked if part not in conjuncts(said)]
        return listed(all_of([part for part in kept if not self._guards.implies(TRUE, part)]))

    def _as_asked(self, claim: Term, known: Term) -> Term:
        """Only each side is tidied, so that n ≥ 1 at n − 1 can be recognised as n − 1 ≥ 1."""
        if claim.op in RELATIONS:
            return rebuild(claim, map(self._side, claim.args))
        if claim.op not in ("and", "or"):
            return self._tidy.term(claim)
        sure = [p for p in claim.args if claim.op == "or" and self._guards.implies(known, p)]
        if sure:
            return self._as_asked(sure[0], known)
        return rebuild(claim, [self._as_asked(part, known) for part in claim.args])

    def _side(self, x: Term) -> Term:
        """(n − 2) mod 3 stays so, where simplifying would give (n + 1) mod 3."""
        if x.op == "mod" and x.free:
            return rebuild(x, map(self._tidy.term, x.args))
        return self._tidy.term(x)

    def references(self, parts: Sequence[Part], values: Values) -> tuple[Reference, ...]:
        """Without the rows that are just 0, which need no case."""
        return tuple(self._reference(p, values) for p in parts if not self._is_zero(p.row))

    def _is_zero(self, number: int) -> bool:
        row = self._rows[number]
        if not isinstance(row, TableRow) or row.first or row.replies:
            return False
        return flatten(self._theory, substitute(row.game, self._solved(row))) == Position(ZERO)

    def _reference(self, part: Part, values: Values) -> Reference:
        """A row that is used where the variables have these values."""
        row, given = self._rows[part.row], dict(part.values)
        if not isinstance(row, TableRow):
            return Reference(part.row)
        kept = (row.guard.free | row.game.free) - self._solved(row).keys()
        pairs = [(x, self._tidy.term(substitute(given.get(x, x), values))) for x in sorted(kept)]
        return Reference(part.row, tuple((x, value) for x, value in pairs if value is not x))

    def _fixed(self, row: TableRow, condition: Term) -> Values:
        """The row's values, and one more if a line's condition fixes a variable."""
        values = self._solved(row)
        guard = self._theory.simplify(substitute(row.guard, values))
        both = conjuncts(self._theory.simplify(and_(guard, condition)))
        declined = set(_solutions(conjuncts(guard)))
        found = [_also(values, *pair) for pair in _solutions(both) if pair not in declined]
        return min(found, key=lambda trial: self._length(row, trial), default=values)

    def _line(self, row: TableRow, reply: TableReply, values: Values) -> CaseLine:
        move = reply.move
        ply, spare = self._ply(row, move, values), self._spare(move.after, reply.targets, values)
        line = CaseLine(self.references(reply.targets, values), spare)
        if move.kind == "unfold":
            return line._replace(unfolding=ply)
        if row.first:
            return line._replace(left=ply)
        answer = self._only_answer(reply.targets, values) if spare is ZERO else None
        return (answer or line)._replace(right=ply)

    def _only_answer(self, parts: Sequence[Part], values: Values) -> CaseLine | None:
        """Where Left has just one reply, it is shown on the spot, and not as a case."""
        row = self._rows[parts[0].row] if len(parts) == 1 else None
        if not isinstance(row, TableRow) or not row.first or len(row.replies) != 1:
            return None
        (reply,), given = row.replies, dict(parts[0].values)
        if reply.move.kind == "unfold":
            return None
        values = values | {x: substitute(value, values) for x, value in given.items()}
        return self._line(row, reply, values)

    def _ply(self, row: TableRow, move: Move, values: Values) -> Ply:
        before, summand = row.position, move.summand
        if move.kind != "number":
            copies = dict(before.atoms)[summand]
            change = add(dict(move.after.atoms).get(summand, ZERO), copies, -1)
            if move.kind == "unfold":
                summand = make("times", copies, summand)
            elif change is not MINUS_ONE:
                summand = make("negative", summand)
        option = make("sum", difference(move.after.term(), before.term()), summand)
        games = summand, option, move.after.term()
        summand, option, after = (self._tidy.position(substitute(g, values)) for g in games)
        return Ply(summand, option, after)

    def _spare(self, position: Position, parts: Sequence[Part], values: Values) -> Term:
        """The number that is left over once the parts are taken from the position."""
        numbers = [
            substitute(flatten(self._theory, self._rows[part.row].game).number, dict(part.values))
            for part in parts
        ]
        return self._tidy.term(substitute(reduce(minus, numbers, position.number), values))

    def _solve(self, row: TableRow) -> Values:
        """Values for the variables that the guard fixes, where using them shortens the row."""
        values: Values = {}
        meant = and_(row.guard, _heaps(row.position))
        while True:
            guard = self._theory.simplify(substitute(meant, values))
            better = [_also(values, *pair) for pair in _solutions(conjuncts(guard))]
            best = min([values, *better], key=lambda trial: self._length(row, trial))
            if best is values:
                return values
            values = best

    def _length(self, row: TableRow, values: Values) -> int:
        guard, game = substitute(row.guard, values), substitute(row.game, values)
        return len(show(self._tidy.term(guard)) + show(self._tidy.position(game)))


def _replies(row: TableRow) -> Iterator[tuple[TableReply, Term]]:
    """Each reply, with the condition under which it is the one to use."""
    for reply in sorted(row.replies, key=lambda reply: reply.index_of_move):
        conditions = [reply.move.guard]
        if not row.first and reply.move.kind != "unfold":
            # Where a call is not a form, Right's moves are answered only after unfolding it.
            conditions += [not_(move.guard) for move in row.moves if move.kind == "unfold"]
        if sum(row.first or r.index_of_move == reply.index_of_move for r in row.replies) > 1:
            conditions.append(reply.holds())
        yield reply, and_(*conditions)


def _heaps(position: Position) -> Term:
    """That m ≥ 0, as a reader supposes of `*m`. The kernel lets m be negative, and *m then be 0.

    It is only for an m that has no other part in the position, so that m = 0 stands for those too.
    """
    sizes = {atom: atom.args[0] for atom, _ in position.atoms if atom.op == "nim"}
    bare = {atom: size for atom, size in sizes.items() if size.op == "variable"}
    others = [t for pair in position.atoms for t in pair if t not in bare]
    used = position.number.free.union(*[term.free for term in others])
    return and_(*[le(ZERO, size) for size in bare.values() if size not in used])


def _without(names: set[Term], condition: Term, since: Term) -> Term | None:
    """The condition without `k = 0`, if k has been put in everywhere else."""
    kept = [c for c in conjuncts(condition) if c.op != "=" or c.args[0] not in names]
    is_alone = len(kept) + len(names) == len(conjuncts(condition))
    return all_of(kept) if is_alone and names.isdisjoint(and_(since, *kept).free) else None


def _distinct(lines: Sequence[CaseLine]) -> tuple[CaseLine, ...]:
    """One answer is enough for a move that is in two equal summands."""
    kept: dict[object, CaseLine] = {}
    for line in lines:
        stated = line.condition if line.stated is None else line.stated
        kept.setdefault((line.right, stated) if line.right else line, line)
    return tuple(kept.values())


def _also(values: Values, x: Term, value: Term) -> Values:
    return {**{y: substitute(v, {x: value}) for y, v in values.items()}, x: value}


def _solutions(claims: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    """Each way to solve an equality, which may be written as two inequalities, for a variable."""
    for claim in filter(is_arithmetic, claims):
        zero = claim.args[0]
        if claim.op == "<=" and make("<=", add(ZERO, zero, -1), ZERO) not in claims:
            continue
        p = polynomial(zero)
        for x in sorted(p):
            if x.op == "variable" and abs(p[x]) == 1:
                value = normal_form({m: -c * p[x] for m, c in p.items() if m is not x})
                if x not in value.free and fits(value, x.sort):
                    yield x, value
