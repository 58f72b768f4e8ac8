"""A proof checker for combinatorial game theory."""
