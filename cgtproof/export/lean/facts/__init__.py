"""Proofs of what the kernel takes as given: rules, simplification and computed values."""
