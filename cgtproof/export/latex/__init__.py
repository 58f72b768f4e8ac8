"""A proof as a LaTeX fragment for a paper."""

from cgtproof.export.latex.fragment import HEADER, STATEMENT, fragment_lines

__all__ = ["HEADER", "STATEMENT", "fragment_lines"]
