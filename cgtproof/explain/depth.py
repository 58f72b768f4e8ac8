"""How much of a proof to show."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cgtproof.explain.document import Block
from cgtproof.explain.terminal import block_lines
from cgtproof.language.rulesets.cells import counted

# In lines: a strategy up to the first size is shown whole, and a larger one is cut to the second.
_WHOLE, _PART = 64, 32


class LazyBlock(NamedTuple):
    """A block that is built only if it is to be shown."""

    level: int
    noun: str
    block: Callable[[], Block]


class Selection(NamedTuple):
    """The blocks to show, in order; the least level that lacks any; and how many it lacks."""

    blocks: list[Block]
    lacking: int | None
    omitted: Counter[str]


def to_depth(items: Sequence[LazyBlock], depth: int) -> Selection:
    return _selection(items, {i: it.block() for i, it in enumerate(items) if it.level <= depth})


def to_fit(items: Sequence[LazyBlock]) -> Selection:
    """Whole levels, unless they would leave the screen half empty."""
    order = sorted(range(len(items)), key=lambda index: items[index].level)
    if len(chosen := _fitting(items, order, _WHOLE)) == len(items):
        return _selection(items, chosen)
    chosen = _fitting(items, order, _PART)
    following = order[len(chosen)]
    level = items[following].level
    levels = {index: block for index, block in chosen.items() if items[index].level < level}
    if 2 * _size(levels.values()) >= _PART:
        return _selection(items, levels)
    room = _PART - _size(chosen.values())
    if 2 * room < _PART:
        return _selection(items, chosen)
    chosen[following] = _cut(items[following].block(), room)
    return _selection(items, chosen)._replace(lacking=level)


def _fitting(items: Sequence[LazyBlock], order: Iterable[int], room: int) -> dict[int, Block]:
    chosen = {}
    for index in order:
        block = items[index].block()
        if (room := room - _size([block])) < 0:
            break
        chosen[index] = block
    return chosen


def _cut(case: Block, room: int) -> Block:
    """A case with only its first lines, of which it keeps at least one."""
    kept = next((i + 1 for i, block in enumerate(case.blocks) if block.kind == "line"), 0)
    while kept < len(case.blocks) and _size(case.blocks[: kept + 1]) < room:
        kept += 1
    rest = counted(len(case.blocks) - kept, "more line")
    note = [Block("note", (f"… and {rest} of play.",), level=case.level)]
    return replace(case, blocks=(*case.blocks[:kept], *note[: len(case.blocks) - kept]))


def _size(blocks: Iterable[Block]) -> int:
    return sum(len(list(block_lines(block))) + (block.kind == "heading") for block in blocks)


def _selection(items: Sequence[LazyBlock], chosen: dict[int, Block]) -> Selection:
    rest = [item for index, item in enumerate(items) if index not in chosen]
    lacking = min((item.level for item in rest), default=None)
    return Selection([chosen[i] for i in sorted(chosen)], lacking, Counter(i.noun for i in rest))


def pruned(blocks: Iterable[Block], depth: int) -> tuple[Block, ...]:
    return tuple(replace(b, blocks=pruned(b.blocks, depth)) for b in blocks if b.level <= depth)
