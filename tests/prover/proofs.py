"""Proving as `check` does: a verdict counts only once the kernel has accepted its bytes."""

from pathlib import Path
from typing import NamedTuple

from cgtproof.explain.statement import counterexample
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.checker import verify
from cgtproof.kernel.encoding import decode, encode
from cgtproof.language import Theorem, load, read_source, show
from cgtproof.prover import prove
from cgtproof.stack import with_deep_stack

DATA = Path(__file__).parent / "data"
PATIENCE = 600  # only so that a hang fails and does not block

HEAP = """
def heap(n: nat, S: list) = {heap(n-k, S) for k in S if k <= n | heap(n-k, S) for k in S if k <= n}
"""


class Checked(NamedTuple):
    certificate: Certificate
    data: bytes
    note: str
    method: str

    @property
    def verdict(self):
        return self.certificate.verdict

    @property
    def counterexample(self):
        return {x.name: show(value) for x, value in counterexample(self.certificate)}


def theorem_of(claim, definitions=""):
    theorem = read_source(f"{definitions}\ntheorem claim: {claim}")[-1]
    assert isinstance(theorem, Theorem), theorem
    return theorem


def theorems_in(name):
    declarations = load(DATA / name)
    theorems = {d.name: d for d in declarations if isinstance(d, Theorem)}
    assert len(theorems) == (DATA / name).read_text(encoding="utf-8").count("\ntheorem ")
    return theorems


def unquantified(claim):
    """The variables of the leading `forall`s, and the claim within them."""
    names = []
    while claim.op == "forall":
        name, _, claim = claim.args
        names.append(name)
    return names, claim


def check(theorem, timeout=PATIENCE, **settings):
    def job():
        proof = prove(theorem, timeout, **settings)
        data = encode(proof.certificate)
        certificate = decode(data)
        assert certificate.statement is theorem.statement
        verify(certificate)
        return Checked(certificate, data, proof.note, proof.method)

    return with_deep_stack(job)


def decide(claim, definitions=""):
    return check(theorem_of(claim, definitions))
