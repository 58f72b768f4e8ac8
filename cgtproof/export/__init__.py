"""Certificates in other formats: LaTeX, a static site, and Lean 4."""
