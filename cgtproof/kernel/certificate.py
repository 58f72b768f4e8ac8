"""What a certificate holds. docs/certificates.md describes the JSON."""

from typing import Annotated, Literal

from msgspec import Meta

from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.records import Record
from cgtproof.kernel.terms import Term

VERSION = 1

Index = Annotated[int, Meta(ge=0)]
# Pairs of a variable and its value.
Values = tuple[tuple[Term, Term], ...]


class Tagged(Record, frozen=True, tag_field="kind", tag=str.lower):
    pass


class Part(Record, frozen=True):
    """A row at these values. Rows are numbered from 0, through all strategies and tables."""

    row: Index
    values: Values = ()


class Rule(Tagged, frozen=True):
    """A rule of the `rules` package, at these arguments."""

    name: str
    args: tuple[Term, ...]


class Played(Tagged, frozen=True):
    """A closed `G <= H`, or its negation, whose difference is a row of a finite strategy."""

    claim: Term
    row: Index


class Entry(Tagged, frozen=True):
    """`G <= H`, or its negation, holds wherever its difference lands in these rows."""

    claim: Term
    parts: tuple[Part, ...] = ()


class Use(Tagged, frozen=True):
    """The goal of an earlier deduction, at these values."""

    step: Index
    values: Values = ()


class Witness(Tagged, frozen=True):
    """A new variable that names a case where a `forall` fails or an `exists` holds, if any."""

    claim: Term
    variable: Term


class Hypothesis(Tagged, frozen=True):
    """The induction hypothesis: the goal at these values, if they make its measure fall."""

    values: Values


Instance = Rule | Played | Entry | Use | Witness | Hypothesis


class WrittenStep(Record, frozen=True):
    kind: Literal["have", "obtain", "suppose", "case", "hence"]
    claim: Term
    names: tuple[Term, ...] = ()


class Deduction(Tagged, frozen=True):
    """`goal` holds for all values of its variables: it follows from the instances."""

    goal: Term
    instances: tuple[Instance, ...] = ()
    measure: tuple[Term, ...] = ()
    # For readers alone, and never checked: the lemma's name, and the steps that its author wrote.
    name: str = ""
    outline: tuple[WrittenStep, ...] = ()


class Play(Record, frozen=True):
    """Left wins the closed `game` moving `first` (it is ⧐ 0), or else second (it is ≥ 0)."""

    game: Term
    first: bool
    # Which of her moves Left takes, if any: at once, or else after each of Right's. These only
    # save time: without them, all her moves are tried.
    replies: tuple[Index | None, ...] = ()
    # A summand A of the game A − V. As A ≥ V, later rows play V in its place.
    replaces: Term | None = None


class Strategy(Tagged, frozen=True):
    """Finitely many positions, each after those that its moves lead to."""

    rows: tuple[Play, ...]
    # Whether numbers and nimbers are added up, opposite summands cancelled, and boards split.
    arithmetic: bool
    # Whether ups are added up and compared too.
    ups: bool = False


class Reply(Record, frozen=True):
    """Where a move may land. A move of Left's in a run of options says which one she takes."""

    move: Index
    parts: tuple[Part, ...] = ()
    choice: tuple[Term, ...] = ()
    # A base case: the reply is for these values only, and lands with them put in.
    at: Values = ()


class Row(Record, frozen=True):
    """Wherever `guard` holds, Left wins `game` moving `first`, or else second."""

    guard: Term
    game: Term
    first: bool
    replies: tuple[Reply, ...] = ()
    facts: tuple[Rule, ...] = ()


class Table(Tagged, frozen=True):
    """Families of positions, whose moves may lead to each other."""

    rows: tuple[Row, ...]


Step = Strategy | Table | Deduction


class Certificate(Record, frozen=True):
    name: str
    verdict: Literal["proved", "refuted"]
    statement: Term
    steps: tuple[Step, ...]
    title: str = ""
    definitions: tuple[Definition, ...] = ()
    # In a refutation: values for the variables of the statement's leading `forall`s.
    counterexample: tuple[Term, ...] = ()
