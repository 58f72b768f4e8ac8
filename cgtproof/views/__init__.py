"""Certificates and values for people to read. Stating and verifying never load the engine."""
