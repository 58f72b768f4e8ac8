"""Certificates as Lean 4 proofs. docs/lean.md describes the result, and how it is made."""
