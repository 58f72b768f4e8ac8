"""The variables that a proof introduces, and the games that they are options of."""

from collections.abc import Iterable
from itertools import count

from cgtproof.kernel.certificate import Witness
from cgtproof.kernel.deduction import witnessed
from cgtproof.kernel.forms import OPTIONS_OF
from cgtproof.kernel.terms import Term, variable
from cgtproof.kernel.theory import Theory


class SkolemVariables:
    def __init__(self, theory: Theory, reserved: Iterable[Term]) -> None:
        self._theory, self._names = theory, {x.name for x in reserved}
        self._of: dict[Term, Witness] = {}
        # The kernel needs them in this order, since a witness may be about earlier ones.
        self.order: dict[object, int] = {}
        self.parents: dict[Term, Term] = {}

    def of(self, claim: Term) -> Witness:
        if claim not in self._of:
            bound, domain, _ = claim.args
            stem = bound.name.rstrip("'")
            if domain.op in OPTIONS_OF and domain.args[0].op == "variable":
                stem = domain.args[0].name + domain.op[0].upper()
            names = (stem + str(i or "") for i in count())
            name = next(name for name in names if name not in self._names)
            self.name(claim, variable(name, bound.sort))
        return self._of[claim]

    def name(self, claim: Term, name: Term) -> Witness:
        witness = self._of[claim] = Witness(claim, name)
        self._names.add(name.name)
        self.order[witness] = len(self.order)
        if claim.args[1].op in OPTIONS_OF:
            self.parents[name] = claim.args[1].args[0]
        return witness

    def claim(self, witness: Witness) -> Term:
        return self._theory.simplify(witnessed(witness.claim, witness.variable))

    def ancestor(self, game: Term) -> Term:
        """The game that a witness is an option of an option of, and so on."""
        while game in self.parents:
            game = self.parents[game]
        return game
