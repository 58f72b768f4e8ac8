"""The kernel's shapes, each a rule in one direction, as the searches need them."""

from collections.abc import Iterable

from cgtproof.kernel.rewrites import Rewrite, Shape, shapes_of


def shapes_in(rewrites: Iterable[Rewrite]) -> tuple[Shape, ...]:
    """In an order that is the same in every run, as the order of a set is not."""
    ordered = (shape for rewrite in rewrites for shape in sorted(shapes_of(rewrite), key=_key))
    return tuple(dict.fromkeys(ordered))


def _key(shape: Shape) -> tuple[object, ...]:
    # Rows first, so that an example is drawn in a row where it can be.
    height = len({square.row for square in shape.repeated(shape.reads, 1)})
    return height, sorted(shape.reads), sorted(shape.writes), shape.shift, shape.period


def live_cells(shapes: Iterable[Shape]) -> str:
    """The cells that some pattern matches. All others are walls."""
    return "".join(sorted({c for shape in shapes for square in shape.reads for c in square.cells}))


def written_cells(shapes: Iterable[Shape]) -> str:
    return "".join(sorted({square.cells for shape in shapes for square in shape.writes}))
