"""Strategy tables, by induction on the weight of a row."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce

from cgtproof.kernel.build import ZERO, implies, le, lt, not_, or_, same
from cgtproof.kernel.certificate import Part, Reply, Row, Table
from cgtproof.kernel.forms import LEFT, OPTIONS_OF, RIGHT
from cgtproof.kernel.positions import Move, flatten
from cgtproof.kernel.tables import moves_of
from cgtproof.kernel.terms import GAME, NUMBER, Term, make, substitute, variable
from cgtproof.views.lean import sums
from cgtproof.views.lean.induction import Assume, Induction, Measured
from cgtproof.views.lean.module import Fact, apply, variables_of
from cgtproof.views.lean.moves import Moves, Node, Path
from cgtproof.views.lean.reasoning import Reasoner
from cgtproof.views.lean.rows import Rows, adding_up
from cgtproof.views.lean.strategies import won
from cgtproof.views.lean.sums import born
from cgtproof.views.lean.terms import erased, is_call
from cgtproof.views.lean.weights import Weight, counter, holds_call, total, weight_of

_X = variable("option", GAME)


def add_table(reasoner: Reasoner, rows: Rows, table: Table) -> None:
    module, start = reasoner.module, len(rows.all)
    rows.all += table.rows
    if not table.rows:
        return
    moves = [moves_of(module.theory, row) for row in table.rows]
    unfolds = any(move.kind == "unfold" for each in moves for move in each)
    weights = [weight_of(module.lifted, flatten(module.theory, row.game), unfolds) for row in table.rows]
    # A part of the weight that is 0 in every row is left out.
    kept = [i for i in range(4) if i == 3 or any(w[i] is not sums.NO_GAME for w in weights)]
    claims = [implies(row.guard, won(row.game, row.first)) for row in table.rows]
    measured = [
        Measured(module.lifted(claim), [born(weight[i]) for i in kept])
        for claim, weight in zip(claims, weights, strict=True)
    ]

    def step(index: int, assume: Assume) -> str:
        open_rows = _Open(start, weights, kept, assume)
        return _RowProof(reasoner, rows, open_rows, index, table.rows[index], moves[index]).text()

    for index, proof in enumerate(Induction(module, measured).prove(step)):
        rows.proved[start + index] = module.result(f"row{start + index}", claims[index], proof)


class _Open:
    """The rows of the table that is being proved."""

    def __init__(self, start: int, weights: Sequence[Weight], kept: Sequence[int], assume: Assume) -> None:
        self.start, self.weights, self.kept, self.assume = start, weights, kept, assume


class _RowProof:
    def __init__(
        self, reasoner: Reasoner, rows: Rows, open_rows: _Open, index: int, row: Row, moves: Sequence[Move]
    ) -> None:
        self._reasoner, self._module, self._rows = reasoner, reasoner.module, rows
        self._open, self._row, self._moves = open_rows, row, moves
        self._weight = open_rows.weights[index]
        self._guard, self._game = self._module.assume(self._module.lifted(row.guard)), self._module.lifted(row.game)
        self._known = [self._guard, *[fact for rule in row.facts for fact in reasoner.rules.facts(rule)]]

    def text(self) -> str:
        row, position = self._row, _position(self._weight)
        goal = won(position, row.first)
        played = Fact(goal, self._module.name())
        link = adding_up(self._reasoner, won(self._game, row.first), [(position, row.first)])
        body = self._first(goal) if row.first else self._second(goal)
        rest = self._reasoner.prove(won(self._game, row.first), [played, link])
        return f"fun {self._guard.proof()} =>\n  have {played.proof()} : {self._module.print(goal)} := {body};\n  {rest}"

    def _prove(self, goal: Term, facts: Sequence[Fact], *bound: Term) -> str:
        facts = [*self._known, *facts]
        taken = self._guard.claim.free | self._game.free | set(bound)
        spare = set(variables_of(*[fact.claim for fact in facts])) - taken
        return f"({self._module.anything(spare)}{self._reasoner.prove(goal, facts)})"

    def _tree(self, player: int) -> Node:
        """The claim that no move of the player's wins, as `Table.Moves` has it."""
        claims = []
        for part in ("calls", "others", "number"):
            game, after = getattr(self._weight, part), _position(self._weight._replace(**{part: _X}))
            earlier = lt(born(_X), born(game))
            safe = not_(implies(earlier, won(after, False))) if player == LEFT else implies(earlier, won(after, True))
            claims.append(make("forall", _X, make(OPTIONS_OF[player], game), safe))
        moves = Moves(self._reasoner, [self._guard.claim, self._game, *[v for m in self._moves for v in m.variables]])
        return moves.tree(self._module.lifted(make("and", *claims)), Path())

    def _second(self, goal: Term) -> str:
        module = self._module
        unfoldings = [(i, move) for i, move in enumerate(self._moves) if move.kind == "unfold"]
        guards = [module.lifted(move.guard) for _, move in unfoldings]
        denied = [module.assume(not_(guard)) for guard in guards]

        def answered(leaf: Node) -> str:
            facts = [*denied, *leaf.path.assumed]
            for reply, names in self._replies(leaf):
                facts += self._landing(leaf.claim, self._after(leaf), reply, names)
            return self._prove(leaf.claim, facts, *leaf.path.variables)

        proof = apply("Table.second _ _ _", self._tree(RIGHT).proof(answered))
        for (index, move), guard, denial in zip(unfoldings, guards, denied, strict=True):
            known = module.assume(guard)
            unfolded = self._prove(goal, [known, *self._unfolding(index, move)])
            cases = f"(fun {known.proof()} => {unfolded}) (fun {denial.proof()} => {proof})"
            proof = f"(@Classical.byCases {module.print.typed(guard)} _ {cases})"
        return proof

    def _first(self, goal: Term) -> str:
        module, tree = self._module, self._tree(LEFT)
        lemma = module.apply("Table.first", self._weight.calls, self._weight.others, self._weight.number)
        facts = [Fact(implies(goal.args[0], tree.claim), lemma)]
        for leaf in tree.leaves():
            for reply, names in self._replies(leaf):
                facts += self._taking(leaf, reply, names)
        for index, move in enumerate(self._moves):
            facts += self._unfolding(index, move) if move.kind == "unfold" else []
        return self._prove(goal, facts)

    def _taking(self, leaf: Node, reply: Reply, names: Mapping[Term, Term]) -> Iterator[Fact]:
        """Left takes the move at this leaf."""
        module, lifted = self._module, self._module.lifted
        choice = dict(zip(leaf.path.variables, reply.choice, strict=True))
        yield from (module.at(link, choice) if choice else link for link in leaf.path.links)
        after = Weight(*[lifted.at(game, choice) for game in self._after(leaf)])
        yield from self._landing(won(_position(after), False), after, reply, {})

    def _after(self, leaf: Node) -> Weight:
        denied = leaf.claim.args[0]
        position = denied.args[1].args[1] if self._row.first else denied.args[0]
        (calls, others), number = position.args[0].args, position.args[1]
        return self._weight._replace(calls=calls, others=others, number=number)

    def _replies(self, leaf: Node) -> Iterator[tuple[Reply, dict[Term, Term]]]:
        """The row's replies for this move, and our names for the kernel's variables in them."""
        if leaf.claim.op != "not":
            return
        theory = self._module.theory
        after = flatten(theory, erased(_position(self._after(leaf))))
        for reply in self._row.replies:
            move = self._moves[reply.move]
            if move.kind != "unfold" and len(move.variables) == len(leaf.path.variables):
                names = dict(zip(move.variables, leaf.path.variables, strict=True))
                if flatten(theory, substitute(move.after.term(), names)) == after:
                    yield reply, names

    def _unfolding(self, index: int, move: Move) -> Iterator[Fact]:
        """A call gives way to its body, and Left wins that."""
        module, lifted, rules = self._module, self._module.lifted, self._reasoner.rules
        atoms = flatten(module.theory, self._row.game).atoms
        use, copies = lifted(move.summand), lifted(dict(atoms)[move.summand])
        rest = [(atom, k) for atom, k in atoms if atom is not move.summand]
        calls = lifted(total([(_X if atom is move.summand else atom, k) for atom, k in atoms if holds_call(atom)]))
        first = self._row.first
        counters = lifted(total((counter(atom), k) for atom, k in rest if atom.op == "call"))
        (depth,) = lifted(counter(move.summand)).args[0].args
        before, after = (make("sum", make("times", copies, game), counters) for game in (lifted(counter(move.summand)), depth))
        falling = implies(not_(same(copies, ZERO)), lt(born(after), born(before)))
        yield Fact(falling, module.apply("Table.unfolds", copies, depth, counters))
        yield sums.lighter(self._reasoner, before, self._weight.unfoldings)
        if is_call(depth):
            counted = rules.unfold(depth)
            template = make("sum", make("times", copies, _X), counters)
            yield from (counted, rules.congruence(born(template), [_X], [depth], [counted.claim.args[1]]))
            after = lifted.at(template, {_X: counted.claim.args[1]})
        for body, fact in rules.branches(use):
            weight = self._weight._replace(calls=lifted.at(calls, {_X: body}), unfoldings=after)
            if flatten(module.theory, erased(_position(weight))) != move.after:
                continue
            yield fact
            for template in (won(_position(self._weight._replace(calls=calls)), first), born(calls)):
                yield rules.congruence(template, [_X], [use], [body])
            for reply in self._row.replies:
                if reply.move == index:
                    yield from self._landing(won(_position(weight), first), weight, reply, {})

    def _landing(self, claim: Term, after: Weight, reply: Reply, names: Mapping[Term, Term]) -> Iterator[Fact]:
        """The claim follows from the reply's parts, those of this table being lighter than `after`."""
        reasoner, lifted = self._reasoner, self._module.lifted

        def renamed(values: Sequence[tuple[Term, Term]]) -> dict[Term, Term]:
            return {x: substitute(value, names) for x, value in values}

        if base := {names.get(x, x): value for x, value in renamed(reply.at).items()}:
            for term in (claim, *[born(after[i]) for i in self._open.kept]):
                yield reasoner.rules.congruence(term, list(base), list(base), list(base.values()))
            claim, after = lifted.at(claim, base), Weight(*[lifted.at(game, base) for game in after])
        parts = [Part(part.row, tuple({**names, **renamed(part.values)}.items())) for part in reply.parts]
        yield from (self._module.at(fact, names) for fact in self._known[1:] if fact.claim.free & set(names))
        yield from self._rows.landing(claim, parts)
        for part in parts:
            if (index := part.row - self._open.start) >= 0:
                yield self._open.assume(index, dict(part.values))
                weight = Weight(*[lifted.at(game, dict(part.values)) for game in self._open.weights[index]])
                yield from self._weighing(weight, after)

    def _weighing(self, part: Weight, after: Weight) -> Iterator[Fact]:
        module = self._module
        for i in self._open.kept:
            own = self._weight[i]
            yield Fact(le(ZERO, born(own)), module.apply("formalBirthday_nonneg", own))
            if i < 3:
                yield sums.lighter(self._reasoner, part[i], after[i])
        if after.number.op == "num":
            x = variable("number", NUMBER)
            yield self._reasoner.rules.congruence(born(make("num", x)), [x], part.number.args, after.number.args)


def _position(weight: Weight) -> Term:
    return make("sum", make("sum", weight.calls, weight.others), weight.number)
