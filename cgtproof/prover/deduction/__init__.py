"""Deductions that join strategies, rules and lemmas to a statement about numbers."""
