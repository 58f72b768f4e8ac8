"""A solver of quantifier-free claims that writes its proofs down."""
