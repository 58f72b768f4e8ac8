"""Theorems about all games: a search for instances of definitions, lemmas and induction."""
