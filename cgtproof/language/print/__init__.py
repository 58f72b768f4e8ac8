"""Terms to text."""
