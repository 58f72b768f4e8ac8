"""Statement to certificate. Nothing here is trusted: the kernel checks what it finds."""

from cgtproof.prover.errors import IllDefined, Undecided
from cgtproof.prover.proving import Proof, check_defined, prove
from cgtproof.prover.tuning import Tuning

__all__ = ["IllDefined", "Proof", "Tuning", "Undecided", "check_defined", "prove"]
