"""The definitions, axioms and derived rules that a deduction may cite."""

from cgtproof.kernel.rules import definitions, derived, logic, numbers
from cgtproof.kernel.rules.registry import KINDS, RULES, claim_of

__all__ = ["KINDS", "RULES", "claim_of", "definitions", "derived", "logic", "numbers"]
