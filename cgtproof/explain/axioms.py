"""What a certificate rests on: the kernel's rules that it cites, and the methods that it uses."""

from collections.abc import Iterator
from inspect import getdoc
from typing import NamedTuple

from cgtproof.kernel import rules
from cgtproof.kernel.certificate import (
    Certificate,
    Deduction,
    Entry,
    Hypothesis,
    Played,
    Rule,
    Strategy,
    Table,
)
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.sums import MoveGenerator
from cgtproof.kernel.terms import GAME, Term, subterms
from cgtproof.kernel.theory import Theory

_HEADINGS = {"definition": "Definitions", "axiom": "Axioms", "derived": "Derived rules"}
METHODS = {
    "moves": "finite strategies, by moves alone",
    "arithmetic": "finite strategies, with arithmetic",
    "tables": "strategy tables",
    "induction": "induction",
    "evaluator": "the trusted evaluator",
}


class CitedRule(NamedTuple):
    name: str
    kind: str
    summary: str


class Basis(NamedTuple):
    rules: tuple[CitedRule, ...]  # in the kernel's order
    methods: tuple[str, ...]

    def of_kind(self, kind: str) -> list[CitedRule]:
        return [rule for rule in self.rules if rule.kind == kind]

    def as_json(self) -> dict[str, object]:
        return {"rules": [rule._asdict() for rule in self.rules], "methods": list(self.methods)}

    def lines(self) -> list[str]:
        lines = []
        width = max([len(rule.name) for rule in self.rules if rule.kind in _HEADINGS], default=0)
        for kind, heading in _HEADINGS.items():
            cited = self.of_kind(kind)
            lines.append(f"{heading}:" if cited else f"{heading}: none")
            lines += [f"  {rule.name:{width}}  {rule.summary}".rstrip() for rule in cited]
        methods = "; ".join(METHODS[method] for method in self.methods)
        return [*lines, f"Methods: {methods or 'deduction alone'}"]


def basis(certificate: Certificate) -> Basis:
    """For an accepted certificate. Every step counts, whether or not the conclusion needs it."""
    names = {rule.name for rule in _cited(certificate)}
    cited = [described(name) for name in rules.RULES if name in names]
    methods = set(_methods(certificate))
    return Basis(tuple(cited), tuple(method for method in METHODS if method in methods))


def described(name: str) -> CitedRule:
    summary = (getdoc(rules.RULES[name]) or "").partition("\n")[0]
    return CitedRule(name, rules.KINDS[name], summary)


def _cited(certificate: Certificate) -> Iterator[Rule]:
    for step in certificate.steps:
        if isinstance(step, Deduction):
            yield from (instance for instance in step.instances if isinstance(instance, Rule))
        elif isinstance(step, Table):
            yield from (fact for row in step.rows for fact in row.facts)


def _methods(certificate: Certificate) -> Iterator[str]:
    for step in certificate.steps:
        if isinstance(step, Deduction):
            if any(isinstance(instance, Hypothesis) for instance in step.instances):
                yield "induction"
            # An entry cancels and adds as a table's landing does, even where it cites no row.
            if any(isinstance(instance, Entry) for instance in step.instances):
                yield "tables"
        elif isinstance(step, Strategy):
            yield "arithmetic" if step.arithmetic else "moves"
        else:
            yield "tables"
    if _cites_by_arithmetic(certificate):
        yield "arithmetic"
    if _evaluates(certificate):
        yield "evaluator"


def _cites_by_arithmetic(certificate: Certificate) -> bool:
    """Whether a row is cited for a game that it matches only after adding up and cancelling."""
    position = MoveGenerator(
        Theory(Definitions(certificate.definitions)), arithmetic=False
    ).position
    rows = [row for s in certificate.steps if not isinstance(s, Deduction) for row in s.rows]
    cited = [i for s in certificate.steps if isinstance(s, Deduction) for i in s.instances]
    return any(
        position(game_to_win(each.claim)[0]) != position(rows[each.row].game)
        for each in cited
        if isinstance(each, Played)
    )


def _evaluates(certificate: Certificate) -> bool:
    """By its rule, or where simplifying a term calls on it for more than arithmetic."""
    cited = list(_cited(certificate))
    if any(rule.name == "evaluate" for rule in cited):
        return True
    goals = [step.goal for step in certificate.steps if isinstance(step, Deduction)]
    bodies = [term for definition in certificate.definitions for term in definition.terms]
    terms = subterms(*goals, *bodies, *[arg for rule in cited for arg in rule.args])
    definitions = Definitions(certificate.definitions)
    return any(_is_computed(term, definitions) for term in terms)


def _is_computed(term: Term, definitions: Definitions) -> bool:
    if term.op in ("canonical", "day", "total"):
        return not term.free
    if term.op == "call" and term.sort is not GAME:
        return not term.free and definitions.is_recursive(term)
    # A closed number or condition within a game is worked out, even if it speaks of games.
    within = term.args[:1] if term.op in ("num", "nim", "times", "when", "if") else ()
    return any(part.sort is GAME for arg in within if not arg.free for part in subterms(arg))
