"""A proof as a LaTeX fragment for a paper."""

from cgtproof.views.latex.fragment import HEADER, fragment_lines

__all__ = ["HEADER", "fragment_lines"]
