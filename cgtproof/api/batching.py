"""Checks a file's many definitions at once. Each alone would go over all that it reaches."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from cgtproof.api.errands import Item
from cgtproof.api.results import Result
from cgtproof.language import Def

_MANY = 30


def without_sound_defs(
    items: Sequence[Item], run: Callable[[Sequence[Item]], list[Result]]
) -> list[Item]:
    """If a batch fails, its definitions stay, to get a result each."""
    by_file: dict[str, list[Def]] = defaultdict(list)
    for declaration, _ in items:
        if isinstance(declaration, Def):
            by_file[declaration.span.file].append(declaration)
    batches = {file: _batch(file, defs) for file, defs in by_file.items() if len(defs) > _MANY}
    failures = run(list(map(Item, batches.values()))) if batches else []
    sound = batches.keys() - {result.name for result in failures}
    return [
        item
        for item in items
        if not (isinstance(item.declaration, Def) and item.declaration.span.file in sound)
    ]


def _batch(name: str, defs: Sequence[Def]) -> Def:
    roots = tuple(root for each in defs for root in each.roots)
    return Def(name, defs[0].span, roots, defs[0].table)
