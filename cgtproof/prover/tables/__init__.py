"""Strategy tables for families of positions, with guards learned from the engine and z3."""
