"""Strategy tables, by induction on the weight of a row."""

from collections.abc import Iterator, Mapping, Sequence

from cgtproof.export.lean.facts.reasoning import Reasoner
from cgtproof.export.lean.facts.strategies import won
from cgtproof.export.lean.facts.sums import born
from cgtproof.export.lean.steps.induction import Assume, Measured, MutualInduction
from cgtproof.export.lean.steps.landings import LandingFacts
from cgtproof.export.lean.steps.moves import Moves, MoveTree, Path
from cgtproof.export.lean.steps.rows import RowFacts, adding_up
from cgtproof.export.lean.steps.weights import Weight, Weights
from cgtproof.export.lean.text.module import Fact, apply
from cgtproof.export.lean.text.terms import erased
from cgtproof.kernel.build import implies, lt, not_
from cgtproof.kernel.certificate import Reply, Row, Table
from cgtproof.kernel.forms import LEFT, OPTIONS_OF, RIGHT
from cgtproof.kernel.positions import flatten
from cgtproof.kernel.tables import moves_of
from cgtproof.kernel.terms import GAME, Term, make, substitute, variable

_X = variable("option", GAME)


def add_table(reasoner: Reasoner, rows: RowFacts, table: Table) -> None:
    module, numbered = reasoner.module, dict(enumerate(table.rows, len(rows.all)))
    rows.all += table.rows
    weights = Weights(module, numbered)
    claims = {n: implies(row.guard, won(row.game, row.first)) for n, row in numbered.items()}
    measured = {
        number: Measured(module.lifted(claim), weights.measure(weights.of[number]))
        for number, claim in claims.items()
    }

    def step(number: int, assume: Assume) -> str:
        landings = LandingFacts(reasoner, rows, weights, number, assume)
        return _RowProof(reasoner, landings, numbered[number], weights.of[number]).text()

    for number, proof in MutualInduction(module, measured).prove(step).items():
        rows.proved[number] = module.result(f"row{number}", claims[number], proof)


class _RowProof:
    def __init__(
        self, reasoner: Reasoner, landings: LandingFacts, row: Row, weight: Weight
    ) -> None:
        self._reasoner, self._module = reasoner, reasoner.module
        self._landings, self._row, self._weight = landings, row, weight
        self._moves = moves_of(self._module.theory, row)
        self._unfoldings = [i for i, move in enumerate(self._moves) if move.kind == "unfold"]
        self._guard = self._module.assume(self._module.lifted(row.guard))
        self._facts = [fact for rule in row.facts for fact in reasoner.facts(rule)]

    def text(self) -> str:
        """Left wins the row's position, and so its game, which has the same value."""
        module, first, position = self._module, self._row.first, self._weight.position
        claim = won(module.lifted(self._row.game), first)
        played = module.assume(won(position, first))
        body = self._first(played.claim) if first else self._second(played.claim)
        link = adding_up(self._reasoner, claim, [(position, first)])
        return (
            f"fun {self._guard.proof()} =>\n"
            f"  have {played.proof()} : {module.print(played.claim)} := {body};\n"
            f"  {self._reasoner.prove(claim, [played, link])}"
        )

    def _prove(self, goal: Term, facts: Sequence[Fact], *bound: Term) -> str:
        facts = [self._guard, *self._facts, *facts]
        taken = self._row.guard.free | self._row.game.free | set(bound)
        return f"({self._module.arbitrary(facts, taken)}{self._reasoner.prove(goal, facts)})"

    def _second(self, goal: Term) -> str:
        """Where a call can be unfolded, it is. Elsewhere each of Right's moves is answered."""
        module = self._module
        guards = [module.lifted(self._moves[index].guard) for index in self._unfoldings]
        denials = [module.assume(not_(guard)) for guard in guards]

        def answered(leaf: MoveTree) -> str:
            facts = [*denials, *leaf.path.assumed]
            for reply, names in self._replies(leaf):
                facts += [module.at(f, names) for f in self._facts if f.claim.free & names.keys()]
                facts += self._landings.after(self._after(leaf), True, reply, names)
            return self._prove(leaf.claim, facts, *leaf.path.variables)

        proof = apply("Table.second _ _ _", self._tree(RIGHT).proof(answered))
        for index, guard, denial in zip(self._unfoldings, guards, denials, strict=True):
            known = module.assume(guard)
            unfolded = self._prove(goal, [known, *self._unfolding(index)])
            cases = f"(fun {known.proof()} => {unfolded})", f"(fun {denial.proof()} => {proof})"
            proof = apply("@Classical.byCases", module.print.typed(guard), "_", *cases)
        return proof

    def _first(self, goal: Term) -> str:
        tree, (calls, _, others, number) = self._tree(LEFT), self._weight
        lemma = self._module.apply("Table.first", calls, others, number)
        facts = [Fact(implies(goal.args[0], tree.claim), lemma)]
        for leaf in tree.leaves():
            facts += [fact for reply, _ in self._replies(leaf) for fact in self._taken(leaf, reply)]
        facts += [fact for index in self._unfoldings for fact in self._unfolding(index)]
        return self._prove(goal, facts)

    def _taken(self, leaf: MoveTree, reply: Reply) -> Iterator[Fact]:
        choice = dict(zip(leaf.path.variables, reply.choice, strict=True))
        yield from (self._module.at(link, choice) for link in leaf.path.links)
        after = self._after(leaf).at(self._module.lifted, choice)
        yield from self._landings.after(after, False, reply, {})

    def _unfolding(self, index: int) -> Iterator[Fact]:
        replies = [reply for reply in self._row.replies if reply.move == index]
        return self._landings.after_unfolding(self._row, self._moves[index], replies)

    def _tree(self, player: int) -> MoveTree:
        """The claim that no move of the player's wins, as `Tables.lean` has it."""
        weight, claims = self._weight, []
        for game, after in (
            (weight.calls, weight._replace(calls=_X)),
            (weight.others, weight._replace(others=_X)),
            (weight.number, weight._replace(number=_X)),
        ):
            wins = implies(lt(born(_X), born(game)), won(after.position, player == RIGHT))
            options = make(OPTIONS_OF[player], game)
            claims.append(make("forall", _X, options, not_(wins) if player == LEFT else wins))
        taken = [self._row.guard, self._row.game, *[k for m in self._moves for k in m.variables]]
        return Moves(self._reasoner, taken).tree(self._module.lifted(make("and", *claims)), Path())

    def _after(self, leaf: MoveTree) -> Weight:
        denied = leaf.claim.args[0]
        position = denied.args[1].args[1] if self._row.first else denied.args[0]
        (calls, others), number = position.args[0].args, position.args[1]
        return Weight(calls, self._weight.unfoldings, others, number)

    def _replies(self, leaf: MoveTree) -> Iterator[tuple[Reply, Mapping[Term, Term]]]:
        """The row's replies for this move, and our names for the kernel's variables in them."""
        if leaf.claim.op != "not":
            return
        theory = self._module.theory
        after = flatten(theory, erased(self._after(leaf).position))
        for reply in self._row.replies:
            move = self._moves[reply.move]
            if move.kind != "unfold" and len(move.variables) == len(leaf.path.variables):
                names = dict(zip(move.variables, leaf.path.variables, strict=True))
                if flatten(theory, substitute(move.after.term(), names)) == after:
                    yield reply, names
