"""Boards of every length: the shapes that play reaches from a word."""
