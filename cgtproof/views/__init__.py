"""Certificates and values as text. Only `refutation` and `values` consult the engine."""
