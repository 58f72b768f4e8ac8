"""Certificates and values as text to read. Stating a theorem never loads the engine."""
