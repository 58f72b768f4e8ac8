"""Comparisons of boards of every length, from formulas fitted to their shapes' sections."""

from collections.abc import Sequence
from functools import partial

from cgtproof.engine import Point
from cgtproof.kernel.build import and_, not_, or_
from cgtproof.kernel.certificate import Deduction, Entry, Rule
from cgtproof.kernel.deduction import Knowledge, game_to_win
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.positions import Position, flatten
from cgtproof.kernel.rules import claim_of
from cgtproof.kernel.terms import GAME, Term, subterms
from cgtproof.language.operators import WINS
from cgtproof.prover.context import Context, Finding
from cgtproof.prover.deduction.state import plain_disjuncts
from cgtproof.prover.errors import Stuck
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.method import Goal, Method, SearchStatus, Steps, closed
from cgtproof.prover.sampling import opened
from cgtproof.prover.sections.families import UNIT, Atoms, Families, is_mixed, total
from cgtproof.prover.sections.table import SectionTable
from cgtproof.prover.smt import point_of

# A comparison or its negation, and a point at which it holds.
Need = tuple[Term, Point]


class BySections(Method):
    _failure = ""

    def applies(self, goal: Goal) -> bool:
        shapes = [definition for definition in goal.theory.definitions if definition.word]
        splits = any(t.op in ("sum", "each") for t in subterms(*[d.body for d in shapes]))
        return bool(shapes) and not splits and bool(opened(goal.claim, finite_too=False).domains)

    def describe(self, failure: str = "") -> SearchStatus:
        return SearchStatus(self._failure)

    def start(self, context: Context, goal: Goal) -> Steps:
        yield partial(self._attempt, context, goal)  # its steps are too long to pause

    def _attempt(self, context: Context, goal: Goal) -> Finding | None:
        try:
            return Finding(_SectionProof(context, goal).find())
        except (Stuck, Rejected) as error:
            self._failure = str(error)
            return None


def has_many_counts(goal: Goal) -> bool:
    """With four counts in one shape, a table with learned guards rarely closes."""
    return any(d.word and len(d.head.args) >= 4 for d in goal.theory.definitions)


class _SectionProof:
    def __init__(self, context: Context, goal: Goal) -> None:
        self._context, self._goal = context, goal
        self._statement = opened(goal.claim, finite_too=False)
        self._variables = tuple(x for x, d in self._statement.domains.items() if d.op == "nat")
        self._claim = context.simplify(self._statement.claim)
        games = dict.fromkeys(t.args[0] for t in subterms(self._claim) if t.op in WINS)
        self._rules = [Rule("outcome", (game,)) for game in games]
        known = context.simplify(and_(*[claim_of(context.theory, rule) for rule in self._rules]))
        terms = subterms(self._claim, known)
        self._comparisons = [t for t in terms if t.op == "<=" and t.args[0].sort is GAME]
        self._families = Families(context.theory)

    def find(self) -> Lemma:
        context, domains = self._context, self._statement.domains
        if not all(c.free <= domains.keys() for c in self._comparisons):
            raise Stuck("")
        excused = or_(*plain_disjuncts(self._claim))
        points = [
            point
            for point in self._goal.sampler.assignments(domains, 12 * len(domains) ** 2)
            if max(map(abs, point.values())) < 9 and not context.value(excused, point)
        ]
        for _ in range(3):
            lemma = self._lemma(self._needs(points))
            knowledge = Knowledge(context.theory)
            knowledge.rows += lemma.games[0].rows
            gap = and_(*knowledge.assumptions(lemma.deduction), not_(self._claim))
            if (model := context.smt.model(gap)) is None:
                return closed(self._goal.claim, self._statement, lemma)
            if (point := point_of(model, domains)) is None or point in points:
                break
            points.append(point)
        raise Stuck("")

    def _position(self, claim: Term) -> tuple[Position, bool]:
        game, first = game_to_win(claim)
        return flatten(self._context.theory, game), first

    def _is_shown(self, claim: Term, point: Point) -> bool:
        position, first = self._position(claim)
        parts = self._families.summands(position.atoms, self._variables)
        values = tuple(point[x] for x in self._variables)
        section = total(parts, values, self._families.sections)[first]
        number = self._context.value(position.number, point) * UNIT
        return bool(number > section - 1 if section % 2 == 1 else number >= section)

    def _needs(self, points: Sequence[Point]) -> list[Need]:
        """Plays out more moves until each comparison is decided at each point."""
        families, tuning = self._families, self._context.tuning
        ways = [[(c, point), (not_(c), point)] for c in self._comparisons for point in points]
        frontier = [self._position(claim)[0].atoms for way in ways for claim, _ in way]
        order: list[Atoms] = []
        for _ in range(tuning.section_depth):
            families.expand(set(order))
            needs = [next((need for need in way if self._is_shown(*need)), None) for way in ways]
            if None not in needs:
                return self._pruned(list(filter(None, needs)), order)
            new = [a for a in dict.fromkeys(frontier) if is_mixed(a) and a not in families.expanded]
            if len(order := order + new) > tuning.max_expanded:
                break
            families.expand(set(order))
            frontier = [after for atoms in new for after in self._options(atoms)]
        raise Stuck("")

    def _options(self, atoms: Atoms) -> list[Atoms]:
        (summand,) = self._families.summands(atoms, self._variables)
        return [each.move.after.atoms for side in summand.family.moves for each in side]

    def _pruned(self, needs: list[Need], order: Sequence[Atoms]) -> list[Need]:
        """Leaves played out only the positions that must be."""
        families = self._families
        reached = {self._position(claim)[0].atoms for claim, _ in needs}
        for atoms in order:
            families.expand((kept := families.expanded) - {atoms})
            if atoms in reached and not all(self._is_shown(*need) for need in needs):
                families.expand(kept)
                reached.update(self._options(atoms))
        return needs

    def _lemma(self, needs: Sequence[Need]) -> Lemma:
        positions = {claim: self._position(claim) for claim, _ in needs}
        roots = [self._families.summands(p.atoms, self._variables) for p, _ in positions.values()]
        table = SectionTable(self._context, self._families, [s for each in roots for s in each])
        rows = table.close()
        entries = [
            Entry(claim, parts)
            for claim, (position, first) in positions.items()
            for parts in table.landings(position, self._variables, first)
        ]
        return Lemma(Deduction(self._statement.claim, (*entries, *self._rules)), games=[rows])
