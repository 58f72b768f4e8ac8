"""Closed games as positions over numbered atoms, with proofs that Lean's checker can use."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from cgtproof.export.lean.facts.context import LeanContext
from cgtproof.export.lean.facts.listings import Listings
from cgtproof.export.lean.facts.rules import unfold
from cgtproof.export.lean.text import boards
from cgtproof.export.lean.text.module import Fact, apply
from cgtproof.export.lean.text.printer import ATOM
from cgtproof.export.lean.text.terms import erased, fold_right
from cgtproof.kernel.boards import as_parts
from cgtproof.kernel.build import UP, ZERO_GAME
from cgtproof.kernel.forms import OPTIONS_OF
from cgtproof.kernel.sums import NOTHING, Atom, MoveGenerator, Sum, alone
from cgtproof.kernel.terms import NUMBER, Term, literal, make


def _indexed(items: Sequence[str]) -> str:
    """A list as the prelude's `Shelf`: a binary tree that is read by index."""
    if not items:
        return ".empty"
    return f"(.node {items[0]} {_indexed(items[1::2])}\n  {_indexed(items[2::2])})"


class AtomTable:
    """Its declarations are held back until `declare`, when all of its atoms are known."""

    def __init__(self, context: LeanContext, listings: Listings, generator: MoveGenerator) -> None:
        self._context, self._module, self.generator = context, context.module, generator
        self._listings, self.name = listings, self._module.name("strategy")
        self._numbers: dict[Atom, int] = {}
        self._options: dict[tuple[Atom, int], list[Sum]] = {}
        self._declarations: list[str] = []
        self.reading: Callable[[Term], str] = cache(self._reading)

    def net(self, position: Sum) -> Sum:
        """The position in Lean's atoms. Where some then cancel, Right only has fewer moves."""
        for atom, count in position.atoms:
            if not atom.ruleset:
                position = position.plus(alone(atom), -count).plus(self._own(atom.position), count)
        return position

    def _own(self, game: Term) -> Sum:
        """To Lean, −A is always −1 copies of A, and the names of bound variables do not count."""
        if game.op == "negative":
            return NOTHING.plus(self._own(game.args[0]), -1)
        return self.generator.position(erased(self._module.lifted(game)))

    def position(self, game: Term) -> Sum:
        return self.net(self.generator.position(erased(game)))

    def number(self, atom: Atom) -> int:
        return self._numbers.setdefault(atom, len(self._numbers))

    def text(self, position: Sum) -> str:
        number = self._module.print(self._module.lifted(literal(position.number), NUMBER))
        atoms = ", ".join(f"({self.number(atom)}, {k})" for atom, k in position.summands())
        return f"⟨{number}, {position.ups}, {position.nimber}, [{atoms}]⟩"

    def options(self, atom: Atom, player: int) -> list[Sum]:
        """In the order in which Lean has them."""
        if (atom, player) not in self._options:
            items, lists = self._listings.of(make(OPTIONS_OF[player], self._game(atom)))
            readings = [self.reading(item) for item in items]
            chain = fold_right(partial(apply, "Reading.cons"), readings, "Reading.nil")
            side, number = OPTIONS_OF[player], self.number(atom)
            moves = f"Moves.of {number} rfl {lists} {chain}"
            self._define(f"{side}{number} : Moves {self.name}.atoms .{side}", moves)
            self._options[atom, player] = [self.position(item) for item in items]
        return self._options[atom, player]

    def declare(self, rows: Sequence[str]) -> None:
        known = [self._known(atom) for atom in self._numbers]
        games = [self._module.print(self._game(atom), ATOM) for atom in self._numbers]
        name, both = self.name, f"⟨{_indexed(known)},\n  {_indexed(rows)}⟩"
        self._module.declarations += [
            f"noncomputable def {name}.atoms : Shelf Game :=\n  {_indexed(games)}",
            *self._declarations,
            f"noncomputable def {name} : Strategy {name}.atoms :=\n  {both}",
        ]

    def _game(self, atom: Atom) -> Term:
        return self._module.lifted(atom.term())

    def _define(self, head: str, value: str) -> str:
        self._declarations.append(f"noncomputable def {self.name}.{head} :=\n  {value}")
        return f"{self.name}.{head.split()[0]}"

    def _known(self, atom: Atom) -> str:
        number = self.number(atom)
        moves = [
            f"some {self.name}.{side}{number}" if (atom, player) in self._options else "none"
            for player, side in enumerate(OPTIONS_OF)
        ]
        paired = f"some ⟨{number}, {self._pairing(atom.term())}⟩" if atom.paired else "none"
        return f"⟨{', '.join([*moves, paired])}⟩"

    def _pairing(self, board: Term) -> str:
        show = self._module.print
        proof = boards.paired_proof(board, show(board.args[0]))
        return self._module.theorem(f"{show(board)} ≈ -{show(board)}", proof)

    def _reading(self, game: Term) -> str:
        """A proof that a closed game equals its position, which is found as the kernel finds it."""
        context, module, arithmetic = self._context, self._module, self.generator.arithmetic
        if (normal := context.normal(game)) is not game:
            return self._rewritten(context.coincide(game, normal))
        match game.op, game.args:
            case "sum", (g, h):
                return apply("Reading.add", self.reading(g), self.reading(h))
            case "negative", (g,):
                return apply("Reading.neg", self.reading(g))
            case "times", (n, g):
                return apply(module.apply("Reading.times", n), self.reading(g))
            case "num" | "nim", (x,) if arithmetic or self.position(game) == NOTHING:
                return module.apply(f"Reading.{game.op}", x)
            case "form", _ if self.generator.ups and erased(game) is UP:
                return "Reading.up"
            case "board", _ if arithmetic and as_parts(game) is not game:
                return self._split(game)
            case "call", _:
                unfolded = unfold(module, game)
                if context.meaning(unfolded.claim.args[1]).op != "form":
                    return self._named(game, self._rewritten(unfolded))
        ((atom, _),) = self.position(game).atoms
        return self._named(game, f"Reading.atom {self.number(atom)} rfl")

    def _rewritten(self, same: Fact) -> str:
        return apply("Reading.same_as", same.proof(), self.reading(same.claim.args[1]))

    def _split(self, board: Term) -> str:
        show, parts = self._module.print, as_parts(board)
        statement = f"{show(board)} ≈ {0 if parts is ZERO_GAME else show(parts)}"
        lemma = self._module.theorem(statement, boards.parts_proof(board, show(board.args[0])))
        rest = "Reading.empty" if parts is ZERO_GAME else self.reading(parts)
        return apply("Reading.equal", lemma, rest)

    def _named(self, game: Term, reading: str) -> str:
        kind = f"Reading {self.name}.atoms {self._module.print(game, ATOM)}"
        return self._define(f"reading{len(self._declarations)} : {kind}", reading)
