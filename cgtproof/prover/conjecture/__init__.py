"""Formulas fitted to calculated values, which count only once they are proved."""
